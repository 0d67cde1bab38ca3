"""Turning what someone typed into a moment in the campaign's time zone, and asking about what it leaves open."""

from datetime import UTC, date, datetime, time
from typing import NamedTuple
from zoneinfo import ZoneInfo

from rules.core.base.refusals import Refusal
from rules.core.base.text import quoted, when
from rules.core.base.timing.moments import FURTHEST, read_wording, timestamp_in
from rules.core.base.timing.schedule import DAY, GAME_NIGHT
from rules.core.base.timing.times import WhichZone, read_zone, zone_name
from rules.core.engine.asking import ask
from rules.core.engine.turn import Turn

LIKELY_HOURS = ("6pm", "6:30pm", "7pm", "7:30pm")


class Appointment(NamedTuple):
    at: datetime
    weekly: bool = False


def take_zone(turn: Turn, typed: str) -> str:
    """Read the `timezone` option. The server remembers it."""
    try:
        zone = read_zone(typed)
    except WhichZone as doubt:
        ask(turn, *doubt.report.lines, answers={zone_name(zone): {"timezone": zone} for zone in doubt.zones})
    turn.server = turn.server.model_copy(update={"timezone": zone})
    return zone


def campaign_zone(turn: Turn) -> str | None:
    """The campaign's time zone or else the server's, if anyone has named one."""
    schedule = turn.campaign.schedule
    if schedule and schedule.zone_given:
        return schedule.zone
    return turn.campaign.usual_clock.zone or turn.server.timezone


def in_full(day: date, at: time) -> str:
    """A day and an hour in words that read back as the same."""
    return f"{day:%a} {day.day} {day:%b %Y} {at:%H:%M}"


def read_when(
    turn: Turn, typed: str, zone: str, *, usual_hour: time | None, usual_day: date | None = None
) -> Appointment:
    """Read the action's `when`. The usual day and hour stand in for one that is left out."""
    if exact := timestamp_in(typed, turn.now):
        return Appointment(_within_reach(turn, exact))
    local = turn.now.astimezone(ZoneInfo(zone))
    said = read_wording(typed, local)
    if (at := usual_hour if said.at is None else said.at) is None:
        hours = {label: {"when": f"{typed} {label}"} for label in LIKELY_HOURS}
        ask(turn, "At what time? For any other, type it after the day, as in Saturday 2pm.", answers=hours)
    if len(said.days) > 1:
        every = "weekly " if said.weekly else ""
        days = {f"{day:%A} {day.day} {day:%B}": {"when": every + in_full(day, at)} for day in said.days}
        ask(turn, f"Which day is {quoted(typed)}?", answers=days)
    day = said.days[0] if said.days else usual_day or local.date()
    if not (said.days or usual_day) and at < local.time():
        days = {"Today": {"when": in_full(day, at)}, "Tomorrow": {"when": in_full(day + DAY, at)}}
        ask(turn, f"It is past {at:%H:%M} already. Which day is it?", answers=days)
    moment = datetime.combine(day, at, ZoneInfo(zone)).astimezone(UTC)
    return Appointment(_within_reach(turn, moment), said.weekly)


def _within_reach(turn: Turn, moment: datetime) -> datetime:
    if moment + GAME_NIGHT <= turn.now:
        raise Refusal(f"That is {when(moment)}, which has passed.")
    if moment > turn.now + FURTHEST:
        raise Refusal(f"That is {when(moment)}, which is over a year away.")
    return moment
