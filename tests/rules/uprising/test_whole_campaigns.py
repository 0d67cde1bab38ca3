"""Whole campaigns through Discord. The totals are worked out by hand from the rules, in the comments."""

from collections import Counter

import pytest

from rules.catalogue import CATALOGUE
from rules.core.campaign.house.applying import book_tables

# Each holds its home, a Thermal Vent and a Wall Outpost. The bot's own dice all show 1, so before Damnation
# a week pays 10 + 20 + 10 credits, and in it 1 + 1 Meat and 1 + 1 Scavenging rolls.
EIGHT = {
    "Anvil": "order", "Bastion": "order", "Censer": "order",
    "Dread": "chaos", "Ember": "chaos", "Flense": "chaos",
    "Grit": "unaligned", "Husk": "unaligned",
}  # fmt: skip
COLUMNS = ("won", "credits", "reputation", "meat", "scavenging_rolls")


@pytest.mark.discord
@pytest.mark.parametrize("with_rosters", [True, False], ids=["rosters", "no rosters"])
async def test_eight_gangs(server, with_rosters):
    club, player = server, {name: server.member(name.lower()) for name in EIGHT}
    anvil, bastion, _, dread, ember, flense, grit, _ = player.values()
    await club.arbitrator.does("campaign create", name="Hive Fall", system="uprising")
    for name, allegiance in EIGHT.items():
        await player[name].does("gang join", name=name, allegiance=allegiance, faces="54 64")
        if with_rosters:
            await player[name].enlists(Boss=("leader", 150, 3), Gun=("ganger", 65, 3), Kid=("juve", 30, 1))
    await club.arbitrator.does("campaign start", timezone="UTC", weekday="thursday", time="00:00")

    async def next_week():
        await club.wait(days=7)
        return "\n".join(club.announcements())

    async def casualties(who, card, out, faces, dead=0):
        answers = {"out": out, "faces": faces} if with_rosters else {"out": len(out), "dead": dead}
        return await who.fills(card, "Casualties", **answers)

    async def claim(who, card, **answers):
        await who.press(await who.fills(card, "XP and rewards", **answers), "Accept rewards")

    # Week 1. Anvil: Price of Victory 50; Hit and Run 3D6x10 = 90 and D3 = 2 Reputation; 3 against 1 takes
    # Dread's Thermal Vent. Dread bottles, which cannot take its Reputation below 1, and loses its Kid.
    await anvil.does("battle start", opponent="Dread", scenario="Hit and Run", faces="1")
    club.dice.load(2)
    card = await anvil.does("battle report", opponent="Dread", result="win", took_out=3, lost=1, faces="5")
    await casualties(anvil, card, ["Gun"], "15")
    await casualties(dread, card, ["Boss", "Gun", "Kid"], "21 31 66", dead=1)
    await claim(anvil, card, faces="2 3 4")
    await claim(dread, card, conduct=["Yes"])
    assert "Order retains Ascendancy." in await next_week()

    # Week 2. Grit fights Bastion, so for Chaos: Scavenge, 2D3x10 = 50 and D3 + Hard as Nails = 4 Reputation.
    club.dice.load(3)
    card = await grit.does("battle report", opponent="Bastion", result="win", scenario="Scavenge")
    await claim(grit, card, count=2, faces="2 3")
    await ember.does("battle report", opponent="Censer", result="win")
    assert "Chaos gains Ascendancy" in await next_week()

    # Week 3. Everyone Ruins their Wall Outpost, so weeks 3 and 4 pay 10 less.
    for who in player.values():
        await who.press(await who("todo"), "Ruin Wall Outpost")
    await club.restart()
    await flense.does("battle report", opponent="Husk", result="win")
    assert "Downtime begins" in await next_week()

    # Week 4. Bastion tops up its 250 with 20 from the Stash. A side battle changes nothing.
    hired = await bastion("fighter hire", name="Ogre", type="brute", cost=270)
    if not with_rosters:
        await bastion.press(hired, "Just pay")
    await bastion.does("battle report", opponent="Anvil", result="win")
    assert "Damnation begins" in await next_week()

    # Week 5. Ember feeds 2. Meat Harvest: 4 hivers + 1 enemy + Bloody Harvest = 6 Meat, 1 roll, 1 Reputation.
    # Bastion's Kid is lost: with Toughness 1, a mutation (4 + Chaos + Ascendancy) makes a Spawn, which is no death.
    await ember.does("battle start", opponent="Bastion", scenario="Meat Harvest", faces="2")
    await ember.does("gang feed", **({"without": "Kid"} if with_rosters else {"fighters": 2}))
    card = await ember.does("battle report", opponent="Bastion", result="win", took_out=1, lost=0)
    await casualties(bastion, card, ["Kid"], "44 4")
    await claim(ember, card, count=4)
    assert "Chaos retains" in await next_week()

    # Week 6. Anvil spends a roll and keeps what it finds: a Ganger.
    await anvil.does("battle report", opponent="Flense", result="win")
    await anvil.press(await anvil.does("gang scavenge", faces="5 5"), "Keep Band of Survivors")
    assert "Order gains" in await next_week()

    # Week 7. A tie leaves Order the final Ascendancy.
    await ember.does("battle report", opponent="Anvil", result="win")
    await bastion.does("battle report", opponent="Dread", result="win")
    if not with_rosters:
        assert "/gang totals" in await grit("todo")
        for name, who in player.items():
            await who.does(
                "gang totals", fighters={"Anvil": 4, "Dread": 2}.get(name, 3), deaths=int(name == "Dread")
            )
    assert "The fighting is over" in await next_week()
    finale = await next_week()

    # A gang that nothing happened to: 40 + 40 + 30 + 30 credits, then three weeks of 2 Meat and 2 rolls.
    # Dread's lost Vent is 3 x 20 credits, 3 Meat and 3 rolls to Anvil.
    # The results fed every gang that had not eaten. Bastion had only 2 Meat in week 5.
    # A gang of unknown size never said how many ate, so it keeps its Meat and is out of the running.
    # Week 6's battle had no Ascendancy roll. The bot's 1 is Shortages, which costs Anvil and Flense a roll each.
    ate = Counter(
        {"Anvil": 3 + 4, "Bastion": 2 + 3, "Dread": 2, "Ember": 3, "Flense": 3} if with_rosters else {}
    )
    table = await club.table()
    assert {name: tuple(table[name][column] for column in COLUMNS) for name in EIGHT} == {
        "Anvil": (2, 140 + 50 + 90 + 60, 3, 9 - ate["Anvil"], 8 - 1),
        "Bastion": (1, 140 - 20, 1, 6 - ate["Bastion"], 6),
        "Censer": (0, 140, 1, 6, 6),
        "Dread": (0, 140 - 60, 1, 3 - ate["Dread"], 3),
        "Ember": (3, 140, 2, 6 - 2 + 6 - ate["Ember"], 7),
        "Flense": (1, 140, 1, 6 - ate["Flense"], 6 - 1),
        "Grit": (1, 140 + 50, 5, 6, 6),
        "Husk": (0, 140, 1, 6, 6),
    }
    for line in (
        "final Ascendancy is with Order. Imperial rule is restored",
        "Champion of the Dark Gods: Ember (wins for Chaos: 3)",
        "Scion of the Imperium: Anvil (wins for Order: 2)",
        f"Flesh Harvester: {'Ember (Meat: 7)' if with_rosters else 'Grit, Censer and Husk (Meat: 6)'}",
        "Icon of Salvation: Anvil (fighters: 4)",
        "Legendary Status: Grit (Reputation: 5)",
        "Survivor: Ember, Anvil, Grit, Flense, Bastion, Censer and Husk (deaths: 0)",
    ):
        assert line in finale


