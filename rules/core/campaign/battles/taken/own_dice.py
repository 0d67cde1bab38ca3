"""Dice that belong to a fighter or a reward in one battle. Whatever is done again for it rolls the same."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from pydantic import TypeAdapter

from rules.core.base.dice import Kept, Roll
from rules.core.campaign.battles.taken.taking import journal_in_hand, left_alone, standing_steps
from rules.core.engine.decisions import Decision
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import Past, recall_tagged
from rules.core.ledger.effects import Remove
from rules.core.ledger.journal import record_tag
from rules.core.ledger.records import Battle

OWN_DICE = "own dice"
"""The name of the journal step whose inputs are the rolls that are kept for a purpose."""
_AFTER = "after"
"""Among those inputs, how many rolls the purpose had already."""
_ROLLS = TypeAdapter(list[Roll])


def _rolled_for(past: Past, battle: int, purpose: str) -> Kept:
    standing: list[Roll] = []
    ever: list[Roll] = []
    for at, step in past.steps.items():
        if (step.name, step.battle) == (OWN_DICE, battle) and purpose in step.inputs:
            rolls = _ROLLS.validate_python(step.inputs[purpose])
            start = step.inputs.get(_AFTER, 0)
            ever[start : start + len(rolls)] = rolls
            if past.in_force(at):
                standing += rolls
    return Kept(standing, undone=ever[len(standing) :])


def _journal(turn: Turn, battle: int) -> Past:
    return journal_in_hand() or recall_tagged(turn, [record_tag((Battle.kind, battle))])


@contextmanager
def _keeping(turn: Turn, past: Past, battle: int, purpose: str) -> Iterator[Kept]:
    kept = _rolled_for(past, battle, purpose)
    had = len(kept.unused)
    with turn.dice.keeping(kept):
        yield kept
    if kept.new:
        inputs = {purpose: _ROLLS.dump_python(kept.new, mode="json"), _AFTER: had}
        with left_alone(turn), turn.step(OWN_DICE, battle, inputs=inputs):
            pass


def own_dice(turn: Turn, battle: int, purpose: str) -> AbstractContextManager[Kept]:
    """Roll with the dice that were rolled for this purpose before, typed or not, and keep any further ones."""
    return _keeping(turn, _journal(turn, battle), battle, purpose)


def dice_of_a_choice(turn: Turn, decision: Decision, choice: str) -> AbstractContextManager[object]:
    """The dice of a choice about a fighter in a battle, such as a re-roll or the Doc, are that fighter's.

    A second such choice has its own, so they are numbered by how many have been made.
    """
    if decision.battle is None or decision.about is None:
        return nullcontext()
    past = _journal(turn, decision.battle)
    effects = (effect for step in standing_steps(turn, past) for effect in step.effects)
    made = (effect.data for effect in effects if isinstance(effect, Remove) and effect.kind == Decision.kind)
    times = sum((data["topic"], data.get("about")) == (decision.topic, [*decision.about]) for data in made)
    purpose = f"{decision.topic} {times}, {record_tag(decision.about)}: {choice}"
    return _keeping(turn, past, decision.battle, purpose)
