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


class Papers(BaseModel):
    source: str = ""
    """The name of the site that the file came from, or empty."""
    gangs: list[ListedGang] = []
    results: list[ListedResult] = []
    struck_out: list[ListedResult] = []
    """The games that the file lists as void or not played. An earlier import may have brought one of them in."""
    unused_columns: list[str] = []
    left_out: list[str] = []
    """Each sheet, line or fact that was not used, in words."""

    def as_json(self) -> dict[str, Any]:
        """The papers as plain data, which a stored prompt can hold."""
        return self.model_dump(mode="json", exclude_defaults=True)
