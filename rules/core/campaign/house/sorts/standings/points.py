"""A club's points for each result, and the order of its standings."""

import re
from collections.abc import Iterator
from typing import Any

from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import quiet, quoted
from rules.core.campaign.battles.lineup import read_scenario
from rules.core.campaign.house.adopting import keep_rule
from rules.core.campaign.house.applying import figure_name
from rules.core.campaign.house.rule import HouseRule, rules_behind, the_rule
from rules.core.campaign.house.rules_file import Part, Rules, at_place, read_as
from rules.core.campaign.house.sorts.scenarios import clear_points, give_points
from rules.core.campaign.house.sorts.standings.columns import match_column, read_column
from rules.core.campaign.income import RESOURCES, Resource
from rules.core.campaign.table.order import HEAD_TO_HEAD, ORDER, Criterion
from rules.core.campaign.table.own_figures import OWN_FIGURES
from rules.core.campaign.table.points import (
    CUP_BATTLES,
    POINTS,
    SCORING,
    Scoring,
    Worth,
    as_points,
    check_worth,
    worth_in_words,
)
from rules.core.campaign.table.scores import count_reported, merit_of, ranking
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm
from rules.core.engine.points import Rulebook, Ruleset
from rules.core.engine.turn import Turn
from rules.core.ledger.state import State

NAME = "Points"
USUAL = {"win": 3, "draw": 1, "loss": 0}
"""For a club that gives none of the three. Once it gives any, those that it leaves out are worth nothing."""
MOST_CRITERIA = 10
LONGEST_ORDER = 600
MOST_PREVIEWED = 8
_BETWEEN_CRITERIA = re.compile(r"[,;>]|\b(?:and )?then\b", re.I)
_DIRECTIONS = {"most": False, "highest": False, "fewest": True, "least": True, "lowest": True}
_SHORT_FORMS = {"diff": "difference", "conceded": "against", "for": "", "scored": ""}


class PointsRule(HouseRule):
    what: str = "points"
    file_key = "points"
    only_one = True
    given: dict[str, int]
    """The points for a win, a draw and a loss, and for a forfeit or a bye if the club has said."""
    order: tuple[tuple[str, bool], ...] = ((POINTS, False),)
    """Each criterion's key, and whether fewest is best."""

    @property
    def column(self) -> str:
        return POINTS

    @property
    def worth(self) -> Worth:
        """A bye is worth a win unless the club has said, and a forfeit nothing, or less if a loss is."""
        defaults = {"forfeit": min(0, self.given["loss"]), "bye": self.given["win"]}
        return {result: self.given.get(result, defaults.get(result, 0)) for result in (*USUAL, *defaults)}

    def criteria(self, rules: Ruleset) -> tuple[Criterion, ...]:
        return tuple(Criterion(key, figure_name(rules, key), fewest) for key, fewest in self.order)

    def details(self, turn: Turn) -> Iterator[str]:
        yield f"{worth_in_words(self.worth)}."
        yield f"The standings go by {', then '.join(map(str, self.criteria(turn.rules)))}."

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        house.set(SCORING, Scoring(self.worth, book[CUP_BATTLES]))
        house.change(RESOURCES, _with_points)
        house.change(ORDER, lambda _, rules: self.criteria(rules))

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        _add(turn, read_as(_Entry, value).model_dump(exclude_none=True, exclude={"order"}))

    @classmethod
    def to_file(cls, turn: Turn) -> object:
        if (rule := the_rule(turn.state, cls)) is None:
            return None
        return {**rule.given, "order": [_as_typed(turn, key, fewest) for key, fewest in rule.order]}


class _Entry(Part):
    win: int | None = None
    draw: int | None = None
    loss: int | None = None
    forfeit: int | None = None
    bye: int | None = None
    order: tuple[str, ...] = (POINTS,)


def _with_points(resources: tuple[Resource, ...], rules: Ruleset) -> tuple[Resource, ...]:
    """A house resource that is called Points becomes the club's points, with what gangs have of it on top."""
    own = next((resource for resource in resources if resource.key == POINTS), Resource(POINTS, POINTS))
    return *(resource for resource in resources if resource.key != POINTS), as_points(own, rules)


def _fewest_is_best(turn: Turn, key: str) -> bool:
    return key == "lost" or any(key == f"{figure.key}_against" for figure in turn.rules[OWN_FIGURES])


def _as_typed(turn: Turn, key: str, fewest: bool) -> str:
    name = figure_name(turn.rules, key)
    if match_column(turn, name) != key:
        name = key
    return name if fewest == _fewest_is_best(turn, key) else f"{'fewest' if fewest else 'most'} {name}"


