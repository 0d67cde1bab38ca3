"""Which timed action a campaign is due, and when the next one falls."""

from datetime import datetime

from rules.core.base.report import Call
from rules.core.campaign.club_rules.outcomes.early_close import close_week_early
from rules.core.campaign.club_rules.outcomes.turning import Reopening, TurningPoint, early_close
from rules.core.campaign.nights.clock import night_alarms
from rules.core.campaign.nights.records import Night
from rules.core.campaign.weeks.closing import reach_deadline
from rules.core.campaign.weeks.concluding import stop_waiting
from rules.core.campaign.weeks.reminders import remind_players, reminder_time
from rules.core.engine.decisions import Decision, lapse_decisions, timed_decisions
from rules.core.ledger.records import Campaign
from rules.core.ledger.state import State

TIMED_KINDS = (Campaign.kind, Decision.kind, Night.kind, TurningPoint.kind, Reopening.kind)
"""The only kinds of record that the functions of this module read."""


def next_alarm(state: State) -> datetime | None:
    """When the clock next has work, or None."""
    alarms = [_weeks_alarm(state), early_close(state), *(at for at, _ in night_alarms(state))]
    return min(filter(None, alarms), default=None)


def _weeks_alarm(state: State) -> datetime | None:
    """A paused or manual clock has none, except the wait for final results."""
    if (due := state.campaign.due) is None or state.campaign.ending:
        return due
    times = (
        reminder_time(state.campaign),
        *(decision.deadline for decision in timed_decisions(state)),
    )
    return min([due, *filter(None, times)])


def overdue(state: State, now: datetime) -> Call | None:
    if (early := early_close(state)) and early <= now:
        return close_week_early()
    if (alarm := _weeks_alarm(state)) is None or alarm > now:
        return next((call for at, call in night_alarms(state) if at <= now), None)
    if (due := state.campaign.due) and due <= now:
        return stop_waiting() if state.campaign.ending else reach_deadline()
    lapsing = any(decision.deadline and decision.deadline <= now for decision in timed_decisions(state))
    return lapse_decisions() if lapsing else remind_players()
