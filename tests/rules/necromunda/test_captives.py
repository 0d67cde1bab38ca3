import pytest

from tests.rules.helpers import capture
from tests.support.names import HARVEST, SAINTS


async def test_an_escape_roll_gives_the_penalty_for_a_draw_as_a_number(rosters):
    await rosters.order.does("battle report", opponent=HARVEST, result="draw")
    assert "-1 for a draw, needs 4" in await rosters.order.does(
        "fighter injure", fighter="Cole", faces="55 1"
    )


@pytest.mark.discord
async def test_a_captive_shows_on_both_gangs_and_in_the_status(rosters):
    await capture(rosters)
    for reply in (rosters.order("gang show"), rosters.chaos("gang show"), rosters.free("campaign status")):
        assert "Cole of Iron Saints, held by Red Harvest" in await reply
    await rosters.order.refused("gang buy", "is a captive", item="Knife", price=5, fighter="Cole")
    assert len(await rosters.chaos.suggestions("captive sell", "fighter")) == 1


@pytest.mark.discord
async def test_an_arbitrator_frees_a_captive_with_no_ransom(rosters):
    await capture(rosters)
    await rosters.order.refused("captive release", "Only chaos-player", fighter="Cole")
    await rosters.arbitrator.does("captive release", fighter="Cole")
    assert "captive" not in await rosters.order.card("Cole") and await rosters.books(SAINTS, "credits") == 50
    await rosters.chaos.refused("captive release", "not a captive", fighter="Cole")


@pytest.mark.discord
async def test_a_ransom_needs_both_gangs(rosters):
    await capture(rosters)
    await rosters.free.refused("captive ransom", "Only order-player", fighter="Cole", credits=10)
    demand = await rosters.chaos.does("captive ransom", fighter="Cole", credits=90)
    await rosters.chaos.refused_press(demand, "Agree to 90 credits", "Only order-player")
    await rosters.order.refused_press(demand, "Agree to 90 credits", "has 50")
    offer = await rosters.order.does("captive ransom", fighter="Cole", credits=30)
    await rosters.order.refused_press(demand, "Refuse the ransom", "decided already")
    await rosters.chaos.press(offer, "Agree to 30 credits")
    assert (await rosters.books(SAINTS, "credits"), await rosters.books(HARVEST, "credits")) == (20, 80)
    assert "captive" not in await rosters.order.card("Cole")


@pytest.mark.parametrize("how", ["given up", "fought again", "a week went by"])
async def test_selling_waits_until_the_chance_of_rescue_has_passed(rosters, how):
    await capture(rosters)
    await rosters.chaos.refused("captive sell", "may still rescue", fighter="Cole")
    if how == "given up":
        await rosters.order.confirms("captive abandon", fighter="Cole")
    elif how == "fought again":
        await rosters.order.does("battle report", opponent=HARVEST, result="draw", rematch=True)
    else:
        await rosters.advance()
        await rosters.chaos.refused("captive sell", "may still rescue", fighter="Cole")
        await rosters.advance()
    await rosters.chaos.refused("captive butcher", "only in Damnation", fighter="Cole")
    assert "+40 credits" in await rosters.chaos.confirms("captive sell", fighter="Cole")
    assert await rosters.books(SAINTS, "gang_rating", "deaths") == (425, 0)


@pytest.mark.discord
async def test_in_damnation_captives_are_meat_and_never_sold(damnation):
    await capture(damnation)
    await damnation.chaos.refused("captive butcher", "may still rescue", fighter="Cole")
    await damnation.order.confirms("captive abandon", fighter="Cole")
    await damnation.chaos.refused("captive sell", "Guilders buy no captives", fighter="Cole")
    await damnation.chaos.confirms("captive butcher", fighter="Cole")
    assert (await damnation.books(HARVEST, "meat"), await damnation.books(SAINTS, "deaths")) == (1, 1)


async def test_declining_a_rescue_gives_up_the_captive(rosters):
    await capture(rosters)
    challenge = await rosters.order.does("captive rescue", fighter="Cole")
    assert "Public Execution" in challenge
    assert "Cole is back" in await rosters.chaos.press(
        await rosters.chaos.press(challenge, "Decline"), "Confirm"
    )


async def test_public_execution_and_its_correction(rosters):
    await capture(rosters)
    accepted = await rosters.chaos.press(await rosters.order.does("captive rescue", fighter="Cole"), "Accept")
    card = await rosters.order.press(accepted, "Start the battle")
    assert "At stake: Cole" in card and "Iron Saints attacks" in card
    assert "sells Cole to the Guilders, +40" in await rosters.order.press(card, "I lost")
    await rosters.arbitrator.confirms("arbitrator correct", battle=2, result="win", reason="misclick")
    assert (await rosters.books(SAINTS, "fighters"), await rosters.books(HARVEST, "credits")) == (5, 50)
    assert "captive" not in await rosters.order.card("Cole")


async def test_a_failed_rescue_in_damnation_is_meat(damnation):
    await capture(damnation)
    await damnation.chaos.press(await damnation.order.does("captive rescue", fighter="Cole"), "Accept")
    assert "turns Cole into Meat" in await damnation.order.does(
        "battle report", opponent=HARVEST, result="loss", rematch=True
    )


