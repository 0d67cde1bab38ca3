"""The dice of a private act. If it is undone, they fall the same way when it is done again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from pydantic import TypeAdapter, ValidationError

from rules.core.base.dice import Kept, Roll
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import Past
from rules.core.ledger.journal import DICE_OF, Query, Step

LOOK_BACK = 20
"""How many of the latest entries that rolled for a purpose, or undid such a roll, are read."""
_ROLLS = TypeAdapter(list[Roll])


def _noted(step: Step | None) -> list[Roll]:
    """The rolls in a note. An imported journal may hold anything."""
    with suppress(ValidationError):
        return _ROLLS.validate_python(step.inputs.get("rolls") if step else [])
    return []


def _undone_rolls(turn: Turn, name: str) -> list[Roll]:
    """The rolls in the notes of this name that have been taken back and not used again, in their first order."""
    past = Past(turn.recall(Query(frozenset({name}), most=LOOK_BACK)))
    spare: list[Roll] = []
    for at, step in past.steps.items():
        rolls = _noted(past.steps.get(step.origin or at)) if step.name == name else []
        if step.origin and not step.restores:
            spare[:0] = rolls
            continue
        for roll in rolls:
            if replaced := next((old for old in spare if old.notation == roll.notation), None):
                spare.remove(replaced)
    return spare


class _ActDice(Kept):
    """Reads the journal only at the first roll, since most acts roll nothing."""

    def __init__(self, turn: Turn, purpose: Callable[[], str]) -> None:
        super().__init__([])
        self._turn = turn
        self._purpose = purpose
        self.name = ""

    def roll(self, notation: str, afresh: Callable[[], Roll], *, typed: bool = False) -> Roll:
        if not self.name:
            self.name = DICE_OF + self._purpose()
            self.undone = _undone_rolls(self._turn, self.name)
        return super().roll(notation, afresh, typed=typed)


@contextmanager
def _keeping(turn: Turn, purpose: Callable[[], str]) -> Iterator[None]:
    dice = turn.dice
    kept = _ActDice(turn, purpose)
    with dice.keeping(kept):
        yield
    # A turn that has started over, to ask for leave, has other dice.
    if kept.used and turn.dice is dice:
        with turn.step(kept.name, inputs={"rolls": _ROLLS.dump_python(kept.used, mode="json")}):
            pass


@contextmanager
def dice_of(turn: Turn, subject: str) -> Iterator[None]:
    """Roll for one thing, such as an item's sale, whichever command or form it is done by."""
    with _keeping(turn, lambda: subject):
        yield


@contextmanager
def dice_of_the_act(turn: Turn, action: str) -> Iterator[None]:
    """Whatever else an act rolls belongs to that sort of act, by the gang that does it."""
    with _keeping(turn, lambda: f"{action} by {turn.entry.own_gang or 'an Arbitrator'}"):
        yield
