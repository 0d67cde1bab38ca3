"""The dice of a default. If it is taken back, they fall the same way when the choice is next settled."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from rules.core.base.dice import Dice
from rules.core.engine.turn import Turn

Faces = dict[str, list[int]]
"""The faces that were rolled, in order, by what they were rolled for."""


class _KeptDice(Dice):
    """Dice that show the kept faces first, and keep each further one."""

    def __init__(self, usual: Dice, kept: Faces) -> None:
        super().__init__(self._next_face)
        self.log = usual.log
        self.faces = {purpose: list(faces) for purpose, faces in kept.items()}
        self.purpose = ""
        self._usual = usual
        self._used: Counter[str] = Counter()

    def _next_face(self, sides: int) -> int:
        faces = self.faces.setdefault(self.purpose, [])
        at = self._used[self.purpose]
        self._used[self.purpose] += 1
        if at == len(faces) or faces[at] > sides:
            faces[at : at + 1] = self._usual.pick(range(1, sides + 1))
        return faces[at] - 1


@contextmanager
def keeping_dice(turn: Turn, kept: Faces) -> Iterator[Faces]:
    """Roll the kept faces again, and none that were typed beforehand. Gives all the faces, old and new."""
    usual = turn.dice
    dice = _KeptDice(usual, kept)
    turn.dice = dice
    try:
        yield dice.faces
        dice.finish()
    finally:
        turn.dice = usual


@contextmanager
def rolling_for(turn: Turn, purpose: str) -> Iterator[None]:
    """Say whose the dice are, so that a choice which is made another way gives them to nobody else."""
    dice = turn.dice
    if not isinstance(dice, _KeptDice):
        yield
        return
    outer = dice.purpose
    dice.purpose = purpose
    yield
    dice.purpose = outer
