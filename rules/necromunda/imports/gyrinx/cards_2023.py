"""The cards of the 2023 edition's list page, and of its standard print page.

Each is found by its row of characteristics. The lines above that are, with those in brackets optional:

    List page:  name, [states], [owner], [kit set], cost, type, [legacy], tabs
    Print page: name, [states], type, [legacy], [owner], cost

An owner is the fighter, or the Stash, that has a beast or a vehicle as gear.
"""

import re
from collections import Counter
from dataclasses import dataclass

from rules.core.base.text import quoted
from rules.necromunda.fighters import records
from rules.necromunda.imports.fighter_types import type_of
from rules.necromunda.imports.gyrinx import cards
from rules.necromunda.imports.gyrinx.cards import COST, ROW_OF_CHARACTERISTICS, Card, Cards
from rules.necromunda.imports.gyrinx.text import Page
from rules.necromunda.imports.listing import CAPTIVE

_STATE = re.compile("Recovery|Convalescence|Dead|In Repair|Captured|Sold to Guilders", re.I)
_TYPE = re.compile(r"(?P<title>[^(]++(?:\([^()]*+\) )?)\( ?(?P<category>[^()*]++)\*?\)")
_CATEGORIES = (
    *(rank.lower() for rank in records.TYPES),
    *("bounty hunter", "house agent", "hive scum", "dramatis personae", "ally", cards.TERRAIN),
)
_DETAIL = re.compile(r"(XP|Advancements|Skills|Gear|Injuries|Damage)(?: (.*))?", re.I)
_END_OF_DETAILS = re.compile(r"Stash|Weapons(?: .*)?", re.I)
_BLANK_CARDS_ROW = re.compile("Rules|Skills|Gear|Weapons.*", re.I)
_WEAPON = re.compile(r".* (?:[0-9]\+|-|\*)")
"""A weapon's row ends with its Ammo. Its traits take the next line."""
_ALWAYS_OWNED = (records.EXOTIC_BEAST, records.VEHICLE)
_MAY_BE_OWNED = (*_ALWAYS_OWNED, records.BRUTE, records.HANGER_ON, None)
_STASH = "stash"


@dataclass
class _Head:
    """What a card says above its characteristics."""

    above: list[int]
    """The lines that may be its name, which is the last unless an owner or a kit set stands under it."""
    badges: list[int]
    title: str
    category: str
    cost: str
    owner: str
    is_printed: bool
    is_settled: bool
    """Whether it is certain which line holds the card's name."""
    has_edit_button: bool

    @property
    def type(self) -> str | None:
        return type_of(self.category)


def _is_a_state(line: str) -> bool:
    return not _STATE.sub("", line).strip()


def _category_in(line: str) -> str | None:
    """The category that ends a line, if it is one of Gyrinx's."""
    typed = _TYPE.fullmatch(line)
    category = typed["category"].strip().lower() if typed else None
    return category if category in _CATEGORIES else None


def _has_an_owner_under_its_type(upper: str, lower: str) -> bool:
    """Whether the two lines above a printed cost are a type and then an owner, and not a name and then a type.

    A name may look like a type, as “Ula (Leader)” does.
    """
    above = _category_in(upper)
    below = _category_in(lower)
    if above and below:
        return type_of(above) in _ALWAYS_OWNED and type_of(below) not in _ALWAYS_OWNED
    return above is not None


def _head(page: Page, span: range) -> _Head:
    lines = page.lines
    cost = max((at for at in span if COST.fullmatch(lines[at])), default=span.start)
    above = [at for at in range(span.start, cost) if not lines[at].lower().startswith("legacy:")]
    under = lines[cost + 1 : span.stop]
    title = next(filter(_TYPE.fullmatch, under), "")
    is_printed = not title
    owner = ""
    if is_printed and len(above) > 1 and _has_an_owner_under_its_type(lines[above[-2]], lines[above[-1]]):
        owner = lines[above.pop()]
    if is_printed and above:
        title = lines[above.pop()]
    badges = [at for at in above if _is_a_state(lines[at])]
    words = [at for at in above if not _is_a_state(lines[at])]
    if not words:
        raise cards.cut_off(lines[span.start])
    if headings := [at for at in words if at in page.names]:
        if headings[-1] != words[-1]:
            owner = owner or lines[words[words.index(headings[-1]) + 1]]
        words = headings[-1:]
    typed = _TYPE.fullmatch(title)
    return _Head(
        above=words,
        badges=badges,
        title=typed["title"].strip() if typed else title,
        category=typed["category"].strip() if typed else "",
        cost=COST.sub(r"\1", lines[cost]),
        owner=owner,
        is_printed=is_printed,
        is_settled=is_printed or bool(headings),
        has_edit_button="Edit" in under,
    )


def _ends_a_card(line: str) -> bool:
    is_a_row = "¢" in line or _DETAIL.fullmatch(line) or _WEAPON.fullmatch(line)
    return bool(is_a_row) or line.endswith(("no weapons.", "Edit", "Add"))


def _is_a_kit_set(lines: list[str], at: int, *, first_card: bool) -> bool:
    """Whether a line must be a kit set's label, since it is the standard one or has a name above it."""
    if lines[at].startswith("Default") or (at > 0 and _is_a_state(lines[at - 1])):
        return True
    return not (first_card or _WEAPON.fullmatch(lines[at - 2]) or _ends_a_card(lines[at - 1]))


