"""Pictures as data, which the renderer draws. A message's text must make sense without its picture."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field


class _Picture(BaseModel, frozen=True):
    title: str
    alt: str
    """The picture in words, for a screen reader."""


class Place(BaseModel, frozen=True):
    column: int
    row: int
    lines: tuple[str, str, str]
    """Its name, what it is, and who has it."""
    group: int | None
    """Places of one group share a colour."""


class Map(_Picture, frozen=True):
    kind: Literal["map"] = "map"
    places: list[Place]
    links: list[tuple[int, int]]
    """Pairs of joined places, each by its position in `places`."""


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
