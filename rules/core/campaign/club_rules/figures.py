"""The figures that a club's rule can name, and their values for one gang.

A figure is stored as its key, perhaps followed by one of the `ENDINGS`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

from pydantic import Field

from rules.core.base.names import fold, in_either_number, unknown
from rules.core.base.refusals import Refusal
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.gangs import active_gangs
from rules.core.campaign.house.applying import figure_name
from rules.core.campaign.house.sorts.tables.payouts import in_own_books
from rules.core.campaign.income import COUNTED_ELSEWHERE, RESOURCES, Resource, resources_by_key
from rules.core.campaign.table.own_figures import OWN_FIGURES
from rules.core.campaign.table.scores import figures, ranking, scores
from rules.core.engine.points import Items, Ruleset
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Record, ids_of
from rules.core.ledger.records import Battle, Gang

THIS_WEEK = " this week"
"""How much a figure has risen since the week opened."""
GAP = " gap"
"""How far a figure is below the opponent's, or 0."""
GOING_IN = " going in"
"""At a result, a figure as it was before that."""
ENDINGS = (THIS_WEEK, GAP, GOING_IN)
WEEK = "week"
PLACE = "place"
PLAYED = "played"
_RESULTS = {PLAYED: "played", "won": "win", "drawn": "draw", "lost": "loss"}
_AS_NOUNS = {"took_out": "takedowns"}
"""For a column whose own title cannot stand in a sentence."""
_KEPT_FROM_ROSTERS = ("rating", "wealth", "fighters")
_OTHER_NAMES = {"games": PLAYED, "games played": PLAYED, "battles": PLAYED, "position": PLACE}


@dataclass(frozen=True)
class Measure:
    """A figure that can be worked out for one gang, without reading the others."""

    key: str
    of: Callable[[Turn, Gang], int | None]
    """None if the gang does not keep the figure."""
    other_names: tuple[str, ...] = ()
    topped_up_with: Resource | None = None
    includes_its_top_up: bool = False
    """Whether that resource counts towards it, as credits do towards Wealth."""
    is_kept: Callable[[Turn], bool] = lambda _: True


@dataclass(frozen=True)
class BattleFigure:
    """A figure of one battle, such as touchdowns. At a result, it comes before any column with its key."""

    key: str
    name: str
    of: Callable[[Battle, int], int | None]


MEASURES = Items[Measure]("the figures that a club's rule can read for one gang at a time")
BATTLE_FIGURES = Items[BattleFigure](
    "the book's figures of one battle, which a club's rule can read at its result"
)
WATCHED = Items[str]("the figures whose rise in a week a club's rule reads")


class Opening(Record):
    """The figures that the club's rules watch, as they stood when a week opened. Its id is the week's number."""

    kind = "opening figures"
    bookkeeping = True
    refers_to = ids_of(id="week")
    figures: dict[str, dict[int, int]] = Field(default_factory=dict)


class Arrival(Record):
    """The same figures for a gang that joined during a week, as they stood once it had joined."""

    kind = "arrival figures"
    bookkeeping = True
    refers_to = ids_of(gang="gang", week="week")
    gang: int
    week: int
    figures: dict[str, int]


@lru_cache(maxsize=256)
def split(figure: str) -> tuple[str, str]:
    """A figure's key, and its ending, if it has one."""
    ending = next((ending for ending in ENDINGS if figure.endswith(ending)), "")
    return figure.removesuffix(ending), ending


def _own_figure(key: str, column: int, battle: Battle, gang: int) -> int | None:
    """A club's own figure in one battle. `column` is 0 for the gang's own, 1 for against, and 2 for the difference."""
    own, against = next((r.figure(key) for r in battle.results if r.gang == gang), (None, None))
    return (own, against, None if own is None or against is None else own - against)[column]


def _battle_figures(rules: Ruleset) -> dict[str, BattleFigure]:
    own = (
        BattleFigure(key, name, partial(_own_figure, figure.key, column))
        for figure in rules[OWN_FIGURES]
        for column, (key, name) in enumerate(figure.columns.items())
    )
    return {figure.key: figure for figure in (*rules[BATTLE_FIGURES], *own)}


def battle_figure(turn: Turn, key: str) -> BattleFigure | None:
    return turn.rules.derived(_battle_figures).get(key)


def name_of(turn: Turn, figure: str) -> str:
    key, ending = split(figure)
    own = battle_figure(turn, key)
    return (own.name if own else _AS_NOUNS.get(key) or figure_name(turn.rules, key)) + ending


def _spellings(turn: Turn) -> Iterator[tuple[str, str]]:
    """Each way to write a figure, with its key. A club's own names come first, so that they win a clash."""
    for resource in turn.rules[RESOURCES]:
        yield from ((name, resource.key) for name in (resource.name, resource.singular) if name)
    for key in known_figures(turn):
        yield name_of(turn, key), key
        yield key, key
    for measure in turn.rules[MEASURES]:
        yield from ((name, measure.key) for name in measure.other_names if measure.is_kept(turn))
    yield from _OTHER_NAMES.items()
    for key in known_figures(turn):
        yield from ((name, key) for name in in_either_number(name_of(turn, key)))


