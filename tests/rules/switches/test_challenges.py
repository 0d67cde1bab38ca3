"""Who attacks, who may decline, how many gangs a player has, and a week's scenario."""

import pytest

from tests.rules.club_rules.conftest import rules_file
from tests.rules.club_rules.test_menus import Writer
from tests.rules.switches.test_income import rule, void
from tests.support.names import DOGS, RATS, SAINTS


@pytest.mark.parametrize(
    ("ruling", "attacker"),
    [
        ("challenged", DOGS),
        ("lower-rating", DOGS),
        ("higher-rating", SAINTS),
        ("lower-place", SAINTS),
        ("higher-place", DOGS),
    ],
)
async def test_who_attacks_in_a_battle_that_is_started(hive, ruling, attacker):
    await hive.begin(gangs=3, rulings={"attacker": ruling, "stakes": "defender"})
    await hive.saints.enlists(Abel=("leader", 300))
    await hive.dogs.enlists(Vex=("leader", 100))
    await hive.fight(hive.dogs, RATS)
    await hive.give(SAINTS, "Old Ruins")
    await hive.give(DOGS, "Workshop")
    asked = await hive.saints.refused("battle start", f"{attacker} attacks, and chooses", opponent=DOGS)
    theirs = f"Workshop, of {DOGS}" if attacker == SAINTS else f"Old Ruins, of {SAINTS}"
    assert asked.buttons == [theirs, "Nothing"]
    hive.dice.always = 3
    card = await hive.saints.press(asked, theirs)
    assert f"Attacker: {attacker}" in card and f"{attacker} picks the scenario" in card


@pytest.mark.parametrize(("draw", "attacker"), [(1, SAINTS), (2, DOGS)])
async def test_chance_is_drawn_once_for_a_challenge(hive, draw, attacker):
    await hive.begin(rulings={"attacker": "chance", "stakes": "none"})
    hive.dice.load(draw)
    card = await hive.saints.does("battle challenge", opponent=DOGS)
    assert f"Attacker: {attacker}" in card
    await hive.dogs.press(card, "Accept")
    await rule(hive, "attacker", "challenged" if draw == 1 else "higher-place")
    hive.dice.always = 3
    assert f"Attacker: {attacker}" in await hive.saints.does("battle start", opponent=DOGS)


async def test_calling_a_game_off_draws_no_new_attacker(hive):
    await hive.begin(rulings={"attacker": "chance", "stakes": "none"})
    hive.dice.load(2)
    await hive.saints.press(await hive.saints.does("battle challenge", opponent=DOGS), "Withdraw")
    again = await hive.saints.does("battle challenge", opponent=DOGS)
    assert f"Attacker: {DOGS}" in again
    await hive.saints.press(again, "Withdraw")
    await hive.advance()
    assert f"Attacker: {SAINTS}" in await hive.saints.does("battle challenge", opponent=DOGS)


async def test_the_challenged_names_the_stake_as_it_accepts(hive):
    await hive.begin(rulings={"attacker": "challenged"})
    assert "The attacker stakes an unclaimed" in hive.opening
    card = await hive.saints.does("battle challenge", opponent=DOGS)
    assert "Ash Dogs names the stake as it accepts" in card
    await hive.dogs.press(await hive.dogs.press(card, "Accept"), "Old Ruins")
    assert "Iron Saints takes Old Ruins" in await hive.fight(hive.saints, DOGS, stake=None)
    assert "In this campaign: Whoever is challenged attacks" in await hive.saints.does(
        "rule", name="Challenges"
    )


async def test_a_fixture_names_its_attacker_first(hive):
    await hive.begin(rulings={"attacker": "lower-place"})
    await hive.fight(hive.saints, DOGS)
    made = await hive.arbitrator.does("fixtures set", gang=SAINTS, opponent=DOGS)
    assert f"{DOGS} v {SAINTS}" in made and "first named is the attacker, and chooses the stake" in made


