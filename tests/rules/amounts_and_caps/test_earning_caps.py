"""Caps on what a battle or a week can earn."""

import tomllib
from itertools import permutations

import pytest

from tests.rules.club_rules.conftest import column

LEAGUE = """
system = "custom"
resources = [{ name = "Gold" }]
phases = [{ name = "War", weeks = 4, text = "Fight." }]
scenarios = [{ name = "Raid", win = "60 Gold" }, { name = "Siege", win = "90 Gold" }]
"""
BONUS = 'when = "result"\nwho = "winner"\ndo = [{ gain = "70 %s" }]'


async def win(club, scenario="Raid"):
    return await club.order.does(
        "battle report", opponent="Bob", result="win", scenario=scenario, rematch=True
    )


async def gold(club):
    return int((await column(club, "gold"))[0])


async def void(club, battle):
    await club.arbitrator.confirms("arbitrator void", battle=battle, reason="Not played")


@pytest.mark.parametrize("order", list(permutations((1, 2, 3))), ids=str)
async def test_caps_hold_in_any_order_of_voids_and_undos(league, order):
    club = await league(
        top=LEAGUE + '[caps]\nweek = "120 Gold"\nbattle = 50\nscenarios = { Siege = "80 Gold" }'
    )
    worth = {1: 50, 2: 80, 3: 50}
    assert "at 50 a battle" in await club.in_full(await win(club))
    await win(club, "Siege")
    await win(club)
    totals = []
    for battle in order:
        totals.append(await gold(club))
        assert totals[-1] == min(120, sum(worth.values()))
        await void(club, battle)
        del worth[battle]
    assert await gold(club) == 0
    for total in reversed(totals):
        await club.arbitrator.confirms("arbitrator undo", reason="Played after all")
        assert await gold(club) == total


async def test_a_game_takes_its_pay_to_the_week_that_it_is_moved_to(league):
    club = await league(top=LEAGUE + '[caps]\nweek = "100 Gold"')
    await club.advance()
    await win(club)
    await win(club)
    assert await gold(club) == 100
    await club.arbitrator.confirms("arbitrator correct", battle=1, week=1, reason="Played earlier")
    assert await gold(club) == 120


async def test_a_game_that_comes_to_score_is_paid_under_the_cap(league):
    club = await league(top=LEAGUE + 'limits = { scoring_games = 1 }\n[caps]\nweek = "100 Gold"')
    await win(club, "Siege")
    await win(club)
    await void(club, 1)
    assert await gold(club) == 60
    await club.arbitrator.confirms("arbitrator undo", reason="Played after all")
    assert await gold(club) == 90


async def test_a_paid_game_that_is_pushed_over_the_limit_no_longer_counts_against_the_cap(league):
    club = await league(top=LEAGUE + 'limits = { scoring_games = 1 }\n[caps]\nweek = "100 Gold"')
    await win(club, "Siege")
    await club.advance()
    await win(club)
    await club.arbitrator.confirms("arbitrator correct", battle=1, week=2, reason="Played later")
    assert await gold(club) == 90
    await void(club, 1)
    assert await gold(club) == 60


async def test_what_was_paid_keeps_its_cap(league):
    club = await league(top=LEAGUE + '[caps]\nweek = "70 Gold"')
    await win(club)
    await win(club, "Siege")
    await club.arbitrator.does("house-rule cap", week="none")
    await void(club, 1)
    assert await gold(club) == 70


@pytest.mark.parametrize(("counted", "total"), [("false", 60 + 70), ("true", 100)])
async def test_a_clubs_rule_counts_only_if_the_club_says_so(league, counted, total):
    club = await league(BONUS % "Gold", top=LEAGUE + f'[caps]\nweek = "100 Gold"\ncount_rules = {counted}\n')
    await win(club)
    assert await gold(club) == total


@pytest.mark.parametrize("variant", ["ironman", "escalation", "nomads"])
async def test_a_variant_lets_a_clubs_rule_pay(league, variant):
    rule = 'when = "gang joins"\ndo = [{ gain = "170 credits" }]'
    club = await league(rule, top=f'system = "dominion"\nvariants = ["{variant}"]\n', start=False)
    assert await club.books("Ann", "credits") == 170


async def test_a_sale_is_not_an_earning(rosters):
    await rosters.arbitrator.does("house-rule cap", week="0 credits")
    await rosters.order.gets(credits=50)
    await rosters.order.does("gang buy", item="Axe", price=50)
    assert "+40 credits" in await rosters.order.does("gang sell", item="Axe", price=40)


async def test_a_cap_is_exported_and_keeps_what_it_names(league):
    club = await league(top=LEAGUE)
    await club.arbitrator.does("house-rule cap", battle="1,000 gold", scenario="siege")
    assert tomllib.loads((await club.export("rules")).decode())["caps"] == {
        "scenarios": {"Siege": "1,000 Gold"}
    }
    await club.arbitrator.refused("house-rule remove", "Caps needs it", name="Siege")
