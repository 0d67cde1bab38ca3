"""From a gang list's title for a fighter, such as Gang Queen, to the type that the rules ask about."""

import re
from collections.abc import Sequence

from rules.core.base.names import fold
from rules.core.base.tables import load_toml
from rules.necromunda.fighters.records import (
    BRUTE,
    CHAMPION,
    CREW,
    EXOTIC_BEAST,
    GANGER,
    HANGER_ON,
    HIRED_GUN,
    JUVE,
    LEADER,
    PROSPECT,
    SPAWN,
    SPECIALIST,
    TYPES,
    VEHICLE,
)

_TITLES = {
    fold(title): rank for rank, titles in load_toml(__package__, "fighter_types").items() for title in titles
}
_TYPES = {fold(rank): rank for rank in TYPES} | {"hangerson": "Hanger-on"}
_LONGEST_TITLE = 3
_MOST_SUBTYPES = 10
_PRECEDENCE = (
    *(VEHICLE, SPAWN, EXOTIC_BEAST, LEADER, HIRED_GUN, BRUTE, HANGER_ON),
    *(CHAMPION, CREW, SPECIALIST, GANGER, PROSPECT, JUVE),
)
"""Of a fighter's types, the first in this order is the one that the rules go by."""


def _meant(words: list[str]) -> str | None:
    if words and words[-1] in _TYPES:
        return _TYPES[words[-1]]
    for length in range(_LONGEST_TITLE, 0, -1):
        phrases = ["".join(words[at : at + length]) for at in range(len(words) - length, -1, -1)]
        for known in (_TYPES, _TITLES):
            for phrase in phrases:
                if rank := known.get(phrase) or known.get(phrase.removesuffix("s")):
                    return rank
    return None


def _types_in(words: str) -> set[str | None]:
    """The types that some words name. Specialist can come with another, as in Exotic Beast Specialist."""
    folded = [fold(word) for word in re.findall(r"[^\W_]+", words[:200])]
    others = [word for word in folded if word.removesuffix("s") != fold(SPECIALIST)]
    return {_meant(others), SPECIALIST if others != folded else None}


def highest_type(subtypes: Sequence[str]) -> str | None:
    """The type of a fighter who has several, since a builder keeps the old one after a promotion."""
    subtypes = subtypes[:_MOST_SUBTYPES]
    found = {rank for subtype in subtypes for rank in _types_in(subtype)}
    if rank := next((rank for rank in _PRECEDENCE if rank in found), None):
        return rank
    # In 2026 a Brute or a Champion can be a Beast too, so that word counts only by itself.
    return EXOTIC_BEAST if "beast" in map(fold, subtypes) else None


def type_of(title: str) -> str | None:
    """The fighter type that a title means, if known. A type's own name at its end wins, then longer phrases."""
    return highest_type(re.split("[,/]", title[:200]))
