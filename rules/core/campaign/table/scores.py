"""Who stands where, derived from the battles."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, cast

from rules.core.base.text import counted
from rules.core.campaign.calendar import CALENDAR, calendar_of, is_side_week
from rules.core.campaign.gangs import active_gangs
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.table.competing import outsiders
from rules.core.campaign.table.order import BY_RESULTS, HEAD_TO_HEAD, ORDER, Criterion, Tier, tiers
from rules.core.campaign.table.own_figures import OWN_FIGURES, figure_columns
from rules.core.campaign.table.points import POINTS, SCORING, Meetings
from rules.core.campaign.table.results import (
    Results,
    Score,
    among,
    count_outcomes,
    side_battles,
    table_results,
)
from rules.core.engine.points import Items, Slot
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang, Player, Result

POINTS_EARNED = Slot[[Turn, Battle, int], int](
    "what a gang earned in a battle, where the book's standings go by a resource", 0
)
COLUMNS = Items[Callable[[Turn], Mapping[str, Mapping[int, int]]]]("further columns of the standings")
Columns = dict[str, Mapping[int, int]]
_COUNTS = {"played": "played", "won": "win", "drawn": "draw", "lost": "loss"}
"""The columns that count results, each with its key in a `Score`."""
_COLUMNS_OF_TEXT = ("gang", "player", "house", "allegiance", "status")


class Position(NamedTuple):
    """How a gang stands in whatever decides the campaign, other than results."""

    words: str
    rank: int = 0
    """A gang with a higher rank is placed first, whatever the results."""


POSITION = Slot[[Turn, Gang], Position]("what decides the campaign", Position(""))
FINISH = Slot[[Turn], Mapping[int, Position]]("how far each gang got in a knockout that has been won", {})


def _finish(turn: Turn, gang: Gang) -> Position:
    return turn.remembered(FINISH).get(gang.id, Position(""))


def position_in_words(turn: Turn, gang: Gang) -> str:
    return " · ".join(filter(None, [_finish(turn, gang).words, POSITION(turn, gang).words]))


def reported_battles(turn: Turn, week: int | None = None) -> list[Battle]:
    battles = turn.state.all(Battle) if week is None else turn.state.where(Battle, "week", week)
    return [battle for battle in battles if battle.status == "reported"]


def count_reported(turn: Turn) -> int:
    others = sum(turn.state.count(Battle, "status", status) for status in ("started", "void"))
    return turn.state.count(Battle) - others


def results_of(turn: Turn) -> Results:
    return table_results(turn.state, turn.rules[CALENDAR])


def counted_results(turn: Turn) -> dict[Result, set[int]]:
    """Each result of a game that was played and scores, with the ids of the battles in which a gang had it."""
    results = turn.remembered(results_of).items()
    return {result: set(battles) for result, battles in results if result.scores and not result.unplayed}


def scores(turn: Turn) -> defaultdict[int, Score]:
    """Per gang: played, win, draw and loss. Side battles are counted apart."""
    table = count_outcomes(turn.remembered(results_of))
    if aside := side_battles(turn.state, turn.rules[CALENDAR]):
        for gang, score in count_outcomes(among(turn.state.results(), aside)).items():
            table[gang]["side"] = score["played"]
    return table


def record_of(score: Score) -> str:
    return f"Won {score['win']} · drawn {score['draw']} · lost {score['loss']}"


class _Table:
    """The columns that some results give, and the order that they put gangs in."""

    def __init__(self, turn: Turn, results: Results, counts: Mapping[int, Score]) -> None:
        self._turn = turn
        self._results = results
        gangs = turn.state.ids(Gang)
        self.columns: Columns = {name: {g: counts[g][key] for g in gangs} for name, key in _COUNTS.items()}
        self.columns |= figure_columns(turn.rules[OWN_FIGURES], results, gangs)

    @cached_property
    def _meetings(self) -> Meetings:
        scoring = self._turn.rules[SCORING]
        assert scoring is not None
        return Meetings(self._turn.state, self._results, scoring)

    def _measure(self, criterion: Criterion, gangs: Sequence[int]) -> Mapping[int, int]:
        if criterion.key == HEAD_TO_HEAD:
            return self._meetings.points_among(gangs)
        return self.columns.get(criterion.key, {})

    def tiers(self, gangs: list[int], order: Sequence[Criterion]) -> Iterator[Tier]:
        return tiers(gangs, order, self._measure)


def _resources(turn: Turn, keys: Collection[str] | None = None) -> Columns:
    wanted = (resource for resource in turn.rules[RESOURCES] if keys is None or resource.key in keys)
    return {r.key: {gang.id: r.held(turn.state, gang) for gang in turn.state.all(Gang)} for r in wanted}


def further_columns(turn: Turn) -> Columns:
    """The columns that the system and its sides add."""
    return {name: numbers for source in turn.rules[COLUMNS] for name, numbers in source(turn).items()}


def _table(turn: Turn) -> _Table:
    """The table as it stands. Of the columns that results do not give, it has only those that the order needs."""
    counts = turn.remembered(scores)
    table = _Table(turn, turn.remembered(results_of), counts)
    wanted = {criterion.key for criterion in turn.rules[ORDER]} - {HEAD_TO_HEAD}
    table.columns |= _resources(turn, wanted)
    table.columns["side_battles"] = {gang: counts[gang]["side"] for gang in turn.state.ids(Gang)}
    if not wanted <= table.columns.keys():
        table.columns |= further_columns(turn)
    return table


def _tiers(turn: Turn) -> list[Tier]:
    """Retired gangs come last. Otherwise it goes by any knockout, by position, and then by the order."""
    outside = outsiders(turn)
    bands = defaultdict[tuple[bool, int, int], list[int]](list)
    for gang in turn.state.all(Gang):
        if gang.id not in outside:
            bands[gang.retired, -_finish(turn, gang).rank, -POSITION(turn, gang).rank].append(gang.id)
    table = turn.remembered(_table)
    return [tier for band in sorted(bands) for tier in table.tiers(bands[band], turn.rules[ORDER])]


def ranking(turn: Turn) -> list[tuple[int, Gang, Score]]:
    """Each gang that competes or has done, best first, with its place. Level gangs share one."""
    table = turn.remembered(scores)
    rows: list[tuple[int, Gang, Score]] = []
    for tier in turn.remembered(_tiers):
        place = len(rows) + 1
        rows += [(place, turn.gang(gang), table[gang]) for gang in tier.gangs]
    return rows


def whole_table(turn: Turn) -> list[tuple[int, Gang, Score]]:
    """The ranking, and then the gangs that stand outside it, whose place is 0."""
    table = turn.remembered(scores)
    return [*ranking(turn), *((0, turn.gang(gang), table[gang]) for gang in sorted(outsiders(turn)))]


def goes_by_results(turn: Turn) -> bool:
    """Whether the order is the plain one of wins, draws and losses."""
    return turn.rules[ORDER] == BY_RESULTS


def tie_breaks(turn: Turn) -> dict[int, Criterion]:
    """For each gang that is level with the next one down on what the table goes by, what put it ahead."""
    if goes_by_results(turn):
        return {}
    first = turn.rules[ORDER][0]
    parted = turn.remembered(_tiers)
    return {
        g: tier.ahead_on for tier in parted if tier.ahead_on and tier.ahead_on != first for g in tier.gangs
    }


def own_figures(turn: Turn) -> Columns:
    """The columns of the club's own figures."""
    columns = turn.remembered(_table).columns
    return {key: columns[key] for figure in turn.rules[OWN_FIGURES] for key in figure.columns}


