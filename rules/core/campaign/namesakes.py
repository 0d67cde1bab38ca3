"""Asking before something is given a name that would be taken for another's."""

from collections.abc import Iterable, Sequence
from typing import NoReturn

from rules.core.base.lookalikes import lookalike
from rules.core.base.names import Named
from rules.core.base.report import Offer
from rules.core.base.text import quoted
from rules.core.engine.asking import ask
from rules.core.engine.turn import Turn


def ask_if_another(turn: Turn, question: str, what: str, also: Sequence[Offer] = ()) -> NoReturn:
    """The answer runs the action again with its `distinct` set."""
    cancel = Offer(label="Cancel", call=None, once=True)
    way_out = turn.reply.if_refused or cancel
    ask(turn, question, answers={f"It is another {what}": {"distinct": True}}, also=[*also, way_out])


def check_distinct(turn: Turn, name: str, others: Iterable[Named], what: str) -> None:
    if other := lookalike(name, others):
        question = f"{other.name} is here already, and {quoted(name)} reads the same. Is this another {what}?"
        ask_if_another(turn, question, what)
