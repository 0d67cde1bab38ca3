"""One gang's proposal to another, such as a ransom. Its message keeps its buttons only while it is open."""

from rules.core.engine.decisions import TOPICS, Decision
from rules.core.engine.turn import Turn
from rules.core.ledger.journal import record_tag
from rules.core.ledger.record import Record


def keep_current(turn: Turn, proposal: Decision) -> None:
    """Make the reply the proposal's live message."""
    turn.reply.subject = record_tag((proposal.kind, proposal.id))


def drop_proposals(turn: Turn, about: Record) -> None:
    for decision in turn.state.matching(Decision, about=(about.kind, about.id)):
        if TOPICS[decision.topic].public:
            turn.remove(decision)
