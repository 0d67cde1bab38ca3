"""Gangs with no player on Discord, several gangs each, leaving, and changing many things at once."""

from tests.support.club import labels_of, text_of
from tests.support.files import munda_campaign, upload


def card(club, subject="battle 1", channel=None):
    (message,) = club.cards(subject, channel)
    return message


async def test_a_friend_off_discord_and_a_non_player_gang(club):
    await club.stranger.refused("gang join", "Only an Arbitrator", name="Moles", played_by="Dave")
    await club.arbitrator.refused("gang join", "either player", name="M", played_by="D", player=club.stranger)
    await club.arbitrator.refused("gang join", "on Discord", name="M", played_by=f"<@{club.stranger.id}>")
    joined = await club.arbitrator.does("gang join", name="Moles", played_by="Dave", side="chaos")
    assert "Played by Dave" in joined
    await club.arbitrator.refused("gang join", "Dave already plays Moles", name="Voles", played_by="dave")
    for name in ("Patrol", "Cult"):
        await club.arbitrator.does("gang join", name=name, played_by="Nobody")
    assert await club.books("Moles", "player", "allegiance") == ("Dave", "Chaos")
    assert "With no player" not in await club.arbitrator("todo")
    await club.stranger.refused("gang join", "is taken", name="Patrol")

    reported = await club.order.does("battle report", opponent="Dave", result="win")
    assert "Iron Saints beat Moles" in reported and f"<@{club.arbitrator.id}>" in reported.raw
    idle = next(line for line in (await club.advance()).splitlines() if "Did not play" in line)
    assert "Red Harvest" in idle and "Patrol" not in idle
    await club.arbitrator.does("arbitrator transfer", gang="Moles", player=club.stranger)
    assert await club.books("Moles", "player") == "stranger"


async def test_several_gangs_each_is_a_ruling(club):
    await club.order.refused("gang join", "per-player", name="Second Sons")
    await club.arbitrator.does("arbitrator ruling", ruling="per-player", value="several")
    await club.order.does("gang join", name="Second Sons", side="order", faces="54 54")
    asked = await club.order("gang adjust", resource="meat", amount=2, reason="found")
    assert asked.buttons == ["Iron Saints", "Second Sons"]
    await club.order.press(asked, "Second Sons")
    assert (await club.books("Iron Saints", "meat"), await club.books("Second Sons", "meat")) == (0, 2)

    await club.order("fighter add", name="Abel", type="leader", cost=100, gang="Second Sons")
    assert "Abel" in await club.order("fighter show", fighter="abel")
    assert len(await club.order.suggestions("fighter injure", "fighter")) == 1
    await club.order("fighter add", name="Abel", type="leader", cost=100, gang="Iron Saints")
    await club.order.refused("fighter show", "More than one gang", fighter="abel")
    assert "To do for Second Sons" in (await club.order("todo")).buttons

    form = await club.order.press(
        await club.order.press(await club.order("help"), "Report a battle"), "Second Sons"
    )
    assert "Second Sons beat Red Harvest" in await club.order.fill(
        form, opponent=["Red Harvest"], result=["I won"]
    )
    await club.arbitrator.refused(
        "arbitrator ruling", "Iron Saints and Second Sons", ruling="per-player", value="one"
    )
    ((entry,),) = club.sql(
        "SELECT number FROM journal WHERE json_extract(data, '$.action') = 'change_ruling'"
    )
    await club.arbitrator.refused("arbitrator undo", "more than one gang", entry=entry, reason="no")


async def test_retiring_before_the_start_removes_the_gang(founded):
    await founded.order("fighter add", name="Abel", type="leader", cost=100)
    await founded.order("gang kit", item="Axe", value=10, fighter="Abel")
    assert "its name is free" in await founded.order.confirms("gang retire")
    assert "Iron Saints" not in await founded.table()
    assert not founded.sql("SELECT 1 FROM records WHERE kind IN ('fighter', 'item') AND data IS NOT NULL")
    await founded.arbitrator.confirms("arbitrator undo", reason="a slip")
    assert await founded.books("Iron Saints", "gang_rating") == 110
    await founded.order.confirms("gang retire")
    await founded.order.does("gang join", name="Iron Saints")


async def test_a_mis_picked_side_is_mended_until_the_gang_fights(club):
    assert "Side: Chaos" in await club.free.does("gang edit", side="chaos")
    await club.free.does("battle report", opponent="Iron Saints", result="win")
    await club.free.refused("gang edit", "do not change sides", side="order")
    assert await club.free.suggestions("gang edit", "side") == ["Order", "Chaos", "Unaligned"]
    await club.stranger.refused("gang join", "only one", name="Moles", side="order", allegiance="chaos")
    await club.stranger.does("gang join", name="Moles", house="Helot Chaos Cult")
    await club.stranger.does("gang edit", house="Palanite Enforcers", side="order")


