import pytest

from tests.rules.helpers import entry_of, holdings
from tests.support.names import HARVEST, SAINTS


async def test_a_battle_from_challenge_to_rewards(rosters):
    saints, harvest = rosters.order, rosters.chaos
    challenge = await harvest.does("battle challenge", opponent=SAINTS)
    await harvest.refused_press(challenge, "Accept", "Only order-player")
    await harvest.refused("battle challenge", "pending already", opponent="Ash Dogs")
    card = await saints.press(await saints.press(challenge, "Accept"), "Start, with our own dice")
    assert card.buttons == ["Roll scenario", "My turn", "I won", "I lost", "Draw", "Cancel", "Details"]
    await saints.refused_press(card, "My turn", "Settle the scenario first")

    rolled = await harvest.fills(card, "Roll scenario", faces="3 3")
    await harvest.refused_press(rolled, "Show of Force", "Only order-player")
    assert "Red Harvest attacks" in await saints.press(rolled, "Show of Force")
    assert "Head Hunters" in await harvest.does("battle start", opponent=SAINTS, faces="2")
    size = await harvest.does("battle step", step="crew", faces="1")
    assert "8 fighters" in size and "Tear it all Down" in size
    assert "Crew: Vex and Wren" in await harvest.fills(size, "Crew", crew=["Vex", "Wren"])
    assert "Pax Imperium" in await saints.press(card, "Crew")
    assert "Crew: Edda, Abel, Bram, Cole and Dara" in await saints.fills(card, "Crew", crew=["Edda"])

    result = await harvest.press(card, "I won")
    assert "Iron Saints: Casualties, XP and rewards" in result
    hurt = await harvest.fills(result, "Casualties", out=["Wren"], faces="62")
    rosters.dice.load(1, 1, 6)
    await harvest.press(await harvest.press(hurt, "Doc for Wren"), "Pay 20 credits for Wren")
    due = await harvest.fills(hurt, "XP and rewards", xp="Vex: m l, r\nWren: s", took_out=3, faces="2 3 4 2")
    assert "Vex +6 XP, now 7" in due and "Red Harvest takes Thermal Vent from Iron Saints" in due
    assert await rosters.books(HARVEST, "credits", "reputation") == (30, 1)
    await harvest.press(due, "Accept rewards")
    assert await rosters.books(HARVEST, "credits", "reputation") == (120, 3)
    for step in ("Casualties", "XP and rewards"):
        await harvest.refused_press(result, step, "done already for Red Harvest")
    assert "Left to do (any can be skipped)\nIron Saints: Casualties, XP and rewards\nHive" in rosters.card()


@pytest.mark.discord
async def test_a_form_sent_twice_or_after_a_restart(rosters):
    card = await rosters.order.does("battle report", opponent=HARVEST, result="win")
    first, second = (
        await rosters.order.press(card, "Casualties"),
        await rosters.order.press(card, "Casualties"),
    )
    await rosters.restart()
    assert "Cole is dead" in await rosters.order.fill(first, out=["Cole"], faces="66")
    await rosters.order.refused_form(second, "done already", out=["Dara"])


async def test_casualties(rosters):
    saints = rosters.order
    await saints.does("fighter old-injury", fighter="Abel", injury="Old Battle Wound")
    await saints.does("gang kit", item="Sword", value=20, fighter="Cole")
    card = await saints.does("battle report", opponent=HARVEST, result="win")
    form = await saints.press(card, "Casualties")
    await saints.refused_form(form, "cannot be both", out=["Cole"], down=["Cole"])
    await saints.refused_form(form, "D6 cannot show 9", down=["Cole"], faces="9")
    reply = await saints.fill(
        form, fought=["Abel"], out=["Bram"], down=["Cole", "Dara"],
        also=["None of us was left on the table", "Webbed: Bram"], faces="2 3 55 5 66 1",
    )  # fmt: skip
    for line in ("Cole succumbs", "Dara pulls through", "Bram is a captive", "Cole is dead", "Wound flares"):
        assert line in reply
    assert "taking part: Abel, Bram, Cole and Dara" in reply and "Stash" not in await saints.does("gang show")
    assert "Iron Saints 2" in await saints.does("battle show", battle=1)


