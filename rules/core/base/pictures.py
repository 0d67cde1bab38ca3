"""Pictures as data, which the renderer draws. A message's text must make sense without its picture."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

SQUARES = 10
"""A club's own picture of its map is so many squares across and down, for saying where a place is."""


class _Picture(BaseModel, frozen=True):
    title: str
    alt: str
    """The picture in words, for a screen reader."""


class Holder(BaseModel, frozen=True):
    name: str
    colour: int


class Place(BaseModel, frozen=True):
    name: str
    has: str = ""
    """What lies there, if that has another name."""
    holders: list[int]
    """Each by its position in the map's `holders`."""
    home: bool = False
    cell: tuple[int, int] | None = None
    """Its column and row. Without them, the links decide where it is drawn."""
    at: tuple[float, float] | None = None
    """Where it is on the map's `ground`, as shares of the way across and down."""


class Map(_Picture, frozen=True):
    kind: Literal["map"] = "map"
    places: list[Place]
    links: list[tuple[int, int]]
    """Pairs of joined places, each by its position in `places`."""
    holders: list[Holder]
    ground: Path | None = None
    """The club's own picture, on which the places that have an `at` are marked."""
    with_squares: bool = False


class Bout(BaseModel, frozen=True):
    """One week of a `Struggle`."""

    week: int
    phase: str
    holder: str | None
    """The side that held Ascendancy during the week. None if the week has not begun, or no side held it."""
    wins: tuple[int, ...] | None
    """Each side's wins, or None if the week has no tally."""


class Struggle(_Picture, frozen=True):
    """The sides' wins week by week, and who held Ascendancy."""

    kind: Literal["struggle"] = "struggle"
    sides: tuple[str, ...]
    bouts: list[Bout]


class Runner(BaseModel, frozen=True):
    name: str
    place: int
    score: str
    lanes: list[int]
    """The gang's position at each stage, from 0. Gangs that are tied still get different positions."""


class Race(_Picture, frozen=True):
    """The leading gangs' places in the standings, over time."""

    kind: Literal["race"] = "race"
    unit: str
    stages: list[int]
    runners: list[Runner]
    behind: int
    """How many more gangs there are, below those shown."""


class Laurel(BaseModel, frozen=True):
    name: str
    holders: list[str]
    measure: str


class Laurels(_Picture, frozen=True):
    """Each Triumph, and who has it."""

    kind: Literal["laurels"] = "laurels"
    laurels: list[Laurel]


class Contender(BaseModel, frozen=True):
    name: str
    seed: int
    won: bool


class Match(BaseModel, frozen=True):
    round: str
    contenders: list[Contender]
    """Those that are known so far."""
    settled: bool


class BracketPicture(_Picture, frozen=True):
    """A knockout's rounds. Each has half as many matches as the one before."""

    kind: Literal["bracket"] = "bracket"
    rounds: list[list[Match]]
    third_place: Match | None


Picture = Annotated[Map | Struggle | Race | Laurels | BracketPicture, Field(discriminator="kind")]
