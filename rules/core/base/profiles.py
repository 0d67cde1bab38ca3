"""A model's characteristics. All are optional, and one that was never given is never assumed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import quoted


@dataclass(frozen=True)
class Characteristic:
    key: str
    name: str
    worst: int
    best: int
    suffix: str = ""
    most_raised: int | None = None
    """How far Advancements can raise this characteristic, if there is a limit."""

    @property
    def direction(self) -> int:
        """A roll such as 4+ improves by going down."""
        return 1 if self.best > self.worst else -1

    def improved(self, value: int, steps: int) -> int:
        return value + steps * self.direction


LARGEST = 12
"""The largest value that can be typed. It is generous, as some printed profiles exceed a characteristic's best."""
_PAIR = re.compile(r"([^\W\d_][^\d]{0,40}+)?([0-9]{1,3})(?![0-9])[\s+\"”″',;/|]*")


class Profile(dict[str, Characteristic]):
    """A game's characteristics by their short names, in the order of its cards."""

    def __init__(self, *characteristics: Characteristic) -> None:
        super().__init__((c.key, c) for c in characteristics)

    def checked(self, key: str, value: int) -> int:
        if not (least := min(1, self[key].worst)) <= value <= LARGEST:
            raise Refusal(f"{self[key].name} is from {least} to {LARGEST}, not {value}.")
        return value

    def read(self, typed: str) -> dict[str, int]:
        """Read some characteristics by name (T3 WS 4+), or all of them in order."""
        by_name = {fold(name): c.key for c in self.values() for name in (c.key, c.name)}
        pairs = _PAIR.findall(typed)
        names = [fold(name) for name, _ in pairs]
        if len(pairs) == len(self) and not any(names):
            names = list(map(fold, self))
        if not pairs or _PAIR.sub("", typed).strip() or not all(name in by_name for name in names):
            raise Refusal(
                f"I cannot read {quoted(typed)} as characteristics.",
                f"Name some, as in T3 WS4, or give all {len(self)} in order: {' '.join(self)}.",
            )
        keys = [by_name[name] for name in names]
        return {key: self.checked(key, int(value)) for key, (_, value) in zip(keys, pairs, strict=True)}

    def describe(self, base: Mapping[str, int], steps: Mapping[str, int]) -> str:
        """A profile in words, with `steps` applied but never below 1. An unknown value shows only its change."""
        parts = []
        for key, c in self.items():
            if key in base:
                value = max(min(1, base[key]), c.improved(base[key], steps.get(key, 0)))
                parts.append(f"{key} {value}{c.suffix}")
            elif moved := steps.get(key):
                parts.append(f"{key} {abs(moved)} {'better' if moved > 0 else 'worse'}")
        return " · ".join(parts)
