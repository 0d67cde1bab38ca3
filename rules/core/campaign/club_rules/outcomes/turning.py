"""Outcomes that turn the campaign: the next phase opens, or it ends. Each is done as the week closes."""

from datetime import datetime, timedelta
from typing import Any, Literal, Self

from rules.core.base.refusals import Refusal
from rules.core.base.text import when as time_in_words
from rules.core.base.timing.schedule import Moment as Time
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.club_rules.moments import When
from rules.core.campaign.club_rules.outcomes.outcome import Act, GivenOutcome, Outcome
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Lookup, Record, Title, ids_of
from rules.core.ledger.state import State

Verb = Literal["next_phase", "end"]
TIME_TO_MEND = timedelta(hours=1)
"""How long a turn that comes at once waits, so that a mistaken report can still be retracted."""


class TurningPoint(Record):
    """A rule has called for a turn as this week closes. Until then, taking back its cause calls that off."""

    kind = "turning point"
    refers_to = ids_of(week="week")
    week: int
    verb: Verb
    rule: Title
    at: Time | None = None
    """When the clock closes the week for it, if it does not wait for the week's own end."""

    def label(self, records: Lookup) -> str:
        return f"The early end of the {'campaign' if self.verb == 'end' else 'phase'}, by {self.rule}"


class Reopening(Record):
    """An Arbitrator opened a week again. The turns that were called for until then no longer come at once."""

    kind = "reopening"
    bookkeeping = True
    at: Time


def is_called_for(turn: Turn, verb: Verb) -> bool:
    return any(point.verb == verb for point in turn.state.where(TurningPoint, "week", turn.campaign.week))


def early_close(state: State) -> datetime | None:
    """When a rule has the open week close, even on a manual clock."""
    campaign = state.campaign
    if campaign.stage != "running" or campaign.paused or campaign.ending:
        return None
    times = [point.at for point in state.all(TurningPoint) if point.at and point.week == campaign.week]
    for reopening in state.all(Reopening) if times else ():
        times = [at for at in times if at - TIME_TO_MEND >= reopening.at]
    return min(times, default=None)


def show_early_close(turn: Turn) -> None:
    if at := early_close(turn.state):
        turn.reply.show(f"A rule of the club closes this week early, {time_in_words(at)}.")


def hold_early_close(turn: Turn) -> None:
    """A week that an Arbitrator has opened again waits for them, or for its own deadline."""
    if not turn.before.revision:
        return
    was = turn.before.campaign
    campaign = turn.campaign
    is_reopened = campaign.week < was.week or (was.ended and not campaign.ended)
    if is_reopened and any(point.at for point in turn.state.where(TurningPoint, "week", campaign.week)):
        turn.add(Reopening(id=0, at=turn.now))


class Turning(Outcome, frozen=True):
    verb: Verb
    options = ("at_once",)
    at_once: bool = False
    done_for = "the campaign"

    @classmethod
    def read(cls, turn: Turn, verb: str, given: GivenOutcome, when: When) -> Self:
        calendar = turn.rules[CALENDAR]
        if not (given.next_phase or given.end):
            raise Refusal(f"Write {verb} = true, or leave it out.")
        if calendar is None:
            raise Refusal(f"That happens as a week closes, and {turn.campaign.name} has no weeks.")
        if verb == "next_phase" and (len(calendar.phases) < 2 or calendar.then == "loop"):
            raise Refusal("That needs a calendar of two or more phases, which does not repeat.")
        if given.at_once and when == "week closes":
            raise Refusal("The week is closing already, so leave out at_once.")
        return cls.model_validate({"verb": verb, "at_once": bool(given.at_once)})

    def entry(self) -> dict[str, Any]:
        return {self.verb: True, "at_once": self.at_once or None}

    def in_words(self, turn: Turn, *, once: bool) -> str:
        what = "campaign" if self.verb == "end" else "phase"
        return f"the {what} ends {'an hour later' if self.at_once else 'that week'}"

    def perform(self, act: Act) -> str:
        turn = act.turn
        calendar = turn.rules[CALENDAR]
        week = turn.campaign.week
        if not (calendar and week) or (
            self.verb == "next_phase" and calendar.phase(week) is calendar.phases[-1]
        ):
            return ""
        known = is_called_for(turn, self.verb)
        closes = early_close(turn.state)
        at = turn.now + TIME_TO_MEND if self.at_once else None
        turn.add(TurningPoint(id=0, week=week, verb=self.verb, rule=act.rule, at=at))
        what = "The campaign" if self.verb == "end" else calendar.phase(week).name
        if at and not closes:
            return f"{what} ends {time_in_words(min(at, turn.campaign.due or at))}."
        return "" if known else f"{what} ends with week {week}."
