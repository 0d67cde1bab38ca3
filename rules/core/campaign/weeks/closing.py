"""Opening and closing weeks. A week closes once, in one entry, with its announcement."""

from collections.abc import Callable
from datetime import datetime

from rules.core.base.lines import Line
from rules.core.base.refusals import Refusal
from rules.core.base.text import capital, command, listed, quiet, when, who
from rules.core.campaign.amounts.named import as_played_here
from rules.core.campaign.calendar import calendar_of, phase_name
from rules.core.campaign.gangs import gangs_named
from rules.core.campaign.report_form import offer_report
from rules.core.campaign.weeks.ending import (
    CALLED_TO_END,
    finish_campaign,
    foretell_ending,
    is_last_week,
    wait_for_battles,
    waiting_line,
)
from rules.core.campaign.weeks.reminders import DEBTS, disputed_battles
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm
from rules.core.engine.decisions import take_defaults
from rules.core.engine.points import Hooks
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Week

WEEK_START = Hooks[[Turn]]("what happens as a week opens")
WEEK_OPENED = Hooks[[Turn]]("what is recorded or said after all of a week's WEEK_START hooks")
WEEK_END = Hooks[[Turn]]("what happens as a week closes")
WEEK_CLOSED = Hooks[[Turn]]("what is announced after a closed week's decisions have taken their defaults")
ANNOUNCING = Hooks[[Turn]]("what is added to a week's or a campaign's announcement")
STATUS = Hooks[[Turn]]("how the week stands, in the status and before it is closed")


def week_name(turn: Turn, week: int) -> str:
    return " · ".join(filter(None, [capital(calendar_of(turn).counting(week)), phase_name(turn, week)]))


def clock_line(turn: Turn) -> str:
    campaign = turn.campaign
    if campaign.paused and (campaign.schedule or campaign.ending):
        return f"The clock is paused until an Arbitrator uses {command('arbitrator resume')}."
    if campaign.ending:
        return waiting_line(turn)
    if campaign.schedule is None or campaign.deadline is None:
        return f"Week {campaign.week} closes when an Arbitrator uses {command('arbitrator advance')}."
    return f"Week {campaign.week} closes {when(campaign.deadline)}."


def open_week(
    turn: Turn, number: int, deadline: datetime | None, starting: Callable[[Turn], None] = WEEK_START
) -> None:
    """Open a week and announce it. Its record exists already if results were imported for it."""
    calendar = calendar_of(turn)
    if turn.state.get(Week, number) is None:
        turn.add(Week(id=number, opened=turn.now, on_time=turn.person is None))
    campaign = turn.set(turn.campaign, week=number, deadline=deadline)
    if campaign.schedule and deadline and deadline <= turn.now + campaign.schedule.notice:
        # So short a week has just been announced, and needs no reminder.
        turn.set(campaign, reminded=deadline)
    turn.reply.begin("opening")
    if calendar.opens_phase(number) and phase_name(turn):
        turn.reply.heading(f"{phase_name(turn)} begins")
        turn.reply.say(
            *(turn.words.reword(as_played_here(turn, line)) for line in calendar.phase(number).meaning)
        )
    turn.reply.heading(week_name(turn, number), "week")
    turn.reply.say(Line(clock_line(turn), "deadline"))
    starting(turn)
    WEEK_OPENED(turn)


def disputes(turn: Turn) -> list[str]:
    return [
        Line(
            f"{turn.words.numbered(battle.id)} is disputed by {listed(gangs_named(turn, battle.disputed))}. "
            "It counts until an Arbitrator voids or corrects it.",
            "instruction",
        )
        for battle in disputed_battles(turn)
    ]


def finish_announcement(turn: Turn) -> None:
    turn.reply.role = turn.campaign.role
    ANNOUNCING(turn)


def end_week(turn: Turn, *, last: bool) -> None:
    week = turn.campaign.week
    turn.set(turn.state.one(Week, week), closed=turn.now)
    WEEK_END(turn)
    with turn.reply.in_details():
        take_defaults(turn, lambda decision: last or decision.last_week <= week)
    WEEK_CLOSED(turn)


def close_week(turn: Turn, next_deadline: datetime | None) -> None:
    closing = turn.campaign.week
    turn.orders.announce = True
    turn.reply.title = f"Week {closing} is over"
    last = is_last_week(turn)
    if last and wait_for_battles(turn):
        turn.reply.title = f"Time is up in week {closing}"
        return
    end_week(turn, last=last)
    if not last and any(CALLED_TO_END(turn)):
        last = True
        with turn.reply.in_details():
            take_defaults(turn, lambda _: True)
    if disputed := disputes(turn):
        turn.reply.say(*disputed)
        turn.reply.ping(*turn.campaign.arbitrators)
    if last:
        finish_campaign(turn)
    else:
        open_week(turn, closing + 1, next_deadline)
    finish_announcement(turn)
    if not last and turn.rules[DEBTS]:
        offer_report(turn)


@action("reach_deadline", arbitrators_only=True)
def reach_deadline(turn: Turn) -> None:
    """The clock runs this to close a week. After several missed deadlines it closes one, and pauses."""
    due = turn.campaign.due
    schedule = turn.campaign.schedule
    if due is None or schedule is None or due > turn.now:
        return
    missed_more = turn.now >= schedule.following(due)
    if missed_more:
        turn.set(turn.campaign, paused=True)
    close_week(turn, max(schedule.following(due), schedule.resuming(turn.now)))
    if turn.campaign.paused and not turn.campaign.ended:
        why = "I was away for more than one deadline, so I closed one week and paused the clock."
        turn.reply.say("", why)
        turn.reply.ping(*turn.campaign.arbitrators)


@action("advance_week", arbitrators_only=True)
def advance_week(turn: Turn, week: int | None = None, reason: str | None = None) -> None:
    campaign = turn.campaign
    last = is_last_week(turn)
    if week is not None and week != campaign.week:
        fate = "has closed meanwhile" if 0 < week < campaign.week else "is not open"
        raise Refusal(f"Week {week} {fate}. This is week {campaign.week}.")
    STATUS(turn)
    unreported = [b.id for b in turn.state.where(Battle, "week", campaign.week) if b.status == "started"]
    if unreported:
        turn.reply.show(f"Started and not yet reported: {turn.words.battle} {listed(unreported)}.")
    turn.reply.show(*disputes(turn))
    turn.reply.show(foretell_ending(turn) if last else f"Next: {week_name(turn, campaign.week + 1)}")
    confirm(turn, f"Close week {campaign.week} now?", week=campaign.week)
    turn.reply.lines.clear()
    turn.reply.say(quiet(f"Closed by {who(turn.asker.enrol())}."))
    close_week(turn, campaign.schedule.following(turn.now) if campaign.schedule else None)
