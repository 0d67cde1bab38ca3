"""A gang's page on Gyrinx, pasted or saved: its list page, or the print page of either edition.

Each card is found by its row of characteristics. Above that are the name, type and cost, and below it the rest.
"""

import html
import re
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from rules.core.base.documents import MOST_LINES, MOST_TOLD, WEB_PAGE
from rules.core.base.names import fold
from rules.core.base.profiles import LARGEST
from rules.core.base.refusals import Refusal
from rules.core.base.text import clean, first_few, quoted
from rules.core.campaign.gangs import LARGEST_AMOUNT
from rules.core.campaign.moving_in.cells import amount, name_in
from rules.necromunda.basics import HOUSES
from rules.necromunda.builder.links import GYRINX
from rules.necromunda.fighters.records import (
    ANY_CHARACTERISTIC,
    CHARACTERISTICS,
    EXOTIC_BEAST,
    VEHICLE,
    Listed,
)
from rules.necromunda.fighters.roster import MOST_XP
from rules.necromunda.imports import listing
from rules.necromunda.imports.fighter_types import type_of
from rules.necromunda.imports.listing import MOST_LISTED, Listing

_HEADING = "# "
"""Marks the headings of a saved page, which hold the fighters' names."""
_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)|<(/?\w++)[^<>]*+>", re.S | re.I)
_IN_A_LINE = ("a", "b", "i", "em", "span", "strong", "small", "sup")
_CHARACTERISTICS = re.compile(r"(?:M|BS)(?: (?:WS|BS|S|T|W|I|A|Ld|Cl|Wil|Int|Sv|Fr|Sd|Rr|HP|Hnd)){4,15}")
_COST = re.compile(r"(?<![0-9,])(?:-?[0-9,]++¢ \()?(-?[0-9,]++)¢\)?")
"""Of two figures, the one in brackets is the full cost."""
_COST_LINE = re.compile(r"¢\)?(?:[ \t]*+[\r\n]| *+<)")
_STATE = re.compile("Recovery|Convalescence|Dead|In Repair|Captured|Sold to Guilders")
_TYPE = re.compile(r"([^(]++(?:\([^()]*+\) )?)\( ?([^()*]++)\*?\)")
_DETAIL = re.compile(r"(XP|Advancements|Skills|Gear|Injuries)(?: (.*))?")
_BUTTON = re.compile(r"(?:^| )(?:Edit(?: XP)?|Add(?: \w+)?|None)$")
_SECOND_ROW = re.compile(r"((?:\S++ ){4})(.*?) ([0-9]+)(?:/\S+)?")
_WEAPON = re.compile(r".* (?:[0-9]\+|-|\*)")
"""A weapon's row ends with its Ammo. Its traits take the next line."""
_TOTALS = ("Rating", "Credits", "Stash", "Wealth")
_SECOND_HEAD = "Ld Cl Wil Int Type XP"
"""Only the 2026 edition's cards have a second row of characteristics."""


class _Head(NamedTuple):
    """What a card says above its characteristics."""

    start: int
    name: str
    title: str
    cost: str
    states: list[str]


def _page_text(page: str) -> str:
    def spacing(tag: re.Match[str]) -> str:
        name = (tag[2] or "").lower()
        if name.lstrip("/") in ("td", "th"):
            return " "
        return f"\n{_HEADING}" if name == "h3" else "" if name.lstrip("/") in ("", *_IN_A_LINE) else "\n"

    return html.unescape(re.sub(r"(&#[0-9]{8})[0-9]++", r"\1", _TAG.sub(spacing, " ".join(page.split()))))


def _head(lines: list[str], first: int, end: int, labels: int = 0) -> _Head:
    """The print page has name, type and cost in that order. The list page has the cost before the type.

    `labels` is how many lines between the name and the cost say something else.
    """
    at = max((at for at in range(first, end) if _COST.fullmatch(lines[at])), default=first)
    above = [n for n in range(first, at) if not lines[n].startswith("Legacy:")]
    titles = [line for line in lines[at + 1 : end] if _TYPE.fullmatch(line)]
    if not titles and above:
        titles = [lines[above.pop()]]
    words = [n for n in above if _STATE.sub("", lines[n]).strip()]
    if not (names := words[: len(words) - labels]):
        raise Refusal(f"A Gyrinx card is cut off, at {quoted(lines[first])}. Copy the whole page again.")
    start = max(names, key=lambda n: (lines[n].startswith(_HEADING), n))
    badges = " ".join(lines[n] for n in above if n > start and n not in words)
    cost = _COST.sub(r"\1", lines[at])
    return _Head(start, lines[start].removeprefix(_HEADING), titles[0], cost, _STATE.findall(badges))