async def test_eight_fighters_get_their_xp_at_once(club):
    lines = {
        "Ada: m": 2, "Bo: ranged, leader": 3, "Cy mml": 5, "Di = 2 melee": 4,
        "ganger 3: 3": 3, "Ganger 2 xp, rallied": 3, "O'Neil - s + D3": 3, "Hal\tr x2, wreck": 6,
    }  # fmt: skip
    fighters = ["Ada", "Bo", "Cy", "Di", "Ganger 3", "Ganger", "O’Neil", "Hal"]
    await club.order.enlists(**dict.fromkeys(fighters, ("specialist", 50)))
    form = await club.order.press(
        await club.order.does("battle report", opponent=HARVEST, result="draw"), "XP and rewards"
    )
    for bad, cause in (
        ("Ada: lots", "“lots”"),
        ("Ada: -2", "“-2”"),
        ("Adda: 2", "Did you mean Ada"),
        ("Ada: 500", "up to 99"),
    ):
        await club.order.refused_form(form, cause, xp=bad)
    club.dice.load(2)
    reply = await club.order.fill(form, xp="\r\n\r\n".join(lines))
    for fighter, xp in zip(fighters, lines.values(), strict=True):
        assert f"{fighter} +{xp} XP" in reply


async def test_any_other_scenario_has_its_rewards_typed(club):
    card = await club.free.does("battle report", opponent=HARVEST, result="win", scenario="Ambush")
    form = await club.free.press(card, "XP and rewards")
    await club.free.refused_form(form, "cannot read “plenty”", credits="plenty")
    club.dice.load(3)
    reply = await club.free.fill(form, credits="1,000 cr", reputation="D3")
    assert "+1 Reputation for Hard as Nails" in reply and await club.books(
        "Ash Dogs", "credits", "reputation"
    ) == (1050, 5)
    await club.chaos.fills(card, "XP and rewards", reputation="-2")
    assert await club.books(HARVEST, "reputation") == 1


async def test_proposed_rewards_can_be_edited_rerolled_once_or_left_to_default(club):
    club.dice.load(3)
    card = await club.order.does("battle report", opponent=HARVEST, result="win", scenario="Scavenge")
    due = await club.order.fills(card, "XP and rewards", count=2, faces="1 1")
    assert "due 20 credits more" in due and await club.books(SAINTS, "reputation") == 4
    club.dice.load(3, 2)
    again = await club.order.press(due, "Re-roll credits")
    assert "due 50 credits more" in again and "Re-roll credits" not in again.buttons
    await club.order.fills(again, "Edit rewards", credits=45)
    assert await club.books(SAINTS, "credits", "reputation") == (95, 4)
    theirs = await club.chaos.fills(card, "XP and rewards", count=1, faces="3")
    assert "Re-roll credits" not in theirs.buttons
    assert "+30 credits from battle 1" in await club.chaos.does(
        "battle report", opponent="Ash Dogs", result="draw"
    )


@pytest.mark.parametrize(
    ("took_out", "lost", "minimum", "captured"),
    [(3, 1, 3, True), (6, 2, 3, True), (5, 2, 3, False), (2, 0, 3, False), (0, 0, 3, False), (1, 0, 1, True)],
)
async def test_capture_by_out_of_action(club, took_out, lost, minimum, captured):
    if minimum != 3:
        await club.arbitrator.does("arbitrator ruling", ruling="capture-minimum", value=str(minimum))
    await club.chaos.does("battle report", opponent=SAINTS, result="loss", took_out=lost, lost=took_out)
    assert (await holdings(club))[SAINTS].count("Thermal Vent") == 2 + captured


async def test_only_a_winner_captures_and_never_the_home(club):
    report = {"opponent": HARVEST, "took_out": 9, "lost": 0, "rematch": True}
    assert "takes" not in await club.order.does("battle report", result="loss", **report)
    for _ in range(2):
        assert "takes Thermal Vent" in await club.order.does("battle report", result="win", **report)
    assert "never lost" in await club.order.does("battle report", result="win", **report)
    await club.order.refused("battle report", "from 0 to 200", result="win", **report | {"lost": -1})


