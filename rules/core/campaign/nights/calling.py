"""Calling a club night, changing it, and calling it off."""

from datetime import datetime
from zoneinfo import ZoneInfo

from rules.core.base import text
from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.timing.moments import timestamp_in
from rules.core.base.timing.schedule import Schedule
from rules.core.base.timing.times import zone_name
from rules.core.campaign.gangs import MOST_GANGS
from rules.core.campaign.nights.answering import answer_for_others
from rules.core.campaign.nights.clock import call_next
from rules.core.campaign.nights.records import Night, open_night, open_nights, reply_with
from rules.core.campaign.weeks.appointments import Appointment, campaign_zone, in_full, read_when, take_zone
from rules.core.engine.actions import action, go_on_as, require_arbitrator
from rules.core.engine.asking import ask, confirm
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn

MOST_NIGHTS = 5
ANOTHER = 0
"""In place of a night's id: a new night, beside those that are called already."""


def _zone(turn: Turn, night: Night | None) -> str | None:
    return night.repeats.zone if night and night.repeats else campaign_zone(turn)


def _local(turn: Turn, night: Night) -> datetime:
    return night.starts.astimezone(ZoneInfo(_zone(turn, night) or "UTC"))


def _read(turn: Turn, typed: str, zone: str, night: Night | None) -> Appointment:
    """What is left out is as the night has it. A new night has the hour of the last."""
    like = night or next(turn.state.latest_first(Night), None)
    hour = _local(turn, like).time() if like else None
    return read_when(
        turn, typed, zone, usual_hour=hour, usual_day=_local(turn, night).date() if night else None
    )


def _weekly_from(starts: datetime, zone: str) -> Schedule:
    local = starts.astimezone(ZoneInfo(zone))
    return Schedule(zone=zone, first=local.date(), at=local.time().replace(second=0, microsecond=0), days=7)


def _require_free_hour(turn: Turn, starts: datetime, night: Night | None) -> None:
    if any(other.starts == starts and other != night for other in open_nights(turn.state)):
        raise Refusal(f"There is a club night on {text.when(starts)} already.")


def _which_night(turn: Turn, nights: list[Night], question: str, verb: str, *, or_another: bool) -> int:
    answers = {f"{verb} {_local(turn, n):%a %d %b, %H:%M}": {"night": n.id} for n in nights}
    if or_another:
        answers["Call another"] = {"night": ANOTHER}
    if len(answers) > 1:
        ask(turn, question, answers=answers)
    return nights[0].id


def _add(turn: Turn, starts: datetime, places: int | None, repeats: Schedule | None) -> None:
    if len(open_nights(turn.state)) >= MOST_NIGHTS:
        raise Refusal(f"{MOST_NIGHTS} nights are called already. For a regular one, use the weekly option.")
    _require_free_hour(turn, starts, None)
    night = turn.add(Night(id=0, starts=starts, places=places or None, repeats=repeats))
    turn.reply.say(text.when(starts))
    reply_with(turn, night, "A club night is called")


def _change(turn: Turn, old: Night, starts: datetime, places: int | None, repeats: Schedule | None) -> None:
    _require_free_hour(turn, starts, old)
    places = old.places if places is None else places or None
    new = turn.set(
        old, starts=starts, places=places, repeats=repeats, moved=old.moved or starts != old.starts
    )
    if new != old:
        turn.reply.say(text.when(starts))
    reply_with(turn, new, "A club night is changed")


def _repeats(
    turn: Turn, old: Night | None, starts: datetime, zone: str, weekly: bool | None, once: bool
) -> Schedule | None:
    """The usual day and hour from now on. If a weekly night is moved, it asks whether the later ones move too."""
    usual = old.repeats if old else None
    if weekly is False or not (weekly or usual):
        return None
    if old and usual and (once or starts == old.starts):
        return usual
    if weekly is None:
        answers = {"This night only": {"once": True}, "Every week": {"weekly": True}}
        ask(turn, f"It is {usual}. Move this night only, or every week's?", answers=answers)
    return _weekly_from(starts, zone)