def _has_kit_sets(card: list[str]) -> bool:
    """Its owner's list page lets them switch the kit of a fighter with this rule."""
    return "Edit" in card and any(line.startswith("Rules") and "Tools of the Trade" in line for line in card)


def _is_a_kit_set(lines: list[str], at: int, *, first_card: bool) -> bool:
    """Whether a line must be a kit set's label, since it is the standard one or has a name above it."""
    if lines[at].startswith("Default") or (at > 0 and _STATE.fullmatch(lines[at - 1])):
        return True
    if first_card or any(map(_WEAPON.fullmatch, lines[at - 2 : at])):
        return False
    above = lines[at - 1]
    return not ("¢" in above or _DETAIL.fullmatch(above) or above.endswith(("no weapons.", "Edit", "Add")))


def _heads(lines: list[str], rows: list[int]) -> tuple[list[_Head], list[str]]:
    """Each card's head, and any doubt about a name.

    On a pasted list page, a kit set's label or the owner of a beast or vehicle can stand under the name.
    A narrow screen hides every such label, so one that is certain settles the page.
    """
    spans = [(min(before + 2, row), row) for before, row in pairwise([-2, *rows])]
    heads = [_head(lines, *span) for span in spans]
    if any(lines[head.start].startswith(_HEADING) for head in heads):
        return heads, []
    cards = pairwise([*(head.start for head in heads), len(lines)])
    with_sets = [n for n, (start, end) in enumerate(cards) if _has_kit_sets(lines[start:end])]
    doubts = []
    if any(_is_a_kit_set(lines, heads[n].start, first_card=n == 0) for n in with_sets):
        for n in with_sets:
            heads[n] = _head(lines, *spans[n], labels=1)
    elif with_sets == [0]:
        doubts = [f"Any name above {quoted(heads[0].name)}. If that is a kit set, paste the print page"]
    owned = [n for n, head in enumerate(heads) if head.title.endswith((f"({EXOTIC_BEAST})", f"({VEHICLE})"))]
    owners = {head.name for n, head in enumerate(heads) if n not in owned}
    for n in owned:
        if heads[n].name in owners:
            heads[n] = _head(lines, *spans[n], labels=1)
    return heads, doubts


def _details(lines: list[str]) -> dict[str, str]:
    """A card's labelled rows. In the 2026 edition a label has a line to itself."""
    details: dict[str, str] = {}
    for line, following in pairwise([*lines, ""]):
        if line.removeprefix(_HEADING) == "Stash":
            break
        if row := _DETAIL.fullmatch(line):
            details.setdefault(row[1], _BUTTON.sub("", row[2] or following))
        elif line == _SECOND_HEAD and (row := _SECOND_ROW.fullmatch(following)):
            details |= dict(zip(line.split(), [*row[1].split(), row[2], row[3]], strict=True))
    return details


def _fighter(head: _Head, card: list[str]) -> Listed:
    keys, values, details = card[0].split(), "".join(card[1:2]).split(), _details(card[2:])
    if len(keys) != len(values):
        raise ValueError("its characteristics are cut off")
    profile = {}
    for key, value in (*zip(keys, values, strict=True), *details.items()):
        if key in (ANY_CHARACTERISTIC if "Type" in details else CHARACTERISTICS):
            with suppress(ValueError):
                profile[key] = amount(value, LARGEST)
    typed = _TYPE.fullmatch(head.title)
    return Listed(
        name=name_in(head.name),
        title=name_in(typed[1] if typed else head.title),
        type=type_of(typed[2] if typed else details.get("Type", "")),
        cost=amount(head.cost, LARGEST_AMOUNT) or 0,
        xp=amount(details.get("XP", "").removesuffix("XP"), MOST_XP),
        advancements=amount(details.get("Advancements"), MOST_XP),
        profile={key: value for key, value in profile.items() if value},
        injuries=listing.injuries_in(details.get("Injuries", "").split(",")),
        gear=listing.gear_in(details.get(label, "") for label in ("Gear", "Skills")),
        fate="dead" if "Dead" in head.states else "sold" if "Sold to Guilders" in head.states else "alive",
        recovery="Recovery" in head.states,
        captive="Captured" in head.states,
    )