async def test_counts_from_two_casualty_forms_capture(club):
    card = await club.order.does("battle report", opponent=HARVEST, result="win")
    form = await club.order.press(card, "Casualties")
    await club.order.refused_form(form, "from 0 to 1", out=1, dead=2)
    await club.order.fill(form, out=1)
    assert "takes Thermal Vent" in await club.chaos.fills(card, "Casualties", out=4, dead=2)
    assert await club.books(HARVEST, "deaths") == 2


async def test_the_first_refusal_of_a_week_costs_a_territory(club):
    first = await club.order.does("battle challenge", opponent=HARVEST)
    second = await club.free.does("battle challenge", opponent=HARVEST)
    assert "costs nothing" in await club.chaos.press(second, "Decline")
    preview = await club.chaos.refused_press(first, "Decline", "costs a Territory at random")
    assert "Iron Saints takes Thermal Vent" in await club.chaos.press(preview, "Confirm")
    await club.chaos.refused_press(first, "Accept", "declined now")


async def test_challenges_go_lowest_rating_first_and_lapse_with_the_week(rosters):
    await rosters.free.does("gang totals", rating=450)
    challenge = await rosters.order.does("battle challenge", opponent=HARVEST)
    assert "Iron Saints challenges Red Harvest (open)" in await rosters.chaos("todo")
    assert "challenges: Red Harvest, Ash Dogs, Iron Saints, Sump Sirens." in await rosters.advance()
    await rosters.chaos.refused_press(challenge, "Decline", "lapsed")


async def test_voiding_reverses_everything_and_shows_what_was_spent(rosters):
    saints = rosters.order
    await rosters.give(HARVEST, "Thermal Vent", "Thermal Vent", change="remove")
    rosters.dice.load(5)
    await rosters.give(HARVEST, "Hab Level")
    before, cole = await rosters.table(), (await saints.card("Cole")).text
    await saints.does("battle start", opponent=HARVEST, scenario="Scavenge", faces="1")
    rosters.dice.load(3)
    card = await saints.does("battle report", opponent=HARVEST, result="win", took_out=3, lost=1, faces="6 2")
    await saints.fills(card, "Casualties", out=["Cole"], faces="46")
    await rosters.chaos.fills(card, "Casualties", out=["Vex", "Wren", "Yarl"], faces="66 55 1 61")
    await saints.press(
        await saints.fills(card, "XP and rewards", xp="Cole: m", count=1, faces="3"), "Accept rewards"
    )
    assert await rosters.books(SAINTS, "credits", "reputation") == (140, 6)
    assert await rosters.books(HARVEST, "reputation", "deaths") == (1, 1)
    await saints.does("gang adjust", resource="credits", amount=-100, reason="spent")

    preview = await rosters.arbitrator.refused(
        "arbitrator void", "50 since spent", battle=1, reason="wrong gangs"
    )
    await rosters.arbitrator.press(preview, "Confirm")
    await saints.gets(credits=100)
    assert await rosters.table() == before and (await saints.card("Cole")).text == cole
    assert (await holdings(rosters))[HARVEST] == ["Settlement", "Hab Level"]
    assert (await rosters.chaos("todo")).buttons == [
        "Report a battle",
        "This week's payout",
        "Stop reminders",
    ]


async def test_voiding_leaves_a_territory_that_has_moved_on(club):
    await club.give(HARVEST, "Thermal Vent", change="remove")
    await club.give(SAINTS, "Thermal Vent", "Thermal Vent", change="remove")
    await club.order.does("battle report", opponent=HARVEST, result="win", took_out=3, lost=0)
    await club.free.does("battle report", opponent=SAINTS, result="win", took_out=3, lost=0)
    assert "1 conflict" in await club.arbitrator.confirms("arbitrator void", battle=1, reason="x")
    assert (await holdings(club))["Ash Dogs"].count("Thermal Vent") == 3


