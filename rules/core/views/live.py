"""The content of the live messages, which the bot keeps current: the board, cards, notices and receipts."""

from collections.abc import Callable

from rules.core.base.refusals import Refusal
from rules.core.base.report import NOTICE
from rules.core.base.text import strong
from rules.core.campaign.battles.card import show_card, show_notice
from rules.core.campaign.battles.lineup import headline
from rules.core.campaign.battles.verdict.answering import dispute_battle, show_open_dispute
from rules.core.engine.actions import STALE, action, reason_lines
from rules.core.engine.decisions import Decision, present
from rules.core.engine.points import Items
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import is_undone, recall_tagged
from rules.core.ledger.journal import Query
from rules.core.ledger.records import Battle
from rules.core.views.status import show_board

LIVE_VIEWS = Items[tuple[str, Callable[[Turn, str], None]]](
    "the function that draws each sort of live message, by the first word of its subject"
)
UNDONE = "This has been undone."


def show_live_board(turn: Turn, subject: str) -> None:
    show_board.run(turn)


def show_live_battle(turn: Turn, subject: str) -> None:
    """A battle's card or, for "battle 3 notice" and "battle 3 disputed", the notice of its result or dispute."""
    _, number, *field = subject.split()
    battle = turn.state.one(Battle, int(number))
    if field == [NOTICE]:
        show_notice(turn, battle)
    elif field:
        _show_dispute(turn, battle, subject)
    else:
        show_card(turn, battle)


def _how_it_was_settled(turn: Turn, battle: Battle) -> str:
    if battle.status != "reported":
        return "That result was voided or retracted, and no longer counts."
    if battle.arbitrated:
        return f"{strong('Settled')} by an Arbitrator: {headline(turn, battle)}."
    return f"The dispute was {strong('withdrawn')}."


def _show_dispute(turn: Turn, battle: Battle, subject: str) -> None:
    past = recall_tagged(turn, [subject])
    raised = (past.entries[number] for number in sorted(past.entries))
    disputes = [e for e in raised if e.action == dispute_battle.name and not is_undone(past, e)]
    if battle.is_disputed:
        show_open_dispute(turn, battle)
    elif disputes:
        turn.reply.title = disputes[-1].title
        turn.reply.show(_how_it_was_settled(turn, battle))
    else:
        turn.reply.show(UNDONE)
    for entry in disputes[-max(1, len(battle.disputed)) :]:
        turn.reply.show(*reason_lines(entry))


def show_live_proposal(turn: Turn, subject: str) -> None:
    turn.reply.title = turn.recall(Query(frozenset({subject})))[-1].title
    if proposal := turn.state.get(Decision, int(subject.split()[1])):
        present(turn, proposal)
    else:
        turn.reply.show(_why_gone(turn, subject))


def _why_gone(turn: Turn, subject: str) -> str:
    for last in turn.recall(Query(frozenset({subject}), most=1)):
        if not any(step.origin for step in last.steps):
            return f"This is closed: {last.title}."
    return UNDONE


@action("show_live", "any")
def show_live(turn: Turn, subject: str) -> None:
    """Draw a live message, for the bot alone. The reply may have a newer subject, or none if there is no content."""
    if turn.person:
        raise Refusal(STALE)
    if view := dict(turn.rules[LIVE_VIEWS]).get(subject.split()[0]):
        turn.reply.subject = subject
        try:
            view(turn, subject)
        except Refusal:
            turn.reply.title = ""
            turn.reply.lines = [_why_gone(turn, subject)]
            turn.reply.offers = []
