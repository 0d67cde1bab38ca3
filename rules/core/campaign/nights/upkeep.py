"""After any action: keeping each night's messages current, and telling whoever has gained or lost a place."""

from dataclasses import replace

from rules.core.base.report import NOTICE
from rules.core.campaign.fixtures.records import Challenge
from rules.core.campaign.nights.games import games_at, mend_pairs
from rules.core.campaign.nights.message import show_night
from rules.core.campaign.nights.my_game import make_three_way
from rules.core.campaign.nights.records import Attendance, Night, open_nights, turnout
from rules.core.campaign.people.notifying import redraw_notice
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import TIDYING
from rules.core.ledger.records import Battle, Campaign, Gang

SHOWN_ON_A_NIGHT = {Night.kind, Attendance.kind, Campaign.kind, Challenge.kind}


def _may_change_a_night(turn: Turn) -> bool:
    for key, old in turn.state.replaced.items():
        new = turn.state.at(key)
        if isinstance(old, Gang) and isinstance(new, Gang):
            if (old.name, old.retired) != (new.name, new.retired):
                return True
        elif isinstance(old, Battle) and isinstance(new, Battle):
            if old.results != new.results:
                return True
        elif key[0] in SHOWN_ON_A_NIGHT or key[0] == Gang.kind:
            return True
    return False


def _opponents(turn: Turn, night: Night) -> dict[int, set[int]]:
    return {gang: set(game.gangs) for game in games_at(turn, night) for gang in game.gangs}


def _with_new_games(turn: Turn, old: Night, new: Night) -> list[Gang]:
    """Those whose game the night has made or changed. Whatever else changes a fixture tells its players itself."""
    if new.paired is None or not (old.paired != new.paired or _seats_changed(turn, old, new) or _joins(turn)):
        return []
    was = _opponents(replace(turn, state=turn.before), old) if old.paired else {}
    now = _opponents(turn, new)
    seated = turnout(turn.state, new).seated
    return [gang for gang in seated if old.paired is None or was.get(gang.id) != now.get(gang.id)]


def _joins(turn: Turn) -> bool:
    return turn.call.action == make_three_way.name


def _seats_changed(turn: Turn, old: Night, new: Night) -> bool:
    before = {gang.id for gang in turnout(turn.before, old).seated}
    return before != {gang.id for gang in turnout(turn.state, new).seated}


def _to_be_told(turn: Turn, old: Night, new: Night) -> list[Gang]:
    was = turnout(turn.before, old)
    now = turnout(turn.state, new)
    if new.status == "over" or old.status != "open":
        return []
    if new.status == "called off" or new.starts != old.starts:
        return now.seated + now.waiting
    had_waited = {gang.id for gang in was.waiting}
    had_a_place = {gang.id for gang in was.seated}
    moved_up = [gang for gang in now.seated if gang.id in had_waited]
    moved_down = [gang for gang in now.waiting if gang.id in had_a_place]
    return [*moved_up, *moved_down, *_with_new_games(turn, old, new)]


def _needs_mending(turn: Turn, old: Night, new: Night) -> bool:
    """An undo puts back the pairs that there were, so it needs none."""
    is_an_undo = any(step.origin for step in turn.entry.steps)
    is_off = new.status == "called off"
    return new.paired is not None and not is_an_undo and (is_off or _seats_changed(turn, old, new))


def _notify(turn: Turn, night: Night, old: Night | None, new: Night | None) -> None:
    """A night sends one notice, for the first news that anyone must hear. Not even an undo gives it another."""
    subject = f"{night.subject} {NOTICE}"
    is_spent = bool(old and old.notified)
    redraw_notice(turn, subject, _to_be_told(turn, old, new) if old and new and not is_spent else [])
    if new and not new.notified and (is_spent or turn.orders.notices[subject]):
        with turn.step(TIDYING, follows=None):
            turn.set(new, notified=True)


def keep_nights_current(turn: Turn) -> None:
    nights = {night.id: night for state in (turn.before, turn.state) for night in open_nights(state)}
    if nights and _may_change_a_night(turn):
        for number, night in nights.items():
            old = turn.before.get(Night, number)
            new = turn.state.get(Night, number)
            if old and new and _needs_mending(turn, old, new):
                mend_pairs(turn, new)
            turn.orders.live.append(night.subject)
            _notify(turn, night, old, turn.state.get(Night, number))
    for night in nights.values():
        if turn.person and turn.reply.subject == night.subject:
            turn.reply.lines = []
            show_night(turn, turn.latest(night))
