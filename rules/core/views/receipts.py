"""A gang's receipt: one public message for a game night, which lists what its player has done in private."""

from collections import Counter
from datetime import timedelta
from zoneinfo import ZoneInfo

from rules.core.base.text import aside, capital, listed, quiet, shortened
from rules.core.campaign.income import RESOURCES, signed
from rules.core.engine.actions import action
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import Past, is_undone
from rules.core.ledger.effects import Count
from rules.core.ledger.journal import Entry, Query
from rules.core.ledger.records import Gang
from rules.core.views.history import show_in_full

NIGHT_ENDS = timedelta(hours=6)
MOST_LINES = 20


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


def _line(turn: Turn, gang: Gang, entry: Entry) -> str:
    moved: Counter[str | None] = Counter()
    for effect in (effect for step in entry.steps for effect in step.effects):
        if isinstance(effect, Count) and effect.key == (Gang.kind, gang.id):
            moved[effect.entry] += effect.amount
    amounts = [
        signed(resource, moved[resource.key]) for resource in turn.rules[RESOURCES] if moved[resource.key]
    ]
    title = capital(entry.deed or entry.title)
    return f"{shortened(title, 300)} {aside(listed(amounts))}" if amounts else shortened(title, 300)


def _standing(turn: Turn, subject: str) -> list[Entry]:
    """A receipt's entries that have not been undone, oldest first. The undos, which share the tag, are left out."""
    past = Past(entries := turn.recall(Query(frozenset({subject}))))
    return [e for e in reversed(entries) if not is_undone(past, e) and not any(s.origin for s in e.steps)]


def show_receipt(turn: Turn, subject: str) -> None:
    gang = turn.gang(int(subject.split()[1]))
    entries = _standing(turn, subject)
    turn.reply.title = f"{gang.name}, between {turn.words.battles}"
    if earlier := entries[:-MOST_LINES]:
        turn.reply.show(quiet(f"{len(earlier):,} earlier, under Details"))
    turn.reply.show(*(_line(turn, gang, entry) for entry in entries[-MOST_LINES:]))
    if not entries:
        turn.reply.show("All of this has been undone.")
    turn.reply.offer("Details", receipt_details(subject))


@action("receipt_details", "any", shown="lookup")
def receipt_details(turn: Turn, subject: str) -> None:
    turn.reply.title = "Every line and die"
    for entry in _standing(turn, subject):
        show_in_full(turn, entry)
