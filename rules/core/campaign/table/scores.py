"""Who stands where, derived from the battles."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, cast

from rules.core.base.text import counted
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.gangs import active_gangs
from rules.core.campaign.income import RESOURCES, Resource
from rules.core.engine.points import Items, Slot, Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang, Player, Result, Week

RANKED_BY = Value[Resource | None]("what the standings go by, if not wins", None)
POINTS_EARNED = Slot[[Turn, Battle, int], int](
    "how many of the standings' points a gang earned in a battle", 0
)
COLUMNS = Items[Callable[[Turn], Mapping[str, Mapping[int, int]]]]("further columns of the standings")
Score = Counter[str]
"""A gang's count of each of win, draw, loss, played and side (for side battles)."""
_COLUMNS_OF_TEXT = ("gang", "player", "house", "allegiance", "status")


class Position(NamedTuple):
    """How a gang stands in whatever decides the campaign, other than results."""

    words: str
    rank: int = 0
    """A gang with a higher rank is placed first, whatever the results."""


POSITION = Slot[[Turn, Gang], Position]("what decides the campaign", Position(""))


def reported_battles(turn: Turn, week: int | None = None) -> list[Battle]:
    battles = turn.state.all(Battle) if week is None else turn.state.where(Battle, "week", week)
    return [battle for battle in battles if battle.status == "reported"]


def count_reported(turn: Turn) -> int:
    others = sum(turn.state.count(Battle, "status", status) for status in ("started", "void"))
    return turn.state.count(Battle) - others


def side_battles(turn: Turn) -> set[int]:
    """The ids of the side battles."""
    weeks = [week for week in turn.state.ids(Week) if is_side_week(turn, week)]
    return {battle for week in weeks for battle in turn.state.ids(Battle, "week", week)}


def counted_results(turn: Turn) -> dict[Result, set[int]]:
    """Each result, with the ids of the battles in which a gang had it. Side battles are left out."""
    aside = side_battles(turn)
    return {result: set(battles) - aside for result, battles in turn.state.results().items()}


def scores(turn: Turn) -> defaultdict[int, Score]:
    """Per gang: played, win, draw and loss. Side battles are counted apart."""
    table = defaultdict[int, Score](Counter)
    aside = side_battles(turn)
    for result, battles in turn.state.results().items():
        apart = len(aside.intersection(battles))
        score = table[result.gang]
        score["side"] += apart
        score["played"] += len(battles) - apart
        score[result.outcome] += len(battles) - apart
    return table


def record_of(score: Score) -> str:
    return f"Won {score['win']} · drawn {score['draw']} · lost {score['loss']}"


def _by_results(score: Score) -> tuple[int, ...]:
    return -score["win"], -score["draw"], score["loss"]


def ranking(turn: Turn) -> list[tuple[int, Gang, Score]]:
    """By position, then by the ruleset's points or by wins, draws and fewest losses. Level gangs share a place."""
    table = scores(turn)
    points = turn.rules[RANKED_BY]

    def merit(gang: Gang) -> tuple[int, ...]:
        earned = [-points.held(turn.state, gang)] if points else _by_results(table[gang.id])
        return gang.retired, -POSITION(turn, gang).rank, *earned

    places: dict[tuple[int, ...], int] = {}
    ordered = enumerate(sorted(turn.state.all(Gang), key=merit), 1)
    return [(places.setdefault(merit(gang), place), gang, table[gang.id]) for place, gang in ordered]


def orders_after(turn: Turn, gangs: Sequence[int], stages: Iterable[Sequence[Battle]]) -> Iterator[list[int]]:
    """The gangs as they stood after each further run of battles. Level ones stay in the order given."""
    table = defaultdict[int, Score](Counter)
    points = Counter[int]()
    for battles in stages:
        for battle in battles:
            if turn.rules[RANKED_BY]:
                points.update({gang: POINTS_EARNED(turn, battle, gang) for gang in battle.gangs})
            elif not is_side_week(turn, battle.week):
                for result in battle.results:
                    table[result.gang][result.outcome] += 1
        yield sorted(gangs, key=lambda gang: (-points[gang], _by_results(table[gang])))


def merit_of(turn: Turn, gang: Gang, score: Score, *, short: bool = False) -> str:
    """What a gang's place goes by, in words: its points, or its position and results."""
    if points := turn.rules[RANKED_BY]:
        held = points.held(turn.state, gang)
        return counted(held, "pt") if short else points.amount(held)
    results = f"{score['win']}W {score['draw']}D {score['loss']}L" if short else record_of(score)
    return " · ".join(filter(None, [POSITION(turn, gang).words, results]))


def contenders(turn: Turn) -> list[Gang]:
    """The gangs that have fought, and so can win a Triumph."""
    return [gang for _, gang, score in ranking(turn) if score["played"]]


def standings_columns(turn: Turn) -> dict[str, Mapping[int, str | int]]:
    """The columns of the standings by name. Each has a cell for every gang, in order of place."""
    ranked = ranking(turn)
    gangs = [gang for _, gang, _ in ranked]
    results = {"played": "played", "won": "win", "drawn": "draw", "lost": "loss"}
    return {
        "gang": {gang.id: gang.name for gang in gangs},
        "player": {gang.id: turn.state.one(Player, gang.player).name for gang in gangs},
        **{name: {gang.id: score[key] for _, gang, score in ranked} for name, key in results.items()},
        **{r.key: {g.id: r.held(turn.state, g) for g in gangs} for r in turn.rules[RESOURCES]},
        "house": {gang.id: gang.house or "" for gang in gangs},
        "allegiance": {gang.id: gang.allegiance or "" for gang in gangs},
        "status": {gang.id: "retired" if gang.retired else "active" for gang in gangs},
        "side_battles": {gang.id: score["side"] for _, gang, score in ranked},
        **{name: numbers for source in turn.rules[COLUMNS] for name, numbers in source(turn).items()},
    }


def figures(turn: Turn) -> dict[str, Mapping[int, int]]:
    """The columns of the standings that hold numbers."""
    columns = standings_columns(turn)
    return cast("dict[str, Mapping[int, int]]", {k: columns[k] for k in columns if k not in _COLUMNS_OF_TEXT})


def yet_to_play(turn: Turn) -> list[Gang]:
    """The gangs with no result this week, less non-player ones.

    Nobody is expected to play in a side week, or with no opponent.
    """
    week = turn.campaign.week
    gangs = active_gangs(turn)
    if not week or is_side_week(turn, week) or len(gangs) < 2 or turn.campaign.ending:
        return []
    played = {gang for battle in reported_battles(turn, week) for gang in battle.gangs}
    idle = (gang for gang in gangs if gang.id not in played)
    return [gang for gang in idle if not turn.state.one(Player, gang.player).is_non_player]
