"""Starting a campaign's clock, and rescheduling, pausing, resuming or extending it."""

from dataclasses import replace
from datetime import timedelta
from typing import NoReturn

from rules.core.base.names import choose
from rules.core.base.refusals import Refusal
from rules.core.base.text import command, counted, listed, quiet, quoted, when
from rules.core.base.timing.schedule import DAY, LONGEST_WEEK, WEEKDAYS, Schedule, plan, postponed
from rules.core.base.timing.times import is_either_midnight, read_time
from rules.core.campaign.calendar import CALENDAR, calendar_of, clock_of
from rules.core.campaign.weeks.appointments import take_zone
from rules.core.campaign.weeks.closing import clock_line
from rules.core.campaign.weeks.ending import GRACE
from rules.core.campaign.weeks.late_start import open_at, opening_week
from rules.core.engine.actions import NEEDS_START, action
from rules.core.engine.asking import ask, confirm
from rules.core.engine.decisions import Decision
from rules.core.engine.points import Hooks
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Campaign, Week

STARTED = Hooks[[Turn]]("what happens as the campaign starts")
LONGEST_EXTENSION = 365


def awaits_start(turn: Turn) -> bool:
    return turn.campaign.stage == "founding" and turn.rules[NEEDS_START]


def _ask_which_midnight(turn: Turn, typed: str, day: int | None) -> NoReturn:
    name = "the day" if day is None else WEEKDAYS[day].title()
    answers = {f"The end of {name}": {"time": "midnight"}, f"The start of {name}": {"time": "00:00"}}
    ask(turn, f"Is {quoted(typed)} the end of {name}, or its start?", answers=answers)


def _schedule(
    turn: Turn, timezone: str | None, weekday: str | None, time: str | None, days: int | None
) -> Schedule:
    """The schedule that these options give. What is left out stays, and the server remembers a given zone."""
    old = turn.campaign.schedule
    if timezone:
        take_zone(turn, timezone)
    kept = clock_of(replace(turn, state=turn.before))
    zone = kept.zone if kept.zone and not timezone else turn.server.timezone
    at = read_time(time) if time else old.at if old else kept.at
    if time and zone is None:
        raise Refusal(f"Where is it {quoted(time)}? Add the timezone option, such as Europe/London.")
    days = kept.days if days is None else days
    if not 1 <= days <= LONGEST_WEEK:
        raise Refusal(f"A campaign week lasts from 1 to {LONGEST_WEEK} days.")
    day = WEEKDAYS.index(choose(weekday, WEEKDAYS, "weekday")) if weekday else None
    if old is None and day is None and days % 7 == 0:
        day = kept.weekday
    if time and is_either_midnight(time):
        _ask_which_midnight(turn, time, kept.weekday if day is None else day)
    if old is None or day is not None:
        schedule = plan(turn.now, zone or "UTC", day, at, days)
    else:
        # From this week's usual day, which an extension does not move.
        usual = old.after((turn.campaign.deadline or turn.now) - old.length)
        first = old.local_day(usual) + timedelta(days=days - old.days)
        schedule = old.model_copy(update={"zone": zone or "UTC", "first": first, "at": at, "days": days})
    return schedule.model_copy(update={"zone_given": zone is not None})


def _first_deadline(turn: Turn, schedule: Schedule) -> Campaign:
    deadline = max(schedule.deadline(0), schedule.after(turn.now))
    if deadline < turn.now + schedule.length / 2:
        longer = extend_week(days=schedule.days, closes=int(deadline.timestamp()))
        turn.reply.offer(f"Too soon: add {counted(schedule.days, 'day')}", longer)
    if turn.campaign.schedule is None:
        _restart_decisions(turn)
    paused = turn.campaign.paused and bool(turn.campaign.schedule)
    return turn.set(turn.campaign, schedule=schedule, deadline=deadline, paused=paused, ending=None)


def _restart_decisions(turn: Turn) -> None:
    """Give each timed decision at least a day more, so that none lapses because the clock was stopped."""
    for decision in list(turn.state.all(Decision)):
        if decision.deadline:
            turn.set(decision, deadline=max(decision.deadline, turn.now + DAY))


def _require_no_clock_options(*clock_options: object) -> None:
    if any(option is not None for option in clock_options):
        raise Refusal("A manual clock has no deadlines, so leave out timezone, weekday, time and days.")


@action("start_campaign", "open", arbitrators_only=True)
def start_campaign(
    turn: Turn,
    timezone: str | None = None,
    weekday: str | None = None,
    time: str | None = None,
    days: int | None = None,
    manual: bool | None = None,
    week: int | None = None,
) -> None:
    if turn.campaign.stage == "running":
        raise Refusal(f"{turn.campaign.name} has already started. See {command('campaign status')}.")
    opening = opening_week(turn, week) if turn.rules[CALENDAR] or week is not None else None
    turn.set(turn.campaign, stage="running", paused=False)
    turn.reply.title = f"{turn.campaign.name} begins"
    if turn.rules[CALENDAR] is None and (timezone or weekday or time or days):
        raise Refusal(f"{turn.rules.name} has no weeks, so leave out timezone, weekday, time and days.")
    if manual is None and {timezone, weekday, time, days} == {None}:
        manual = turn.campaign.usual_clock.manual
    if manual or turn.rules[CALENDAR] is None:
        _require_no_clock_options(timezone, weekday, time, days)
    else:
        _first_deadline(turn, _schedule(turn, timezone, weekday, time, days))
    STARTED(turn)
    if opening:
        open_at(turn, opening)
    if turn.campaign.schedule:
        turn.reply.say("", quiet(f"Weeks close {turn.campaign.schedule}."))
    join = turn.words.gang_command("join")
    turn.reply.show(f"Join with {join}. After a game, use {turn.words.command('report')}.")


