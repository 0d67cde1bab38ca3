"""Joining, leaving and handing over a gang, and changing what it has."""

import pytest

from tests.support.club import text_of


async def test_the_last_arbitrator_stays(club):
    await club.arbitrator.refused("arbitrator dismiss", "only Arbitrator", member=club.arbitrator)
    await club.arbitrator.refused("arbitrator dismiss", "not an appointed", member=club.order)
    await club.arbitrator.refused("arbitrator appoint", "already", member=club.arbitrator)
    await club.arbitrator.refused("arbitrator appoint", "either a member or a role")


async def test_transferring(club):
    await club.arbitrator.refused("arbitrator transfer", "already plays", gang="Ash Dogs", player=club.order)
    await club.arbitrator.does("arbitrator transfer", gang="Ash Dogs", player=club.stranger)
    await club.free.refused("battle report", "You have no gang", opponent="Red Harvest", result="win")
    assert "Ash Dogs beat" in await club.stranger.does("battle report", opponent="Red Harvest", result="win")


async def test_a_new_gang(founded):
    await founded.stranger.does(
        "gang join", name="  Grave   Rats ", house="house escher", credits=35, faces="54 54"
    )
    row = (await founded.table())["Grave Rats"]
    assert (row["credits"], row["reputation"], row["meat"], row["house"]) == (35, 1, 0, "Escher")


async def test_allegiance_buttons_are_for_the_gangs_player(founded):
    joined = await founded.stranger.does("gang join", name="Grave Rats")
    assert joined.buttons[:3] == ["Order", "Chaos", "Unaligned"]
    await founded.order.refused_press(joined, "Order", "Only stranger or an Arbitrator")
    assert "sides with Chaos" in await founded.stranger.press(joined, "Chaos")
    await founded.stranger.refused_press(joined, "Order", "do not change sides")


@pytest.mark.parametrize(
    ("house", "side", "other"),
    [
        ("Palanite Enforcers", "Order", "chaos"),
        ("genestealer cults", "Order", "unaligned"),
        ("Corpse Grinders", "Chaos", "order"),
        ("Helot Chaos Cult", "Chaos", "order"),
    ],
)
async def test_some_gangs_have_no_choice_of_side(founded, house, side, other):
    await founded.stranger.refused(
        "gang join", f"always side with {side}", name="X", house=house, allegiance=other
    )
    assert f"Allegiance: {side}" in await founded.stranger.does("gang join", name="X", house=house)


async def test_adjusting_has_limits_that_an_arbitrator_can_override(founded):
    adjust = {"resource": "credits", "amount": -10, "reason": "fine"}
    assert not (await founded.order.refused("gang adjust", "cannot go below 0", **adjust)).buttons
    await founded.order.refused(
        "gang adjust", "cannot go below 1", **adjust | {"resource": "reputation", "amount": -1}
    )
    await founded.order.refused("gang adjust", "no resource called", **adjust | {"resource": "power"})
    await founded.order.refused("gang adjust", "how much", **adjust | {"amount": 0})
    await founded.order.refused("gang adjust", "Give a reason", **adjust | {"amount": 5, "reason": "\u200b"})
    await founded.order.does("gang adjust", resource="scavenging_rolls", amount=2, reason="found")
    refusal = await founded.arbitrator.refused(
        "gang adjust", "cannot go below 0", gang="Iron Saints", **adjust
    )
    overridden = await founded.arbitrator.press(refusal, "Override")
    assert "Overridden" in overridden and not overridden.private
    assert refusal.is_closed
    row = (await founded.table())["Iron Saints"]
    assert (row["credits"], row["scavenging_rolls"]) == (-10, 2)


async def test_names_are_forgiving_and_never_guessed(club):
    await club.stranger.does("gang join", name="Zoë’s Crew")
    for typed in ("zoes crew", "ZOE'S  CREW", "Zoe`s-crew", "stranger", f"<@{club.stranger.id}>"):
        assert "Zoë’s Crew" in await club.order.does("gang show", gang=typed)
    await club.order.refused("gang show", "Did you mean Zoë’s Crew?", gang="zoes crow")
    await club.order.refused("gang show", "Did you mean Red Harvest?", gang="red")


@pytest.mark.parametrize("system", ["uprising", "dominion", "outlander", "entara"])
async def test_a_player_can_leave_any_system(server, system):
    gang, battle = ("army", "mission") if system == "entara" else ("gang", "battle")
    await server.arbitrator.does("campaign create", name="Dust", system=system)
    for player, name in ((server.order, "Saints"), (server.chaos, "Dogs"), (server.free, "Rats")):
        await player.does(f"{gang} join", name=name)
    await server.free.confirms("gang retire")
    await server.arbitrator.does("campaign start")
    known = {"uprising": {"side": "order"}, "dominion": {"stake": "Nothing"}}.get(system, {})
    await server.order.does(f"{battle} report", opponent="Dogs", result="win", **known)
    assert "may join again" in await server.order.confirms("gang retire")
    assert {name: row["status"] for name, row in (await server.table()).items()} == {
        "Dogs": "active",
        "Saints": "retired",
    }


async def test_leaving_is_no_way_to_be_dealt_again(club):
    await club.stranger.does("gang join", name="Moles")
    left = await club.stranger.confirms("gang retire")
    assert "only an Arbitrator can add its player again" in left and "may join again" not in left
    await club.stranger.refused("gang join", "has only just joined", name="Voles")
    await club.advance()
    await club.stranger.does("gang join", name="Voles")


async def test_the_join_form_takes_what_founding_left(server):
    created = await server.arbitrator.does("campaign create", name="Sump", system="dominion")
    form = await server.order.press(created, "Join")
    await server.order.refused_form(form, "not a whole number", name="Saints", credits="lots")
    await server.order.fill(form, name="Saints", credits="35 cr")
    await server.chaos.fills(created, "Join", name="Dogs")
    assert (await server.books("Saints", "credits"), await server.books("Dogs", "credits")) == (35, 0)
    await server.arbitrator.does("arbitrator ruling", ruling="books", value="results-only")
    assert "credits" not in (await server.free.press(created, "Join")).asks


@pytest.mark.parametrize("system", ["custom", "entara"])
async def test_the_join_form_asks_for_no_credits_where_there_are_none(server, system):
    created = await server.arbitrator.does("campaign create", name="Sump", system=system)
    assert "credits" not in (await server.order.press(created, "Join")).asks


async def test_a_claims_card_says_why_it_is_gone(server):
    boss = server.arbitrator
    await boss.does("campaign create", name="Sump", system="dominion")
    await boss.confirms("campaign import", file=("gangs.csv", b"gang,player\nSaints,Ann\nDogs,Bob"))
    for player, gang in ((server.order, "Saints"), (server.chaos, "Dogs")):
        await player.fill(await player.press(await player("help"), "Claim my gang"), gang=[gang])
    cards = [server.cards(subject)[0].id for subject in ("claim 1", "claim 2")]
    await boss.confirms("arbitrator undo", reason="slip")
    await boss.confirms("gang retire", gang="Saints")
    removed, undone = (message for message in server.channel.history() if message.id in cards)
    assert "Saints leaves Sump" in text_of(removed) and "undone" not in text_of(removed)
    assert "This has been undone." in text_of(undone)
