import pytest

from tests.rules.helpers import capture
from tests.support.names import HARVEST, SAINTS


async def test_in_a_campaign(rosters):
    saints, harvest = rosters.order, rosters.chaos
    await harvest.enlists(**{f"Guard {n}": ("ganger", 40) for n in range(1, 5)})
    card = await saints.does("battle start", opponent=HARVEST, scenario="prison break", faces="2")
    assert "Iron Saints attacks. Crews: attacker Random (D3+2), defender Random (5)" in card
    briefing = await harvest.press(card, "Briefing")
    for rule in (
        "fighting knife",
        "locked",
        "Home Turf",
        "Sneak Attack",
        "no vehicles",
        "3′×3′",
        "8″",
        "two at random",
    ):
        assert rule in briefing
    assert "Crew: Abel, Bram, Cole and Dara" in await saints.does("battle step", step="crew", faces="2")
    assert "Crew: Vex, Wren, Yarl, Guard 1 and Guard 2" in await harvest.press(card, "Crew")
    assert "No door code" in await saints.does("battle step", step="Door code", faces="4")
    assert "code is found" in await saints.does("battle step", step="Door code", faces="5")
    assert "Arriving: Guard 3" in await harvest.press(card, "Reinforcements")
    assert "Arriving: Guard 4." in await harvest.does("battle step", step="reinforcements", faces="3")
    assert "deck is empty" in await harvest.press(card, "Reinforcements")
    await rosters.free.refused_press(card, "Who escaped", "Only Iron Saints or Red Harvest")
    result = await harvest.fills(card, "Who escaped", escaped=["Abel", "Cole"])
    assert "Iron Saints beat Red Harvest" in result and "+2 XP: Abel and Cole" in result
    assert (await rosters.books(SAINTS, "reputation"), await rosters.books(HARVEST, "reputation")) == (3, 1)
    assert "Vex +6 XP" in await harvest.fills(result, "XP and rewards", xp="Vex: m r")
    await saints.refused_press(card, "Who escaped", "done already")


@pytest.mark.parametrize(
    ("d3", "escaped", "attacker_won", "reputations"),
    [
        (1, 2, 1, (3, 1)),
        (1, 1, 0, (2, 5)),
        (2, 2, 1, (3, 1)),
        (3, 2, 0, (3, 1)),
        (3, 3, 1, (4, 1)),
        (3, 0, 0, (1, 5)),
    ],
)
async def test_half_must_escape_and_each_reward_stands_alone(club, d3, escaped, attacker_won, reputations):
    card = await club.order.does("battle start", opponent=HARVEST, scenario="Prison Break", faces="2")
    await club.order.does("battle step", step="crew", faces=str(d3))
    await club.order.fills(card, "Who escaped", others=escaped, faces="3" * (escaped <= 1))
    assert await club.books(SAINTS, "won") == attacker_won
    assert (await club.books(SAINTS, "reputation"), await club.books(HARVEST, "reputation")) == reputations


async def test_after_a_plain_report_the_escapes_must_agree(club):
    card = await club.order.does("battle report", opponent=HARVEST, result="win", scenario="Prison Break")
    form = await club.order.press(await club.order.press(card, "Who escaped"), SAINTS)
    await club.order.refused_form(form, "not how battle 1 was reported", captives=4, others=1)
    await club.order.refused_form(form, "from 0 to 4", captives=4, others=5)
    assert "+3 Reputation" in await club.order.fill(form, captives=4, others=3)


@pytest.mark.discord
async def test_a_defender_who_reports_is_asked_who_the_captives_were(rosters):
    harvest = rosters.chaos
    card = await harvest.does("battle report", opponent=SAINTS, result="win", scenario="Prison Break")
    asked = await harvest.refused_press(card, "My turn", "Whose fighters were the Captives")
    assert "+2 XP: Cole" in await harvest.fills(asked, SAINTS, captives=3, escaped=["Cole"], faces="2")
    assert (await rosters.books(SAINTS, "reputation"), await rosters.books(HARVEST, "reputation")) == (2, 4)


@pytest.mark.parametrize(
    ("button", "answer", "lost"), [("I won", "It is a loss", 1), ("I lost", "It is a win", 0)]
)
async def test_a_result_that_the_escapes_contradict_is_asked_about(rosters, button, answer, lost):
    saints = rosters.order
    card = await saints.does("battle start", opponent=HARVEST, scenario="Prison Break")
    before = rosters.stored()
    asked = await saints.fill(await saints.press(card, button), escaped=[] if lost else ["Abel", "Bram"])
    assert asked.private and "Back to the form" in asked.buttons and rosters.stored() == before
    await saints.press(asked, answer)
    assert await rosters.books(SAINTS, "played", "lost") == (1, lost)


