"""The 2023 edition's classic print, on which each characteristic and each value has a line to itself.

A card is: tabs to tick, name, “title · category”, cost, characteristics, weapons, and then labelled boxes.
It does not say who is dead, captured, sold or in Recovery.
"""

import re
from itertools import pairwise, takewhile

from rules.necromunda.fighters.records import EXOTIC_BEAST, VEHICLE
from rules.necromunda.imports.fighter_types import type_of
from rules.necromunda.imports.gyrinx import cards
from rules.necromunda.imports.gyrinx.cards import CHARACTERISTIC, COST, Card, Cards
from rules.necromunda.imports.gyrinx.text import Page

_KEY = re.compile(CHARACTERISTIC, re.I)
_LABELS = ("skills", "rules", "gear", "wyrd powers", "xp", "kills", "notes", "injuries")
_SAVED_XP = re.compile("XP ([0-9]+)", re.I)
_FIRST_TAB = "serious injury"
_WORTH_NOTHING = "At 0¢ there, so perhaps dead, captured or sold"


def _rows(lines: list[str]) -> list[int]:
    """Where each card's characteristics start. Blank cards and those for lore have no cost."""
    return [
        at
        for at, (cost, key) in enumerate(pairwise(lines), 1)
        if key.upper() in ("M", "BS") and COST.fullmatch(cost)
    ]


def is_classic(page: Page) -> bool:
    return bool(_rows(page.lines))


def _card(lines: list[str], row: int) -> Card:
    if row < 3:
        raise cards.cut_off(lines[0])
    name, subtitle, cost = lines[row - 3 : row]
    title, _, category = subtitle.rpartition(" · ")
    card = Card(
        start=row - 3,
        name=name,
        title=title or category,
        type=type_of(category),
        is_terrain=category.lower() == cards.TERRAIN,
        cost=COST.sub(r"\1", cost),
    )
    if card.cost == "0" and card.type not in (EXOTIC_BEAST, VEHICLE):
        card.outside_rating = _WORTH_NOTHING
    return card


def _own_lines(body: list[str]) -> list[str]:
    """A card's lines, without the next card's tabs or a panel of lore, which opens with a name and a category."""
    own = list(takewhile(lambda line: not line.lower().startswith(_FIRST_TAB), body))
    return own[: own.index("Lore") - 2] if "Lore" in own[2:] else own


def _fill_in(card: Card, body: list[str]) -> None:
    keys = list(takewhile(_KEY.fullmatch, body[::2]))
    profile = cards.profile_in(card, keys, body[1::2][: len(keys)])
    card.profile = {key: value for key, value in profile.items() if key.lower() != "sv"}
    for label, text in pairwise([*_own_lines(body), ""]):
        if xp := _SAVED_XP.fullmatch(label):
            card.details.setdefault("xp", xp[1])
        elif label.lower() in _LABELS and text.lower() not in _LABELS and not _SAVED_XP.fullmatch(text):
            card.details.setdefault(label.lower(), text)


def read_cards(page: Page) -> Cards:
    rows = cards.within_the_limit(_rows(page.lines))
    found = [_card(page.lines, row) for row in rows]
    for card, body in cards.with_bodies(page.lines, found, rows):
        _fill_in(card, body)
    # An empty box is 0 XP, unless the print was set to hide everyone's.
    if any(card.details.get("xp") for card in found):
        for card in found:
            if card.type != VEHICLE:
                card.details.setdefault("xp", "0")
    return Cards(
        "2023", found, is_print=True, left_out=["Who is in Recovery, which classic cards do not say"]
    )
