"""Damnation off its main path. Each gang has 3 Meat and 2 Scavenging rolls, and the Ash Dogs keep no roster."""

import pytest

from tests.rules.helpers import fights_on_a_full_stomach
from tests.support.names import HARVEST, SAINTS

DOGS = "Ash Dogs"
DOC = "Doc for a Critical Injury"


async def start(player, opponent=HARVEST, ascendancy_roll=2):
    return await player.does("battle start", opponent=opponent, faces=str(ascendancy_roll))


async def test_scavenging_rolls_are_spent_after_a_battle(damnation):
    saints = damnation.order
    await saints.refused("gang scavenge", "has yet to fight in Damnation")
    assert "Scavenge" not in (await saints("todo")).buttons
    card = await start(saints, ascendancy_roll=1)
    await saints.refused("gang scavenge", "battle 1 has no result yet")
    await saints.press(card, "I won")
    await saints.refused("gang scavenge", "has 1", rolls=2)
    todo = await saints("todo")
    await start(saints, DOGS)
    await saints.refused_press(todo, "Scavenge", "battle 2 has no result yet")


async def test_my_turn_scavenges_and_the_shop_gives_the_kit_free(damnation):
    saints = damnation.order
    own_turn = await saints.fills(await fights_on_a_full_stomach(saints), "Casualties")
    damnation.dice.load(4, 4, 4)
    found = await saints.press(own_turn, "Scavenge")
    assert "15 from Hidden Cache (25 left)" in await saints.fills(found, "Shop", **{"gang list": "Axe 15"})
    assert await damnation.books(SAINTS, "credits", "scavenging_rolls") == (200, 1)


async def test_a_fighter_eaten_by_their_own_gang_must_escape_the_enemy(damnation):
    saints = damnation.order
    card = await start(saints)
    await saints.does("fighter cannibalise", fighter="Edda", victim="Cole", faces="55")
    assert "Cole is a captive of Red Harvest" in await saints.press(card, "I lost")


async def test_a_builders_gang_turns_a_survivor_into_meat_once(damnation):
    saints = damnation.order
    await fights_on_a_full_stomach(saints)
    await saints.does("gang edit", books="builder")
    found = await saints.does("gang scavenge", faces="5 5 3 4")
    eaten = await saints.press(await saints.press(found, "Turn the Ganger into Meat"), "Confirm")
    assert "70 credits of gang-list kit go to the Stash" in eaten
    await saints.refused_press(found, "Turn the Ganger into Meat", "gone already")
    assert await damnation.books(SAINTS, "meat", "fighters", "deaths") == (4, 5, 1)


async def test_with_no_roster_a_scavengers_death_is_counted(damnation):
    dogs = damnation.free
    await dogs.does("gang totals", fighters=6)
    await fights_on_a_full_stomach(dogs, mouths=6)
    await dogs.does("gang scavenge", faces="1 1 66")
    assert await damnation.books(DOGS, "fighters", "deaths") == (5, 1)
    critical = await dogs.does("gang scavenge", faces="1 1 61")
    await dogs.press(await dogs.press(critical, "Go to the Doc"), "Pay 1 Meat")
    assert await damnation.books(DOGS, "fighters", "deaths", "meat") == (4, 2, 2)


async def test_with_no_roster_only_fighters_who_are_there_become_meat(damnation):
    await damnation.free.does("gang totals", fighters=1)
    await damnation.free.confirms("fighter butcher")
    await damnation.free.refused("fighter butcher", "has no fighters left")
    assert await damnation.books(DOGS, "meat") == 4


async def test_with_no_roster_rotting_meat_rolls_two_dice(damnation):
    dogs = damnation.free
    card = await start(dogs, ascendancy_roll=3)
    two_dice = "the higher of two D6 (Rotting Meat) of 5 or more"
    assert two_dice in await dogs.does("roll table", name="Lasting Injuries", faces="44")
    assert two_dice in await dogs.fills(await dogs.press(card, "I won"), "Casualties", out=1)


@pytest.mark.discord
async def test_with_no_roster_the_doc_rolls_and_takes_the_fee(club):
    dogs = club.free
    card = await dogs.does("battle report", opponent=HARVEST, result="win")
    own_turn = await dogs.fills(card, "Casualties", out=2)
    club.dice.load(1, 2, 6)
    assert "Full Recovery" in await dogs.press(await dogs.press(own_turn, DOC), "Pay 30 credits")
    await dogs.press(await dogs.does("fighter doc", fighter="Rex", faces="6 6"), "Let them die")
    await dogs.refused("fighter doc", "done already", fighter="Rex")
    assert await club.books(DOGS, "credits", "deaths") == (20, 1)


