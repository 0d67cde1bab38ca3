"""Notifying players without filling the channel."""

from collections.abc import Iterable

from rules.core.campaign.people.claims import notify_arbitrators_instead
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang


def redraw_notice(turn: Turn, subject: str, telling: Iterable[Gang]) -> None:
    """Keep a notice current. If it must notify anyone but the asker, it is posted in place of the last."""
    with turn.unheard():
        turn.reply.ping(*dict.fromkeys(gang.player for gang in telling))
        notify_arbitrators_instead(turn)
        turn.orders.notices[subject] = [player for player in turn.reply.pings if player != turn.asker.player]
