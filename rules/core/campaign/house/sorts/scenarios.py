"""A club's own scenarios. Each system pays their rewards in its own way."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import Field

from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import strong
from rules.core.campaign.battles.card import BATTLE_CARD
from rules.core.campaign.battles.lineup import KNOWN_SCENARIOS, PAYING_SCENARIOS
from rules.core.campaign.house.adopting import adopt
from rules.core.campaign.house.applying import figure_name
from rules.core.campaign.house.rule import HouseRule, house_rule, house_rules
from rules.core.campaign.house.rules_file import run_for_each
from rules.core.campaign.house.stored_amounts import StoredAmounts, for_a_file, read_stored, resources_needed
from rules.core.engine.actions import action
from rules.core.engine.points import Hooks, Rulebook, Ruleset, Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle
from rules.core.ledger.state import State

PAYS_REWARDS = Value("whether the bot pays a house scenario's rewards", False)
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

    def rewards_for(self, result: str | None) -> StoredAmounts:
        return next((amounts for paid_for, amounts in self.pays.items() if paid_for == result), ())

    def details(self, turn: Turn) -> Iterator[str]:
        if self.crew:
            yield f"Crews of up to {self.crew}."
        for result in RESULTS:
            for key, quantity in self.rewards_for(result):
                yield f"{quantity} {figure_name(turn.rules, key)} for the {result}."

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        house.add(KNOWN_SCENARIOS, self.name)
        if self.pays:
            house.add(PAYING_SCENARIOS, self.name)
        if self.text:
            house.add(BATTLE_CARD, self._show_text)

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
        run_for_each(turn, adopt_scenario, value)

    def entry(self) -> dict[str, object]:
        rewards = {str(result): for_a_file(self.rewards_for(result)) for result in RESULTS}
        return {**super().entry(), **rewards, "crew": self.crew or None}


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
    if (win or draw or loss or crew) and not turn.rules[PAYS_REWARDS]:
        raise Refusal(f"I pay no rewards and pick no crews in {turn.campaign.name}. Put them in the text.")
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
    needs = resources_needed(turn, *pays.values())
    adopt(turn, ScenarioRule, name, text, turn.book[KNOWN_SCENARIOS], pays=pays, crew=crew, needs=needs)
