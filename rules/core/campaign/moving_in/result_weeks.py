"""The week of each row of results: its own cell, the cell above, or a heading."""

import re
from contextlib import suppress
from dataclasses import dataclass

from rules.core.base.documents import Line
from rules.core.base.text import COUNTING
from rules.core.campaign.moving_in.cells import amount, number_on
from rules.core.campaign.weeks.late_start import LAST_WEEK

_LABEL = r"(?:(?:game|campaign) ?)?(?:week|wk|w|gw|round|cycle)"
_WEEK = re.compile(
    rf"\W{{0,20}}(?:{_LABEL}[.:]? ?#?([0-9]{{1,3}}|{'|'.join(COUNTING)})|([0-9]{{1,3}})(?:st|nd|rd|th) {_LABEL})\b(.*)",
    re.I,
)
_ANOTHER_WEEK = re.compile(
    rf"[.,][0-9]|\s?(?:[-–/&+,]|to|and|or)\s?(?:{_LABEL} ?)?[0-9]{{1,2}}(?:$|\W? [^\W\d]{{4}})|.*\?", re.I
)
"""What follows the number in “Week 1-3” or “Week 2?”, which name no one week."""


def labelled_week(text: str) -> int | None:
    """The week's number in a label such as “Week 2”, “Wk2: Takeover” or “2nd round”, or None."""
    found = _WEEK.fullmatch(text[:200])
    if found is None or _ANOTHER_WEEK.match(found[3]):
        return None
    number = (found[1] or found[2]).lower()
    week = COUNTING.index(number) + 1 if number in COUNTING else int(number)
    return week if 1 <= week <= LAST_WEEK else None


def _any_week(text: str) -> int | None:
    with suppress(ValueError):
        return labelled_week(text) or amount(text, LAST_WEEK, 1)
    return None


@dataclass
class Weeks:
    """Tracks the week while a sheet is read from the top. An empty cell keeps the week above, as a merged one does."""

    column: int | None
    week: int = 0
    heading: str | None = None
    """The latest heading that names no week, if there has been one since the last week was named."""

    def _enter(self, week: int | None) -> None:
        if week:
            self.week = week
            self.heading = None

    def pass_game(self, line: Line) -> None:
        if self.column is not None:
            cell = line.cell(self.column)
            self._enter(labelled_week(cell) or number_on(line, "week", cell, LAST_WEEK, 1))

    def pass_other(self, line: Line) -> bool:
        """Take any week from a line that has no result. Returns whether that was all there is to the line."""
        first, *others = filter(None, line.cells)
        own = "" if self.column is None else line.cell(self.column)
        may_be_bare = self.column is None and not others
        week = _any_week(own) or (_any_week(first) if may_be_bare else labelled_week(first))
        self._enter(week)
        if self.week and not (week or others) and (own or self.column is None):
            self.heading = first
        return bool(week) and not others
