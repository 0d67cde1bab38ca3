"""A club's points. What results earn is derived from them, so a void or a changed rule needs no bookkeeping."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from rules.core.base.refusals import Refusal
from rules.core.base.text import counted, listed
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.income import NO_FLOOR, Resource
from rules.core.campaign.table.results import Results, among, table_results
from rules.core.engine.points import Ruleset, Value
from rules.core.ledger.records import Battle, Gang, Result
from rules.core.ledger.state import State

POINTS = "points"
"""The key of the resource, and of its column in the standings."""
Worth = Mapping[str, int]
"""The points for each of win, draw, loss, forfeit and bye."""
MOST_POINTS = 1000


def check_worth(worth: Worth) -> None:
    for result, points in worth.items():
        if abs(points) > MOST_POINTS:
            raise Refusal(f"The points for a {result} are from -{MOST_POINTS:,} to {MOST_POINTS:,}.")


def worth_in_words(worth: Worth) -> str:
    """As “3 points for a win and 1 for a draw”."""
    (result, points), *others = worth.items()
    return listed(
        [f"{counted(points, 'point')} for a {result}", *(f"{n:,} for a {other}" for other, n in others)]
    )


@dataclass(frozen=True, eq=False)
class Scoring:
    usual: Worth
    cup_battles: Callable[[State], set[int]]
    scenarios: Mapping[str, Worth] = field(default_factory=dict)
    """By a scenario's name, whichever of its points differ from the usual."""

    def of(self, result: Result, scenario: str | None = None) -> int:
        if not result.scores:
            return 0
        scored_as = result.unplayed if result.unplayed in ("forfeit", "bye") else result.outcome
        return self.scenarios.get(scenario or "", {}).get(scored_as, self.usual[scored_as])

    def earned(self, state: State, results: Results) -> Counter[int]:
        """What each gang has earned by these results. A knockout's games earn none, so the league's table stands."""
        if cup := state.from_battles(self.cup_battles):
            results = {result: set(battles) - cup for result, battles in results.items()}
        special = {battle: name for name in self.scenarios for battle in state.ids(Battle, "scenario", name)}
        points = Counter[int]()
        for result, battles in results.items():
            if special:
                points[result.gang] += sum(self.of(result, special.get(battle)) for battle in battles)
            else:
                points[result.gang] += self.of(result) * len(battles)
        return points


CUP_BATTLES = Value[Callable[[State], set[int]]](
    "which battles are a knockout's, and earn no points", lambda _: set()
)
SCORING = Value[Scoring | None]("the club's points for each result", None)


def _earned_by_all(rules: Ruleset, state: State) -> Counter[int]:
    scoring = rules[SCORING]
    assert scoring is not None
    return scoring.earned(state, table_results(state, rules[CALENDAR]))


def as_points(resource: Resource, rules: Ruleset) -> Resource:
    """Make a resource the club's points: a gang has what its results earn, and whatever is stored on top."""
    earned_by_all = partial(_earned_by_all, rules)

    def earned(state: State, gang: Gang) -> int:
        return state.from_battles(earned_by_all)[gang.id]

    return replace(resource, singular="point", least=NO_FLOOR, bonus=earned, players_adjust=False)


class Meetings:
    """Who has met whom, for ties that go by head to head."""

    def __init__(self, state: State, results: Results, scoring: Scoring) -> None:
        self._state = state
        self._scoring = scoring
        self._results = defaultdict[int, dict[Result, Collection[int]]](dict)
        self._gangs_in = Counter[int]()
        for result, battles in results.items():
            self._results[result.gang][result] = battles
            self._gangs_in.update(battles)

    def points_among(self, gangs: Collection[int]) -> dict[int, int]:
        """The points that these gangs have taken from each other. Allies and fellow losers have taken none."""
        theirs = {result: battles for gang in gangs for result, battles in self._results[gang].items()}
        outcomes = defaultdict[int, list[str]](list)
        for result, battles in theirs.items():
            for battle in battles:
                outcomes[battle].append(result.outcome)
        between = {
            battle
            for battle, had in outcomes.items()
            if len(set(had)) > 1 or had == ["draw"] * max(2, self._gangs_in[battle])
        }
        earned = self._scoring.earned(self._state, among(theirs, between))
        return {gang: earned[gang] for gang in gangs}
