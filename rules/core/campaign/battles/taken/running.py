"""Running a gang's step so that it can be changed later."""

from collections.abc import Callable

from rules.core.base.dice import Kept
from rules.core.campaign.battles.taken.own_dice import own_dice
from rules.core.campaign.battles.taken.taking import Taking, holding, in_hand, note_taken, reading, stored_ids
from rules.core.engine.turn import Turn


def run_noted(turn: Turn, taking: Taking, run: Callable[[], None], *, always: bool = False) -> Kept:
    """Run a step, and note it if it had a form, or `always`. Returns the dice that it used outside its parts."""
    taken = taking.taken
    start = len(turn.entry.steps)
    rolls = len(turn.dice.log) + len(turn.dice.rolled)
    purpose = f"{taken.step} of {taken.gang}, time {taken.earlier_times + 1}"

    def note_steps() -> None:
        places = set(range(start, len(turn.entry.steps))) - taking.in_parts - taking.apart
        taken.steps = stored_ids(turn, taking.battle, places)

    with reading(taking.past), turn.step(taken.step, taking.battle), taking.scope as scope:
        scope.callback(note_steps)
        scope.enter_context(holding(taking))
        dice = scope.enter_context(own_dice(turn, taking.battle, purpose))
        run()
    taken.rolled |= len(turn.dice.log) + len(turn.dice.rolled) > rolls
    answers = turn.call.answers if turn.form.part is None else turn.form.part
    if answers or always:
        note_taken(turn, taking, answers or {})
    return dice


def hand_over(*_: object) -> None:
    """A step's own work ends where it writes the battle. What follows from a result keeps itself in line."""
    if taking := in_hand():
        taking.scope.close()
