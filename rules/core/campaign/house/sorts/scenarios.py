"""A club's own scenarios. Their rewards run as rules, unless a system pays them in a way of its own."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel, Field, create_model

from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import command, strong
from rules.core.campaign.battles.card import BATTLE_CARD
from rules.core.campaign.battles.lineup import KNOWN_SCENARIOS, PAYING_SCENARIOS, scenario_key
from rules.core.campaign.house.adopting import adopt, keep_rule
from rules.core.campaign.house.applying import figure_name
from rules.core.campaign.house.rule import HouseRule, house_rule, house_rules, rules_behind
from rules.core.campaign.house.rules_file import Part, adopt_each, at_place, options_of, read_as
from rules.core.campaign.house.stored_amounts import StoredAmounts, for_a_file, read_stored, resources_needed
from rules.core.campaign.table.points import POINTS, SCORING, Scoring, Worth, check_worth, worth_in_words
from rules.core.engine.actions import action
from rules.core.engine.points import Hooks, Rulebook, Ruleset, Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle
from rules.core.ledger.state import State

PAYS_REWARDS = Value("whether the bot pays the rewards of the book's scenarios", False)
PICKS_CREWS = Value("whether the bot keeps a battle's crews", False)
SCENARIO_CHANGING = Hooks[[Turn, str]]("what is done just before the house scenario of that name changes")
LARGEST_CREW = 50
Result = Literal["win", "draw", "loss"]
RESULTS: tuple[Result, ...] = ("win", "draw", "loss")


class ScenarioRule(HouseRule):
    what: str = "scenario"
    file_key = "scenarios"
    pays: dict[Result, StoredAmounts] = Field(default_factory=dict)
    """The rewards for each result. A result that pays nothing is left out."""
    crew: int = 0
    """The most fighters in a crew, or 0 for the usual number."""
    points: dict[str, int] = Field(default_factory=dict)
    """The club's points for each result, where they differ from the usual."""
    in_the_book: bool = False
    """It is one of the book's scenarios, to which it only gives points."""

    @property
    def adds_to_the_book(self) -> bool:
        return self.in_the_book

    def rewards_for(self, result: str | None) -> StoredAmounts:
        return next((amounts for paid_for, amounts in self.pays.items() if paid_for == result), ())

    def details(self, turn: Turn) -> Iterator[str]:
        if self.crew:
            yield f"Crews of up to {self.crew}."
        for result in RESULTS:
            for key, quantity in self.rewards_for(result):
                yield f"{quantity} {figure_name(turn.rules, key)} for the {result}."
        if self.points:
            yield f"In the standings: {worth_in_words(self.points)}."

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        if not self.in_the_book:
            house.add(KNOWN_SCENARIOS, self.name)
        if self.points:
            house.change(SCORING, self._with_its_points)
        if self.pays or self.points:
            house.add(PAYING_SCENARIOS, self.name)
        if self.text:
            house.add(BATTLE_CARD, self._show_text)

    def _with_its_points(self, scoring: Scoring | None, _: Ruleset) -> Scoring | None:
        return scoring and replace(scoring, scenarios={**scoring.scenarios, self.name: self.points})

    def _show_text(self, turn: Turn, battle: Battle) -> None:
        if battle.status == "started" and fold(battle.scenario or "") == fold(self.name):
            turn.reply.show("", f"{strong(f'{self.name}:')} {self.text}")

    def change(self, turn: Turn, fields: dict[str, Any]) -> None:
        SCENARIO_CHANGING(turn, self.name)
        super().change(turn, fields)

    @classmethod
    def orphans(cls, turn: Turn, before: Turn) -> Iterator[str]:
        for rule in house_rules(before.state, cls):
            if rule.pays and rule.name not in turn.rules[KNOWN_SCENARIOS]:
                fought = (b for b in turn.state.where(Battle, "scenario", rule.name) if b.status != "void")
                yield from (f"{turn.words.numbered(battle.id)} would be of {rule.name}" for battle in fought)

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        shape = create_model("scenario", __base__=options_of(adopt_scenario), points=(object, None))
        adopt_each(turn, shape, value, _adopt_entry)

    def entry(self) -> dict[str, object]:
        rewards = {str(result): for_a_file(self.rewards_for(result)) for result in RESULTS}
        return {**super().entry(), **rewards, "crew": self.crew or None, "points": self.points}