@pytest.mark.discord
async def test_four_friends_who_only_roll_and_report(server):
    club = server
    created = await club.arbitrator.does("campaign create", name="Hive Fall", system="uprising")
    await club.order.refused_press(created, "Results only", "Only an Arbitrator")
    await club.arbitrator.press(created, "Results only")
    friends = {
        "A": (club.order, "order"),
        "B": (club.chaos, "chaos"),
        "C": (club.free, "order"),
        "D": (club.chaos2, "chaos"),
    }
    replies = [
        await who.does("gang join", name=name, allegiance=side) for name, (who, side) in friends.items()
    ]
    replies.append(await club.arbitrator.press(created, "Start"))
    await club.order.refused("fighter add", "Results only", name="Ada", type="leader", cost=100)
    announcements = []
    for week in range(1, 8):
        replies.append(await club.order.does("battle start", opponent="B", faces="1"))
        replies.append(
            await club.order.does(
                "battle report", opponent="B", result="loss" if week == 2 else "win", took_out=9, lost=0
            )
        )
        replies.append(await club.free.does("battle report", opponent="D", result="draw", scenario="Ambush"))
        for who, _ in friends.values():
            assert "Nothing" in await who("todo")
        await club.wait(days=7)
        (post,) = club.posts()
        assert not post.components and not post.content
        announcements.append(post.embeds[0].description)
    assert {button for reply in replies for button in reply.buttons} <= {
        *("I won", "I lost", "Draw", "Confirm", "Dispute", "Retract", "Mend counts", "Cancel", "Details"),
        "Write a report",
        *(f"Move to week {week}" for week in range(1, 7)),
    }
    assert ["become Ruined" in text for text in announcements] == [False, True] + [False] * 5
    assert all("collect the boons" in text for text in announcements[:6])
    assert "Flesh Harvester (most Meat)" in announcements[6] and "A (wins for Order: 5)" in announcements[6]
    assert await club.books("A", *COLUMNS) == (5, 0, 1, 0, 0)
    assert not club.sql("SELECT * FROM records WHERE kind IN ('territory', 'decision', 'allowance')")


