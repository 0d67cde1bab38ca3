"""A map as places and links, whether a club has drawn it or a variant has dealt it."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.core.base.pictures import SQUARES
from rules.core.base.refusals import Refusal
from rules.core.engine.points import Slot
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.territories.territories import Territory

MOST_PLACES = 100
MOST_LINKS = 12
Share = Annotated[float, Field(ge=0, le=1)]
Spot = tuple[Share, Share]
"""A point on the club's picture, as shares of the way across and down."""


@dataclass(frozen=True)
class Site:
    """One place on a map."""

    name: str
    """What players call it."""
    linked: Collection[int]
    territories: Collection[Territory]
    """Those that lie here. Every gang that has one of them holds the place."""
    has: str = ""
    """What lies here, if the place has a name of its own."""
    at: Spot | None = None
    cell: tuple[int, int] | None = None
    """Its column and row, on a map that is dealt on a grid."""

    @property
    def title(self) -> str:
        return f"{self.name} ({self.has})" if self.has else self.name

    @property
    def holders(self) -> list[int]:
        return list(dict.fromkeys(territory.gang for territory in self.territories if territory.gang))


Atlas = Mapping[int, Site]
"""A map's places, by the numbers that its links use."""

ATLAS = Slot[[Turn], Atlas]("the campaign's map", {})
TARGETS = Slot[[Turn, Gang], set[int] | None]("the places that a gang can attack, if a variant says", None)


def read_spot(given: str | list[float]) -> Spot:
    """A square of the grid such as D7, or two shares such as 0.4, 0.7 or 40%, 70%."""
    shares = given
    if isinstance(given, str):
        typed = given[:40].strip("[]() ").upper()
        if square := re.fullmatch(r"([A-Z]) ?([0-9]{1,2})", typed):
            shares = [(ord(square[1]) - ord("A") + 0.5) / SQUARES, (int(square[2]) - 0.5) / SQUARES]
        else:
            numbers = re.findall(r"(-?[0-9]*\.?[0-9]+) ?(%?)", typed)
            shares = [float(number) / (100 if per_cent else 1) for number, per_cent in numbers]
    match shares:
        case [float(across), float(down)] if 0 <= across <= 1 and 0 <= down <= 1:
            return round(across, 4), round(down, 4)
    raise Refusal(
        "A place on the picture is two numbers from 0 to 1, across and then down, such as 0.4, 0.7. "
        "Or give a square, from A1 to J10."
    )


def _atlas(turn: Turn) -> Atlas:
    return ATLAS(turn)


def atlas_of(turn: Turn) -> Atlas:
    return turn.remembered(_atlas)


def places_of(atlas: Atlas, gang: int) -> set[int]:
    return {number for number, site in atlas.items() if gang in site.holders}


def next_to(atlas: Atlas, places: Collection[int]) -> set[int]:
    return {other for place in places for other in atlas[place].linked}.difference(places)


def spread(
    start: Iterable[int],
    linked: Callable[[int], Iterable[int]],
    through: Callable[[int], bool] = lambda _: True,
) -> dict[int, int]:
    """How many links away each place is that can be reached. One that cannot be passed `through` is a dead end."""
    steps = dict.fromkeys(start, 0)
    queue = list(steps)
    for place in queue:
        for other in linked(place):
            if other not in steps:
                steps[other] = steps[place] + 1
                if through(other):
                    queue.append(other)
    return steps
