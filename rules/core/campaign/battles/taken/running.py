"""Running a gang's step so that it can be changed later."""

from collections.abc import Callable

from rules.core.base.dice import Kept
from rules.core.campaign.battles.taken.own_dice import own_dice
from rules.core.campaign.battles.taken.taking import Taking, holding, in_hand, note_taken, stored_ids
from rules.core.engine.turn import Turn


def run_noted(turn: Turn, taking: Taking, run: Callable[[], None]) -> Kept:
    """Run a step, and note its answers if it had a form. Returns the dice that it used outside its parts."""
    taken = taking.taken
    start = len(turn.entry.steps)

    def note_steps() -> None:
        places = set(range(start, len(turn.entry.steps))) - taking.in_parts - taking.apart
        taken.steps = stored_ids(turn, taking.battle, places)

    with turn.step(taken.step, taking.battle), taking.scope as scope:
        scope.callback(note_steps)
        scope.enter_context(holding(taking))
        dice = scope.enter_context(own_dice(turn, taking.battle, f"{taken.step} of {taken.gang}"))
        run()
    if answers := turn.call.answers if turn.form.part is None else turn.form.part:
        note_taken(turn, taking, answers)
    return dice


def hand_over(*_: object) -> None:
    """A step's own work ends where it writes the battle. What follows from a result keeps itself in line."""
    if taking := in_hand():
        taking.scope.close()