async def test_changing_who_keeps_the_books(club):
    await club.chaos.does("battle report", opponent="Iron Saints", result="win")
    await club.advance()
    await club.arbitrator.confirms("arbitrator ruling", ruling="books", value="results-only")
    assert await club.books("Iron Saints", "credits") == 90
    await club.stranger.does("gang join", name="Latecomers")
    await club.wait(days=3)
    assert not club.posts()
    full = await club.arbitrator.does("arbitrator ruling", ruling="books", value="full")
    assert "Territories of Latecomers" in full and "Iron Saints" not in full


async def test_triumphs_are_live_need_a_battle_and_can_go_to_nobody(rosters):
    await rosters.free.gets(meat=50, reputation=50)
    assert "Triumphs" not in await rosters.order.does("campaign standings")
    await rosters.order.does("battle report", opponent="Red Harvest", result="win")
    standings = await rosters.order.does("campaign standings")
    for line in (
        "Champion of the Dark Gods: nobody\n",
        "Flesh Harvester: nobody\n",
        "Icon of Salvation: Iron Saints (fighters: 5)",
        "Legendary Status: Iron Saints and Red Harvest (Reputation: 1)",
    ):
        assert line in standings
    await rosters.arbitrator.does("arbitrator ruling", ruling="tied-triumphs", value="nobody")
    assert "Survivor: nobody, on a tie" in await rosters.order.does("campaign standings")


async def test_every_rule_and_table_can_be_looked_up(server):
    articles = dict.fromkeys(article for system in CATALOGUE.systems.values() for article in system.articles)
    for rule in (*book_tables(CATALOGUE), *articles):
        assert rule.name in await server.stranger.does("rule", name=rule.name.lower())
    assert "Eye Injury → Bestial Senses" in await server.stranger.does("rule", name="festering injuries")
