"""What a fighter's card says, in any of Gyrinx's layouts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from rules.core.base.profiles import LARGEST
from rules.core.base.refusals import Refusal
from rules.core.base.text import quoted
from rules.core.campaign.gangs import LARGEST_AMOUNT
from rules.core.campaign.moving_in.cells import amount, is_nothing
from rules.necromunda.fighters.records import ANY_CHARACTERISTIC, Fate, Listed
from rules.necromunda.fighters.roster import MOST_XP
from rules.necromunda.imports import listing
from rules.necromunda.imports.listing import MOST_LISTED

COST = re.compile(r"(?<![0-9,])(?:-?[0-9,]++¢ \()?(-?[0-9,]++)¢\)?")
"""Of two figures, the one in brackets is the full cost. The other is that of a set of kit."""
CHARACTERISTIC = "(?:M|WS|BS|S|T|W|I|A|Ld|Cl|Wil|Int|Sv|Fr|Sd|Rr|HP|Hnd)"
ROW_OF_CHARACTERISTICS = re.compile(rf"(?:M|BS)(?: {CHARACTERISTIC}){{4,15}}", re.I)
IN_THE_STASH = "In its Stash there"
TERRAIN = "gang terrain"
"""The category of a card that is no fighter's."""
_KEYS = {key.lower(): key for key in ANY_CHARACTERISTIC}
_BUTTON = re.compile(r"(?:^| )(?:Edit(?: XP)?|Add(?: \w+)?|\(add\)|None|Choose(?: \w+)?)$", re.I)


@dataclass
class Card:
    start: int
    """The line that holds its name."""
    name: str
    title: str
    cost: str
    type: str | None = None
    is_terrain: bool = False
    profile: dict[str, str] = field(default_factory=dict)
    details: dict[str, str] = field(default_factory=dict)
    """What it says under xp, advancements, skills, gear and injuries."""
    fate: Fate = "alive"
    recovery: bool | None = None
    """Whether the fighter is in Recovery. None if this layout does not show that."""
    outside_rating: str = ""
    """Why Gyrinx leaves the fighter out of the gang's rating, though they may be alive."""
    facts: list[str] = field(default_factory=list)
    """Whatever else is said of them, which is not kept."""

    def _detail(self, label: str) -> str:
        text = _BUTTON.sub("", self.details.get(label, ""))
        return "" if is_nothing(text) else text

    def _known_profile(self) -> dict[str, int]:
        """The characteristics that are numbers. A vehicle or a beast may have a dash, or dice, for some."""
        profile = {}
        for key, typed in self.profile.items():
            with suppress(ValueError):
                if key.lower() in _KEYS and (number := amount(typed, LARGEST)):
                    profile[_KEYS[key.lower()]] = number
        return profile

    def listed(self) -> Listed:
        try:
            return Listed(
                name=listing.short_name_in(self.name),
                title=listing.short_name_in(self.title),
                type=self.type,
                cost=amount(self.cost, LARGEST_AMOUNT) or 0,
                xp=amount(self._detail("xp").upper().removesuffix("XP"), MOST_XP),
                advancements=amount(self._detail("advancements"), MOST_XP),
                profile=self._known_profile(),
                injuries=listing.injuries_in(self._detail("injuries").split(",")),
                gear=listing.gear_in(map(self._detail, ("gear", "skills"))),
                fate=self.fate,
                recovery=self.recovery,
                captive=bool(self.outside_rating),
            )
        except ValueError as error:
            raise unusable(quoted(self.name), error) from None


@dataclass
class Cards:
    """All that a layout's reader made of a page."""

    edition: str
    found: list[Card]
    is_print: bool
    unread: list[int] = field(default_factory=list)
    """A line of each card that could not be read."""
    left_out: list[str] = field(default_factory=list)


def unusable(place: str, cause: object) -> Refusal:
    return Refusal(f"I cannot use that Gyrinx page. At {place}: {cause}.")


def cut_off(line: str) -> Refusal:
    return Refusal(f"A Gyrinx card is cut off, at {quoted(line)}. Copy the whole page again.")


def within_the_limit(rows: Iterable[int]) -> list[int]:
    """The line numbers, one for each card, as a list. Too many cards are refused."""
    if len(found := list(rows)) > MOST_LISTED:
        raise Refusal(f"A gang's file can list up to {MOST_LISTED} fighters.")
    return found


def spans_above(rows: Sequence[int]) -> list[range]:
    """For each row of characteristics, the lines back to the values of the row before."""
    return [range(min(before + 2, row), row) for before, row in pairwise([-2, *rows])]


def with_bodies(lines: list[str], cards: list[Card], rows: list[int]) -> Iterator[tuple[Card, list[str]]]:
    """Each card, with its lines from its characteristics down to the next card."""
    ends = [*(card.start for card in cards), len(lines)][1:]
    for card, row, end in zip(cards, rows, ends, strict=True):
        yield card, lines[row:end]


def profile_in(card: Card, keys: Sequence[str], values: Sequence[str]) -> dict[str, str]:
    if len(keys) != len(values):
        raise unusable(quoted(card.name), "its characteristics are cut off")
    return dict(zip(keys, values, strict=True))
