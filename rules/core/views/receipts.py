"""A gang's receipt: one public message for a game night, which lists what its player has done in private."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from rules.core.base.dice import Roll
from rules.core.base.refusals import Refusal
from rules.core.base.text import aside, capital, quiet, shortened, strong
from rules.core.campaign.deeds.showing import fate_on_a_receipt
from rules.core.campaign.gangs import require_control
from rules.core.campaign.mending.acts import gang_on, is_private_act, resources_moved, undo_act, undo_label
from rules.core.engine.actions import action
from rules.core.engine.showing import paged
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import Past, is_undone
from rules.core.ledger.journal import Entry, Query
from rules.core.ledger.records import Gang
from rules.core.views.history import show_in_full

NIGHT_ENDS = timedelta(hours=6)
MOST_LINES = 20
ACTS_ON_A_PAGE = 10
MOST_BUTTONS = 24
"""A reply with so many has no room for both Undo and Details. The receipt still leads to its act."""


def put_on_receipt(turn: Turn) -> None:
    """Make the reply private, and list it on the gang's receipt.

    It stays public if an Arbitrator acted for a player or overrode a rule, or if someone must be notified.
    """
    gang = turn.entry.own_gang
    reply = turn.reply
    if gang is None or turn.entry.overrode or set(reply.pings) - {turn.asker.player}:
        return
    night = (turn.now.astimezone(ZoneInfo(turn.server.timezone or "UTC")) - NIGHT_ENDS).date()
    turn.entry.receipt = f"receipt {gang} {night}"
    reply.private = True
    turn.orders.live.append(turn.entry.receipt)
    if turn.dice.rolled and not turn.dice.log:
        # A draw is not logged as a die is, but undoing it needs leave just the same.
        turn.dice.log.append(Roll("draw", (), turn.dice.rolled[0]))
    if len(reply.offers) < MOST_BUTTONS and not any(step.origin for step in turn.entry.steps):
        reply.offer("Undo", undo_act(turn.state.revision + 1))


def _line(turn: Turn, gang: Gang, entry: Entry) -> str:
    amounts = resources_moved(turn, gang, (effect for step in entry.steps for effect in step.effects))
    title = shortened(capital(entry.deed or entry.title), 300)
    return f"{title} {aside(amounts)}" if amounts else title


def _acts(turn: Turn, subject: str) -> list[tuple[Entry, bool]]:
    """A receipt's acts, oldest first, each with whether it has been undone."""
    past = Past(entries := turn.recall(Query(frozenset({subject}))))
    return [(entry, is_undone(past, entry)) for entry in reversed(entries) if is_private_act(entry)]


def _standing(turn: Turn, subject: str) -> list[Entry]:
    return [entry for entry, undone in _acts(turn, subject) if not undone]


def show_receipt(turn: Turn, subject: str) -> None:
    gang = gang_on(turn, subject)
    acts = _acts(turn, subject)
    turn.reply.title = f"{gang.name}, between {turn.words.battles}"
    if earlier := acts[:-MOST_LINES]:
        turn.reply.show(quiet(f"{len(earlier):,} earlier, under Details"))
    for entry, undone in acts[-MOST_LINES:]:
        line = _line(turn, gang, entry)
        if undone:
            turn.reply.show(quiet(f"Undone: {line}"))
        else:
            turn.reply.show(" · ".join(filter(None, [line, fate_on_a_receipt(turn, entry)])))
    turn.reply.offer("Details", receipt_details(subject))
    if not all(undone for _, undone in acts):
        turn.reply.offer("Undo…", list_acts(subject))


@action("receipt_details", "any", shown="lookup")
def receipt_details(turn: Turn, subject: str) -> None:
    turn.reply.title = "Every line and die"
    for entry, undone in _acts(turn, subject):
        if undone:
            turn.reply.show("", quiet(f"Undone: {entry.title} (entry {entry.number})"))
        else:
            show_in_full(turn, entry)


@action("list_acts", "open")
def list_acts(turn: Turn, subject: str, page: int | None = None) -> None:
    """A private list of a receipt's acts, latest first, with a button to undo each."""
    gang = gang_on(turn, subject)
    require_control(turn, gang)
    if not (acts := _standing(turn, subject)):
        raise Refusal("All of that has been undone.")
    turn.reply.title = f"Undo what, for {gang.name}?"
    turn.reply.private = True
    for entry in paged(turn, acts[::-1], page, ACTS_ON_A_PAGE):
        turn.reply.show(f"{strong(f'{entry.number}.')} {_line(turn, gang, entry)}")
        turn.reply.offer(undo_label(entry), undo_act(entry.number))
