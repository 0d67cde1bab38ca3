"""Each method of pairing, on cases small enough to work out by hand."""

import subprocess
import sys
from random import Random

import pytest

from rules.core.base.dice import Dice
from rules.core.base.pairing.entrants import Entrant, Game
from rules.core.base.pairing.methods import METHODS, pair

SEEDS = range(8)


def gangs(count):
    return [Entrant(number) for number in range(1, count + 1)]


def paired(entrants, games=(), method="fresh", seed=0, week=9, **more):
    return pair(
        entrants, [Game(*game) for game in games], method, Dice(Random(seed).randrange), week=week, **more
    )


@pytest.mark.parametrize("method", METHODS)
def test_nobody_and_one_gang(method):
    assert paired([], method=method) == ([], None, [], [])
    assert paired(gangs(1), method=method) == ([], 1, [], [])


@pytest.mark.parametrize("method", METHODS)
def test_sides_are_opposite_and_the_larger_has_the_bye(method):
    entrants = [Entrant(number, side="Order" if number < 4 else "Chaos") for number in range(1, 6)]
    for seed in SEEDS:
        pairing = paired(entrants, method=method, seed=seed)
        assert sorted(other for _, other in pairing.pairs) == [4, 5]
        assert pairing.bye < 4


@pytest.mark.parametrize("method", METHODS)
def test_a_player_never_plays_themselves(method):
    entrants = [*(Entrant(number, frozenset({7})) for number in (1, 2, 3)), Entrant(4, frozenset({8}))]
    pairing = paired(entrants, [(1, 4, 1), (2, 4, 2)], method)
    assert pairing == ([(3, 4)], None, [1, 2], [])


def test_fresh_takes_those_who_met_longest_ago():
    games = [(1, 2, 3), (3, 4, 3), (1, 3, 1), (2, 4, 1), (1, 4, 2), (2, 3, 2)]
    pairing = paired(gangs(4), games)
    assert pairing.pairs == [(1, 3), (2, 4)]
    assert pairing.repeats == [(1, 3, 1, 1, "met everyone"), (2, 4, 1, 1, "met everyone")]
    assert pairing.repeats[0].reason({1: "Saints"}.get) == "Saints has nobody new to play"


def test_a_rematch_that_the_others_force_says_so():
    triangles = [(one, other, 1) for one in (1, 2, 3) for other in (4, 5, 6)]
    assert [repeat.cause for repeat in paired(gangs(6), triangles).repeats] == ["no better"]


def test_random_follows_the_dice_and_can_give_any_pairing():
    draws = [tuple(paired(gangs(6), method="random", seed=seed).pairs) for seed in range(120)]
    assert len(set(draws)) == 15
    assert draws[:9] == [tuple(paired(gangs(6), method="random", seed=seed).pairs) for seed in range(9)]


def test_standings_pairs_neighbours_who_have_not_met_and_the_last_has_the_bye():
    table = [Entrant(number, place=number) for number in range(1, 6)]
    assert paired(table, method="standings")[:2] == ([(1, 2), (3, 4)], 5)
    assert paired(table, [(1, 2, 1), (5, None, 1)], "standings")[:2] == ([(1, 3), (2, 5)], 4)


def test_rating_pairs_the_closest_and_an_unknown_one_is_not_the_lowest():
    def rated(*ratings):
        return [Entrant(number, rating=rating) for number, rating in enumerate(ratings, 1)]

    assert paired(rated(1000, 1500, 1040, 1450), method="rating").pairs == [(1, 3), (2, 4)]
    assert paired(rated(1000, 1010, 1900, None), method="rating").pairs == [(1, 2), (3, 4)]
    assert paired(rated(None, 1000, None, 1200), method="rating").pairs == [(1, 3), (2, 4)]


def test_a_newcomer_does_not_start_with_the_bye():
    assert all(paired(gangs(5), [(1, 2, 1), (3, 4, 1)], seed=seed).bye != 5 for seed in SEEDS)


@pytest.mark.parametrize("method", METHODS)
def test_a_late_arrival_or_a_drop_out_leaves_the_other_pairs(method):
    keep = [(1, 6), (2, 5), (3, 4)]
    assert paired(gangs(8), method=method, keep=keep).pairs == [*keep, (7, 8)]
    assert paired(gangs(5), method=method, keep=keep)[:2] == (keep[1:], 1)


def test_one_pair_is_broken_to_spare_a_late_arrival_a_rematch():
    keep = [(1, 2), (3, 4), (5, 6)]
    pairing = paired(gangs(8), [(7, 8, 1)], keep=keep)
    assert len(set(pairing.pairs) & set(keep)) == 2
    assert not pairing.repeats


def test_a_rematch_that_was_chosen_is_kept():
    pairing = paired(gangs(4), [(1, 2, 1)], keep=[(2, 1)])
    assert pairing.repeats == [(1, 2, 1, 1, "kept")]


def test_the_largest_figures_fit_the_weights():
    entrants = [Entrant(number, side="ab"[number % 2], rating=number**3 * 60) for number in range(1, 250)]
    games = [(1, 2, 500)] * 500 + [(3, None, 1)] * 500
    assert len(paired(entrants, games, "rating", keep=[(5, 6)]).pairs) == 124


def test_pairing_does_not_load_numpy():
    program = (
        "import sys; from rules.core.base.pairing.matching import best_pairs;"
        "assert best_pairs([1, 2], [(1, 2)], [[1]]) and 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
