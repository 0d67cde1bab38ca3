"""What a chronicle holds. Its text may have marks in it, and laying it out is the renderer's business."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo

from rules.core.base.pictures import Laurel, Picture
from rules.core.engine.words import Words
from rules.core.ledger.records import Gang, Player


@dataclass(frozen=True)
class Life:
    """One member of a gang, living or dead, as the gang's page lists them."""

    name: str
    rank: str
    details: Sequence[str] = ()
    fate: str = ""
    """How and when they left the gang. Empty for the living."""
    dead: bool = False


@dataclass(frozen=True)
class Standing:
    """A gang: its row of the standings, and its own page."""

    place: int
    gang: Gang
    player: str
    merit: str
    """What the gang is ranked by, such as points or Territories, other than its wins and losses."""
    tallies: Sequence[str]
    """Each of the club's own figures, for and against, and any tie-break that placed the gang."""
    record: tuple[int, int, int]
    """Won, drawn and lost."""
    results: Sequence[str]
    """Each of its battles in order, as win, draw, loss, forfeit, walkover or bye."""
    figures: Sequence[tuple[str, int]]
    holdings: Sequence[tuple[str, str]]
    triumphs: Sequence[str]
    roll: Sequence[Life]


@dataclass(frozen=True)
class Force:
    """One team in a battle."""

    name: str
    gang: int | None
    """The first of its gangs, if it has any."""
    side: str | None
    result: str
    aftermath: Sequence[str]


@dataclass(frozen=True)
class BattleTold:
    number: int
    at: datetime
    dated: bool
    """`at` is when it was fought, and not just when it was entered."""
    setting: Sequence[str]
    forces: Sequence[Force]
    """The winner comes first."""
    notes: Sequence[tuple[str, str]]
    """Each player's account, after their gang's name."""


@dataclass(frozen=True)
class Passage:
    """Some lines of an announcement."""

    heading: str
    lines: Sequence[str]


@dataclass(frozen=True)
class PostTold:
    number: int
    at: datetime
    passage: Passage


@dataclass
class Chapter:
    """A week or, where there are none, a month."""

    title: str
    week: int = 0
    phase: str = ""
    began: datetime | None = None
    opening: list[Passage] = field(default_factory=list)
    happenings: list[BattleTold | PostTold] = field(default_factory=list)
    closing: list[Passage] = field(default_factory=list)
    accounts: list[Passage] = field(default_factory=list)
    """What was paid to each gang, and the like."""
    first_maps: list[Picture] = field(default_factory=list)
    last_maps: list[Picture] = field(default_factory=list)
    """The map as the campaign started, and as the week left it if it changed."""


@dataclass(frozen=True)
class Chronicle:
    name: str
    system: str
    words: Words
    ended: bool
    stage: str
    """How far the campaign has got, if it has not ended."""
    began: datetime
    until: datetime
    zone: tzinfo
    players: Sequence[Player]
    """Used to put names to the players whom the text mentions by id."""
    arbitrators: str
    totals: Sequence[tuple[str, int]]
    verdict: Sequence[str]
    """How the campaign ended, as its results now stand."""
    standings: Sequence[Standing]
    triumphs: Sequence[Laurel]
    pictures: Sequence[Picture]
    champion: int | None
    """The gang that has won the knockout."""
    knockout: Sequence[Passage]
    unplayed: Sequence[Passage]
    """The fixtures that have no result."""
    chapters: Sequence[Chapter]
