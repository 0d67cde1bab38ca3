"""Dice that belong to a fighter or a reward in one battle. Whatever is done again for it rolls the same."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import TypeAdapter

from rules.core.base.dice import Kept, Roll
from rules.core.campaign.battles.taken.taking import in_hand, left_alone
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import Past, recall_tagged
from rules.core.ledger.journal import record_tag
from rules.core.ledger.records import Battle

OWN_DICE = "own dice"
"""The name of the journal step whose inputs are the rolls that are kept for a purpose."""
_ROLLS = TypeAdapter(list[Roll])


def _rolled_for(past: Past, battle: int, purpose: str) -> list[Roll]:
    steps = (past.steps[at] for at in past.standing())
    notes = (step.inputs for step in steps if (step.name, step.battle) == (OWN_DICE, battle))
    return [roll for note in notes for roll in _ROLLS.validate_python(note.get(purpose, []))]


@contextmanager
def own_dice(turn: Turn, battle: int, purpose: str) -> Iterator[Kept]:
    """Roll with the dice that were rolled for this purpose before, typed or not, and keep any further ones."""
    taking = in_hand()
    past = taking.past if taking else recall_tagged(turn, [record_tag((Battle.kind, battle))])
    kept = Kept(_rolled_for(past, battle, purpose))
    with turn.dice.keeping(kept):
        yield kept
    if kept.new:
        inputs = {purpose: _ROLLS.dump_python(kept.new, mode="json")}
        with left_alone(turn), turn.step(OWN_DICE, battle, inputs=inputs):
            pass
