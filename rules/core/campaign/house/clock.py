"""The clock in a rules file. It is the campaign's usual clock, and not a house rule."""

from pydantic import Field

from rules.core.base.refusals import Refusal
from rules.core.base.text import command
from rules.core.base.timing.schedule import LONGEST_WEEK, UsualClock
from rules.core.campaign.calendar import calendar_of, clock_of
from rules.core.campaign.house.changes import Changes
from rules.core.campaign.house.rules_file import Part, Section, read_as
from rules.core.engine.turn import Turn


class Clock(Part):
    """A rules file's clock. It has no zone, day or hour, since another club may start from the file."""

    days: int = Field(default=7, ge=1, le=LONGEST_WEEK)
    manual: bool = False


def _adopt_clock(turn: Turn, value: object) -> None:
    calendar_of(turn)
    given = read_as(Clock, value)
    if given.manual and given.days != 7:
        raise Refusal("A manual clock has no deadlines, so leave out days.")
    turn.set(turn.campaign, usual_clock=UsualClock(days=given.days, manual=given.manual))


def _written_clock(turn: Turn) -> Clock:
    clock = clock_of(turn)
    return Clock(days=clock.days, manual=clock.manual)


def _bring_clock(turn: Turn, wanted: Turn, changes: Changes) -> None:
    """A clock that is running has deadlines in a time zone, which a file cannot give."""
    was = _written_clock(turn)
    now = _written_clock(wanted)
    if now == was:
        changes.same += ["The clock"] if was != Clock() else []
    elif turn.campaign.stage == "founding":
        turn.set(turn.campaign, usual_clock=turn.campaign.usual_clock.model_copy(update=dict(now)))
        changes.change("The clock", str(UsualClock(**dict(was))), str(UsualClock(**dict(now))))
    else:
        changes.notes.append(
            f"The clock is running, and stays as it is. Change it with {command('arbitrator schedule')}."
        )


CLOCK = Section("clock", _adopt_clock, _written_clock, _bring_clock)
