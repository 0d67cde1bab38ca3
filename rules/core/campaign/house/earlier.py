"""Records, such as the house rules, as they stood at an earlier time."""

from rules.core.engine.turn import Turn
from rules.core.ledger.effects import apply
from rules.core.ledger.journal import Query, record_tag
from rules.core.ledger.record import Record
from rules.core.ledger.state import State


def records_as_of(turn: Turn, sort: type[Record], entry: int) -> State | None:
    """One kind of record at a journal entry, found by taking back each change since. None if there has been none."""
    tags = (record_tag((sort.kind, number)) for number in range(1, turn.state.next_id(sort)))
    later = turn.recall(Query(frozenset(tags), after=entry)) if entry <= turn.before.revision else []
    if not later:
        return None
    then = State(turn.before.all(sort))
    for changed in sorted(later, key=lambda changed: -changed.number):
        for effect in reversed([effect for step in changed.steps for effect in step.effects]):
            if effect.kind == sort.kind:
                apply(then, effect.inverse())
    return then
