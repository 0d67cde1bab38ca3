"""Keeping what players have typed as text, where an Arbitrator's Markdown quotes it."""

from rules.core.base.prose.escaping import literally
from rules.core.base.prose.marks import formatted, has_prose, source_of, with_literal
from rules.core.engine.turn import Turn
from rules.core.ledger.record import KINDS, Record
from rules.core.ledger.records import Gang, Player


def _names_with_signs(turn: Turn) -> set[str]:
    """Those that Markdown would misread, of people, gangs, and all that belongs to a gang, such as its fighters."""
    owned = (kind for kind in KINDS.values() if {"name", "gang"} <= kind.model_fields.keys())
    kinds: list[type[Record]] = [Player, Gang, *owned]
    names = (name for kind in kinds for name in turn.state.names(kind).values())
    return {name for name in names if name and literally(name) != name}


def with_names_as_text(turn: Turn, source: str) -> str:
    return with_literal(turn.remembered(_names_with_signs), source)


def guarded(turn: Turn, text: str) -> str:
    """The same for text that `formatted` has made."""
    return formatted(with_names_as_text(turn, source_of(text))) if has_prose(text) else text