def _gang(lines: list[str]) -> dict[str, str]:
    """The name, House and totals above the first card, as far as they were copied."""
    found: dict[str, str] = {}
    for line, following in pairwise(lines):
        house = fold(following.partition("(")[0].removeprefix("House "))
        if line == "R Cr St W":
            figures = [figure[1] for figure in _COST.finditer(following)]
            found |= zip(_TOTALS, figures, strict=False)
        elif line in _TOTALS and (figure := _COST.fullmatch(following)):
            found.setdefault(line, figure[1])
        elif "Rating" not in found and (known := [one for one in HOUSES if fold(one) == house]):
            found |= {"name": line, "house": known[0]}
    return found


def _unread_cards(lines: list[str], heads: list[_Head], rows: list[int]) -> list[str]:
    """A cost that is no total, and that belongs to no card that was read, marks a card that was not."""
    read = {at for head, row in zip(heads, rows, strict=True) for at in range(head.start, row)}
    return [
        f"A card whose characteristics I do not know, at {quoted(' '.join(lines[max(0, at - 2) : at + 1]))}"
        for at, line in enumerate(lines)
        if at not in read and _COST.fullmatch(line) and "Rating" not in lines[at + 1 : at + 2]
        if not any(total in lines[at - 1] for total in _TOTALS)
    ]


def read_gyrinx(text: str) -> Listing | None:
    """None if the text is no such page."""
    if not _COST_LINE.search(f"{text}\n"):
        return None
    written = (_page_text(text) if WEB_PAGE.match(text) else text).splitlines()
    if len(written := list(filter(str.strip, written))) > MOST_LINES:
        return None
    lines = [line for line in (clean(line[:2000]) for line in written) if line]
    rows = [at for at, line in enumerate(lines) if _CHARACTERISTICS.fullmatch(line)]
    if not rows:
        return None
    if len(rows) > MOST_LISTED:
        raise Refusal(f"A gang's file can list up to {MOST_LISTED} fighters.")
    heads, doubts = _heads(lines, rows)
    fighters, facts, place = [], [], "the top"
    try:
        gang = _gang(lines[: heads[0].start])
        rating, credits, stash, wealth = (
            amount(gang.get(key), LARGEST_AMOUNT, -LARGEST_AMOUNT) for key in _TOTALS
        )
        name = name_in(gang["name"]) if "name" in gang else None
        for head, row, end in zip(
            heads, rows, [*(head.start for head in heads[1:]), len(lines)], strict=True
        ):
            place = quoted(head.name)
            fighter = _fighter(head, lines[row:end])
            facts += [
                (state, fighter.name) for state in head.states if state in ("Convalescence", "In Repair")
            ]
            fighters.append(fighter)
    except ValueError as error:
        raise Refusal(f"I cannot use that Gyrinx page. At {place}: {error}.") from None
    left_out = [
        "The rest of the page, such as weapons, rules, notes and each item in the Stash. Costs include them"
    ]
    unread = _unread_cards(lines, heads, rows)
    left_out += [*doubts, *first_few(unread, MOST_TOLD)]
    return Listing(
        source=GYRINX,
        builder=GYRINX,
        edition="2026" if _SECOND_HEAD in lines else "2023",
        name=name,
        house=gang.get("house"),
        resources=listing.given(credits=credits),
        fighters=fighters,
        stash=[("Everything in its Stash on Gyrinx", stash)] if stash else [],
        rating=rating,
        wealth=wealth,
        left_out=(*left_out, *listing.unused_facts(facts, fighters)),
        unread_fighters=bool(unread),
    )