async def test_adjusting_to_a_value_a_side_or_everyone(club):
    async def meat():
        return [row["meat"] for _, row in sorted((await club.table()).items())]

    boss, why = club.arbitrator, {"resource": "meat", "reason": "a feast"}
    assert "0 → 5" in await club.order.does("gang adjust", to=5, **why)
    await club.order.refused("gang adjust", "5 Meat already", to=5, **why)
    await club.order.refused("gang adjust", "cannot go below 0", to=-1, **why)
    await club.order.refused("gang adjust", "either amount", to=1, amount=1, **why)
    await club.order.refused("gang adjust", "either amount", **why)
    await club.order.refused("gang adjust", "Only an Arbitrator", amount=1, gang="everyone", **why)
    await boss.refused("gang adjust", "Did you mean everyone", amount=1, gang="evryone", **why)
    assert "Every gang of Chaos gains 2 Meat" in await boss.does("gang adjust", amount=2, gang="chaos", **why)
    # Ash Dogs, Iron Saints, Red Harvest and Sump Sirens.
    assert await meat() == [0, 5, 2, 2]
    assert "cannot go below 0" in await boss.does("gang adjust", amount=-3, gang="Everyone", **why)
    assert await meat() == [0, 2, 0, 0]
    await boss.confirms("arbitrator undo", reason="too harsh")
    assert await meat() == [0, 5, 2, 2]
    await boss.does("gang adjust", to=1, gang="all", **why)
    assert await meat() == [1, 1, 1, 1]
    await boss.refused("gang adjust", "changes no gang", to=1, gang="all", **why)
    assert (await boss.suggestions("gang adjust", "gang"))[:2] == ["everyone", "Order"]


async def test_renaming_a_campaign(club):
    other = club.guild.create_text_channel("other")
    await club.arbitrator.does("campaign create", name="Dust", system="dominion", where=other)
    await club.arbitrator.refused("arbitrator rename", "is taken", name="dust")
    assert "Hive Fall is now called Hive Rise" in await club.arbitrator.does(
        "arbitrator rename", name="Hive Rise"
    )
    ((entry,),) = club.sql("SELECT max(number) FROM journal")
    assert "Hive Rise" in await club.order("campaign status")
    copy = club.guild.create_text_channel("copy")
    file = upload(await club.export())
    assert "Hive Rise (2) is imported" in await club.arbitrator.does("campaign import", file=file, where=copy)
    await club.arbitrator.does("arbitrator rename", name="Hive Fall", where=other)
    await club.arbitrator.refused(
        "arbitrator undo", "two campaigns called Hive Fall", entry=entry, reason="no"
    )


async def test_removing_a_character(server):
    await server.arbitrator.does("campaign create", name="Entara", system="entara")
    await server.order.does("army join", name="Hands")
    for name in ("Typo", "Veteran"):
        await server.order("character add", name=name)
    await server.arbitrator("character edit", character="Veteran", health="minor")
    await server.chaos.refused("character remove", "or an Arbitrator", character="Typo")
    assert "nothing of them is kept" in await server.order.confirms("character remove", character="Typo")
    assert "their story stays" in await server.order.confirms("character remove", character="Veteran")
    rows = await server.sheet(sheet="rosters")
    assert [(row["name"], row["condition"]) for row in rows] == [("Veteran", "Removed from play")]
    await server.order.refused("character remove", "story is over", character="Veteran")


async def test_claiming_a_gang(server):
    boss = server.arbitrator
    await boss.does("campaign create", name="Dust", system="dominion")
    await boss.confirms("gang import", file=munda_campaign("Saints", "Dogs", "Rats", "Eels"))

    async def claims(player, gang):
        return await player.fill(await player.press(await player("help"), "Claim my gang"), gang=[gang])

    claimed = await claims(server.order, "Saints")
    assert not claimed.private and f"<@{boss.id}>" in claimed.raw
    assert "waiting for an Arbitrator" in await claims(server.order, "Saints")
    await server.chaos.press(await server.chaos("gang join", name="saints"), "Claim it")
    await server.order.refused_press(card(server, "claim 1"), "Approve", "Only an Arbitrator")
    await boss.press(card(server, "claim 1"), "Approve")
    assert "was approved" in text_of(card(server, "claim 1"))
    assert "was dropped" in text_of(card(server, "claim 2")) and not labels_of(card(server, "claim 2"))

    await claims(server.chaos, "Rats")
    await boss.press(card(server, "claim 3"), "Refuse")
    assert "was refused" in await claims(server.chaos, "Rats")
    await claims(server.chaos, "Dogs")
    await claims(server.free, "Rats")
    await boss.press(await boss.press(await boss("todo"), "Approve the claims"), "Confirm")
    assert "With no player: Eels." in await boss("todo")
    await boss.does("gang edit", gang="Eels", played_by="Dave")
    assert {name: row["player"] for name, row in (await server.table()).items()} == {
        "Saints": "order-player",
        "Dogs": "chaos-player",
        "Rats": "free-player",
        "Eels": "Dave",
    }
    assert "Claim my gang" not in (await server.stranger("help")).buttons


async def test_a_further_channel_is_played_from(club):
    boss, (reports, other) = club.arbitrator, map(club.guild.create_text_channel, ("reports", "other"))
    await boss.does("campaign create", name="Dust", system="dominion", where=other)
    await club.order.refused("campaign status", "has several", where=reports)
    await boss.refused("arbitrator channel", "holds one campaign", channel=other, use="play")
    await boss.refused("arbitrator channel", "always played from", use="nothing")
    await boss.does("arbitrator channel", channel=reports, use="play")
    await boss.refused("campaign create", "holds one campaign", name="Ash", system="dominion", where=reports)
    club.posts()

    await club.order.does("battle report", opponent="Red Harvest", result="win", where=reports)
    assert card(club, channel=reports) and not club.cards("battle 1") and not club.posts()
    assert "Week 1 is over" in await club.advance() and not club.posts(reports)
    await boss.does("arbitrator channel", channel=reports, use="nothing")
    await club.order.refused("campaign status", "has several", where=reports)