async def test_no_ruling_by_a_rating_that_is_not_kept(server):
    await server.arbitrator.does("campaign create", name="League", system="custom")
    await server.arbitrator.refused(
        "arbitrator ruling", "no Gang Ratings", ruling="attacker", value="lower-rating"
    )


async def test_declining_is_free(hive):
    await hive.begin(rulings={"declining": "free"})
    card = await hive.saints.does("battle challenge", opponent=DOGS, stake="Old Ruins")
    assert "Declining costs nothing" in card and "costs nothing" in await hive.dogs.press(card, "Decline")
    assert "Old Ruins" in (await hive.holdings())["Unclaimed"]


async def test_only_an_override_declines_under_never(hive):
    await hive.begin(rulings={"declining": "never"})
    card = await hive.saints.does("battle challenge", opponent=DOGS, stake="Old Ruins")
    assert "cannot be declined" in card
    await hive.dogs.refused_press(card, "Decline", "cannot be declined")
    boss = hive.arbitrator
    await boss.press(await boss.press(await boss.press(card, "Decline"), "Override"), "Confirm")
    assert "Old Ruins" in (await hive.holdings())[SAINTS]


async def test_a_gang_declines_once_it_has_played(hive):
    await hive.begin(gangs=3, rulings={"declining": "once-played"})
    card = await hive.saints.does("battle challenge", opponent=DOGS, stake="Old Ruins")
    await hive.fight(hive.dogs, RATS)
    await void(hive, 1)
    await hive.dogs.refused_press(card, "Decline", "until it has played this week")
    await hive.fight(hive.dogs, RATS)
    assert "costs nothing" in await hive.dogs.press(card, "Decline")


async def test_a_player_has_up_to_two_gangs(hive):
    await hive.begin(rulings={"per-player": "two"})
    await hive.saints.does("gang join", name="Second Saints")
    await hive.saints.refused("gang join", "already plays Iron Saints and Second Saints", name="Third Saints")
    await rule(hive, "per-player", "three")
    await hive.saints.does("gang join", name="Third Saints")
    await hive.arbitrator.refused("arbitrator ruling", "all but two", ruling="per-player", value="two")


async def test_a_weeks_scenario_is_drawn_once_for_all(hive):
    top = """system = "custom"
rulings = { fixture-scenarios = "random" }
scenarios = [{ name = "Raid" }, { name = "Siege" }, { name = "Duel" }]
phases = [{ name = "War", weeks = 3, text = "Fight.", scenario = ["Raid", "Siege", "Duel"] }]
"""
    await hive.begin(system="custom", gangs=4, rules=rules_file(top=top))
    hive.dice.load(3)
    assert "Duel" in await hive.arbitrator.does("fixtures set", gang=SAINTS, opponent=DOGS)
    assert "Duel" in await hive.arbitrator.does("fixtures set", gang=RATS, opponent="Dust Crows")


async def test_a_gang_with_brutes_challenges_only_from_a_later_phase(hive):
    await hive.begin(gangs=3, rulings={"stakes": "none"})
    await hive.saints.enlists(Abel=("leader", 100), Ogg=("brute", 200))
    await hive.dogs.enlists(Vex=("leader", 100))
    writer = await Writer(hive).starts("When a gang issues a challenge")
    await writer.taps("Refuse it", refuse="Not with Brutes.")
    await writer.taps("Add a condition", "A figure", figure=["Brutes"], number="1")
    await writer.taps("Limit when", phase=["Occupation"])
    await writer.taps("Confirm")
    await hive.saints.refused("battle challenge", "Not with Brutes.", opponent=DOGS)
    await hive.dogs.does("battle challenge", opponent=RATS)
    assert "Override" in (await hive.arbitrator("battle challenge", gang=SAINTS, opponent=DOGS)).buttons
    await hive.advance(4)
    await hive.saints.does("battle challenge", opponent=DOGS)
