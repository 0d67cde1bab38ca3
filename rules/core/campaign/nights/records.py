"""A club night, each gang's answer to it, and who therefore has a place."""

from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from rules.core.base.pairing.methods import Method
from rules.core.base.refusals import Refusal
from rules.core.base.text import counted, when
from rules.core.base.timing.schedule import GAME_NIGHT, Moment, Schedule
from rules.core.campaign.gangs import MOST_GANGS
from rules.core.engine.turn import Turn
from rules.core.ledger.journal import record_tag
from rules.core.ledger.record import Lookup, Record
from rules.core.ledger.records import Gang
from rules.core.ledger.state import State

ROUTINE = ("answer_night", "answer_for_others", "drop_forgotten", "end_night", "repeat_night")
"""Actions that the history does not list, and that are undone only if their entry is named."""


class Paired(BaseModel, frozen=True):
    """How a night was paired."""

    entry: int
    """Undoing this entry also undoes the changes of pairs that followed."""
    week: int
    method: Method
    scenario: str | None
    made: tuple[int, ...]
    """The fixtures that were made for the night. Any others stand, whoever stays away."""
    first_battle: int
    """Battles with lower numbers were begun before it was paired."""


class Night(Record):
    kind = "night"
    starts: Moment
    places: int | None = Field(default=None, ge=1, le=MOST_GANGS)
    status: Literal["open", "over", "called off"] = "open"
    moved: bool = False
    repeats: Schedule | None = None
    """The usual day and hour of a weekly night. Its first day is this night's, even if this one has been moved."""
    followed: bool = False
    """The next weekly night has been called."""
    paired: Paired | None = None
    notified: bool = False
    """Its one notice has been sent, so later news only edits its messages."""

    @property
    def ends(self) -> datetime:
        return self.starts + GAME_NIGHT

    @property
    def is_timed(self) -> bool:
        """Whether the clock has yet to end it, or to call the next. The store indexes this."""
        return self.status == "open" or (self.repeats is not None and not self.followed)

    @property
    def subject(self) -> str:
        return record_tag((self.kind, self.id))

    def label(self, records: Lookup) -> str:
        return f"The club night of {when(self.starts)}"

    def describe(self, field: str, records: Lookup) -> str | None:
        return {
            "starts": "at that time again",
            "places": counted(self.places, "place") if self.places else "no limit on places",
            "status": "on again" if self.status == "open" else self.status,
            "paired": "paired as before" if self.paired else "not paired",
            "repeats": str(self.repeats or "not weekly"),
        }.get(field)


class Attendance(Record):
    """A gang's answer. A changed answer is a new record, so ids give the order of the queue.

    It links to nothing, so that it never stands in the way of undoing the night or the gang's joining.
    """

    kind = "attendance"
    bookkeeping = True
    night: int
    gang: int
    coming: bool
    waited: bool = False
    """The night was full when the answer was given."""


class Turnout(NamedTuple):
    """Gangs, in the order in which they answered."""

    seated: list[Gang]
    waiting: list[Gang]
    absent: list[Gang]


def timed_nights(state: State) -> list[Night]:
    return state.where(Night, "is_timed", True)


def open_nights(state: State) -> list[Night]:
    """The nights that are on, or still to come, soonest first."""
    nights = (night for night in timed_nights(state) if night.status == "open")
    return sorted(nights, key=lambda night: night.starts)


def turnout(state: State, night: Night) -> Turnout:
    coming: list[Gang] = []
    absent: list[Gang] = []
    for answer in {answer.gang: answer for answer in state.where(Attendance, "night", night.id)}.values():
        gang = state.get(Gang, answer.gang)
        if gang and not gang.retired:
            (coming if answer.coming else absent).append(gang)
    places = night.places or len(coming)
    return Turnout(coming[:places], coming[places:], absent)


def open_night(turn: Turn, number: int) -> Night:
    night = turn.state.one(Night, number)
    if night.status != "open":
        raise Refusal(f"The club night of {when(night.starts)} is {night.status}.")
    return night


def reply_with(turn: Turn, night: Night, happened: str) -> None:
    """Make the reply the night's message, which is drawn once the action is over."""
    turn.entry.title = happened
    turn.reply.subject = night.subject
    turn.reply.in_place = True


def this_weeks_night(turn: Turn) -> Night | None:
    """The next night before the week closes, if at least two are coming to it."""
    due = turn.campaign.due
    nights = (night for night in open_nights(turn.state) if due is None or night.starts < due)
    return next((night for night in nights if len(turnout(turn.state, night).seated) > 1), None)
