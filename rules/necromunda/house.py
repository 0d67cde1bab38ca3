"""House Territories and scenarios, where the bot keeps the gangs' books."""

from collections.abc import Iterator

from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import command
from rules.core.campaign.house.adopting import adopt, checked_amount, or_none, without_unit
from rules.core.campaign.house.records import HouseRule, house_rule
from rules.core.engine.forms import read_number
from rules.core.engine.points import Rulebook, Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle
from rules.necromunda.battle.crews import Crew
from rules.necromunda.battle.rewards.paying import with_terms
from rules.necromunda.battle.scenarios import SCENARIO_RULES, Reward, Scenario, Selection
from rules.territories import territories
from rules.territories.own import OwnTerritory
from rules.territories.territories import DECK_OF_TERRITORIES, OTHER_TERRITORIES, Territory

TAKES_HOUSE_BOONS = Value("whether a club can add a boon to one of the book's Territories", False)
USUAL_CREW = 10
MOST_REPUTATION = 100


def _scenario(rule: HouseRule) -> Scenario:
    crew = Selection(method="Custom", size=str(rule.crew or USUAL_CREW))
    rewards = (
        Reward(resource=p.resource, amount=p.amount, result=p.result, why=f"for the {p.result}")
        for p in rule.prizes
    )
    return Scenario(name=rule.name, attacker=crew, defender=crew, rewards=tuple(rewards))


def take_up(house: Rulebook, rule: HouseRule) -> None:
    """A scenario with no rewards or crew of its own stays unknown here, so players type in what it paid."""
    if rule.what == "scenario" and (rule.prizes or rule.crew):
        house.add(SCENARIO_RULES, _scenario(rule))


def describe_territory(turn: Turn, rule: HouseRule) -> Iterator[str]:
    if rule.what != "Territory":
        return
    if rule.dice:
        yield f"Pays {rule.dice} credits."
    if rule.other_dice:
        yield f"Ruined, it pays {rule.other_dice} Meat."
    if rule.reputation:
        yield f"+{rule.reputation} Reputation while held."


def keep_claims(turn: Turn, rule: HouseRule) -> None:
    """Before a scenario changes, copy its rewards into each claim, so that the claim stays as it was made."""
    if rule.what != "scenario":
        return
    for battle in turn.state.where(Battle, "scenario", rule.name):
        with turn.step("claim", battle.id):
            for crew in turn.state.where(Crew, "battle", battle.id):
                turn.set(crew, claim=crew.claim and with_terms(turn, battle, crew.claim))


def _income(typed: str | None, unit: str) -> str | None:
    """It may name what it is paid in, but nothing else."""
    if not (typed := typed and or_none(typed)):
        return typed
    typed = without_unit(typed, unit)
    if read_number(typed) == 0:
        return ""
    if (amount := checked_amount(typed)).startswith("-"):
        raise Refusal("Its income cannot be less than nothing.")
    return amount


def keep_territory(turn: Turn, given: OwnTerritory) -> None:
    book = turn.book
    name = given.name
    text = given.text
    income = given.income
    reputation = given.reputation
    ruined = given.ruined
    if not book[DECK_OF_TERRITORIES]:
        raise Refusal(f"{turn.rules.name} has no Territories.")
    if ruined and not book[territories.CAN_BE_RUINED]:
        raise Refusal(f"Nothing is Ruined in {turn.rules.name}, so leave that out.")
    if not 0 <= (reputation or 0) <= MOST_REPUTATION:
        raise Refusal(f"Its Reputation is from 0 to {MOST_REPUTATION}.")
    of_the_book = book[DECK_OF_TERRITORIES] + book[OTHER_TERRITORIES]
    same = next((known for known in of_the_book if fold(known) == fold(name)), None)
    if same and text and book[TAKES_HOUSE_BOONS] and (income, reputation) == (None, None):
        adopt(turn, "Territory", same, text, resource=same)
        turn.reply.show("That is on top of what the book gives, and is shown on its holder's cards.")
        return
    if income is None and not same and house_rule(turn.state, "Territory", name) is None:
        raise Refusal(f"A new {turn.words.territory} needs its income, such as D6x10, 50 or none.")
    fields = {
        "dice": _income(income, "credits"),
        "other_dice": _income(ruined, "Meat"),
        "reputation": reputation,
    }
    rule = adopt(turn, "Territory", name, text, of_the_book, **fields)
    if book[territories.CAN_BE_RUINED]:
        for territory in turn.state.where(Territory, "name", rule.name):
            turn.set(territory, reputation=rule.reputation)
    turn.reply.show(f"Give it to a gang with {command('territory change')}.")
