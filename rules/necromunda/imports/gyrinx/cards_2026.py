"""The cards of the 2026 edition's gang page and print page.

Each is found by its first row of characteristics. The lines above that are, with those in brackets optional:

    Gang page:  name, [title], [rank], [owner], [state], [Trade Points], cost, [buttons]
    Print page: name, “[state] · title · [owner]”, cost

The gang page gives no title for a model that has not been renamed, and keeps the dead last, under a heading.
"""

import re
from itertools import pairwise

from rules.necromunda.imports.fighter_types import highest_type
from rules.necromunda.imports.gyrinx import cards
from rules.necromunda.imports.gyrinx.cards import ROW_OF_CHARACTERISTICS, Card, Cards
from rules.necromunda.imports.gyrinx.text import Page

_STATES = "Active|In Recovery|Critically Injured|Critically Damaged|Captured|Ransomed|Dead|Destroyed"
_COST_LINE = re.compile(
    rf"(?:(?P<state>{_STATES}) ?)?(?:-?[0-9]+ TP ?(?:· ?)?)?(?P<cost>[0-9,]++)¢(?: ?rating\b.*)?", re.I
)
_STATE = re.compile(_STATES, re.I)
_OWNER = re.compile(r" ?(?:Owned by .*|(?P<stash>In the stash))$", re.I)
_ASIDE = re.compile(r"-?[0-9]+ TP|·|Rename|Equip|Edit", re.I)
"""Text on a card that is no name or title: Trade Points, or a button."""
_RANK = re.compile("Rookie|Gang (?:Member|Exemplar|Hero|Legend)|Legend of the Underhive", re.I)
_OF_THE_GANG_PAGE = re.compile(r"¢ ?rating\b|^R(?: [0-9,]++¢)?$", re.I)
_LONGEST_HEAD = 10
_SECOND_HEAD = "ld cl wil int type xp"
_SECOND_ROW = re.compile(r"(?P<values>(?:\S++ ){4})(?P<type>\w++(?: ?\([^()]*+\))?)(?: (?P<xp>[0-9]++))?")
_SOURCE = re.compile(r" ?\((?:from|changed by|modified by|granted)\b(?:[^()]|\([^()]*+\))*+\)", re.I)
"""What a screen reader is told of a skill or a changed characteristic, which a copy takes too."""
_DETAILS = {
    **{label: label for label in ("skills", "gear")},
    **dict.fromkeys(("injuries", "lasting injuries", "lasting injury", "lasting damage"), "injuries"),
}
_LABELS = (*_DETAILS, "rules", "powers", "effect", "archetype", "specialisation", "advancements", "wargear")
_WEAPON = re.compile(r".*(?: (?:[-–—*ETS]|S?[-+]?[0-9]++[\"”″+]?)){4}", re.I)
_TRAIT = re.compile(
    r"(?:Additional Attacks|Ammo|Assault|Auxiliary|Backstab|Blast|Blaze|Breaching|Combi|Concussive|Cursed|Damage"
    r"|Drag|Flash|Gas|Graviton Pulse|Heavy|Independent|Knockback|Lance|Light|Limited|Melee|Paired|Parry"
    r"|Power Pack|Rad-phage|Ram|Rapid Fire|Reckless|Rending|Scarce|Shield|Shock|Shred|Single Shot|Smoke"
    r"|Template|Toxin|Twin-linked|Unstable|Unwieldy|Web) ?(?:\(.*)?|[\w -]++\([0-9][^()]*+\)",
    re.I,
)
_NO_NAME = re.compile(r"[-–—]|\+ .*|(?:Choose|Add|Dismissed)(?: [a-z ]+)?|.* (?:Add|\(add\)|yet\.)|.*¢.*")


def is_2026(page: Page) -> bool:
    """Only this edition has a Save among a fighter's characteristics, and a second row of them."""
    return any(line.lower() in (_SECOND_HEAD, "m ws bs s t w i a sv") for line in page.lines)


def shows_weapons(page: Page) -> bool:
    return any(" sr lr " in line.lower() for line in page.lines)


def _belongs_above(lines: list[str], at: int) -> bool:
    """Whether a line is plainly a part of the card before, or of the Stash, and so no name."""
    line = lines[at]
    if _NO_NAME.fullmatch(line) or _WEAPON.fullmatch(line):
        return True
    before = lines[at - 1] if at else ""
    if before.lower() in _LABELS:
        return True
    return bool(_WEAPON.fullmatch(before)) and any(map(_TRAIT.fullmatch, line.split(", ")))


