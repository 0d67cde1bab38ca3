"""A player's Undo is no way to change a resource that players cannot adjust."""

from collections.abc import Iterator

from rules.core.campaign.house.rule import house_rules
from rules.core.campaign.house.sorts.resources import ResourceRule
from rules.core.campaign.mending.reliance import Reliance, last_change
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.effects import Count
from rules.core.ledger.journal import Entry
from rules.core.ledger.records import Gang


def locked_since(turn: Turn, rewind: Rewind, gang: Gang, act: Entry) -> Iterator[Reliance]:
    """An act from before the lock may have set any figure. One since moved the resource by a rule or a deed."""
    counts = (effect for effect in rewind.applied if isinstance(effect, Count) and effect.kind == Gang.kind)
    moved = {effect.entry for effect in counts}
    for rule in house_rules(turn.state, ResourceRule) if moved else ():
        if not rule.players_adjust and rule.key in moved and last_change(turn, act, rule):
            yield Reliance(f"Only rules, deeds and Arbitrators now change {rule.name}.")