@action("reschedule", arbitrators_only=True)
def reschedule(
    turn: Turn,
    timezone: str | None = None,
    weekday: str | None = None,
    time: str | None = None,
    days: int | None = None,
    manual: bool | None = None,
    reason: str | None = None,
) -> None:
    calendar_of(turn)
    old = turn.campaign
    if manual:
        _require_no_clock_options(timezone, weekday, time, days)
        if turn.campaign.schedule is None:
            raise Refusal("The clock is already manual.")
        turn.set(turn.campaign, schedule=None, deadline=None, paused=False, ending=None)
        turn.reply.title = "The clock is now manual"
    elif {timezone, weekday, time, days} == {None} and (manual is None or turn.campaign.schedule):
        options = listed(("timezone", "weekday", "time", "days", "manual"), "or")
        raise Refusal(clock_line(turn), f"To change that, give {options}.")
    else:
        campaign = _first_deadline(turn, _schedule(turn, timezone, weekday, time, days))
        turn.reply.title = f"Weeks now close {campaign.schedule}"
    turn.entry.always_kept = True
    turn.reply.say(clock_line(turn))
    new = turn.campaign.deadline
    if old.schedule and old.deadline and new and new < old.deadline:
        opened = turn.state.one(Week, old.week).opened
        usual = old.schedule.after(old.deadline - timedelta(seconds=1))
        if old.deadline != usual or old.deadline > old.schedule.following(opened):
            turn.reply.say(f"That cuts short this week's extension, which was to {when(old.deadline)}.")
            confirm(turn, "Drop the extension?")


def _require_schedule(turn: Turn) -> Schedule:
    calendar_of(turn)
    if turn.campaign.schedule is None:
        raise Refusal(f"The clock is manual. To give weeks a deadline, use {command('arbitrator schedule')}.")
    return turn.campaign.schedule


@action("pause_clock", arbitrators_only=True)
def pause_clock(turn: Turn, reason: str | None = None) -> None:
    _require_schedule(turn)
    if turn.campaign.paused:
        raise Refusal(f"The clock is already paused. To restart it, use {command('arbitrator resume')}.")
    turn.set(turn.campaign, paused=True)
    turn.reply.title = f"Week {turn.campaign.week} is paused"
    turn.reply.say(clock_line(turn), "Battles can still be reported.")


@action("resume_clock", arbitrators_only=True)
def resume_clock(turn: Turn, reason: str | None = None) -> None:
    """A deadline that is still ahead stands. One that passed during the pause moves to a usual time."""
    campaign = turn.campaign
    if campaign.ending and campaign.paused:
        turn.set(campaign, paused=False, ending=max(campaign.ending, turn.now + GRACE))
        turn.reply.title = "The clock resumes"
        turn.reply.say(clock_line(turn))
        return
    schedule = _require_schedule(turn)
    if not campaign.paused:
        raise Refusal(f"The clock is not paused. {clock_line(turn)}")
    ahead = campaign.deadline is not None and campaign.deadline > turn.now
    turn.set(campaign, paused=False, deadline=campaign.deadline if ahead else schedule.resuming(turn.now))
    _restart_decisions(turn)
    turn.reply.title = f"Week {campaign.week} resumes"
    turn.reply.say(clock_line(turn))


@action("extend_week", arbitrators_only=True)
def extend_week(
    turn: Turn, days: int = 0, hours: int = 0, reason: str | None = None, closes: int | None = None
) -> None:
    """Postpone this week's deadline. A button gives the deadline that it saw as `closes`, so it works once."""
    schedule = _require_schedule(turn)
    campaign = turn.campaign
    if closes and campaign.deadline and closes != int(campaign.deadline.timestamp()):
        raise Refusal(f"The deadline has moved since then. {clock_line(turn)}")
    if campaign.paused or campaign.deadline is None:
        resume = command("arbitrator resume")
        raise Refusal(f"The clock is paused, so the week will not close. Use {resume} first.")
    if min(days, hours) < 0 or not 0 < days + hours / 24 <= LONGEST_EXTENSION:
        raise Refusal(f"Say how many days or hours to add, up to {LONGEST_EXTENSION} days.")
    # A last week whose results are waiting is open to battles again, from now.
    start = turn.now if campaign.ending else campaign.deadline
    turn.set(campaign, deadline=postponed(start, schedule.zone, days, hours), ending=None)
    added = listed(counted(n, unit) for n, unit in ((days, "day"), (hours, "hour")) if n)
    turn.reply.title = f"Week {campaign.week} is extended by {added}"
    turn.reply.say(clock_line(turn), quiet(f"Later weeks still close {schedule}."))


def hold_clock(turn: Turn) -> None:
    """Pause the clock after an undo, an import or a restore, so that no week closes unexpectedly."""
    if turn.campaign.due:
        turn.set(turn.campaign, paused=True)
        turn.reply.say(clock_line(turn))