def known_figures(turn: Turn) -> list[str]:
    """The keys of all the figures that a rule can name in this campaign."""
    measures = (measure.key for measure in turn.rules[MEASURES] if measure.is_kept(turn))
    of_battles = turn.rules.derived(_battle_figures)
    weeks = [WEEK] if turn.rules[CALENDAR] else []
    return list(dict.fromkeys([*turn.remembered(figures), *measures, PLACE, *weeks, *of_battles]))


def _keys_by_spelling(turn: Turn) -> dict[str, str]:
    return {fold(name): key for name, key in reversed(list(_spellings(turn)))}


def read_figure(turn: Turn, typed: str) -> str:
    """The figure that a typed name means, such as “Wealth this week”."""
    keys = turn.remembered(_keys_by_spelling)
    for ending in ("", *ENDINGS):
        folded = fold(typed)
        if folded.endswith(fold(ending)) and (key := keys.get(folded.removesuffix(fold(ending)))):
            if ending == THIS_WEEK and not turn.rules[CALENDAR]:
                raise Refusal(f"{turn.campaign.name} has no weeks.")
            if ending and key == WEEK:
                raise Refusal("The week is only its number, so it can be read only as it stands.")
            return key + ending
    refusal = unknown(split(typed)[0], (name_of(turn, key) for key in known_figures(turn)), "figure")
    if fold(split(typed)[0]) in _KEPT_FROM_ROSTERS:
        raise Refusal(*refusal.report.lines, "To keep it by hand, add a resource of that name.")
    raise refusal


def resource_of(turn: Turn, key: str) -> Resource | None:
    return turn.rules.derived(resources_by_key).get(key)


def _measures_by_key(rules: Ruleset) -> dict[str, Measure]:
    return {measure.key: measure for measure in reversed(rules[MEASURES])}


def measure_of(turn: Turn, key: str) -> Measure | None:
    return turn.rules.derived(_measures_by_key).get(key)


def _places(turn: Turn) -> dict[int, int]:
    return {gang.id: place for place, gang, _ in ranking(turn)}


def value_of(turn: Turn, key: str, gang: Gang) -> int | None:
    """A figure as it stands, or None if the gang does not keep it."""
    if key in _RESULTS:
        return turn.remembered(scores)[gang.id][_RESULTS[key]]
    if key == PLACE:
        return turn.remembered(_places).get(gang.id)
    if measure := measure_of(turn, key):
        return measure.of(turn, gang)
    if resource := resource_of(turn, key):
        elsewhere = in_own_books(turn, resource) or COUNTED_ELSEWHERE(turn, gang, resource)
        return None if elsewhere else resource.held(turn.state, gang)
    return turn.remembered(figures).get(key, {}).get(gang.id)


def rise_of(turn: Turn, key: str, gang: Gang, week: int) -> int | None:
    """How much a figure has risen in a week, or None if it was not known as that week opened."""
    if key in _RESULTS:
        battles = turn.state.linked_to(Battle, ("week", week), (Gang.kind, gang.id))
        own = [result for battle in battles for result in battle.results if result.gang == gang.id]
        if key == PLAYED:
            return sum(not result.unplayed for result in own)
        return sum(result.outcome == _RESULTS[key] and result.scores for result in own)
    opening = turn.state.get(Opening, turn.campaign.week)
    then = opening.figures.get(key, {}).get(gang.id) if opening else None
    if then is None:
        arrivals = turn.state.where(Arrival, "gang", gang.id)
        then = next((each.figures.get(key) for each in arrivals if each.week == turn.campaign.week), None)
    now = value_of(turn, key, gang)
    return None if then is None or now is None else now - then


def note_opening(turn: Turn) -> None:
    """Note the watched figures, before anything is paid for the week that is opening."""
    keys = [key for key in dict.fromkeys(turn.rules[WATCHED]) if key not in _RESULTS]
    if not keys or turn.state.get(Opening, turn.campaign.week):
        return
    gangs = active_gangs(turn)
    noted = {key: {g.id: n for g in gangs if (n := value_of(turn, key, g)) is not None} for key in keys}
    turn.add(Opening(id=turn.campaign.week, figures=noted))


def note_arrival(turn: Turn, gang: Gang) -> None:
    """Note a newcomer's watched figures, if the others' were noted as the week opened."""
    if opening := turn.state.get(Opening, turn.campaign.week):
        noted = {key: n for key in opening.figures if (n := value_of(turn, key, gang)) is not None}
        turn.add(Arrival(id=0, gang=gang.id, week=opening.id, figures=noted))
