"""A fighter's characteristics. All are optional, and one that was never given is never assumed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from rules.core.names import fold
from rules.core.report import Refusal
from rules.core.text import quoted


@dataclass(frozen=True)
class Characteristic:
    key: str
    name: str
    worst: int
    best: int
    suffix: str = ""
    most_raised: int | None = None

    @property
    def direction(self) -> int:
        """A roll such as 4+ improves by going down."""
        return 1 if self.best > self.worst else -1

    def improved(self, value: int, steps: int) -> int:
        return value + steps * self.direction

    def allows(self, value: int) -> bool:
        return min(self.worst, self.best) <= value <= max(self.worst, self.best)


CHARACTERISTICS = {
    c.key: c
    for c in (
        Characteristic("M", "Movement", 1, 8, "″", 2),
        Characteristic("WS", "Weapon Skill", 6, 2, "+"),
        Characteristic("BS", "Ballistic Skill", 6, 2, "+"),
        Characteristic("S", "Strength", 1, 6, "", 2),
        Characteristic("T", "Toughness", 1, 6, "", 2),
        Characteristic("W", "Wounds", 1, 6, "", 1),
        Characteristic("I", "Initiative", 6, 2, "+"),
        Characteristic("A", "Attacks", 1, 10, "", 1),
        Characteristic("Ld", "Leadership", 10, 3, "+"),
        Characteristic("Cl", "Cool", 10, 3, "+"),
        Characteristic("Wil", "Willpower", 10, 3, "+"),
        Characteristic("Int", "Intelligence", 10, 3, "+"),
    )
}
LARGEST = 12
"""Some printed profiles are outside the limits that bind Advancements and injuries."""
_BY_NAME = {fold(name): c for c in CHARACTERISTICS.values() for name in (c.key, c.name)}
_PAIR = re.compile(r"([^\W\d_][^\d]*)?([0-9]{1,3})(?![0-9])[\s+\"”″',;/|]*")


def checked(key: str, value: int) -> int:
    if not 1 <= value <= LARGEST:
        raise Refusal(f"{CHARACTERISTICS[key].name} is from 1 to {LARGEST}, not {value}.")
    return value


def read_profile(typed: str) -> dict[str, int]:
    """Some by name (T3 WS 4+), or all twelve in the order of a fighter's card."""
    pairs = _PAIR.findall(typed)
    names = [fold(name) for name, _ in pairs]
    if len(pairs) == len(CHARACTERISTICS) and not any(names):
        names = list(map(fold, CHARACTERISTICS))
    if not pairs or _PAIR.sub("", typed).strip() or not all(name in _BY_NAME for name in names):
        raise Refusal(
            f"I cannot read {quoted(typed)} as characteristics.",
            f"Name some, as in T3 WS4+, or give all twelve in order: {' '.join(CHARACTERISTICS)}.",
        )
    keys = (_BY_NAME[name].key for name in names)
    return {key: checked(key, int(value)) for key, (_, value) in zip(keys, pairs, strict=True)}


def describe(base: Mapping[str, int], steps: Mapping[str, int]) -> str:
    """Known values as they are now. For unknown ones, only how far they have moved."""
    parts = []
    for key, c in CHARACTERISTICS.items():
        if key in base:
            parts.append(f"{key} {c.improved(base[key], steps.get(key, 0))}{c.suffix}")
        elif moved := steps.get(key):
            parts.append(f"{key} {abs(moved)} {'better' if moved > 0 else 'worse'}")
    return " · ".join(parts)
