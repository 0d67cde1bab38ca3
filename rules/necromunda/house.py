"""House Territories and scenarios, where the bot keeps the gangs' books."""

import re

from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import command, quoted
from rules.core.campaign.amounts.amount import Quantity
from rules.core.campaign.house.adopting import adopt, confirm_if_changed, keep_rule, or_none
from rules.core.campaign.house.rule import house_rule, house_rules
from rules.core.campaign.house.sorts.scenarios import RESULTS, ScenarioRule
from rules.core.engine.forms import read_number
from rules.core.engine.points import Rulebook
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.core.ledger.state import State
from rules.necromunda.battle.crews import Crew
from rules.necromunda.battle.rewards.paying import with_terms
from rules.necromunda.battle.scenarios import SCENARIO_RULES, Reward, Scenario, Selection
from rules.necromunda.fighters.records import GANGER, SPECIALIST, has_roster, roster
from rules.territories import territories
from rules.territories.own import TERMS_CHANGED, OwnTerritory, TerritoryRule, book_rule
from rules.territories.territories import DECK_OF_TERRITORIES, OTHER_TERRITORIES, Territory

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


def fit_gangers(turn: Turn, gang: Gang) -> int | None:
    if not has_roster(turn, gang.id):
        return None
    return sum(f.type in (GANGER, SPECIALIST) and f.available for f in roster(turn, gang.id))


def _change_the_books(turn: Turn, name: str, given: OwnTerritory) -> None:
    """Whatever is given takes the place of the book's. An income of “book” goes back to the book's."""
    old = book_rule(turn.state, name)
    if old is None and not any(value is not None for value in given[1:]):
        raise Refusal(f"{name} is the book's. Give its income, reputation, text or book-boons to change it.")
    typed = {"income": given.income, "reputation": given.reputation, "ruined": given.ruined}
    restored = [key for key, value in typed.items() if fold(str(value)) == "book"]
    own = {*(old.replaces if old else ()), *(key for key, value in typed.items() if value is not None)}
    rule = keep_rule(
        turn,
        TerritoryRule,
        name,
        given.text,
        resource=name,
        replaces=tuple(sorted(own.difference(restored))),
        book_boons=given.book_boons,
        dice="" if "income" in restored else _income(given.income, "credits"),
        ruined_income="" if "ruined" in restored else _income(given.ruined, "Meat"),
        reputation=given.reputation,
    )
    confirm_if_changed(turn, rule)
    TERMS_CHANGED(turn, name)
    if given.text and rule.book_boons:
        turn.reply.show("That is on top of what the book gives, and is shown on its holder's cards.")


def keep_territory(turn: Turn, given: OwnTerritory) -> None:
    book = turn.book
    name, text, income, reputation, ruined, book_boons = given
    if not book[DECK_OF_TERRITORIES]:
        raise Refusal(f"{turn.rules.name} has no Territories.")
    if ruined and not book[territories.CAN_BE_RUINED]:
        raise Refusal(f"Nothing is Ruined in {turn.rules.name}, so leave that out.")
    if not 0 <= (reputation or 0) <= MOST_REPUTATION:
        raise Refusal(f"Its Reputation is from 0 to {MOST_REPUTATION}.")
    of_the_book = book[DECK_OF_TERRITORIES] + book[OTHER_TERRITORIES]
    same = next((known for known in of_the_book if fold(known) == fold(name)), None)
    if same and same in (*book[DECK_OF_TERRITORIES], *book[territories.BOOK_TERRITORIES]):
        _change_the_books(turn, same, given)
        return
    if book_boons is not None and not same:
        raise Refusal(f"The book has no {quoted(name)}, so leave out book-boons.")
    if income is None and not same and house_rule(turn.state, TerritoryRule, name) is None:
        raise Refusal(f"A new {turn.words.territory} needs its income, such as D6x10, 50 or none.")
    dice = _income(income, "credits")
    meat = _income(ruined, "Meat")
    rule = adopt(
        turn, TerritoryRule, name, text, of_the_book, dice=dice, ruined_income=meat, reputation=reputation
    )
    # Running the hooks rebuilds the ruleset, and they concern only copies that are in play.
    if turn.state.where(Territory, "name", rule.name):
        TERMS_CHANGED(turn, rule.name)
    turn.reply.show(f"Give it to a gang with {command('territory change')}.")
