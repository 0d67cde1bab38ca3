"""The results that the table is made from. They come from the store's index, so no battle is read."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from rules.core.campaign.calendar import Calendar
from rules.core.ledger.records import Battle, Result, Week
from rules.core.ledger.state import State

Results = Mapping[Result, Collection[int]]
"""Each distinct result, with the ids of the battles in which a gang had it."""
Score = Counter[str]
"""A gang's count of each of win, draw, loss, played and side (for side battles)."""


def side_battles(state: State, calendar: Calendar | None) -> set[int]:
    """The ids of the side battles."""
    weeks = [week for week in state.ids(Week) if calendar and calendar.phase(week).side_battles]
    return {battle for week in weeks for battle in state.ids(Battle, "week", week)}


def table_results(state: State, calendar: Calendar | None) -> Results:
    """Every result but those of side battles."""
    if not (aside := side_battles(state, calendar)):
        return state.results()
    return {result: kept for result, battles in state.results().items() if (kept := set(battles) - aside)}


def among(results: Results, battles: set[int]) -> Results:
    """The results of only these battles."""
    return {result: kept for result, ids in results.items() if (kept := battles.intersection(ids))}


def count_outcomes(results: Results) -> defaultdict[int, Score]:
    """A bye or a walkover is won but not played. A game that is over the club's limit is played and no more."""
    table = defaultdict[int, Score](Counter)
    for result, battles in results.items():
        if not result.unplayed:
            table[result.gang]["played"] += len(battles)
        if result.scores:
            table[result.gang][result.outcome] += len(battles)
    return table