def points_for(turn: Turn, battle: Battle, gang: int) -> int:
    """What a battle's result earned a gang: the club's points or else the book's, if either has any."""
    if (scoring := turn.rules[SCORING]) is None:
        return POINTS_EARNED(turn, battle, gang)
    if is_side_week(turn, battle.week) or battle.id in turn.state.from_battles(scoring.cup_battles):
        return 0
    return sum(scoring.of(result, battle.scenario) for result in battle.results if result.gang == gang)


def orders_after(turn: Turn, gangs: Sequence[int], stages: Iterable[Sequence[Battle]]) -> Iterator[list[int]]:
    """The gangs as they stood after each further run of battles. Level ones stay in the order given.

    Only what battles give is known of the past. If the order goes first by anything else, results stand in for it.
    """
    so_far = set[int]()
    books_points = Counter[int]()
    for battles in stages:
        so_far.update(battle.id for battle in battles)
        results = among(turn.remembered(results_of), so_far)
        table = _Table(turn, results, count_outcomes(results))
        if scoring := turn.rules[SCORING]:
            earned = scoring.earned(turn.state, results)
            table.columns[POINTS] = {gang: earned[gang] for gang in gangs}
        if turn.rules[POINTS_EARNED]:
            for battle in battles:
                books_points.update({gang: POINTS_EARNED(turn, battle, gang) for gang in battle.gangs})
            table.columns[turn.book[ORDER][0].key] = {gang: books_points[gang] for gang in gangs}
        order = turn.rules[ORDER]
        if order[0].key not in table.columns:
            order = BY_RESULTS
        yield [gang for tier in table.tiers(list(gangs), order) for gang in tier.gangs]


