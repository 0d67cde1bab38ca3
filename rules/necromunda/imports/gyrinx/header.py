"""What a page says of the gang above its first card: its name, House and totals, as far as they were copied."""

import re
from itertools import pairwise
from typing import NamedTuple

from rules.core.base.names import fold
from rules.core.campaign.gangs import LARGEST_AMOUNT
from rules.core.campaign.moving_in.cells import amount
from rules.necromunda.basics import HOUSES
from rules.necromunda.imports.gyrinx.cards import COST, unusable
from rules.necromunda.imports.listing import short_name_in

_TOTALS = ("rating", "credits", "stash", "wealth")
_LABELS = {
    **{total: total for total in _TOTALS},
    "r": "rating",
    "cr": "credits",
    "st": "stash",
    "eq": "stash",
    "w": "wealth",
}
_LABELLED = re.compile(rf"^({'|'.join(_LABELS)})\s{COST.pattern}$", re.I | re.M)
_HOUSES = {fold(house).removesuffix("s"): house for house in HOUSES}
_MOST_LINES = 2000
"""How many lines are searched for the header. A real page has far fewer above its first card."""


class Header(NamedTuple):
    name: str | None
    house: str | None
    rating: int | None
    credits: int | None
    stash: int | None
    wealth: int | None


def _figures(lines: list[str]) -> dict[str, str]:
    """The gang's totals as text, by name. The 2023 pages have them in a table, and the others after labels."""
    for line, following in pairwise(lines):
        if line.lower() == "r cr st w":
            return dict(zip(_TOTALS, COST.findall(following), strict=False))
    found: dict[str, str] = {}
    for line, following in pairwise(lines):
        # A classic print's plate has the rating, with no label, just above the credits.
        if following.lower().startswith("credits") and COST.fullmatch(line):
            found["rating"] = COST.sub(r"\1", line)
            break
    labelled = reversed(_LABELLED.findall("\n".join(lines)))
    return found | {_LABELS[label.lower()]: figure for label, figure in labelled}


def _without_book(house: str) -> str:
    """A House's name without the book that Gyrinx adds to it, as in “Escher (HoB)”."""
    return house.partition("(")[0].strip() or house


def _known_house(line: str) -> str | None:
    return _HOUSES.get(fold(_without_book(line)).removeprefix("house").removesuffix("s"))


def _heading(lines: list[str]) -> int | None:
    """The line that holds the gang's name, where the trail of links above it ends in that name too."""
    repeats = [
        at
        for at, line in enumerate(lines)
        if any(
            above.endswith(line) if len(line) > 2 else above == line for above in lines[max(0, at - 2) : at]
        )
    ]
    # A gang's name may itself end in its House, which has the next line.
    if repeats and repeats[-1] - 1 in repeats and lines[repeats[-1]] != lines[repeats[-1] - 1]:
        repeats.pop()
    return repeats[-1] if repeats else None


def _name_and_house(lines: list[str]) -> tuple[str | None, str | None]:
    """The gang's name and House, from the lines above the first figure. A print in cards has just those two there."""
    above = lines[: next((at for at, line in enumerate(lines) if COST.search(line)), len(lines))]
    if houses := [at for at, line in enumerate(above) if at and _known_house(line)]:
        heading = _heading(above[: houses[-1]])
        return above[houses[-1] - 1 if heading is None else heading], _known_house(above[houses[-1]])
    if len(above) > 2 and (heading := _heading(above[:-1])) is not None:
        return above[heading], _without_book(above[heading + 1])
    if len(above) == 2 and "credits" in _figures(lines):
        return above[0], _without_book(above[1])
    return None, None


def read_header(lines: list[str]) -> Header:
    lines = lines[:_MOST_LINES]
    figures = _figures(lines)
    try:
        name, house = (found and short_name_in(found) for found in _name_and_house(lines))
        totals = (amount(figures.get(total), LARGEST_AMOUNT, -LARGEST_AMOUNT) for total in _TOTALS)
        return Header(name, house, *totals)
    except ValueError as error:
        raise unusable("the top", error) from None