def _drop_kit_sets(lines: list[str], heads: list[_Head], rows: list[int]) -> list[str]:
    """Remove kit sets' labels from the lines that may be names. Returns a warning if a name is still in doubt.

    A gang's owner has such a button on each card with Tools of the Trade. Some browsers copy no buttons, and a
    narrow screen hides every such label, so one that is certain settles the page.
    """
    with_sets = [
        head
        for head, row in zip(heads, rows, strict=True)
        if head.has_edit_button and not head.is_settled and len(head.above) > 1
        if any("Tools of the Trade" in line for line in lines[row + 2 : row + 3])
    ]
    if any(_is_a_kit_set(lines, head.above[-1], first_card=head is heads[0]) for head in with_sets):
        for head in with_sets:
            head.above.pop()
    elif heads and with_sets == heads[:1]:
        return [
            f"Any name above {quoted(lines[heads[0].above[-1]])}. If that is a kit set, paste the print page"
        ]
    return []


def _drop_owners(lines: list[str], heads: list[_Head]) -> None:
    """On a pasted list page, move each owner's line out of the lines that may be the card's name.

    A line is an owner if it says Stash, is a name on another card, or plainly has the card's name above it.
    """
    people = {lines[head.above[-1]] for head in heads if head.type not in _MAY_BE_OWNED}
    named = Counter(lines[at] for head in heads for at in head.above[-2:])
    for head in heads:
        if head.is_settled or head.type not in _MAY_BE_OWNED:
            continue
        if head.above == [0] and head.type in _ALWAYS_OWNED:
            raise cards.cut_off(lines[0])
        if len(head.above) < 2 or _ends_a_card(lines[head.above[-2]]):
            continue
        upper, lower = head.above[-2:]
        is_owner = lines[lower].lower() == _STASH or lines[lower] in people
        if head.type in _ALWAYS_OWNED:
            may_be_traits = upper > 0 and _WEAPON.fullmatch(lines[upper - 1]) and lines[upper] != head.title
            is_owner = is_owner or named[lines[lower]] > 1 or not may_be_traits
        if is_owner:
            head.owner = lines[head.above.pop()]


def _card(lines: list[str], head: _Head) -> Card:
    start = head.above[-1]
    badges = " ".join(lines[at] for at in head.badges if at > start)
    states = [state.lower() for state in _STATE.findall(badges)]
    facts = [state.title() for state in states if state in ("convalescence", "in repair")]
    if head.owner.lower() == _STASH:
        facts.append(cards.IN_THE_STASH)
    return Card(
        start=start,
        name=lines[start],
        title=head.title,
        type=head.type,
        is_terrain=head.category.lower() == cards.TERRAIN,
        cost=head.cost,
        fate="dead" if "dead" in states else "sold" if "sold to guilders" in states else "alive",
        recovery="recovery" in states,
        outside_rating=CAPTIVE if "captured" in states and "dead" not in states else "",
        facts=facts,
    )


def _fill_in(card: Card, body: list[str]) -> None:
    profile = cards.profile_in(card, body[0].split(), "".join(body[1:2]).split())
    # Only a vehicle has a Save in this edition, and the bot does not keep it.
    card.profile = {key: value for key, value in profile.items() if key.lower() != "sv"}
    for line in body[2:]:
        if _END_OF_DETAILS.fullmatch(line):
            break
        if row := _DETAIL.fullmatch(line):
            card.details.setdefault(row[1].lower().replace("damage", "injuries"), row[2] or "")


def _is_blank_card(following: str) -> bool:
    """Whether the line after a row of characteristics holds no values, as on a card to fill in by hand."""
    return bool(_BLANK_CARDS_ROW.fullmatch(following) or ROW_OF_CHARACTERISTICS.fullmatch(following))


def _unread(lines: list[str], found: list[Card], rows: list[int]) -> list[int]:
    """The line of each cost on a card that was not read: it is outside every known card, with a type beside it."""
    read = {at for card, row in zip(found, rows, strict=True) for at in range(card.start, row)}
    others = [(at, line) for at, line in enumerate(lines) if at not in read]
    types = {at for at, line in others if _category_in(line) not in (None, cards.TERRAIN)}
    return [at for at, line in others if COST.fullmatch(line) and types.intersection(range(at - 3, at + 2))]


def read_cards(page: Page) -> Cards:
    lines = page.lines
    rows = cards.within_the_limit(
        at
        for at, line in enumerate(lines)
        if ROW_OF_CHARACTERISTICS.fullmatch(line) and not _is_blank_card("".join(lines[at + 1 : at + 2]))
    )
    heads = [_head(page, span) for span in cards.spans_above(rows)]
    doubts = _drop_kit_sets(lines, heads, rows)
    _drop_owners(lines, heads)
    found = [_card(lines, head) for head in heads]
    for card, body in cards.with_bodies(lines, found, rows):
        _fill_in(card, body)
    is_print = any(head.is_printed for head in heads)
    return Cards("2023", found, is_print, _unread(lines, found, rows), doubts)