@action("adopt_scenario", "open", arbitrators_only=True)
def adopt_scenario(
    turn: Turn,
    name: str,
    text: str | None = None,
    win: str | None = None,
    draw: str | None = None,
    loss: str | None = None,
    crew: int | None = None,
) -> None:
    if crew and not turn.rules[PICKS_CREWS]:
        raise Refusal(f"I pick no crews in {turn.campaign.name}. Put their size in the text.")
    if crew is not None and not 0 <= crew <= LARGEST_CREW:
        raise Refusal(f"A crew has from 1 to {LARGEST_CREW} fighters. Give 0 for the usual.")
    old = house_rule(turn.state, ScenarioRule, name)
    pays = dict(old.pays) if old else {}
    for result, typed in zip(RESULTS, (win, draw, loss), strict=True):
        if typed is not None:
            pays[result] = read_stored(turn, typed, f"for the {result}")
    pays = {result: amounts for result, amounts in pays.items() if amounts}
    needs = _needs(turn, pays, old.points if old else {})
    adopt(turn, ScenarioRule, name, text, turn.book[KNOWN_SCENARIOS], pays=pays, crew=crew, needs=needs)


def _needs(turn: Turn, pays: Mapping[Result, StoredAmounts], points: Worth) -> tuple[int, ...]:
    behind_points = rules_behind(turn.state, [POINTS] if points else [])
    return tuple(dict.fromkeys((*resources_needed(turn, *pays.values()), *behind_points)))


def give_points(turn: Turn, name: str, given: Worth) -> ScenarioRule:
    """Give a scenario its own points for some results. It may be the book's, the club's or a new one."""
    if turn.rules[SCORING] is None:
        how = f"{command('house-rule points')}, or [points] in a rules file"
        raise Refusal(f"A scenario's points need the club's usual ones. Set those first, with {how}.")
    check_worth(given)
    old = house_rule(turn.state, ScenarioRule, name)
    book = next(
        (known for known in turn.book[KNOWN_SCENARIOS] if scenario_key(known) == scenario_key(name)), None
    )
    points = {**(old.points if old else {}), **given}
    needs = _needs(turn, old.pays if old else {}, points)
    rule = keep_rule(turn, ScenarioRule, book or name, points=points, needs=needs, in_the_book=bool(book))
    # The table finds its battles by their exact name, and any that came before the rule stand as they were typed.
    for battle in list(turn.state.all(Battle)):
        if scenario_key(battle.scenario) == scenario_key(rule.name):
            turn.set(battle, scenario=rule.name)
    return rule


def clear_points(turn: Turn, name: str) -> None:
    """Put a scenario back on the usual points. A rule that did no more than give them to the book's goes."""
    old = house_rule(turn.state, ScenarioRule, name)
    if old is None or not old.points:
        raise Refusal(f"{name} has the usual points. To change that, give its win, draw, loss or forfeit.")
    if old.in_the_book:
        turn.remove(old)
    else:
        turn.set(old, points={}, needs=_needs(turn, old.pays, {}))
    turn.reply.title = f"{old.name} has the usual points again"
    turn.reply.say(f"It had {worth_in_words(old.points)}.")


class _PointsEntry(Part):
    win: int | None = None
    draw: int | None = None
    loss: int | None = None
    forfeit: int | None = None


def _adopt_entry(turn: Turn, entry: BaseModel) -> None:
    options = entry.model_dump(exclude_none=True)
    with at_place("points"):
        points = read_as(_PointsEntry, options.pop("points", {})).model_dump(exclude_none=True)
    if len(options) > 1 or not points:
        adopt_scenario.run(turn, **options)
    if points:
        with at_place("points"):
            give_points(turn, options["name"], points)
