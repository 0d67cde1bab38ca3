"""Whether something came from a file, or happened in the campaign. A file can take back only its own."""

from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import recall_tagged, tag_of
from rules.core.ledger.effects import Add, Set
from rules.core.ledger.journal import field_tag, record_tag
from rules.necromunda.books import IMPORTING
from rules.necromunda.fighters.records import Fighter, Injury


def _last_done_by_import(turn: Turn, tag: str, op: type[Add | Set]) -> bool:
    past = recall_tagged(turn, [tag])
    for at in reversed(past.standing()):
        if any(isinstance(effect, op) and tag_of(effect) == tag for effect in past.steps[at].effects):
            return past.entries[at[0]].action == IMPORTING
    return False


def fate_was_imported(turn: Turn, fighter: Fighter) -> bool:
    leaving = Set(kind=fighter.kind, id=fighter.id, field="fate", old="alive", new=fighter.fate)
    return _last_done_by_import(turn, field_tag(leaving), Set)


def injury_was_imported(turn: Turn, injury: Injury) -> bool:
    return _last_done_by_import(turn, record_tag((injury.kind, injury.id)), Add)