def _name_and_title(page: Page, words: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Pick the name, and then any title, from the numbered lines above a cost."""
    if len(words) > 1 and _RANK.fullmatch(words[-1][1]):
        words = words[:-1]
    words = words[-2:]
    # The gang's owner has an icon after each name, for which a space is left.
    padded = [at for at, _ in words if at in page.padded]
    marked = [at for at, _ in words if at in page.names] or (padded if len(padded) == 1 else [])
    if marked:
        return [word for word in words if word[0] >= marked[-1]]
    return words[1:] if len(words) == 2 and _belongs_above(page.lines, words[0][0]) else words


def _card(page: Page, span: range) -> tuple[Card, list[str]]:
    """A card as far as its characteristics, and the states that it shows."""
    lines = page.lines
    costs = [(at, cost) for at in span if (cost := _COST_LINE.fullmatch(lines[at]))]
    if not costs:
        raise cards.cut_off(lines[span.start])
    cost_at, cost = costs[-1]
    words: list[tuple[int, str]] = []
    states = [(cost_at, cost["state"])] if cost["state"] else []
    stashed = []
    for at in range(max(span.start, cost_at - _LONGEST_HEAD), span.stop):
        if (owner := _OWNER.search(lines[at])) and owner["stash"]:
            stashed.append(at)
        parts = _OWNER.sub("", lines[at]).removesuffix(" ·").split(" · ")
        states += [(at, part) for part in parts if _STATE.fullmatch(part)]
        text = " · ".join(part for part in parts if not (_STATE.fullmatch(part) or _ASIDE.fullmatch(part)))
        explains_a_state = text.endswith(".") and at > 0 and _STATE.fullmatch(lines[at - 1])
        if text and at < cost_at and not (explains_a_state and at == cost_at - 1):
            words.append((at, text))
    if not (words := _name_and_title(page, words)):
        raise cards.cut_off(lines[span.start])
    start, name = words[0]
    card = Card(start=start, name=name, title=words[-1][1], cost=cost["cost"])
    if any(at >= start for at in stashed):
        card.facts.append(cards.IN_THE_STASH)
    return card, [state.lower() for at, state in states if at > start]


def _fill_in(card: Card, body: list[str]) -> None:
    """Read a card's characteristics, type and details. A copy breaks a row at each tooltip, so lines are rejoined."""
    second = next((at for at, line in enumerate(body) if line.lower() == _SECOND_HEAD), len(body))
    values = _SOURCE.sub("", " ".join(body[1:second])[:2000]).split()
    card.profile = cards.profile_in(card, body[0].split(), values)
    rest = body[second + 1 :]
    if not (row := _SECOND_ROW.match(_SOURCE.sub("", " ".join(rest[:12])))):
        raise cards.cut_off(card.name)
    card.profile |= zip(_SECOND_HEAD.split(), row["values"].split(), strict=False)
    card.type = highest_type([part.strip() for part in re.split("[(),]", row["type"])])
    card.details["xp"] = row["xp"] or ""
    for label, text in pairwise(rest):
        if key := _DETAILS.get(label.lower()):
            card.details.setdefault(key, _SOURCE.sub("", text))


def _unread(lines: list[str]) -> list[int]:
    """Each cost that is followed by a second row of characteristics, with no first row that is known."""
    unread = []
    cost = None
    for at, line in enumerate(lines):
        if _COST_LINE.fullmatch(line):
            cost = at
        elif ROW_OF_CHARACTERISTICS.fullmatch(line):
            cost = None
        elif cost is not None and line.lower() == _SECOND_HEAD:
            unread.append(cost)
    return unread


def read_cards(page: Page) -> Cards:
    lines = page.lines
    rows = cards.within_the_limit(
        at for at, line in enumerate(lines) if ROW_OF_CHARACTERISTICS.fullmatch(line)
    )
    heads = [_card(page, span) for span in cards.spans_above(rows)]
    # Not every reader is shown states. If no card has one, the page does not say who is in Recovery.
    shows_states = any(states for _, states in heads)
    among_the_dead = False
    for card, states in heads:
        among_the_dead |= card.start > 0 and lines[card.start - 1].lower() == "dead"
        if among_the_dead or "dead" in states or "destroyed" in states:
            card.fate = "dead"
        card.recovery = "in recovery" in states if shows_states else None
        card.facts += [
            state.title() for state in states if state.startswith(("critically", "captured", "ransomed"))
        ]
    found = [card for card, _ in heads]
    for card, body in cards.with_bodies(lines, found, rows):
        _fill_in(card, body)
    # Only the gang page says what a cost includes. A saved one may hide that, but shortens Rating to R.
    is_print = not any(_OF_THE_GANG_PAGE.search(line) for line in lines)
    return Cards("2026", found, is_print, _unread(lines))