@pytest.mark.parametrize(
    ("player", "captives", "saying"), [("free", 40, "3 to 5"), ("order", 1, "3 to 5"), ("chaos", 7, "3 to 6")]
)
async def test_there_are_d3_plus_2_captives(rosters, player, captives, saying):
    """Tear it all Down gives a Chaos attacker one more."""
    attacker = getattr(rosters, player)
    card = await attacker.does("battle start", opponent="Sump Sirens", scenario="Prison Break", faces="2")
    others = {"others": 1} if player == "free" else {}
    await attacker.refused_form(await attacker.press(card, "I won"), saying, captives=captives, **others)


async def test_in_place_of_a_rescue_with_leave(rosters):
    await capture(rosters, "Cole", "Dara")
    asked = await rosters.order.does("captive rescue", fighter="Cole", prison_break=True)
    await rosters.order.refused_press(asked, "Give leave", "Only an Arbitrator")
    accepted = await rosters.chaos.press(await rosters.arbitrator.press(asked, "Give leave"), "Accept")
    card = await rosters.chaos.press(accepted, "Start the battle")
    assert "Crew of Iron Saints: Cole, Dara and Abel" in card
    result = await rosters.order.fills(card, "Who escaped", escaped=["Abel", "Cole"])
    assert "Cole is back" in result and "Dara is not rescued" in result
    assert "sells Dara" in await rosters.chaos.confirms("captive sell", fighter="Dara")


async def test_a_prisoner_who_is_captured_again_is_still_held(rosters):
    await capture(rosters, "Cole")
    asked = await rosters.order.does("captive rescue", fighter="Cole", prison_break=True)
    accepted = await rosters.chaos.press(await rosters.arbitrator.press(asked, "Give leave"), "Accept")
    card = await rosters.chaos.press(accepted, "Start the battle")
    result = await rosters.order.fills(card, "Who escaped")
    rosters.dice.always = 6
    assert "Cole is still a captive" in await rosters.order.fills(
        result, "Casualties", out=["Cole"], faces="55"
    )
    assert "sells Cole" in await rosters.chaos.confirms("captive sell", fighter="Cole")


@pytest.mark.discord
async def test_recovering_the_sold_from_anyone_playing_the_guilders(rosters):
    await capture(rosters)
    await rosters.order.refused("captive rescue", "needs no rescue", fighter="Abel")
    await rosters.order.confirms("captive abandon", fighter="Cole")
    await rosters.chaos.confirms("captive sell", fighter="Cole")
    asked = await rosters.order.does("captive rescue", fighter="Cole", guilders=rosters.stranger)
    card = await rosters.stranger.press(
        await rosters.arbitrator.press(asked, "Give leave"), "Start, with our own dice"
    )
    assert "Iron Saints v the Guilders" in card
    assert "the sold fighters and D3+1 Hive Scum" in card and "D3+2" not in card
    assert "Captives are Cole, with 3 Hive Scum" in await rosters.order.does(
        "battle step", step="crew", faces="2"
    )
    assert "Reinforcements: 1" in await rosters.stranger.press(card, "Reinforcements")
    result = await rosters.stranger.fills(card, "Who escaped", escaped=["Cole"], others=1)
    assert (
        "Iron Saints beat the Guilders" in result
        and "Ganger · 75 cr · 2 XP\n" in await rosters.order.card("Cole")
    )
    assert "Order 0 – Chaos 0" in await rosters.advance()


@pytest.mark.discord
async def test_on_its_own(server):
    player = server.stranger
    card = await player.does("roll prison-break", faces="3 3 2 5 3")
    assert "Your opponent chooses who attacks" in card and "5 Captives" in card and "5 Sentries" in card
    server.dice.load(6, 2)
    assert "code is found" in await player.press(card, "Door code")
    assert "2 random fighters" in await player.press(card, "Reinforcements")
    assert "attacker wins" in await player.fills(card, "Who escaped", escaped=3)
    held = await player.fills(card, "Who escaped", escaped=1, faces="3")
    assert "defender wins" in held and "Attacker: +1 Reputation" in held and "Defender: +4 Reputation" in held
    assert not server.path.exists()


async def test_it_has_no_draws_and_a_corrected_winner_reopens_the_escapes(club):
    card = await club.order.does("battle start", opponent=HARVEST, scenario="Prison Break", faces="2")
    assert "Draw" not in card.buttons
    await club.order.refused("battle report", "no draws", opponent=HARVEST, result="draw")
    await club.order.fills(card, "I won", captives=5, others=5)
    await club.arbitrator.confirms("arbitrator correct", battle=1, result="loss", reason="x")
    await club.order.fills(club.card(), "Who escaped", captives=5, others=2)
    assert await club.books(SAINTS, "reputation", "lost") == (3, 1)


@pytest.mark.discord
async def test_a_result_whose_form_cannot_open_at_once_opens_from_a_button(rosters):
    """After a slow reply, the form's call is put on a button called Open."""
    saints = rosters.order
    card = await saints.does("battle start", opponent=HARVEST, scenario="Prison Break")
    form = await saints.press(card, "I lost")
    opener = await rosters.message_with("Open", form.form["custom_id"].partition("~")[0])
    await saints.fills(opener, "Open", escaped=[])
    assert await rosters.books(SAINTS, "played", "lost") == (1, 1)
