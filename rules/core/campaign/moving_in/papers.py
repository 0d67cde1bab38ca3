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
    """Beside such a name, another cell gives `winner`, so the two must agree."""
    doubt: str | None = None
    """Why the file leaves open how it went, in words. It is then asked about."""
    remarks: tuple[str, ...] = ()
    """Cells beside the result that were not understood, and may mean that it does not count."""
    week: int = 0
    """0 if the file does not say."""
    heading: str | None = None
    """A heading above it that names no week, and so leaves open whether it is still in `week`."""
    played: datetime | None = None
    date: str | None = None
    """As the file writes it. It serves only to tell two games apart."""
    scenario: str | None = None
    one_sided: bool = False
    """It is one gang's account, so another row may tell of the same game."""


class Papers(BaseModel):
    source: str = ""
    """The site that it came from, if one did."""
    gangs: list[ListedGang] = []
    results: list[ListedResult] = []
    struck_out: list[ListedResult] = []
    """The games that it lists as void or not played. One of them may have moved in already."""
    unused_columns: list[str] = []
    left_out: list[str] = []
    """Each sheet, line or fact that was not used, in words."""

    def as_json(self) -> dict[str, Any]:
        """As a stored prompt can hold it."""
        return self.model_dump(mode="json", exclude_defaults=True)
