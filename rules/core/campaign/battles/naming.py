"""Naming a battle's scenario after its result, which counts at once whether or not it has one."""

from rules.core.base.refusals import NeedsAnswer, Refusal
from rules.core.base.report import Offer
from rules.core.campaign.battles.lineup import PAYING_SCENARIOS, fighting_gang, find_battle
from rules.core.campaign.battles.reporting import add_details
from rules.core.campaign.calendar import is_side_week
from rules.core.engine.actions import action
from rules.core.engine.points import Sources
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle

WORTH_NAMING = Sources[[Turn, Battle], str]("the book's scenarios that a battle can be given afterwards")


def offer_naming(turn: Turn, battle: Battle) -> None:
    turn.reply.offer("Name scenario", name_scenario(battle.id), "main")


def ask_on_the_card(turn: Turn, battle: Battle) -> None:
    """Where a club's scenarios pay, a result with none says so until one is named."""
    is_unnamed = battle.status == "reported" and battle.scenario is None
    if is_unnamed and turn.rules[PAYING_SCENARIOS] and not is_side_week(turn, battle.week):
        turn.reply.show("Which scenario was it? Until one is named, none of the club's pays.")
        offer_naming(turn, battle)


@action("name_scenario")
def name_scenario(turn: Turn, battle: int, gang: int | None = None) -> None:
    fought = find_battle(turn, battle)
    words = turn.words
    own = fighting_gang(turn, fought, gang, f"For which {words.gang}?")
    if fought.status != "reported" or fought.scenario:
        raise Refusal(f"{words.numbered(battle)} has changed since. See it with {words.command('show')}.")
    offers = [
        Offer(label=name, call=add_details(battle, own.id, scenario=name), weight="main", once=True)
        for name in dict.fromkeys((*turn.rules[PAYING_SCENARIOS], *WORTH_NAMING(turn, fought)))
    ]
    raise NeedsAnswer(
        f"Which scenario was {words.battle} {battle}? Any other needs no naming.", offers=offers
    )
