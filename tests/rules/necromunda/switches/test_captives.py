import pytest

from tests.rules.helpers import capture
from tests.rules.necromunda.switches.conftest import EDITIONS
from tests.support.names import DOGS, HARVEST, SAINTS

CAPTURED = {"dominion": "55", "dominion-2026": "61"}
RANSOMED = 'captives = "ransom-or-injury"'
in_both_editions = pytest.mark.parametrize("system", EDITIONS)


@in_both_editions
@pytest.mark.parametrize("value, escape", [("none", ""), ("freed", " 1")])
async def test_nobody_is_held_where_captives_are_not_taken_or_go_free(club_with, system, value, escape):
    club = await club_with(f'captives = "{value}"', system=system)
    before = await club.draw()
    assert "House rule" in (told := await club.hurt("Cole", CAPTURED[system] + escape))
    assert "/captive" not in told and "Post-cycle" not in told
    assert "captive" not in await club.saints.card("Cole")
    assert await club.credits() == before and await club.books(SAINTS, "deaths") == 0


@pytest.mark.discord
@in_both_editions
async def test_a_captive_goes_home_for_a_quarter_of_their_value_and_a_void_gives_it_back(club_with, system):
    club = await club_with(RANSOMED, system=system)
    saints, dogs = await club.draw()
    asked = await club.hurt("Cole", f"{CAPTURED[system]} 1")
    assert "rescue" not in await club.saints.does("todo")
    await club.saints.press(asked, "Pay 20 credits for Cole")
    assert await club.credits() == (saints - 20, dogs + 20)
    assert "captive" not in await club.saints.card("Cole")
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="test")
    assert await club.credits() == (100, 0)


async def test_a_marked_gangs_leader_costs_half_and_its_ganger_a_quarter(club_with):
    wanted = '[[rules]]\nname = "Price"\nwhen = "week opens"\ndo = [{ mark = "Wanted" }]'
    club = await club_with(RANSOMED, wanted)
    await club.draw()
    assert "Pay 100 credits for Abel" in (await club.hurt("Abel", "55 1")).buttons
    assert "Pay 15 credits for Dara" in (await club.hurt("Dara", "55 1")).buttons


@in_both_editions
async def test_one_who_is_not_paid_for_is_injured_and_never_captured_again(club_with, system):
    club = await club_with(RANSOMED, system=system)
    before = await club.draw()
    asked = await club.hurt("Cole", f"{CAPTURED[system]} 1")
    club.dice.load(*map(int, CAPTURED[system]), *((4, 4) if system == "dominion" else (5, 1)))
    await club.saints.press(asked, "Don't pay for Cole")
    card = await club.saints.card("Cole")
    assert "Eye Injury" in card and "captive" not in card and await club.credits() == before


async def test_a_swap_needs_both_gangs_and_costs_neither(club_with):
    club = await club_with(RANSOMED)
    before = await club.draw()
    await club.hurt("Yarl", "55 1", club.dogs)
    await club.saints.press(await club.hurt("Cole", "55 1"), "Offer Yarl for Cole")
    assert "captive" in await club.saints.card("Cole")
    await club.dogs.press(await club.dogs.does("todo"), "Swap Cole for Yarl")
    assert "Captives" not in await club.saints.does("gang show") and await club.credits() == before
    assert "asks" not in await club.saints.does("todo")


async def test_a_price_keeps_its_terms_and_is_paid_by_the_next_battle(club_with):
    club = await club_with(RANSOMED)
    saints, dogs = await club.draw()
    await club.hurt("Cole", "55 1")
    await club.rule("captives", "held")
    await club.dogs.refused("captive sell", "Cole goes home", fighter="Cole")
    await club.saints.does("battle start", opponent=DOGS, stake="Nothing", scenario="Stand-off")
    assert await club.credits() == (saints - 20, dogs + 20)


async def test_a_release_ends_the_choice(club_with):
    club = await club_with(RANSOMED)
    await club.draw()
    asked = await club.hurt("Cole", "55 1")
    await club.dogs.does("captive release", fighter="Cole")
    await club.saints.refused_press(asked, "Don't pay for Cole", "decided already")


async def test_with_no_sales_a_captive_is_only_held_and_goes_home_with_the_week(club_with, changed_amounts):
    changed_amounts["Captive return percent"] = 0
    club = await club_with('captive-sales = false, captives-return = "weekly"')
    before = await club.draw()
    await club.hurt("Cole", "55 1")
    await club.saints.confirms("captive abandon", fighter="Cole")
    await club.dogs.refused("captive sell", "No captive is sold", fighter="Cole")
    assert "No captive is sold" in await club.dogs.does("rule", name="Capture and Escape")
    assert "returns Cole to Iron Saints, for nothing" in await club.advance()
    assert "captive" not in await club.saints.card("Cole") and await club.credits() == before


async def test_a_gang_that_cannot_pay_has_its_fighter_back_injured_when_time_is_up(club_with):
    club = await club_with(RANSOMED, "[amounts]\ncaptive-ransom-percent = 100")
    before = await club.draw()
    assert (await club.hurt("Abel", "55 1")).buttons[0] == "Don't pay for Abel"
    await club.advance()
    club.dice.load(4, 4)
    await club.advance()
    card = await club.saints.card("Abel")
    assert "Eye Injury" in card and "captive" not in card and await club.credits() == before


async def test_a_failed_public_execution_costs_no_life_where_nobody_is_disposed_of(rosters):
    await rosters.arbitrator.does("arbitrator ruling", ruling="captive-sales", value="no")
    await capture(rosters)
    await rosters.chaos.press(await rosters.order.does("captive rescue", fighter="Cole"), "Accept")
    await rosters.order.does("battle report", opponent=HARVEST, result="loss", rematch=True)
    assert "captive of Red Harvest" in await rosters.order.card("Cole")
