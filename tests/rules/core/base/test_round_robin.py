"""Whole round robins, paired a week at a time."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from rules.core.base.dice import Dice
from rules.core.base.pairing.entrants import Entrant, Game, ordered
from rules.core.base.pairing.methods import pair
from rules.core.base.pairing.round_robin import Span
from tests.support.soak import count

SEEDS = range(count(2, 100))


def gangs(count, sides=False):
    return [Entrant(number, side="ab"[number % 2] if sides else None) for number in range(1, count + 1)]


def play(league, weeks, span, seed, games=()):
    """Pair each week's gangs, but for those that already have a game in it."""
    games = list(games)
    dice = Dice(Random(seed).randrange)
    for week in weeks:
        booked = {gang for game in games if game.week == week for gang in game[:2]}
        free = [gang for gang in league if gang.id not in booked]
        absent = [gang for gang in league if gang.id in booked]
        pairing = pair(free, games, "round-robin", dice, week=week, absent=absent, span=span)
        games += [Game(*two, week) for two in pairing.pairs]
        if pairing.bye:
            games.append(Game(pairing.bye, None, week))
    return games


def meetings(games):
    return Counter(ordered(game.gang, game.opponent) for game in games if game.opponent)


def byes(games):
    return sorted(game.gang for game in games if not game.opponent)


def everyone(league, times=1):
    return dict.fromkeys(combinations([gang.id for gang in league], 2), times)


@pytest.mark.parametrize("sides", [False, True])
@pytest.mark.parametrize("size", [*range(2, 15), 24])
def test_everyone_meets_once_in_the_fewest_weeks(size, sides):
    weeks = size if size % 2 else size - 1
    league = gangs(size, sides)
    for seed in SEEDS:
        games = play(league, range(1, weeks + 1), Span(1, weeks), seed)
        assert meetings(games) == everyone(league)
        assert byes(games) == (list(range(1, size + 1)) if size % 2 else [])


def test_a_league_too_large_to_plan_from_the_start_finishes_too():
    league = gangs(count(50, 102), sides=True)
    weeks = len(league) - 1
    assert meetings(play(league, range(1, weeks + 1), Span(1, weeks), 0)) == everyone(league)


@pytest.mark.parametrize(("size", "lap"), [(5, 5), (6, 5)])
def test_a_longer_phase_goes_round_again_and_earlier_games_do_not_count(size, lap):
    league = gangs(size)
    for seed in SEEDS:
        games = play(league, range(3, 3 + 2 * lap), Span(3, 2 * lap), seed, [Game(1, 2, 1)])[1:]
        assert meetings(game for game in games if game.week < 3 + lap) == everyone(league)
        assert meetings(games) == everyone(league, 2)


@pytest.mark.parametrize("size", range(4, 13))
def test_it_finishes_around_games_fixed_for_later_weeks(size):
    weeks = size if size % 2 else size - 1
    league = gangs(size)
    for seed in SEEDS:
        # Any games of one whole timetable can be fixed, since that timetable finishes around them.
        whole = [
            game for game in play(league, range(1, weeks + 1), Span(1, weeks), -seed - 1) if game.opponent
        ]
        last_week = [game for game in whole if game.week == weeks]
        for fixed in (last_week, Random(seed).sample(whole, size // 2)):
            games = play(league, range(1, weeks + 1), Span(1, weeks), seed, fixed)
            assert meetings(games) == everyone(league)
            assert len(byes(games)) == len(set(byes(games))) == size % 2 * size


@pytest.mark.parametrize("size", range(5, 13))
def test_a_game_played_early_is_not_played_again_and_earns_no_bye(size):
    weeks = size if size % 2 else size - 1
    league = gangs(size)
    for seed in SEEDS:
        games = play(league, [1], Span(1, weeks), seed)
        early = Random(seed).sample(sorted(everyone(league).keys() - meetings(games).keys()), 2)
        games = play(
            league, range(2, weeks + 1), Span(1, weeks), seed, games + [Game(*two, 1) for two in early]
        )
        assert meetings(games) == everyone(league)
        assert len(byes(games)) == len(set(byes(games))) <= size % 2 * size


@pytest.mark.parametrize("size", range(4, 13))
def test_the_rest_finish_on_time_when_a_gang_retires(size):
    weeks = size if size % 2 else size - 1
    league = gangs(size)
    for seed in SEEDS:
        games = play(league, [1, 2], Span(1, weeks), seed)
        games = play(league[:-1], range(3, weeks + 1), Span(1, weeks), seed, games)
        assert meetings(game for game in games if size not in game[:2]) == everyone(league[:-1])
        assert len(byes(games)) == len(set(byes(games)))


@pytest.mark.parametrize("size", range(4, 12))
def test_a_gang_that_joins_late_plays_every_week_until_it_has_met_everyone(size):
    league = gangs(size + 1)
    for seed in SEEDS:
        games = play(league[:-1], [1, 2], Span(1, size), seed)
        games = play(league, range(3, size + 3), Span(1, size), seed, games)
        assert meetings(games) == everyone(league)
        assert len(byes(games)) == len(set(byes(games)))