def lead_of(turn: Turn, gang: Gang, *, short: bool = False) -> str:
    """A gang's number for what the table goes by first, in words."""
    first = turn.rules[ORDER][0]
    if (number := turn.remembered(_table).columns.get(first.key, {}).get(gang.id)) is None:
        return f"{first.name} not known"
    if first.key == BY_RESULTS[0].key:
        return counted(number, "win")
    if (resource := next((r for r in turn.rules[RESOURCES] if r.key == first.key), None)) is None:
        return f"{first.name}: {number:,}"
    is_points = first.key in (POINTS, turn.book[ORDER][0].key)
    return counted(number, "pt") if short and is_points else resource.amount(number)


def merit_of(turn: Turn, gang: Gang, score: Score, *, short: bool = False) -> str:
    """What a gang's place goes by, in words: its position, and its points or results."""
    if goes_by_results(turn):
        merit = f"{score['win']}W {score['draw']}D {score['loss']}L" if short else record_of(score)
    else:
        merit = lead_of(turn, gang, short=short)
    return " · ".join(filter(None, [position_in_words(turn, gang), merit]))


def contenders(turn: Turn) -> list[Gang]:
    """The gangs that compete and have a result, and so can win a Triumph."""
    return [gang for _, gang, score in ranking(turn) if score["played"] or score["win"] or score["loss"]]


def standings_columns(turn: Turn) -> dict[str, Mapping[int, str | int]]:
    """The columns of the standings by name. The first has every gang, in order of place. An unknown has no cell."""
    gangs = [gang for _, gang, _ in whole_table(turn)]
    columns = turn.remembered(_table).columns
    return {
        "gang": {gang.id: gang.name for gang in gangs},
        "player": {gang.id: turn.state.one(Player, gang.player).name for gang in gangs},
        **{name: columns[name] for name in _COUNTS},
        **_resources(turn),
        "house": {gang.id: gang.house or "" for gang in gangs},
        "allegiance": {gang.id: gang.allegiance or "" for gang in gangs},
        "status": {gang.id: "retired" if gang.retired else "active" for gang in gangs},
        "side_battles": columns["side_battles"],
        **further_columns(turn),
        **own_figures(turn),
    }


def figures(turn: Turn) -> dict[str, Mapping[int, int]]:
    """The columns of the standings that hold numbers."""
    columns = standings_columns(turn)
    return cast("dict[str, Mapping[int, int]]", {k: columns[k] for k in columns if k not in _COLUMNS_OF_TEXT})


def yet_to_play(turn: Turn) -> list[Gang]:
    """The gangs with no result this week, less non-player ones.

    Nobody is expected to play in a side week, or with no opponent. A knockout expects only its own ties.
    """
    week = turn.campaign.week
    gangs = active_gangs(turn)
    if not week or is_side_week(turn, week) or len(gangs) < 2 or turn.campaign.ending:
        return []
    if calendar_of(turn).phase(week).pairing == "knockout":
        return []
    played = {gang for battle in reported_battles(turn, week) for gang in battle.gangs}
    idle = (gang for gang in gangs if gang.id not in played)
    return [gang for gang in idle if not turn.state.one(Player, gang.player).is_non_player]