@pytest.mark.parametrize(("culprit", "gets"), [(HARVEST, "Bestial Senses"), (DOGS, "Eye Injury")])
async def test_festering_asks_who_did_it_only_if_that_decides_it(damnation, culprit, gets):
    saints = damnation.order
    await saints.gets(meat=2)
    await start(saints, f"{HARVEST}, {DOGS}")
    assert "short of 6" in await saints.does("fighter injure", fighter="Abel", faces="44 3")
    assert "gains Bestial Senses" in await saints.does("fighter injure", fighter="Bram", faces="44 5")
    await saints.press(await saints.does("fighter injure", fighter="Cole", faces="44 4"), f"{culprit} did it")
    card = await saints.card("Cole")
    assert gets in card and ("Recovery" in card) == (culprit == DOGS)


async def test_a_skipped_meal_is_eaten_before_the_battle(damnation):
    """The 3 Meat go to Abel, Bram and Cole, so Dara and Edda fight Starving."""
    saints = damnation.order
    card = await start(saints, DOGS)
    await saints.refused("fighter cannibalise", "Abel is not", fighter="Abel")
    await saints.does("fighter injure", fighter="Cole", faces="66")
    await saints.does("fighter cannibalise", fighter="Edda", faces="15")
    assert "+1 Starving" in await saints.does("fighter injure", fighter="Dara", faces="44 4")
    result = await saints.press(card, "I won")
    assert "Starving" in await saints.card("Dara") and "Starving" not in await saints.card("Edda")
    assert await damnation.books(SAINTS, "meat") == 0
    await saints.fills(result, "Change who ate", without=["Cole", "Dara", "Edda"])
    assert await damnation.books(SAINTS, "meat") == 1
    await damnation.arbitrator.confirms("arbitrator void", battle=1, reason="wrong")
    assert await damnation.books(SAINTS, "meat") == 3


async def test_a_gang_of_unknown_size_gains_nothing_by_skipping_its_meal(damnation):
    card = await damnation.free.does("battle report", opponent=HARVEST, result="win")
    assert await damnation.books(DOGS, "meat") == 3 and "cannot win Flesh Harvester" in card
    own_turn = await damnation.free.fills(card, "Casualties", out=0)
    await damnation.free.fills(own_turn, "Say how many ate", fed=2)
    assert await damnation.books(DOGS, "meat") == 1
    assert "Flesh Harvester" not in await damnation.free("todo")


@pytest.mark.discord
async def test_an_owed_meal_outlasts_later_battles_and_takes_no_meat_that_came_later(damnation):
    dogs = damnation.free
    await dogs.does("battle report", opponent=HARVEST, result="win")
    await dogs.gets(meat=10)
    await dogs.does("gang feed", fighters=4)
    await dogs.does("battle report", opponent=SAINTS, result="win")
    assert "Flesh Harvester: nobody" in await damnation.stranger("campaign standings")
    form = await dogs.press(await dogs("todo"), "Meal for battle 1")
    await dogs.refused_form(form, "has 3", fed=4)
    await dogs.fill(form, fed=3)
    assert "Flesh Harvester: Ash Dogs (Meat: 6)" in await damnation.stranger("campaign standings")


async def test_the_meal_comes_before_an_injury_from_a_battle_that_is_not_yet_entered(damnation):
    """The 3 Meat go to Abel, Bram and Cole."""
    saints = damnation.order
    await saints.does("fighter injure", fighter="Cole", faces="66")
    assert "+1 Starving" in await saints.does("fighter injure", fighter="Dara", faces="44 4")
    await saints.gets(meat=2)
    card = await saints.does("battle report", opponent=HARVEST, result="win")
    assert await damnation.books(SAINTS, "meat") == 2
    await saints.fills(card, "Change who ate", without=["Cole", "Dara", "Edda"])
    assert await damnation.books(SAINTS, "meat") == 3


@pytest.mark.parametrize(("typed", "meat"), [({}, 2), ({"meat": 5}, 5)])
async def test_meat_for_each_enemy_follows_the_count_unless_it_was_typed(damnation, typed, meat):
    card = await damnation.order.does("battle report", opponent=HARVEST, result="win")
    await damnation.order.fills(card, "XP and rewards", took_out=1, **typed)
    await damnation.chaos.fills(card, "Casualties", out=["Wren", "Yarl"], faces="21 21")
    assert await damnation.books(SAINTS, "meat") == meat


async def test_prison_break_pays_as_other_scenarios_do(damnation):
    saints = damnation.order
    card = await saints.does(
        "battle report", opponent=HARVEST, result="win", scenario="Prison Break", took_out=2
    )
    await saints.press(await saints.fills(card, "XP and rewards"), "Accept rewards")
    assert await damnation.books(SAINTS, "meat", "scavenging_rolls") == (2, 3)


async def test_the_guide_sends_no_builders_gang_to_buy_here(rosters):
    assert "/gang buy" in await rosters.order("help")
    await rosters.order.does("gang edit", books="builder")
    assert "/gang buy" not in await rosters.order("help")
