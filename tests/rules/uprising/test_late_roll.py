"""An Ascendancy roll applies whenever it is entered, and going without it gains nothing."""

import pytest

from tests.support.names import DOGS, HARVEST, SAINTS


async def report(club, result="win", opponent=HARVEST):
    return await club.order.does("battle report", opponent=opponent, result=result, rematch=True)


async def rolled(club, card, result):
    return await club.chaos.fills(card, "Roll for Ascendancy", rolled=[result])


@pytest.fixture
async def chaos(rosters):
    """Chaos holds Ascendancy in week 1, and the Iron Saints have 50 credits."""
    await rosters.arbitrator.does("arbitrator ascendancy", side="chaos", reason="test")
    return rosters


async def test_shortages_are_charged_for_what_was_bought_and_go_with_its_undo(chaos):
    saints = chaos.order
    card = await report(chaos)
    await saints.does("gang buy", item="Gun", price=30)
    knife = await saints.does("gang buy", item="Knife", price=15)
    await rolled(chaos, card, "1: Manufactorum Shortages")
    assert await chaos.books(SAINTS, "credits") == 50 - 40 - 25
    await saints.press(knife, "Undo")
    assert await chaos.books(SAINTS, "credits") == 50 - 40


async def test_a_roll_that_is_owed_is_made_at_the_next_battle_and_keeps_its_die(chaos):
    card = await report(chaos)
    await chaos.order.does("gang buy", item="Gun", price=30)
    second = await report(chaos, opponent=DOGS)
    assert "Manufactorum Shortages" in chaos.card(1) and await chaos.books(SAINTS, "credits") == 10
    await chaos.order.press(second, "Retract")
    assert await chaos.books(SAINTS, "credits") == 20
    chaos.dice.always = 2
    await rolled(chaos, card, "We did not roll: roll it now")
    assert await chaos.books(SAINTS, "credits") == 10


async def test_a_roll_that_is_owed_is_made_as_the_following_week_closes(damnation):
    await report(damnation)
    await damnation.order.does("gang scavenge", rolls=2, faces="4 4 1 4 4 1")
    await damnation.advance()
    assert "Roll for Ascendancy" in damnation.card(1).buttons
    await damnation.advance()
    assert await damnation.books(SAINTS, "scavenging_rolls") == 3 * 2 - 2 - 1


async def test_shortages_take_a_scavenging_roll_that_was_spent_already(damnation):
    card = await report(damnation)
    await damnation.order.does("gang scavenge", rolls=2, faces="4 4 1 4 4 1")
    await rolled(damnation, card, "1: Manufactorum Shortages")
    await damnation.order.fills(card, "XP and rewards", took_out=0, scavenging_rolls=3)
    assert await damnation.books(SAINTS, "scavenging_rolls") == 2 - 2 - 1 + 3


async def test_rotting_meat_fells_whoever_pulled_through_on_a_three(chaos):
    saints = chaos.order
    card = await report(chaos)
    done = await saints.fills(card, "Casualties", out=["Edda"], down=["Cole", "Dara"], faces="3 4 31")
    chaos.dice.load(6, 6)
    await rolled(chaos, card, "3: Rotting Meat")
    assert await chaos.books(SAINTS, "deaths") == 1 and "Iron Saints 2" in chaos.card(1)
    assert "Convalescence" in await saints.card("Edda")
    asked = await saints.fills(done, "Change Casualties", down=["Dara"])
    await chaos.chaos.press(asked, "Agree")
    assert await chaos.books(SAINTS, "deaths") == 0


async def test_crack_down_holds_a_loser_who_got_away_on_less_than_six(rosters, changed_amounts):
    """By the book a loser needs a 6 anyway, so this club has made escaping easier."""
    changed_amounts["Escape loss penalty"] = 1
    saints = rosters.order
    card = await report(rosters, "loss")
    done = await saints.fills(card, "Casualties", out=["Cole", "Dara"], faces="55 5 55 6")
    assert "Cole gets away" in done
    await rolled(rosters, card, "3: Crack Down")
    assert "captive" in (await saints.card("Cole")).text.lower()
    assert "captive" not in (await saints.card("Dara")).text.lower()
    await rosters.chaos.press(await saints.fills(done, "Change Casualties", out=["Dara"]), "Agree")
    assert (await saints.card("Cole")).text.splitlines()[1].startswith("Ganger · 75 cr")
    assert not {"captive", "convalescence"} & set((await saints.card("Cole")).text.lower().split())


async def test_good_medicine_keeps_the_first_die_of_a_fee_that_is_paid_or_open(rosters):
    saints = rosters.order
    await saints.gets(credits=100)
    card = await report(rosters)
    await saints.fills(card, "Casualties", out=["Cole", "Dara"], faces="61 61")
    await saints.does("fighter doc", fighter="Cole", faces="2 5 6")
    await saints.does("fighter doc", fighter="Dara", faces="4 6")
    await rolled(rosters, card, "5: Good Medicine")
    assert await rosters.books(SAINTS, "credits") == 150 - 20
    await saints.press(await saints("todo"), "Pay 40 credits for Dara")
    assert await rosters.books(SAINTS, "credits") == 150 - 20 - 40


async def test_call_to_arms_gives_back_half_of_a_ganger(rosters):
    card = await report(rosters)
    await rosters.order.does("fighter hire", name="Finn", type="ganger", cost=45)
    await rolled(rosters, card, "6: Call to Arms")
    assert await rosters.books(SAINTS, "credits") == 50 - 25


async def test_gnawing_hunger_reaches_a_crew_that_only_its_casualties_named(damnation):
    await damnation.order.gets(meat=2)
    card = await report(damnation)
    await damnation.order.fills(card, "Casualties")
    await rolled(damnation, card, "6: Gnawing Hunger")
    assert "Starving" in await damnation.order.card("Abel")
