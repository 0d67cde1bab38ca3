"""The order of the standings: a list of criteria, of which each parts those that the ones before it left level."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from rules.core.engine.points import Value

HEAD_TO_HEAD = "head to head"


class Criterion(NamedTuple):
    key: str
    """A column of the standings, or `HEAD_TO_HEAD`."""
    name: str
    fewest: bool = False

    def __str__(self) -> str:
        return f"fewest {self.name}" if self.fewest else self.name


BY_RESULTS = (Criterion("won", "wins"), Criterion("drawn", "draws"), Criterion("lost", "losses", fewest=True))
ORDER = Value[tuple[Criterion, ...]]("what the standings go by, and then what breaks a tie", BY_RESULTS)
Measure = Callable[[Criterion, Sequence[int]], Mapping[int, int]]
"""Gives a criterion's number for each of some level gangs. One whose number is unknown is left out."""


class Tier(NamedTuple):
    """Gangs that nothing parts, and so share a place."""

    gangs: list[int]
    ahead_on: Criterion | None = None
    """What put them above the next tier."""


def _parted(gangs: list[int], numbers: Mapping[int, int], *, fewest: bool) -> list[list[int]]:
    """Groups of equals, best first. Gangs with no number come after all that have one."""

    def merit(gang: int) -> tuple[bool, int]:
        return gang not in numbers, numbers.get(gang, 0) * (1 if fewest else -1)

    return [list(equals) for _, equals in groupby(sorted(gangs, key=merit), merit)]


def tiers(gangs: list[int], order: Sequence[Criterion], measure: Measure) -> Iterator[Tier]:
    """The gangs, best first. Level ones stay in the order given.

    If head to head parts only some of them, it is applied afresh among those that are still level.
    """
    waiting = [(Tier(gangs), 0)] if gangs else []
    while waiting:
        tier, at = waiting.pop()
        if len(tier.gangs) == 1 or at == len(order):
            yield tier
            continue
        criterion = order[at]
        *above, last = _parted(tier.gangs, measure(criterion, tier.gangs), fewest=criterion.fewest)
        following = at if above and criterion.key == HEAD_TO_HEAD else at + 1
        waiting.append((Tier(last, tier.ahead_on), following))
        waiting += [(Tier(equals, criterion), following) for equals in reversed(above)]
