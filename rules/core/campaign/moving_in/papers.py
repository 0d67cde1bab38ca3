"""What a club's files say, whichever format they came in. No name in them has been looked up yet."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel

from rules.core.base.names import fold

MOST_RESULTS = 5_000
UNCLAIMED = "Unclaimed"
"""The row that lists what no gang holds."""


def is_the_pool(name: str) -> bool:
    """Whether a row's name says that it lists what no gang holds, or what all share."""
    return fold(name) in (fold(UNCLAIMED), "pool", "unowned", "shared")


class ListedGang(BaseModel, frozen=True):
    place: str
    """Where it is in the file, such as “Line 4”."""
    name: str
    cells: dict[str, str] = {}
    """The rest of its row, by title. Which titles mean something depends on the campaign's rules."""


class ListedTeam(BaseModel, frozen=True):
    names: tuple[str, ...]
    """Each is a gang or a player, or several as a person lists them."""
    side: str | None = None
    took_out: int | None = None
    lost: int | None = None
    figures: tuple[tuple[str, int, int], ...] = ()
    """In the bot's own sheet: each a figure's name, an index into `names`, and that gang's number."""
    unscored: tuple[int, ...] = ()
    """The indexes into `names` of the gangs for which the game was over the club's limit."""


class ListedForfeit(BaseModel, frozen=True):
    """What a cell says of a game that was not played. It may well not say who stayed away."""

    said: str
    by_both: bool = False
    result: str | None = None
    """Win or loss, for the row's first gang."""
    winner: str | None = None
    absent: str | None = None
    """Text that stands where a name would. It has yet to be looked up."""
    is_unclear: bool = False
    """The cell has more words than were understood, so there may have been no forfeit."""


class ListedSheet(BaseModel, frozen=True):
    """What a row's header says of how to read it."""

    figures_titled: tuple[str, ...] = ()
    """The figures that have columns of their own, so that a plain score is none of them."""
    tells_limits: bool = False
    """It says for whom a game was over the limit."""
    is_our_fixtures: bool = False
    """It is the bot's own sheet of fixtures."""


class ListedResult(BaseModel, frozen=True):
    place: str
    teams: tuple[ListedTeam, ...]
    winner: int | None = None
    """The index of the winning team. None for a draw."""
    winner_named: str | None = None
    """The winner, where the file gives a name that has to be looked up."""
    loser_named: str | None = None
    winner_stated: bool = False
    """Whether a cell gives `winner` directly. If the row also names a winner or a loser, they must agree."""
    doubt: str | None = None
    """Why the file leaves the result unclear, in words. The Arbitrator is then asked for the result."""
    remarks: tuple[str, ...] = ()
    """Cells beside the result that were not understood, and may mean that it does not count."""
    week: int = 0
    """0 if the file does not say."""
    heading: str | None = None
    """A heading above the row that names no week. The Arbitrator is asked which week it stands for."""
    played: datetime | None = None
    date: str | None = None
    """As the file writes it. It serves only to tell two games apart."""
    scenario: str | None = None
    one_sided: bool = False
    """Whether the row is one gang's account of the game, so that the opponent may have a row for it too."""
    scores: dict[str, tuple[int, int]] = {}
    """The two teams' numbers, by the name of their figure. A plain score's name is empty."""
    by_score_alone: bool = False
    """No cell says in words who won."""
    forfeits: tuple[ListedForfeit, ...] = ()
    unplayed: bool = False
    """The bot's own sheet has it as a forfeit. `winner` turned up, and None means that nobody did."""
    is_called_off: bool = False
    """It has no result, and will never be played."""
    sheet: ListedSheet = ListedSheet()

    @property
    def is_bye(self) -> bool:
        return len(self.teams) == 1

    @property
    def may_have_a_twin(self) -> bool:
        """Whether the opponent may have a row for this game. With no weeks, the bot's return fixture is no such row."""
        return self.one_sided and bool(self.week or not self.sheet.is_our_fixtures)


class Papers(BaseModel):
    source: str = ""
    """The name of the site that the file came from, or empty."""
    gangs: list[ListedGang] = []
    results: list[ListedResult] = []
    struck_out: list[ListedResult] = []
    """The games that the file lists as void or not played. An earlier import may have brought one of them in."""
    fixtures: list[ListedResult] = []
    """The games that have no result yet, and the byes, which are results only once their week is over."""
    unused_columns: list[str] = []
    left_out: list[str] = []
    """Each sheet, line or fact that was not used, in words."""

    def as_json(self) -> dict[str, Any]:
        """The papers as plain data, which a stored prompt can hold."""
        return self.model_dump(mode="json", exclude_defaults=True)
