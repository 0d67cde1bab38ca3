"""Rolling dice. The faces that a player typed in are used first, in order, and the rest are random."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import count, product
from typing import NamedTuple, TypeVar

from rules.core.base.notation import D66, MOST_DICE, parse
from rules.core.base.refusals import Refusal
from rules.core.base.text import counted, quoted

T = TypeVar("T")
Source = Callable[[int], int]
"""Given n, a random number from 0 to n - 1."""
_D66_FACES = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]


class Roll(NamedTuple):
    notation: str
    faces: tuple[int, ...]
    total: int
    typed: int = 0
    """How many of the faces, from the first, were real dice."""

    def __str__(self) -> str:
        """As in “2D6×10: 3, 4 typed”."""
        faces = [str(face) for face in self.faces]
        if typed := faces[: self.typed]:
            faces[len(typed) - 1] += " typed"
        return f"{self.notation}: {', '.join(faces)}" if faces else self.notation


def read_faces(typed: str) -> list[int]:
    words = [word for word in re.split(r"[\s,;+/&]+|\band\b|(?<=[0-9])-(?=[0-9])", typed) if word]
    if len(words) > 2 * MOST_DICE:
        raise Refusal(f"That is too many faces. The limit is {MOST_DICE:,} dice.")
    for word in words:
        if not word.isdecimal() or len(word) > 4:
            raise Refusal(f"{quoted(word)} is not the face of a die. Type the dice as they fell, as in 3 4.")
    return [int(word) for word in words]


def _take_first(rolls: list[Roll], notation: str) -> Roll | None:
    place = next((place for place, roll in enumerate(rolls) if roll.notation == notation), None)
    return None if place is None else rolls.pop(place)


@dataclass
class Kept:
    """The rolls that belong to one purpose. Each is used again, in order, before anything new is rolled."""

    unused: list[Roll]
    used: list[Roll] = field(default_factory=list)
    new: list[Roll] = field(default_factory=list)
    undone: list[Roll] = field(default_factory=list)
    """Rolls that were taken back. They come next, unless real dice are typed in their place."""

    def roll(self, notation: str, afresh: Callable[[], Roll], *, typed: bool = False) -> Roll:
        if (roll := _take_first(self.unused, notation)) is None:
            undone = _take_first(self.undone, notation)
            roll = undone if undone and not typed else afresh()
            self.new.append(roll)
        self.used.append(roll)
        return roll


class Dice:
    def __init__(self, source: Source, faces: str | None = None, rolled: Iterable[int] = ()) -> None:
        self._source = source
        self._typed = deque(read_faces(faces) if faces else ())
        self._earlier = deque(rolled)
        self.rolled: list[int] = []
        """Every random face so far, so that a question can be answered without rolling again."""
        self.log: list[Roll] = []
        self._kept: Kept | None = None

    @property
    def has_typed(self) -> bool:
        return bool(self._typed)

    def for_a_trial(self) -> "Dice":
        """Dice for trying an action out. They show each face in turn, so that a roll-off cannot tie for ever."""
        faces = count()
        return Dice(lambda sides: next(faces) % sides)

    def afresh(self, faces: str | None, rolled: Iterable[int]) -> "Dice":
        """Dice from the same source, for another call."""
        return Dice(self._source, faces, rolled)

    def type_in(self, faces: str) -> None:
        self._typed.extend(read_faces(faces))

    @contextmanager
    def own_rolls(self) -> Iterator[None]:
        """Roll without using the typed faces, for rolls that the player did not ask for."""
        typed = self._typed
        self._typed = deque()
        yield
        self._typed = typed

    @contextmanager
    def keeping(self, kept: Kept | None) -> Iterator[None]:
        """Roll with these kept rolls first, or with none. A kept roll takes no typed face."""
        outer = self._kept
        self._kept = kept
        try:
            yield
        finally:
            self._kept = outer

    def roll(self, notation: str, keeping: Sequence[int] = ()) -> Roll:
        """Roll dice. Each face in `keeping` is reused for the die in the same position, if that die has such a face."""
        if self._kept is None:
            roll = self._roll(notation, keeping)
        else:
            roll = self._kept.roll(
                parse(notation).text, lambda: self._roll(notation, keeping), typed=self.has_typed
            )
        self.log.append(roll)
        return roll

    def _roll(self, notation: str, keeping: Sequence[int]) -> Roll:
        expression = parse(notation)
        faces: list[int] = []
        total = expression.constant
        typed = 0
        for pool in expression.pools:
            start = len(faces)
            sides = pool.sides
            if keeping or self._typed or self._earlier or sides == D66:
                for _ in range(pool.count):
                    if len(faces) < len(keeping) and keeping[len(faces)] <= sides:
                        faces.append(keeping[len(faces)])
                        continue
                    if self._typed and typed == len(faces):
                        typed += 1
                    faces.append(self._d66() if sides == D66 else self._die(sides))
            else:
                for _ in range(pool.count):
                    faces.append(self._source(sides) + 1)
                self.rolled += faces[start:]
            if pool.reroll:
                for _ in [face for face in faces[start:] if face <= pool.reroll]:
                    if self._typed:
                        typed += 1
                    faces.append(self._d66() if sides == D66 else self._die(sides))
            total += sum(pool.kept(faces[start:])) * pool.times
        return Roll(expression.text, tuple(faces), total, typed)

    def roll_off(self, players: int = 2) -> tuple[int, list[Roll]]:
        """Who rolls highest on a D6, with a tie rolled again, and the deciding dice."""
        while True:
            rolls = [self.roll("D6") for _ in range(players)]
            totals = [roll.total for roll in rolls]
            if totals.count(max(totals)) == 1:
                return totals.index(max(totals)), rolls

    def pick(self, things: Sequence[T], count: int = 1) -> list[T]:
        """Draw at random, as from a deck. A draw is no die, so it takes no typed face."""
        deck = list(things)
        return [deck.pop(self._draw(len(deck)) - 1) for _ in range(min(count, len(deck)))]

    def _draw(self, cards: int) -> int:
        if self._kept is None:
            return self._random(cards)
        place = self._kept.roll("draw", lambda: Roll("draw", (), self._random(cards))).total
        return (place - 1) % cards + 1

    def finish(self) -> None:
        if self._typed:
            spare = quoted(" ".join(map(str, self._typed)))
            used = counted(sum(roll.typed for roll in self.log), "die", "dice")
            raise Refusal(f"Too many faces: this took {used}, and {spare} is left over.")

    def _random(self, sides: int) -> int:
        earlier = self._earlier.popleft() if self._earlier else sides + 1
        self.rolled.append(face := earlier if earlier <= sides else self._source(sides) + 1)
        return face

    def _die(self, sides: int) -> int:
        if not self._typed:
            return self._random(sides)
        if not 1 <= (face := self._typed.popleft()) <= sides:
            hint = ""
            if sides == 3 and 3 < face <= 6:
                hint = " If you rolled a D6 for it, halve that and round up."
            elif sides < 10 < face:
                hint = " Type each die by itself, as in 3 4."
            raise Refusal(f"A D{sides} cannot show {face}.{hint}")
        return face

    def _d66(self) -> int:
        if self._typed and self._typed[0] > 9:
            tens, units = divmod(face := self._typed.popleft(), 10)
            if not (1 <= tens <= 6 and 1 <= units <= 6):
                raise Refusal(f"A D66 cannot show {face}. It is two D6, so each digit is from 1 to 6.")
            return face
        return self._die(6) * 10 + self._die(6)


@lru_cache(maxsize=64)
def odds(notation: str) -> dict[int, Fraction]:
    """The exact chance of each total. Every combination of faces is tried, so use this only for a few dice."""
    expression = parse(notation)
    totals = [expression.constant]
    for pool in expression.pools:
        faces = _D66_FACES if pool.sides == D66 else range(1, pool.sides + 1)
        sums = [sum(pool.kept(list(fall))) * pool.times for fall in product(faces, repeat=pool.count)]
        totals = [total + more for total in totals for more in sums]
    return {total: Fraction(ways, len(totals)) for total, ways in sorted(Counter(totals).items())}