async def test_a_retiring_gangs_captives_go_free_and_its_challenges_lapse(rosters):
    await capture(rosters)
    challenge = await rosters.chaos.does("battle challenge", opponent="Ash Dogs")
    assert "Cole goes free" in await rosters.arbitrator.confirms("arbitrator retire", gang=HARVEST)
    await rosters.free.refused_press(challenge, "Accept", "lapsed")


async def test_downtime(rosters):
    saints = rosters.order
    await rosters.advance(2)
    await capture(rosters)
    await saints.does("fighter injure", fighter="Dara", faces="44")
    await saints.does("fighter add", name="Finn", type="prospect", cost=40, xp=99)
    await saints.does("fighter xp", fighter="Edda", amount=99)
    for fighter in ("Edda", "Edda", "Edda", "Finn", "Finn"):
        await saints.does("fighter advance", fighter=fighter, advancement="Cool")
    announcement = await rosters.advance()
    assert (
        "returns Cole to Iron Saints, +40 credits" in announcement and "out of Recovery: Dara" in announcement
    )
    assert "Edda may be promoted" in announcement and "Finn may" not in announcement
    await saints.press(await saints("todo"), "Edda to Specialist")
    assert "Specialist · 65 cr" in await saints.card("Edda")

    assert await rosters.books(SAINTS, "credits", "wealth") == (200, 790)
    await saints.refused("gang buy", "takes 210 credits", item="Cloak", price=210, source="trading-post")
    await saints.does("fighter hire", name="Gale", type="champion", cost=200)
    assert "50 from Fresh Recruitment (0 left) and 30 from the Stash" in await saints.does(
        "gang buy", item="Gun", price=80
    )
    await rosters.free.does("gang buy", item="Axe", price=10)
    assert "Red Harvest 250, Ash Dogs 240 and Sump Sirens 250" in await rosters.advance()
    assert [await rosters.books(gang, "credits") for gang in (SAINTS, HARVEST, "Ash Dogs")] == [170, 240, 200]
    assert "To spend" not in await rosters.free.does("gang show")


async def test_casualties_entered_after_downtime_opens_get_its_rest(rosters):
    await rosters.advance(2)
    card = await rosters.order.does("battle report", opponent=HARVEST, result="draw")
    await rosters.advance()
    late = await rosters.order.fills(card, "Casualties", out=["Cole", "Dara"], faces="55 1 44")
    assert "returns Cole to Iron Saints, +40" in late and "Recovery" not in await rosters.order.card("Dara")


async def test_side_battles_give_xp_and_injuries_and_nothing_else(rosters):
    await rosters.advance(3)
    before = await rosters.books(SAINTS, "credits", "reputation", "won")
    await rosters.order.does("battle start", opponent=HARVEST, scenario="Scavenge", faces="1")
    card = await rosters.order.does("battle report", opponent=HARVEST, result="win", took_out=3, lost=1)
    assert "+0 credits (a side battle)" in card and "captures" not in card
    await rosters.order.fills(card, "Casualties", out=["Cole"], faces="44")
    form = await rosters.order.press(card, "XP and rewards")
    assert form.asks == ["xp", "faces"] and "Abel +2 XP" in await rosters.order.fill(form, xp="Abel: m")
    await rosters.arbitrator.does("arbitrator reward", battle=1, reward="Humming archeotech")
    assert "Stash: Humming archeotech" in await rosters.order.does("gang show")
    assert await rosters.books(SAINTS, "credits", "reputation", "won") == before


@pytest.mark.parametrize("sequel", ["sale", "ransom", "Downtime"])
async def test_voiding_the_battle_takes_back_what_became_of_its_captive(rosters, sequel):
    await capture(rosters)
    if sequel == "sale":
        await rosters.order.confirms("captive abandon", fighter="Cole")
        await rosters.chaos.confirms("captive sell", fighter="Cole")
    elif sequel == "ransom":
        await rosters.chaos.press(
            await rosters.order.does("captive ransom", fighter="Cole", credits=40), "Agree to 40 credits"
        )
    else:
        await rosters.advance(3)
    await rosters.arbitrator.confirms("arbitrator void", battle=1, reason="x")
    assert await rosters.books(HARVEST, "credits") == await rosters.books(SAINTS, "credits")
    assert (await rosters.order.card("Cole")).text.splitlines()[1] == "Ganger · 75 cr"


async def test_no_sale_while_a_rescue_is_under_way(rosters):
    await capture(rosters)
    await rosters.advance()
    accepted = await rosters.chaos.press(await rosters.order.does("captive rescue", fighter="Cole"), "Accept")
    await rosters.advance()
    card = await rosters.order.press(accepted, "Start the battle")
    await rosters.chaos.refused("captive sell", "may still rescue", fighter="Cole")
    await rosters.order.press(card, "I won")
    await rosters.advance()
    await rosters.arbitrator.confirms("arbitrator void", battle=2, reason="x")
    assert "captive" not in await rosters.order.card("Cole")


@pytest.mark.parametrize("passes_by", ["a week", "another battle"])
async def test_a_rescue_is_refused_once_its_chance_has_passed(rosters, passes_by):
    card = await rosters.order.does("battle report", opponent="Red Harvest", result="loss")
    await rosters.order.fills(card, "Casualties", out=["Cole"], faces="55 1")
    if passes_by == "a week":
        await rosters.advance(2)
    else:
        await rosters.order.does("battle report", opponent="Red Harvest", result="loss", rematch=True)
    await rosters.order.refused("captive rescue", "has passed", fighter="Cole")