async def test_correcting_the_winner_moves_rewards_and_keeps_injuries_and_xp(rosters):
    saints, harvest = rosters.order, rosters.chaos
    await saints.does("battle start", opponent=HARVEST, scenario="Scavenge", faces="1")
    rosters.dice.load(3)
    card = await saints.does("battle report", opponent=HARVEST, result="win", took_out=3, lost=1, faces="4")
    await saints.fills(card, "Casualties", out=["Cole"], faces="46")
    await saints.press(
        await saints.fills(card, "XP and rewards", xp="Cole: m", count=1, faces="2"), "Accept rewards"
    )
    await harvest.press(await harvest.fills(card, "XP and rewards", count=2, faces="3 3"), "Accept rewards")
    cole = (await saints.card("Cole")).text
    assert [await rosters.books(gang, "credits", "reputation") for gang in (SAINTS, HARVEST)] == [
        (110, 4),
        (110, 1),
    ]

    await rosters.arbitrator.confirms("arbitrator correct", battle=1, winner=HARVEST, reason="misread")
    assert [await rosters.books(gang, "credits", "reputation") for gang in (SAINTS, HARVEST)] == [
        (70, 1),
        (150, 4),
    ]
    assert (await saints.card("Cole")).text == cole and (await holdings(rosters))[HARVEST].count(
        "Thermal Vent"
    ) == 2
    await rosters.arbitrator.confirms("arbitrator undo", reason="it was right")
    assert [await rosters.books(gang, "credits", "reputation") for gang in (SAINTS, HARVEST)] == [
        (110, 4),
        (110, 1),
    ]


async def test_correcting_something_else_redoes_nothing(club):
    await club.advance()
    card = await club.order.does(
        "battle report", opponent=HARVEST, result="win", scenario="Scavenge", took_out=3, lost=0
    )
    await club.order.fills(
        await club.order.fills(card, "XP and rewards", count=1), "Edit rewards", credits=77
    )
    before = await club.table()
    corrected = await club.arbitrator.confirms(
        "arbitrator correct", battle=1, week=1, took_out=4, reason="late"
    )
    assert await club.table() == before and "takes" not in corrected


async def test_retracting_and_reporting_again_rolls_nothing_again(club):
    await club.order.does("battle start", opponent=HARVEST, faces="1")
    await club.order.does("battle report", opponent=HARVEST, result="win", faces="2")
    assert "credits 70 → 50" in await club.order.press(club.card(), "Retract")
    club.dice.always = 6
    notice = await club.order.does("battle report", opponent=HARVEST, result="win")
    card = club.card()
    assert await club.books(SAINTS, "credits") == 70
    await club.order.fills(card, "Casualties", out=1, dead=1)
    stale = await club.message_with("Retract", card.ids["Retract"])
    await club.order.refused_press(stale, "Retract", "only an Arbitrator")
    reported = entry_of(notice)
    await club.arbitrator.refused("arbitrator undo", "has built on battle 1", entry=reported, reason="x")


async def test_an_arbitrator_takes_a_step_for_an_absent_player(rosters):
    card = await rosters.order.does("battle report", opponent=HARVEST, result="win")
    await rosters.free.refused_press(card, "Casualties", "Only Iron Saints or Red Harvest")
    await rosters.order.refused("battle step", "Only chaos-player", step="casualties", gang=HARVEST)
    which = await rosters.arbitrator.press(card, "Casualties")
    assert "acts for Red Harvest" in await rosters.arbitrator.fills(which, HARVEST, out=["Vex"])


async def test_a_refused_form_opens_again_as_it_was_left(rosters):
    card = await rosters.order.does("battle report", opponent=HARVEST, result="win")
    refusal = await rosters.order.fill(
        await rosters.order.press(card, "Casualties"), out=["Cole"], faces="17"
    )
    assert "Cole: Hobbled" in await rosters.order.fills(refusal, "Back to the form", faces="46")


async def test_the_casualties_form_cannot_talk_down_the_report(rosters):
    card = await rosters.order.does("battle report", opponent=HARVEST, result="win", took_out=3, lost=0)
    assert "has 3 of them Out of Action, and that stands" in await rosters.chaos.fills(card, "Casualties")
    assert (await holdings(rosters))[SAINTS].count("Thermal Vent") == 3


async def test_a_challenger_gains_from_one_refusal_a_week(club):
    await club.chaos.press(
        await club.chaos.press(await club.order.does("battle challenge", opponent=HARVEST), "Decline"),
        "Confirm",
    )
    assert "Declining costs nothing" in await club.order.does("battle challenge", opponent="Ash Dogs")


@pytest.mark.discord
async def test_a_todo_leads_to_an_open_challenge(club):
    await club.order.does("battle challenge", opponent=HARVEST)
    shown = await club.chaos.press(await club.chaos("todo"), "Challenge 1")
    assert shown.private and "Decline" in shown.buttons
