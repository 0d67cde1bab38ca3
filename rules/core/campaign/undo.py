"""Undoing an entry of the journal, with the choices that followed from it."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import command, listed, quoted
from rules.core.campaign.battles.results import RECOUNTED, recall_battle
from rules.core.campaign.nights.records import ROUTINE
from rules.core.campaign.weeks.clock import hold_clock
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import (
    BEYOND_RECALL,
    LEFTOVERS,
    Past,
    author_of,
    find_entry,
    is_undone,
    recall_entry,
    with_sequels,
)
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.effects import Add, Set
from rules.core.ledger.journal import Entry, Query, Step, StepId
from rules.core.ledger.records import Battle

LOOK_BACK = (2, 20, 200)
"""How many entries are read at each try, since the one to undo is nearly always the latest."""
PASSED_OVER = (
    "undo_entry",
    "undo_act",
    "answer_request",
    "note_import",
    "note_restore",
    "remind_players",
    "mark_done",
    "remove_photo",
)
"""Actions that are undone only if their entry is named."""
RESULT_FIELDS = ("status", "winner", "tied", "teams", "scenario", "week", "stake")


def _last_undoable(turn: Turn) -> Entry:
    """The latest entry to undo. Earlier undos are passed over, so that each use goes one step further back."""
    for most in LOOK_BACK:
        past = Past(entries := turn.recall(Query(most=most, without=ROUTINE)))
        for entry in entries:
            changed = any(step.effects for step in entry.steps)
            passed_over = entry.number == 1 or entry.action in PASSED_OVER
            if changed and not passed_over and not is_undone(past, entry):
                return entry
    raise Refusal(f"There is nothing recent to undo. Name an entry from {command('campaign history')}.")


def _results_set(step: Step) -> set[int]:
    """The battles that a step added, or whose result it changed."""
    own = (effect for effect in step.effects if effect.kind == Battle.kind)
    return {e.id for e in own if isinstance(e, Add) or (isinstance(e, Set) and e.field in RESULT_FIELDS)}


def _check_results(turn: Turn, undone: Entry, sequels: list[StepId]) -> None:
    """Refuse to undo a result while a later entry that was worked out from it still stands."""
    for battle in {battle for step in undone.steps for battle in _results_set(step)}:
        past = recall_battle(turn, battle)
        for at in past.standing():
            step = past.steps[at]
            built_on = (step.battle == battle and step.matters) or battle in _results_set(step)
            if at[0] > undone.number and built_on and at not in sequels:
                raise Refusal(
                    f"That cannot be undone yet: entry {at[0]} has built on {turn.words.battle} {battle} since.",
                    f"Undo that first, or use {command('arbitrator correct')} or {command('arbitrator void')}.",
                )


def steps_to_undo(turn: Turn, undone: Entry) -> tuple[Past, list[StepId]]:
    """An entry's steps, then those of the choices that followed from it. It is refused if any is taken back."""
    name = f"Entry {undone.number}"
    past = recall_entry(turn, undone)
    own = (index for index, step in enumerate(undone.steps) if step.matters and step.name != BEYOND_RECALL)
    steps = [(undone.number, index) for index in own]
    if not steps:
        raise Refusal(f"{name} changed nothing in this campaign, so there is nothing to undo.")
    if not all(map(past.in_force, steps)):
        last = max(past.latest[past.steps[at].origin or at] for at in steps)[0]
        raise Refusal(f"{name} has already been taken back, wholly or in part, by entry {last}.")
    past, sequels = with_sequels(turn, past, undone.number)
    _check_results(turn, undone, sequels)
    return past, steps + sequels


def take_back_entry(rewind: Rewind, undone: Entry, past: Past, steps: list[StepId]) -> None:
    """Reverse the steps that `steps_to_undo` gave. `finish_undoing` must follow."""
    if rewind.reverse(past, steps).blocked:
        raise Refusal(
            f"Entry {undone.number} cannot be undone yet: {rewind.obstacles()}",
            f"Undo what came later first. A result can also be changed with {command('arbitrator correct')} "
            f"or struck out with {command('arbitrator void')}.",
        )


def finish_undoing(rewind: Rewind, undone: Entry, past: Past, steps: list[StepId]) -> None:
    """Check a reversal against the limits, and say what it did."""
    turn = rewind.turn
    rewind.settle()
    if not rewind.applied:
        raise Refusal(f"Nothing of entry {undone.number} is left to undo.", *rewind.conflicts)
    turn.orders.withdraw = undone.number
    turn.entry.receipt = undone.receipt
    turn.reply.title = f"Entry {undone.number} is undone"
    turn.reply.say(f"{quoted(undone.title)}, by {author_of(undone)}")
    if choices := sorted({at[0] for at in steps if past.steps[at].name != LEFTOVERS} - {undone.number}):
        turn.reply.say(f"So are the choices that followed from it: entry {listed(choices)}.")
    turn.reply.say("", *rewind.changes(), *rewind.notes())


@action("undo_entry", "any", arbitrators_only=True)
def undo_entry(turn: Turn, reason: str, entry: int | None = None) -> None:
    undone = _last_undoable(turn) if entry is None else find_entry(turn, entry)
    if undone.number == 1:
        raise Refusal(f"Entry 1 created the campaign. To remove that, use {command('arbitrator delete')}.")
    past, steps = steps_to_undo(turn, undone)
    rewind = Rewind(turn)
    take_back_entry(rewind, undone, past, steps)
    finish_undoing(rewind, undone, past, steps)
    old = turn.before.campaign
    new = turn.campaign
    if (old.week, old.stage) != (new.week, new.stage) or (new.due or turn.now) <= turn.now:
        hold_clock(turn)
    weeks = {
        battle.week
        for kind, number in list(turn.state.touched)
        for state in (turn.before, turn.state)
        if kind == Battle.kind and (battle := state.get(Battle, number))
    }
    for week in sorted(weeks):
        RECOUNTED(turn, week)
    confirm(turn, f"Undo entry {undone.number}?", entry=undone.number)
