"""Outcomes that turn the campaign: the next phase opens, or it ends. Each waits for the week to close."""

from typing import Any, Literal, Self

from rules.core.base.refusals import Refusal
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.club_rules.moments import When
from rules.core.campaign.club_rules.outcomes.outcome import Act, GivenOutcome, Outcome
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Lookup, Record, Title, ids_of

Verb = Literal["next_phase", "end"]


class TurningPoint(Record):
    """A rule has called for a turn as this week closes. Until then, taking back its cause calls that off."""

    kind = "turning point"
    refers_to = ids_of(week="week")
    week: int
    verb: Verb
    rule: Title

    def label(self, records: Lookup) -> str:
        return f"The early end of the {'campaign' if self.verb == 'end' else 'phase'}, by {self.rule}"


def is_called_for(turn: Turn, verb: Verb) -> bool:
    return any(point.verb == verb for point in turn.state.where(TurningPoint, "week", turn.campaign.week))


class Turning(Outcome, frozen=True):
    verb: Verb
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
        return cls.model_validate({"verb": verb})

    def entry(self) -> dict[str, Any]:
        return {self.verb: True}

    def in_words(self, turn: Turn, *, once: bool) -> str:
        return f"the {'campaign' if self.verb == 'end' else 'phase'} ends that week"

    def perform(self, act: Act) -> str:
        turn = act.turn
        calendar = turn.rules[CALENDAR]
        week = turn.campaign.week
        if not (calendar and week) or (
            self.verb == "next_phase" and calendar.phase(week) is calendar.phases[-1]
        ):
            return ""
        known = is_called_for(turn, self.verb)
        turn.add(TurningPoint(id=0, week=week, verb=self.verb, rule=act.rule))
        what = "The campaign" if self.verb == "end" else calendar.phase(week).name
        return "" if known else f"{what} ends with week {week}."
