"""Points that came from a sheet of gangs are a total, so results that arrive with or after them must not add again."""

from rules.core.base.names import fold
from rules.core.campaign.income import RESOURCES, credit
from rules.core.campaign.moving_in import questions
from rules.core.campaign.moving_in.cells import is_nothing, title_key
from rules.core.campaign.moving_in.papers import Papers
from rules.core.campaign.table.points import POINTS, SCORING
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang

INCLUDED = "included"


class Totals:
    """Each gang's points before a file's results are brought in."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._points = next(
            (r for r in turn.rules[RESOURCES] if r.key == POINTS and turn.rules[SCORING]), None
        )
        self._before = self._held()
        self._with_results = {result.gang for result in turn.state.results()}

    def _held(self) -> dict[int, int]:
        state = self._turn.state
        return {gang.id: self._points.held(state, gang) for gang in state.all(Gang)} if self._points else {}

    def _are_included(self, gangs: list[int], earned: dict[int, int]) -> bool:
        """Whether the points that these gangs had are those of their first results. It is plain if most are equal."""
        turn = self._turn
        unequal = [gang for gang in gangs if earned[gang] != self._before[gang]]
        if 2 * len(unequal) < len(gangs):
            return True
        gang = unequal[0]
        answer = questions.chosen(
            turn,
            "points so far",
            "",
            f"{turn.gang(gang).name} has {self._before[gang]:,} in the column of points already, and these results "
            f"earn it {earned[gang]:,}. Do the points that the {turn.words.gangs} have include these results?",
            options={"Yes: keep the totals": INCLUDED, "No: add them": "apart"},
            for_all={},
        )
        return answer == INCLUDED

    def count_once(self, papers: Papers) -> None:
        """Put back the totals that already counted the results which have just been brought in."""
        if (points := self._points) is None:
            return
        earned = {
            gang: now - self._before[gang] for gang, now in self._held().items() if gang in self._before
        }
        titles = {fold(title) for title in (points.name, points.key, *points.other_names)}
        cells = (
            cell for gang in papers.gangs for title, cell in gang.cells.items() if title_key(title) in titles
        )
        gangs = [gang for gang in earned if earned[gang]]
        if all(map(is_nothing, cells)):
            gangs = [gang for gang in gangs if gang not in self._with_results]
            with_points = [gang for gang in gangs if self._before[gang]]
            if not (with_points and self._are_included(with_points, earned)):
                return
            gangs = with_points
        for gang in gangs:
            credit(self._turn, self._turn.gang(gang), points, -earned[gang])
