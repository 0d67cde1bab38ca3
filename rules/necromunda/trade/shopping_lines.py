"""Reading the lines of the shopping form. Each is one thing at one price, and any other is refused or asked about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.base.names import Named, lookup
from rules.core.base.refusals import Refusal
from rules.core.base.text import command, quoted
from rules.necromunda.fighters.records import TYPES

LONGEST_LINE = 200
_AMOUNT = (
    r"(?: [-–—=@])?[\s,;:]+\(?([1-9][0-9]{0,2}(?:,[0-9]{3}){1,2}|[1-9][0-9]{0,6}|0)"
    r"(?: ?(?:cr?|¢|creds?|credits?))?\)?\.?"
)
_BULLET = re.compile(r"^(?:[-–—•*]\s*|[0-9]{1,2}[.)] )")
_PURCHASE = re.compile(rf"(.*?[^\s,;:]){_AMOUNT}(?:(?:\s*[,;] ?(?:for )?| for )(.*[^\W\d].*))?", re.I)
_RECRUIT = re.compile(rf"(.+?) ?[,;] ?([^,;]*[^\s,;:]){_AMOUNT}", re.I)
_ADVANCEMENT = re.compile(r"([^,;:]*[^\s,;:])(?: ?[,;:] ?(.+))?")

_MODEL = r"(?:mk|mark|type|model|pattern|class)\.?"
_NO_PURCHASE = re.compile(r"(?:sell|sold|selling)\b|(?:(?:sub|grand )?total|spent|left)(?: cost)?$", re.I)
_NUMBER_IN_A_NAME = re.compile(
    rf"\b{_MODEL} ?[0-9]+|\b(?!x[0-9]|qty)[a-z]{{1,2}}-?[0-9]+(?!cr)[a-z]?\b|[0-9]+ ?mm\b|\.[0-9]+\b", re.I
)
"""As in Mk 2, M36, 40mm and .45. Any other number in an item's name is a price or a count."""
_COUNT = re.compile(
    r"\b[0-9]+ ?[x×]|(?:\bx|[×*]) ?[0-9]| [x×]$|\b(?:each|ea|apiece|twice)$"
    r"|^(?:two|three|four|five|six|a couple)\b(?![ -](?:hand|barrel))",
    re.I,
)
_JOINER = r"[,;+&/]|\b(?:and|plus)\b"
_ANOTHER_RECRUIT = re.compile(
    rf";|,.*[0-9]|[0-9](?: ?cr\w*)? ?(?:{_JOINER})|(?:{'|'.join(TYPES)}) [0-9]+ \S", re.I
)
_FITTINGS = re.compile(r"\([^()]*\)|\b(?:with\b|w/).*", re.I)
"""What comes with an item, as in “Shotgun with solid and scatter ammo”."""
_BEARER_IN_THE_NAME = (
    re.compile(r"(?P<item>.+) (?:for|to) (?P<bearer>.+)", re.I),
    re.compile(r"(?P<item>.+) \((?:for )?(?P<bearer>.+)\)", re.I),
    re.compile(r"(?P<bearer>.+?)(?::|,| [-–—]| buys| gets) (?P<item>.+)", re.I),
    re.compile(r"(?P<item>.+)(?:,| [-–—]) (?P<bearer>.+)"),
)


@dataclass(frozen=True)
class ItemLine:
    name: str
    price: int
    bearer: str | None
    doubtful: bool
    """Whether the name may really be two items, or may hold a fighter's misspelt name."""


@dataclass(frozen=True)
class RecruitLine:
    name: str
    type: str
    cost: int
    doubtful: bool
    """Whether the name may really be several fighters' names."""


def _parts(line: str, shape: re.Pattern[str], example: str) -> tuple[str, ...]:
    if len(line) > LONGEST_LINE or not (parts := shape.fullmatch(_BULLET.sub("", line))):
        raise Refusal(f"I cannot read {quoted(line)}. Write it as in: {example}")
    return parts.groups()


def _several(line: str, things: str, instead: str) -> Refusal:
    return Refusal(
        f"{quoted(line)} looks like several {things}. Give each its own line, with its own price.",
        f"If that is really one name, use {command(instead)}.",
    )


def _item_and_bearer(name: str, roster: Sequence[Named]) -> tuple[str, str | None]:
    """Split the text before a price into the item and any fighter whom it names, as in “Lasgun for Abel”."""
    for shape in _BEARER_IN_THE_NAME:
        if (parts := shape.fullmatch(name)) and lookup(parts["bearer"], roster):
            return parts["item"], parts["bearer"]
    return name, None


def read_item(line: str, roster: Sequence[Named]) -> ItemLine:
    name, price, bearer = _parts(line, _PURCHASE, "Lasgun 15 for Abel")
    _, numbered = _item_and_bearer(f"{name} {price}", roster)
    ends_in_a_name = not bearer and numbered and numbered.endswith(f" {price}")
    if ends_in_a_name or re.search(rf"\b(?:{_MODEL}|rare|rarity|illegal)$", name, re.I):
        raise Refusal(f"{quoted(line)} has no price: its number is part of a name. Put the price after it.")
    item, carrier = (name, bearer) if bearer else _item_and_bearer(name, roster)
    unplaced = item if carrier is None or lookup(carrier, roster) else f"{item} {carrier}"
    if _NO_PURCHASE.match(item):
        raise Refusal(f"{quoted(line)} is no purchase, so leave it out. To sell, tick the item in the Stash.")
    if _COUNT.search(item) or re.search(r"\d", _NUMBER_IN_A_NAME.sub("", unplaced)):
        raise _several(line, "items", "gang buy")
    joined = re.search(rf"{_JOINER}|\bpairs? of\b", _FITTINGS.sub("", item), re.I)
    for_someone = roster and not carrier and re.search(r" for |: ", item, re.I)
    return ItemLine(item, int(price.replace(",", "")), carrier, doubtful=bool(joined or for_someone))


def read_recruit(line: str) -> RecruitLine:
    name, rank, cost = _parts(line, _RECRUIT, "Bo, Ganger, 55")
    counts_the_name = re.search(r"\d", name) and _COUNT.search(name)
    if counts_the_name or _COUNT.search(rank) or re.search(r"\d", rank) or _ANOTHER_RECRUIT.search(name):
        raise _several(line, "fighters", "fighter hire")
    doubtful = re.search(rf"{_JOINER}|^(?:[0-9]+|two|three|four|five) ", name, re.I)
    return RecruitLine(name, rank, int(cost.replace(",", "")), bool(doubtful))


def read_advancement(line: str) -> tuple[str, str | None]:
    """A fighter's name, and the Advancement unless it is to be rolled."""
    name, advancement = _parts(line, _ADVANCEMENT, "Abel, Weapon Skill")
    return name, advancement
