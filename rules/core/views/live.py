"""What a live message shows now. That is one which the bot keeps current: the board, a card or a receipt."""

from collections.abc import Callable

from rules.core.base.refusals import Refusal
from rules.core.campaign.battles.card import show_card
from rules.core.engine.actions import STALE, action
from rules.core.engine.points import Items
from rules.core.engine.turn import Turn
from rules.core.ledger.journal import Query
from rules.core.ledger.records import Battle
from rules.core.views.status import show_board

LIVE_VIEWS = Items[tuple[str, Callable[[Turn, str], None]]](
    "what shows a live message, by its subject's first word"
)


def show_live_board(turn: Turn, subject: str) -> None:
    show_board.run(turn)


def show_live_battle(turn: Turn, subject: str) -> None:
    show_card(turn, turn.state.one(Battle, int(subject.split()[1])))


def _why_gone(turn: Turn, subject: str) -> str:
    for last in turn.recall(Query(frozenset({subject}), most=1)):
        if not any(step.origin for step in last.steps):
            return f"This is closed: {last.title}."
    return "This has been undone."


@action("show_live", "any")
def show_live(turn: Turn, subject: str) -> None:
    """Only the bot asks. The reply's subject may be a later one, and is empty if there is nothing to show."""
    if turn.person:
        raise Refusal(STALE)
    if view := dict(turn.rules[LIVE_VIEWS]).get(subject.split()[0]):
        turn.reply.subject = subject
        try:
            view(turn, subject)
        except Refusal:
            turn.reply.title, turn.reply.lines, turn.reply.offers = "", [_why_gone(turn, subject)], []