def _read_criterion(turn: Turn, typed: str) -> tuple[str, bool]:
    if fold(typed) in (fold(HEAD_TO_HEAD), "h2h"):
        return HEAD_TO_HEAD, False
    words = typed.split()
    fewest = None
    if not match_column(turn, typed):
        if len(words) > 1 and fold(words[0]) in _DIRECTIONS:
            fewest = _DIRECTIONS[fold(words.pop(0))]
        if len(words) > 1 and not match_column(turn, " ".join(words)):
            words[-1] = _SHORT_FORMS.get(fold(words[-1]), words[-1])
    key = read_column(turn, " ".join(words).strip(), HEAD_TO_HEAD)
    return key, _fewest_is_best(turn, key) if fewest is None or key == HEAD_TO_HEAD else fewest


def _read_order(turn: Turn, typed: str) -> tuple[tuple[str, bool], ...]:
    parts = [part.strip() for part in _BETWEEN_CRITERIA.split(typed[:LONGEST_ORDER]) if part.strip()]
    if not 0 < len(parts) <= MOST_CRITERIA or len(typed) > LONGEST_ORDER:
        raise Refusal(f"The order has from 1 to {MOST_CRITERIA} parts, such as: points, head to head, wins.")
    order: dict[str, bool] = {}
    for part in parts:
        key, fewest = _read_criterion(turn, part)
        if key in order:
            raise Refusal(f"{quoted(part)} is in the order twice.")
        order[key] = fewest
    if next(iter(order)) == HEAD_TO_HEAD:
        raise Refusal("Head to head only breaks a tie, so something must come before it, such as points.")
    return tuple(order.items())


def _ordered_by(turn: Turn, rule: PointsRule, typed: str) -> dict[str, Any]:
    """The rule's fields for that order. It is read once there is a rule, since only then are points a column."""
    order = _read_order(turn, typed)
    behind = rules_behind(turn.state, [key for key, _ in order])
    return {"order": order, "needs": tuple(other for other in behind if other != rule.id)}


def _add(turn: Turn, given: Worth) -> PointsRule:
    check_worth(given)
    usual = USUAL if given.keys().isdisjoint(USUAL) else dict.fromkeys(USUAL, 0)
    with turn.unheard():
        return keep_rule(turn, PointsRule, NAME, given={**usual, **given})


def order_from_file(turn: Turn, rules: Rules) -> None:
    if PointsRule.file_key in rules and (rule := the_rule(turn.state, PointsRule)):
        typed = ", ".join(read_as(_Entry, rules[PointsRule.file_key]).order)
        with at_place("points › order"):
            turn.set(rule, **_ordered_by(turn, rule, typed))


def _keep(turn: Turn, given: Worth, order: str | None) -> None:
    if rule := the_rule(turn.state, PointsRule):
        check_worth(given)
        ordered = {} if order is None else _ordered_by(turn, rule, order)
        keep_rule(turn, PointsRule, NAME, given={**rule.given, **given}, **ordered)
        return
    rule = _add(turn, given)
    rule = turn.set(rule, **_ordered_by(turn, rule, order or POINTS))
    turn.reply.title = rule.heading()
    turn.reply.say(*rule.in_words(turn))


def _confirm_new_table(turn: Turn) -> None:
    """Points count for the games already played too, so those are previewed."""
    if count_reported(turn):
        top = [
            f"{place}. {gang.name} · {merit_of(turn, gang, score, short=True)}"
            for place, gang, score in ranking(turn)[:MOST_PREVIEWED]
        ]
        turn.reply.show("", quiet("It counts for the results so far too, which gives:"), *top)
        confirm(turn, "Change the standings?")


@action("adopt_points", "open", arbitrators_only=True)
def adopt_points(
    turn: Turn,
    win: int | None = None,
    draw: int | None = None,
    loss: int | None = None,
    forfeit: int | None = None,
    bye: int | None = None,
    order: str | None = None,
    scenario: str | None = None,
) -> None:
    options = {"win": win, "draw": draw, "loss": loss, "forfeit": forfeit, "bye": bye}
    given = {result: points for result, points in options.items() if points is not None}
    if not scenario:
        _keep(turn, given, order)
    elif order is not None or bye is not None:
        raise Refusal("With a scenario, give its points for a win, draw, loss or forfeit, and nothing else.")
    elif given:
        give_points(turn, read_scenario(turn, scenario) or scenario, given)
    else:
        clear_points(turn, read_scenario(turn, scenario) or scenario)
        if not count_reported(turn):
            confirm(turn, "Take away its own points?")
    _confirm_new_table(turn)
