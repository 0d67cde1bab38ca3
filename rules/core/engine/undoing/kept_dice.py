"""The dice of a choice or its default. If that is taken back, they fall the same way when it is next settled."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from rules.core.base.dice import Kept, Roll
from rules.core.engine.turn import Turn

Rolls = dict[str, list[Roll]]
"""Rolls in order, by what they were made for."""


@contextmanager
def keeping_dice(turn: Turn, earlier: Rolls) -> Iterator[Rolls]:
    """Use the earlier rolls before any new one, unless real dice are typed.

    What this gives has them all, old and new, once it is over.
    """
    outer = turn.kept_dice
    kept = {purpose: Kept([], undone=list(rolls)) for purpose, rolls in earlier.items()}
    every_roll = dict(earlier)
    turn.kept_dice = kept
    with rolling_for(turn, ""):
        yield every_roll
    turn.kept_dice = outer
    every_roll.update({purpose: own.new + own.undone for purpose, own in kept.items() if own.new})


def rolling_for(turn: Turn, purpose: str) -> AbstractContextManager[None]:
    """Say whose the dice are, so that a choice which is made another way gives them to nobody else."""
    if turn.kept_dice is None:
        return nullcontext()
    return turn.dice.keeping(turn.kept_dice.setdefault(purpose, Kept([])))
