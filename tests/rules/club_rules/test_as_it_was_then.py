"""A battle's rules go by what a gang had at their moment, although the stake has moved or the gang has since."""

import pytest

from tests.rules.club_rules.conftest import DOMINION, column
from tests.rules.helpers import beats, holdings

LANDS = """
system = "custom"
resources = [{ name = "Gold" }]
territories = [
    { name = "Ford", income = "20 Gold" },
    { name = "Mill", income = "3 Gold" },
    { name = "Mine", income = "3 Gold" },
    { name = "Wood", income = "3 Gold" },
    { name = "Farm", income = "3 Gold" },
]
rulings = { territory-income = "never" }
"""
COLLECT = '{ collect = "territories" }'
DEAL = "{ territories = 1 }"


def rule(when, do, who="each"):
    return f'when = "{when}"\nwho = "{who}"\ndo = [{do}]'


async def correct(club, **changes):
    await club.arbitrator.confirms("arbitrator correct", battle=1, reason="a slip", **changes)


@pytest.mark.parametrize("is_started", [True, False])
async def test_a_start_collects_for_whoever_brought_the_stake(league, is_started):
    club = await league(rule("battle starts", COLLECT), top=LANDS)
    await club.give("Bob", "Ford")
    if is_started:
        await club.order.does("battle start", opponent="Bob", stake="Ford")
    await club.order.does("battle report", opponent="Bob", result="win", stake="Ford")
    assert await column(club, "gold") == [0, 20, 0]
    await correct(club, result="loss")
    assert await column(club, "gold") == [0, 20, 0]


async def test_a_start_tops_up_the_territories_that_were_brought(league):
    club = await league(rule("battle starts", '{ top_up = "territories", to = 1 }'), top=LANDS)
    await club.give("Bob", "Ford")
    await beats(club.order, "Bob", stake="Ford")
    assert await column(club, "territories") == [2, 0, 0]


async def test_a_corrected_result_tops_up_the_territories_of_the_time(league):
    club = await league(rule("result", '{ top_up = "territories", to = 1 }', "loser"), top=LANDS)
    await beats(club.order, "Bob", stake="Nothing")
    await club.give("Ann", "Farm")
    await correct(club, result="loss")
    assert await column(club, "territories") == [2, 0, 0]


async def test_a_top_up_follows_a_corrected_stake(league):
    club = await league(rule("result", '{ top_up = "territories", to = 1 }'), top=LANDS)
    await beats(club.order, "Bob", stake="Nothing")
    await correct(club, stake="Farm")
    assert await column(club, "territories") == [1, 1, 0]


async def test_what_a_rule_has_dealt_is_collected_after_a_correction_too(league):
    club = await league(rule("result", DEAL, "winner"), rule("result", COLLECT), top=LANDS)
    await club.give("Cat", "Ford")
    await beats(club.order, "Bob", stake="Nothing")
    assert await column(club, "gold") == [3, 0, 0]
    await correct(club, result="loss")
    assert await column(club, "gold") == [0, 3, 0]


@pytest.mark.parametrize("outcome", [DEAL, "{ pool = 1 }"])
async def test_a_fresh_report_draws_what_the_retracted_one_drew(league, outcome):
    club = await league(rule("result", outcome, "winner"), top=DOMINION)
    await beats(club.order, "Bob", stake="Nothing")
    drawn = await holdings(club)
    await club.order.press(club.card(1), "Retract")
    club.dice.always = 3
    await beats(club.order, "Bob", stake="Nothing")
    assert await holdings(club) == drawn


@pytest.mark.parametrize("figure", ["Gang Rating", "Wealth"])
async def test_a_correction_tops_up_by_the_roster_of_the_time(league, figure):
    club = await league(rule("result", f'{{ top_up = "{figure}", to = 2000 }}', "loser"), top=DOMINION)
    for player, name in ((club.order, "Ash"), (club.chaos, "Bel")):
        await player.enlists(**{name: ("leader", 100, 3)})
    await beats(club.order, "Bob", stake="Nothing")
    _, losers_credits, _ = await column(club, "credits")
    await club.order.does("gang kit", item="Relic", value=300, fighter="Ash")
    await correct(club, result="loss")
    assert (await column(club, "credits"))[0] == losers_credits


async def test_a_correction_tops_up_the_rise_of_the_battles_week(league):
    club = await league(
        rule("result", '{ gain = "4 Gold" }'),
        rule("result", '{ top_up = "Gold this week", to = 9 }', "loser"),
    )
    await beats(club.order, "Bob")
    assert await column(club, "gold") == [14, 19, 10]
    await club.advance()
    await correct(club, result="loss")
    assert await column(club, "gold") == [19, 14, 10]


async def test_a_gang_that_found_the_pool_empty_is_dealt_what_a_correction_puts_back(league):
    club = await league(rule("result", DEAL), top=LANDS)
    await club.give("Cat", "Mill", "Mine", "Wood")
    await beats(club.order, "Bob", stake="Ford")
    assert await column(club, "territories") == [2, 0, 3]
    await correct(club, result="draw")
    assert await column(club, "territories") == [1, 1, 3]


async def test_a_gang_that_was_dealt_a_bond_is_told_why_it_cannot_stake_another(league):
    club = await league(rule("result", DEAL, "winner"), top=DOMINION)
    for name in (await holdings(club))["Unclaimed"]:
        await club.arbitrator.does("territory pool", change="remove", territory=name)
    await club.arbitrator.does("territory pool", change="add", territory="Water Guild Bond")
    await beats(club.order, "Bob", stake="Nothing")
    await club.arbitrator.does("territory pool", change="add", territory="Slave Guild Bond")
    why = "Ann cannot hold it beside what it has"
    await club.order.refused("battle start", why, opponent="Cat", stake="Slave Guild Bond")