@action("call_night", "open")
def call_night(
    turn: Turn,
    when: str | None = None,
    places: int | None = None,
    weekly: bool | None = None,
    timezone: str | None = None,
    night: int | None = None,
    once: bool = False,
) -> None:
    """Call a night or change one. With no options, it shows the night that is called, or else calls one for now."""
    nights = open_nights(turn.state)
    if nights and not when and (places, weekly, timezone) == (None, None, None):
        number = night or _which_night(turn, nights, "Which night?", "Show", or_another=False)
        reply_with(turn, open_night(turn, number), "")
        turn.reply.private = not turn.asker.arbitrates
        return
    require_arbitrator(turn)
    if places is not None and not 0 <= places <= MOST_GANGS:
        raise Refusal(f"A night has from 1 to {MOST_GANGS} places. For no limit, give 0.")
    if nights and night is None:
        question = "Is this a change, or another night?" if when else "For which night?"
        night = _which_night(turn, nights, question, "Change", or_another=bool(when))
    old = open_night(turn, night) if night else None
    zone = take_zone(turn, timezone) if timezone else _zone(turn, old)
    if zone is None and (weekly or (when and not timestamp_in(when, turn.now))):
        question = "Which time zone is the club in? Add the timezone option, such as Europe/London."
        ask(turn, question, answers={"Use UTC": {"timezone": "UTC"}})
    zone = zone or "UTC"
    said = _read(turn, when, zone, old) if when else Appointment(old.starts if old else turn.now)
    repeats = _repeats(turn, old, said.at, zone, True if said.weekly else weekly, once)
    if old:
        _change(turn, old, said.at, places, repeats)
    else:
        _add(turn, said.at, places, repeats)


def _who_hears(night: Night) -> str:
    if not night.notified:
        return "I tell those who are coming of a new time, or that it is off."
    announce = text.command("arbitrator announce")
    return f"This night has had its one notice. I edit its message, and to notify anyone you need {announce}."


@action("manage_night", "open", arbitrators_only=True)
def manage_night(turn: Turn, night: int) -> None:
    turn.reply.private = True
    turn.reply.title = "Manage the club night"
    called = open_night(turn, night)
    turn.reply.show(text.when(called.starts), text.quiet(_who_hears(called)))
    turn.reply.offer("Answer for others", answer_for_others(night))
    turn.reply.offer("Change", change_night(night))
    turn.reply.offer("Call off", call_off_night(night), "grave")


@action("change_night", "open", arbitrators_only=True)
def change_night(turn: Turn, night: int) -> None:
    old = open_night(turn, night)
    local = _local(turn, old)
    shown = in_full(local.date(), local.time())
    zone = zone_name(_zone(turn, old) or "UTC")
    answers = fill(
        turn,
        "Change the club night",
        change_night(night),
        Question(key="when", label="When", hint=f"Such as Tuesday 7pm ({zone})", text=shown, required=True),
        Question(key="places", label="Places", hint="Empty for no limit", text=str(old.places or "")),
        Question(
            key="weekly",
            label="How often",
            options={"once": "Once", "weekly": "Every week"},
            picked=("weekly" if old.repeats else "once",),
            required=True,
            most=1,
        ),
    )
    typed = answers.text("when")
    weekly = answers.picks("weekly") == ["weekly"]
    change = call_night(
        when=None if typed == shown else typed,
        places=answers.number("places", MOST_GANGS) or 0,
        weekly=None if weekly == bool(old.repeats) else weekly,
        night=night,
    )
    go_on_as(turn, change)


@action("call_off_night", "open", arbitrators_only=True)
def call_off_night(turn: Turn, night: int, for_good: bool | None = None) -> None:
    called = open_night(turn, night)
    if called.repeats is None:
        confirm(turn, "Call off the club night?", text.when(called.starts), _who_hears(called))
    elif for_good is None:
        answers = {"This night only": {"for_good": False}, "Every week": {"for_good": True}}
        ask(turn, f"It is {called.repeats}. Call off this night only, or every week's?", answers=answers)
    turn.set(called, status="called off", followed=True)
    if called.repeats and not for_good:
        call_next(turn, called)
    turn.reply.say(text.when(called.starts))
    reply_with(turn, called, "A club night is called off")
