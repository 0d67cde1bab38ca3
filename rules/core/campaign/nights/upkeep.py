"""After any action: keeping each night's messages current, and telling whoever has gained or lost a place."""

from rules.core.base.report import NOTICE
from rules.core.campaign.nights.message import show_night
from rules.core.campaign.nights.records import Attendance, Night, open_nights, turnout
from rules.core.campaign.people.notifying import redraw_notice
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Campaign, Gang

SHOWN_ON_A_NIGHT = {Night.kind, Attendance.kind, Campaign.kind}


def _may_change_a_night(turn: Turn) -> bool:
    for key, old in turn.state.replaced.items():
        new = turn.state.at(key)
        if isinstance(old, Gang) and isinstance(new, Gang):
            if (old.name, old.retired) != (new.name, new.retired):
                return True
        elif key[0] in SHOWN_ON_A_NIGHT or key[0] == Gang.kind:
            return True
    return False


def _to_be_told(turn: Turn, old: Night, new: Night) -> list[Gang]:
    was = turnout(turn.before, old)
    now = turnout(turn.state, new)
    if new.status == "over" or old.status != "open":
        return []
    if new.status == "called off" or new.starts != old.starts:
        return now.seated + now.waiting
    had_waited = {gang.id for gang in was.waiting}
    had_a_place = {gang.id for gang in was.seated}
    return [g for g in now.seated if g.id in had_waited] + [g for g in now.waiting if g.id in had_a_place]


def keep_nights_current(turn: Turn) -> None:
    nights = {night.id: night for state in (turn.before, turn.state) for night in open_nights(state)}
    if nights and _may_change_a_night(turn):
        for number, night in nights.items():
            old = turn.before.get(Night, number)
            new = turn.state.get(Night, number)
            told = _to_be_told(turn, old, new) if old and new else []
            turn.orders.live.append(night.subject)
            redraw_notice(turn, f"{night.subject} {NOTICE}", told)
    for night in nights.values():
        if turn.person and turn.reply.subject == night.subject:
            turn.reply.lines = []
            show_night(turn, turn.latest(night))
