"""What the clock owes a campaign, and when it next will."""

from datetime import datetime

from rules.core.records import Campaign
from rules.core.report import Call
from rules.core.state import State
from rules.core.weeks import reach_deadline

TIMED_KINDS = (Campaign.kind,)
"""These functions read no other kind of record."""


def next_alarm(state: State) -> datetime | None:
    return state.campaign.due


def overdue(state: State, now: datetime) -> Call | None:
    due = state.campaign.due
    return reach_deadline() if due and due <= now else None
