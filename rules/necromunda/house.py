"""House Territories and scenarios, where the bot keeps the gangs' books."""

import re

from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import command, quoted
from rules.core.campaign.amounts.amount import Quantity
from rules.core.campaign.house.adopting import adopt, or_none
from rules.core.campaign.house.rule import house_rule, house_rules
from rules.core.campaign.house.sorts.scenarios import RESULTS, ScenarioRule
from rules.core.engine.forms import read_number
from rules.core.engine.points import Rulebook, Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle
from rules.core.ledger.state import State
from rules.necromunda.battle.crews import Crew
from rules.necromunda.battle.rewards.paying import with_terms
from rules.necromunda.battle.scenarios import SCENARIO_RULES, Reward, Scenario, Selection
from rules.territories import territories
from rules.territories.own import OwnTerritory, TerritoryRule
from rules.territories.territories import DECK_OF_TERRITORIES, OTHER_TERRITORIES, Territory

TAKES_HOUSE_BOONS = Value("whether a club can add a boon to one of the book's Territories", False)
USUAL_CREW = 10
MOST_REPUTATION = 100


def _scenario(rule: ScenarioRule) -> Scenario:
    crew = Selection(method="Custom", size=str(rule.crew or USUAL_CREW))
    rewards = (
        Reward(resource=key, amount=quantity, result=result, why=f"for the {result}")
        for result in RESULTS
        for key, quantity in rule.rewards_for(result)
    )
    return Scenario(name=rule.name, attacker=crew, defender=crew, rewards=tuple(rewards))


def add_scenarios(house: Rulebook, state: State) -> None:
    """Add the club's scenarios that have rewards or a crew size. For any other, players type in what it paid."""
    house.add(SCENARIO_RULES, *(_scenario(r) for r in house_rules(state, ScenarioRule) if r.pays or r.crew))


def keep_claims(turn: Turn, scenario: str) -> None:
    """Before a scenario changes, copy its rewards into each claim, so that the claim stays as it was made."""
    for battle in turn.state.where(Battle, "scenario", scenario):
        with turn.step("claim", battle.id):
            for crew in turn.state.where(Crew, "battle", battle.id):
                turn.set(crew, claim=crew.claim and with_terms(turn, battle, crew.claim))


def _without_unit(typed: str, unit: str) -> str:
    """“D6 credits” as “D6”, where an amount is always paid in one thing."""
    if not (named := re.search(r"(?<=[0-9)]) ?([A-Za-z]{2,30})\.?$", typed)):
        return typed
    if not fold(unit).startswith(fold(named[1])):
        raise Refusal(f"That is paid in {unit}, and not in {quoted(named[1])}.")
    return typed[: named.start()]


def _income(typed: str | None, unit: str) -> str | None:
    """A typed income, such as “D6x10” or “D6x10 credits”. Empty for none, and None if it was not given."""
    if not (typed := typed and or_none(typed)):
        return typed
    typed = _without_unit(typed, unit)
    if read_number(typed) == 0:
        return ""
    if (amount := Quantity.read(typed)).is_loss:
        raise Refusal("Its income cannot be less than nothing.")
    return amount


def keep_territory(turn: Turn, given: OwnTerritory) -> None:
    book = turn.book
    name, text, income, reputation, ruined = given
    if not book[DECK_OF_TERRITORIES]:
        raise Refusal(f"{turn.rules.name} has no Territories.")
    if ruined and not book[territories.CAN_BE_RUINED]:
        raise Refusal(f"Nothing is Ruined in {turn.rules.name}, so leave that out.")
    if not 0 <= (reputation or 0) <= MOST_REPUTATION:
        raise Refusal(f"Its Reputation is from 0 to {MOST_REPUTATION}.")
    of_the_book = book[DECK_OF_TERRITORIES] + book[OTHER_TERRITORIES]
    same = next((known for known in of_the_book if fold(known) == fold(name)), None)
    if same and text and book[TAKES_HOUSE_BOONS] and (income, reputation) == (None, None):
        adopt(turn, TerritoryRule, same, text, resource=same)
        turn.reply.show("That is on top of what the book gives, and is shown on its holder's cards.")
        return
    if income is None and not same and house_rule(turn.state, TerritoryRule, name) is None:
        raise Refusal(f"A new {turn.words.territory} needs its income, such as D6x10, 50 or none.")
    dice = _income(income, "credits")
    meat = _income(ruined, "Meat")
    rule = adopt(
        turn, TerritoryRule, name, text, of_the_book, dice=dice, ruined_income=meat, reputation=reputation
    )
    if book[territories.CAN_BE_RUINED]:
        for territory in turn.state.where(Territory, "name", rule.name):
            turn.set(territory, reputation=rule.reputation)
    turn.reply.show(f"Give it to a gang with {command('territory change')}.")
