"""A house scenario's rewards, as rules: at its result, a gang with that result gains so much."""

from collections.abc import Iterator
from typing import Any

from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.club_rules.conditions import Condition
from rules.core.campaign.club_rules.moments import Author
from rules.core.campaign.club_rules.of_the_book.results import ResultRules
from rules.core.campaign.club_rules.outcomes.paying import Payment
from rules.core.campaign.club_rules.rule import ClubRule
from rules.core.campaign.house.rule import house_rule
from rules.core.campaign.house.sorts.scenarios import RESULTS, ScenarioRule
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang


def _rules(turn: Turn, battle: Battle) -> Iterator[ClubRule]:
    scenario = house_rule(turn.state, ScenarioRule, battle.scenario or "")
    for result, amounts in scenario.pays.items() if scenario else ():
        yield ClubRule(
            id=RESULTS.index(result),
            name="Rewards",
            when="result",
            conditions=(Condition(subject="result", names=(result,)),),
            outcomes=(Payment(verb="gain", amounts=amounts),),
        )


def _facts(turn: Turn, battle: Battle, gang: Gang) -> dict[str, Any] | None:
    is_own = battle.scenario and house_rule(turn.state, ScenarioRule, battle.scenario)
    counts = is_own and not is_side_week(turn, battle.week)
    return {"scenario": battle.scenario, "result": battle.result_for(gang.id)} if counts else None


REWARDS = ResultRules(Author("rewards", source="scenario", dice="{gang}"), _rules, _facts)
