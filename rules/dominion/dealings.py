"""What players do with Territories between battles: trade one for a captive, or work a mine."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import strong
from rules.core.campaign.amounts.named import quantity_of
from rules.core.campaign.battles.proposals import keep_current
from rules.core.campaign.fixtures.records import expected_games
from rules.core.campaign.gangs import Name, acting_gang
from rules.core.engine.actions import action
from rules.core.engine.asking import forbid
from rules.core.engine.decisions import Decision, drop_decisions, topic
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle
from rules.dominion.boons.book import boons_for, holdings
from rules.dominion.income import PER_CAPTIVE
from rules.dominion.points import DOMINION_BOOKS, PAYS_CREDITS
from rules.necromunda.captives.holding import captives, dealing_with, find_captive, free
from rules.necromunda.fighters.records import Fighter
from rules.necromunda.outlaws import check_trading_back
from rules.territories.rulings.timings import when_it_pays
from rules.territories.stakes import ABANDONED
from rules.territories.territories import Territory, find_territory, hand_over

MINE = "Mine Workings"


def _require_unstaked(turn: Turn, territory: Territory) -> None:
    if any(territory.id in (game.stake, *game.put_up.values()) for game in expected_games(turn)):
        forbid(turn, f"{territory.title} is at stake in a challenge.")
    for battle in turn.state.where(Battle, "status", "started"):
        if territory.id in (battle.stake, *battle.put_up.values()) and turn.now < battle.begun + ABANDONED:
            forbid(turn, f"{territory.title} is at stake in battle {battle.id}, which has no result yet.")


@action("trade_territory", of=DOMINION_BOOKS)
def trade_territory(turn: Turn, territory: str, fighter: Name) -> None:
    """Offer a Territory in exchange for a captured fighter. The captor then accepts or refuses."""
    held, captor = find_captive(turn, fighter)
    owner = acting_gang(turn, held.gang)
    offered = find_territory(turn, owner, territory)
    if offered.home:
        raise Refusal("A gang's own Settlement is never staked or lost.")
    _require_unstaked(turn, offered)
    check_trading_back(turn, owner, captor)
    drop_decisions(turn, lambda d: d.topic == exchange.name and d.subject == held.id)
    turn.reply.title = f"{owner.name} offers {offered.title} for {held.name}"
    with dealing_with(turn, held):
        question = f"{captor.name}: will you free {held.name} in exchange for {offered.title}?"
        keep_current(
            turn, exchange.put(turn, captor.id, question, default="no", about=held, territory=offered.id)
        )


def _terms(turn: Turn, decision: Decision) -> dict[str, str]:
    fighter = turn.state.one(Fighter, decision.subject)
    offered = turn.state.get(Territory, decision.data["territory"])
    held = fighter.captivity and fighter.captivity.captor == decision.gang
    if held and offered and offered.gang == fighter.gang:
        return {"yes": f"Take {offered.title}", "no": "Refuse the trade"}
    return {"no": "Refuse the trade"}


@topic("trade", _terms, public=True)
def exchange(turn: Turn, decision: Decision, choice: str) -> None:
    fighter = turn.state.one(Fighter, decision.subject)
    if choice != "yes":
        turn.reply.say(f"No trade is agreed for {fighter.name}.")
        return
    _require_unstaked(turn, offered := turn.state.one(Territory, decision.data["territory"]))
    free(turn, fighter)
    turn.reply.say(f"{strong(fighter.name)} goes back to {turn.gang(fighter.gang).name}.")
    hand_over(turn, offered, turn.gang(decision.gang))


@action("put_to_work", of=DOMINION_BOOKS)
def put_to_work(turn: Turn, fighter: Name) -> None:
    worker, captor = find_captive(turn, fighter)
    assert worker.captivity is not None
    mine = next((t for t in holdings(turn.state, acting_gang(turn, captor.id)) if t.name == MINE), None)
    if mine is None or worker.captivity.mine:
        raise Refusal(f"{worker.name} is at work already." if mine else f"{captor.name} holds no {MINE}.")
    if not turn.rules[PAYS_CREDITS]:
        raise Refusal(
            f"No {turn.words.territory} pays credits in {turn.rules.name}, so nobody is put to work."
        )
    if boons_for(turn.state, captor, MINE).twist != "workers":
        raise Refusal(f"Here the {MINE} has the club's own income, so nobody is put to work.")
    with dealing_with(turn, worker):
        turn.set(worker, captivity=worker.captivity.model_copy(update={"mine": mine.id}))
    turn.reply.title = f"{worker.name} is put to work in the {MINE}"
    more = quantity_of(turn, PER_CAPTIVE).in_words
    turn.reply.say(
        f"That pays {captor.name} {more} more {when_it_pays(turn.rules)}. "
        "They can be rescued or ransomed, and never sold."
    )
    turn.reply.ping(turn.gang(worker.gang).player)


def move_workers(turn: Turn, mine: Territory) -> None:
    """Captives at work stay with the mine, and go free if their own gang takes it or it is discarded."""
    if mine.name != MINE:
        return
    for worker, held in captives(turn):
        if held.mine == mine.id and mine.gang in (None, worker.gang):
            free(turn, worker)
            turn.reply.say(f"{strong(worker.name)} is freed from the mine.")
        elif held.mine == mine.id:
            turn.set(worker, captivity=held.model_copy(update={"captor": mine.gang}))
            turn.reply.say(f"Its captive {worker.name} goes with it.")
