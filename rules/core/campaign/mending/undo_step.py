"""Undo, in My turn: an optional step, such as Trade, is taken back whole. Its dice are kept for next time."""

from rules.core.base.refusals import Refusal
from rules.core.campaign.battles.taken.own_dice import OWN_DICE
from rules.core.campaign.battles.taken.parts import take_back
from rules.core.campaign.battles.taken.taking import Taking, read_taken
from rules.core.campaign.mending.change import (
    finish_mending,
    name_of,
    refuse_if_moved_on,
    reopen,
    step_to_mend,
)
from rules.core.engine.actions import STALE, action
from rules.core.engine.screens import out_of_date
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import with_sequels
from rules.core.ledger.journal import StepId


def _notes(taking: Taking) -> list[StepId]:
    """The notes of this time that the step was taken: the first, and one for each change."""
    taken = taking.taken
    notes = ((at, read_taken(taking.past.steps[at])) for at in taking.past.standing())
    own = (taken.step, taken.gang, taken.earlier_times)
    return [at for at, note in notes if note and (note.step, note.gang, note.earlier_times) == own]


def _refuse_if_a_choice_stays(turn: Turn, taking: Taking, entry: int) -> None:
    """A choice that the step raised goes with it, unless that has settled how the battle is fought."""
    past, sequels = with_sequels(turn, taking.past, entry)
    for at in sequels:
        step = past.steps[at]
        if step.name != OWN_DICE and not step.battle and not turn.entry.has_reversed(at):
            raise Refusal(f"You have made the choice that it gave, in entry {at[0]}, so ask an Arbitrator.")


@action("undo_step")
def undo_step(turn: Turn, step: str, battle: int, gang: int, earlier_times: int = 0) -> None:
    """`earlier_times` tells apart the times that a step has been taken, so that a second press undoes no other."""
    chosen, fought, own = step_to_mend(turn, step, battle, gang)
    if not chosen.optional:
        raise Refusal(STALE)
    taking, undone = reopen(turn, chosen, fought, own)
    if taking.taken.earlier_times != earlier_times:
        raise Refusal(out_of_date("button"), "Use My turn again.")
    if chosen.when == "after":
        refuse_if_moved_on(turn, chosen, fought, own)
    notes = _notes(taking)
    _refuse_if_a_choice_stays(turn, taking, notes[-1][0])
    take_back(turn, taking, notes)
    turn.reply.say(*undone)
    as_if = f"It would be as if {own.name} had not done it. Any dice would fall the same way next time."
    if finish_mending(turn, chosen, taking, "undo", [as_if]):
        turn.reply.title = f"{turn.words.numbered(fought.id)}, {own.name}: {name_of(chosen)} undone"
