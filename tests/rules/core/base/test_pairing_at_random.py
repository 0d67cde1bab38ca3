"""Random clubs of up to 12 gangs, against trying every possible pairing."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from rules.core.base.dice import Dice
from rules.core.base.pairing.entrants import Entrant, Game
from rules.core.base.pairing.methods import METHODS, pair
from tests.support.soak import count


def random_club(chance, size):
    players = chance.choice([size // 2 + 1, 1000])
    sides = chance.choice([[None], ["Order", "Chaos"], ["Order", "Chaos", None]])
    return [
        Entrant(
            number,
            frozenset({chance.randrange(players)}),
            chance.choice(sides),
            chance.choice([None, *range(900, 1500, 100)]),
            chance.randint(1, size),
        )
        for number in range(1, size + 1)
    ]


class Judge:
    """Counts what is wrong with a pairing, worst first: games lost, byes had, rematches, and pairs broken."""

    def __init__(self, entrants, games, keep):
        self.players = {gang.id: gang.players for gang in entrants}
        self.keep = {frozenset(two) for two in keep}
        self.met = {frozenset(game[:2]) for game in games if game.opponent}
        self.byes = Counter(game.gang for game in games if not game.opponent)

    def of_game(self, one, other):
        two = frozenset((one, other))
        return (-1, 0, two in self.met - self.keep, -(two in self.keep))

    def of_bye(self, gang):
        return (0, self.byes[gang], 0, 0)

    def of_pairing(self, pairing):
        bye = [self.of_bye(pairing.bye)] if pairing.bye else []
        return total(*bye, *(self.of_game(*two) for two in pairing.pairs))

    def best_possible(self):
        @cache
        def best(left, bye_to_give):
            if not left:
                return (99, 0, 0, 0) if bye_to_give else total()
            gang, *others = left
            ways = [best(tuple(others), bye_to_give)]
            if bye_to_give:
                ways.append(total(self.of_bye(gang), best(tuple(others), False)))
            for other in others:
                if not self.players[gang] & self.players[other]:
                    rest = tuple(each for each in others if each != other)
                    ways.append(total(self.of_game(gang, other), best(rest, bye_to_give)))
            return min(ways)

        return best(tuple(self.players), len(self.players) % 2 == 1)


def total(*faults):
    return tuple(map(sum, zip((0, 0, 0, 0), *faults, strict=True)))


@pytest.mark.parametrize("method", [method for method in METHODS if method != "round-robin"])
@pytest.mark.parametrize("seed", range(count(2, 100)))
def test_no_rematch_second_bye_or_broken_pair_was_avoidable(method, seed):
    chance = Random(f"{method} {seed}")
    dice = Dice(chance.randrange)
    for size in range(2, 13):
        club = random_club(chance, size)
        ids = [gang.id for gang in club]
        games = [Game(*chance.sample(ids, 2), 1) for _ in range(chance.randrange(size * size // 2))]
        for week in range(2, 8):
            keep = []
            # Those who came are paired, and then some arrive and some leave.
            for _ in range(2):
                here = [gang for gang in club if chance.random() < 0.9]
                pairing = pair(here, games, method, dice, week=week, keep=keep)
                judge = Judge(here, games, keep)
                assert judge.of_pairing(pairing) == judge.best_possible()
                placed = [*(gang for two in pairing.pairs for gang in two), *pairing.idle, pairing.bye]
                assert sorted(filter(None, placed)) == [gang.id for gang in here]
                assert not any(judge.players[one] & judge.players[other] for one, other in pairing.pairs)
                rematches = set(map(frozenset, pairing.pairs)) & judge.met
                assert {frozenset(repeat[:2]) for repeat in pairing.repeats} == rematches
                keep = pairing.pairs
            games += [Game(*two, week) for two in pairing.pairs]
            if pairing.bye:
                games.append(Game(pairing.bye, None, week))
