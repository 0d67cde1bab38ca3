"""A campaign's weeks, in phases."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal

from rules.core.base.refusals import Refusal
from rules.core.base.timing.schedule import UsualClock
from rules.core.engine.points import Hooks, Items, Ruleset, Value
from rules.core.engine.turn import Turn


@dataclass(frozen=True)
class Phase:
    name: str
    """Empty in a campaign that has weeks, but no phases."""
    weeks: int
    meaning: tuple[str, ...]
    side_battles: bool = False
    """Its battles count for nothing in the campaign."""
    like: str = ""
    """The book's phase whose rules it has, if the club has given it another name."""
    pairing: str = ""
    """How its weeks are paired, if the club has said so for this phase."""
    paired_weeks: int | None = None
    """If only its first weeks are paired, how many."""
    scenarios: tuple[str, ...] = ()
    """The scenario of its games: one for each week, in turn."""
    top: int | None = None
    third_place: bool = False
    one_game: bool = False
    """The shape of its knockout, if it has one."""


@dataclass(frozen=True)
class Calendar:
    phases: tuple[Phase, ...]
    then: Literal["end", "loop", "go on"] = "end"
    """What follows the last phase: the end, the first again, or more of the same."""

    @cached_property
    def weeks(self) -> int:
        return sum(phase.weeks for phase in self.phases)

    @cached_property
    def _last_weeks(self) -> list[int]:
        return list(accumulate(phase.weeks for phase in self.phases))

    def in_cycle(self, week: int) -> int:
        return (week - 1) % self.weeks + 1 if self.then == "loop" and week > 0 else week

    def ends_with(self, week: int) -> bool:
        return self.then == "end" and week >= self.weeks

    def counting(self, week: int) -> str:
        if self.then == "loop":
            return f"week {week}, cycle {(week - 1) // self.weeks + 1}"
        if self.ends_with(week - 1):
            return f"week {week}, an extra week"
        return f"week {week} of {self.weeks}" if self.then == "end" else f"week {week}"

    def phase(self, week: int) -> Phase:
        """The phase that a week is in. Before week 1, that is the first phase."""
        return self.phases[self._phase_number(week)]

    def opens_phase(self, week: int) -> bool:
        return week == 1 or self._phase_number(week) != self._phase_number(week - 1)

    def _phase_number(self, week: int) -> int:
        return min(bisect_left(self._last_weeks, self.in_cycle(week)), len(self.phases) - 1)


CALENDAR = Value[Calendar | None]("campaign weeks", None)
SPARE_PHASES = Items[Phase]("the phases that a club's calendar can name, beside those in the book's")
PHASE_CHANGED = Hooks[[Turn]]("what happens when a new calendar changes the phase of the open week")


def known_phases(book: Ruleset) -> list[Phase]:
    calendar = book[CALENDAR]
    return [phase for phase in (*(calendar.phases if calendar else ()), *book[SPARE_PHASES]) if phase.name]


def calendar_of(turn: Turn) -> Calendar:
    if (calendar := turn.rules[CALENDAR]) is None:
        raise Refusal(f"{turn.campaign.name} has no weeks.")
    return calendar


def clock_of(turn: Turn) -> UsualClock:
    """The clock that a campaign has, or will start on. A day and an hour count only in a zone that was named."""
    campaign = turn.campaign
    if turn.rules[CALENDAR] is None:
        return UsualClock()
    if campaign.stage == "founding":
        return campaign.usual_clock
    if (schedule := campaign.schedule) is None:
        return UsualClock(manual=True)
    if not schedule.zone_given:
        return UsualClock(days=schedule.days)
    weekday = None if schedule.days % 7 else schedule.first.weekday()
    return UsualClock(days=schedule.days, zone=schedule.zone, weekday=weekday, at=schedule.at)


def phase_name(turn: Turn, week: int | None = None) -> str:
    """The name of a week's phase, by default this week's. It is empty where there is no calendar."""
    calendar = turn.rules[CALENDAR]
    return calendar.phase(turn.campaign.week if week is None else week).name if calendar else ""


def book_phase(turn: Turn, week: int | None = None) -> str:
    """The name by which the rules know a week's phase, whatever the club calls it."""
    calendar = turn.rules[CALENDAR]
    phase = calendar and calendar.phase(turn.campaign.week if week is None else week)
    return phase.like or phase.name if phase else ""


def is_side_week(turn: Turn, week: int) -> bool:
    """Whether its battles are side battles, which count for nothing in the campaign."""
    calendar = turn.rules[CALENDAR]
    return calendar is not None and calendar.phase(week).side_battles
