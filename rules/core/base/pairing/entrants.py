"""What pairing needs to know of the gangs, and of the games that they have had."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

Pair = tuple[int, int]
BYE = -1
"""Stands for the opponent of a gang that has a bye."""


class Entrant(NamedTuple):
    id: int
    players: frozenset[int] = frozenset()
    side: str | None = None
    rating: int | None = None
    """None if it is not known."""
    place: int = 0
    """In the table, where 1 is the top. Gangs that are level have the same."""

    def may_play(self, other: "Entrant") -> bool:
        return self.players.isdisjoint(other.players)


class Game(NamedTuple):
    """A game that has been played or is arranged. One with no opponent is a bye."""

    gang: int
    opponent: int | None
    week: int


def ordered(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


class History:
    """Games, counted. Each pair is `ordered`."""

    def __init__(self, games: Iterable[Game]) -> None:
        self.meetings: dict[Pair, int] = {}
        self.last_met: dict[Pair, int] = {}
        self.byes: Counter[int] = Counter()
        self.played: Counter[int] = Counter()
        for gang, opponent, week in games:
            if opponent is None:
                self.byes[gang] += 1
                continue
            pair = ordered(gang, opponent)
            self.meetings[pair] = self.meetings.get(pair, 0) + 1
            self.last_met[pair] = max(week, self.last_met.get(pair, week))
            self.played[gang] += 1
            self.played[opponent] += 1
