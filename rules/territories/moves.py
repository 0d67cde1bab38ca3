"""How a Territory has changed hands, read from the journal."""

from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import LEFTOVERS, Past, recall_tagged, tag_of
from rules.core.ledger.effects import Set
from rules.core.ledger.journal import StepId, field_tag
from rules.territories.territories import Territory


def moves_of(turn: Turn, territory: Territory) -> tuple[Past, dict[StepId, Set]]:
    """Each change of holder, in order, with those that have been reversed since. The reversals are left out."""
    tag = field_tag(Set(kind=territory.kind, id=territory.id, field="gang", old=None, new=None))
    past = recall_tagged(turn, [tag])
    originals = (
        (at, step) for at, step in past.steps.items() if step.origin is None and step.name != LEFTOVERS
    )
    return past, {
        at: e for at, step in originals for e in step.effects if isinstance(e, Set) and tag_of(e) == tag
    }
