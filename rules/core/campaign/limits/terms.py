"""What a club's limits say, and which of them hold for a game."""

from datetime import date, datetime
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field

from rules.core.base.names import fold
from rules.core.campaign.calendar import CALENDAR, phase_name
from rules.core.engine.points import Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle

MOST = 99
Count = Annotated[int, Field(ge=0, le=MOST)]
Per = Literal["week", "phase", "campaign"]


class Terms(BaseModel, frozen=True):
    """The limits of the whole campaign, or of one phase. 0 is no limit, and a phase leaves None to the campaign."""

    phase: str = ""
    per: Per | None = None
    """The period in which scoring games, meetings and challenges are counted. By default, a week."""
    scoring_games: Count | None = None
    banked_games: Count | None = None
    by_scenario: bool | None = None
    """Each scenario has its own scoring games."""
    same_opponent: Count | None = None
    twice_running: bool | None = None
    """False if a gang must play somebody else before it meets its last opponent again."""
    challenges: Count | None = None
    least_games: Count | None = None
    """How many games each gang should play in the whole campaign, or in the phase."""
    meet_everyone: bool | None = None
    """Each gang should play every other player's, in the whole campaign or in the phase."""

    def given(self) -> dict[str, object]:
        return self.model_dump(exclude_none=True, exclude={"phase"})

    @property
    def period(self) -> Per:
        return self.per or "week"


class Edition(BaseModel, frozen=True):
    """All the limits, as an Arbitrator left them at one time."""

    entry: int
    """The journal entry that set them, or 0 before the start. They hold for the games that are reported later."""
    week: int
    """The week in which they were set, as `this_week` numbers it."""
    terms: tuple[Terms, ...]

    def of_phase(self, phase: str) -> Terms:
        return next((own for own in self.terms if fold(own.phase) == fold(phase)), Terms(phase=phase))

    def in_week(self, turn: Turn, week: int, limit: str) -> Terms:
        """The terms that decide one limit in a week: the phase's if it has that limit, or else the campaign's."""
        own = self.of_phase(phase_name(turn, week))
        return own if limit in own.given() else self.of_phase("")

    def for_scoring(self, turn: Turn, week: int) -> Terms:
        return self.in_week(turn, week, "scoring_games")


EDITIONS = Value[tuple[Edition, ...]]("the club's limits, as they have been set and changed", ())


def terms_now(turn: Turn, week: int, limit: str) -> Terms:
    editions = turn.rules[EDITIONS]
    return editions[-1].in_week(turn, week, limit) if editions else Terms()


def edition_for(turn: Turn, battle: Battle) -> Edition | None:
    """The limits that decide whether a battle scores, or None if it was moved in or came before any.

    They are those in force at its report, unless more generous ones were set before its week closed.
    """
    editions = turn.rules[EDITIONS]
    reported = (battle.report_entry or 0) if battle.status == "reported" else turn.state.revision + 1
    earlier = [edition for edition in editions if edition.entry <= reported]
    if not earlier or battle.moved_in:
        return None
    later = (edition for edition in editions[len(earlier) :] if edition.week <= week_of(turn, battle))
    return max((earlier[-1], *later), key=lambda edition: _generosity(edition.for_scoring(turn, battle.week)))


def _generosity(terms: Terms) -> tuple[object, ...]:
    games = terms.scoring_games or 0
    return not games, terms.period == "week", games, terms.banked_games or 0, bool(terms.by_scenario)


def week_at(turn: Turn, time: datetime) -> int:
    """For a campaign with no weeks of its own, a number for the week, from Monday to Sunday, that a time is in."""
    day = time.astimezone(ZoneInfo(turn.server.timezone or "UTC")).date()
    return (day - date.min).days // 7


def week_of(turn: Turn, battle: Battle) -> int:
    return battle.week if turn.rules[CALENDAR] else week_at(turn, battle.begun)


def this_week(turn: Turn) -> int:
    return turn.campaign.week if turn.rules[CALENDAR] else week_at(turn, turn.now)


def period_start(turn: Turn, week: int, per: Per) -> int:
    """The first week of the period that a week is in."""
    calendar = turn.rules[CALENDAR]
    if per == "week":
        return week
    if per == "campaign" or calendar is None:
        return 0
    while week > 1 and not calendar.opens_phase(week):
        week -= 1
    return week
