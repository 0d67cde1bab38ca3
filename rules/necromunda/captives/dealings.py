"""What two gangs do about a captive, short of a rescue: a sale, a release or a ransom."""

from rules.core.base.refusals import Refusal
from rules.core.base.report import Offer
from rules.core.base.text import command, strong
from rules.core.campaign.battles.proposals import keep_current
from rules.core.campaign.gangs import LARGEST_AMOUNT, Name, acting_gang, gang_of
from rules.core.campaign.income import gain, pay
from rules.core.campaign.uses import last_result, use_until_next_battle, used_since_battle
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm, forbid
from rules.core.engine.decisions import Decision, drop_decisions, topic
from rules.core.engine.points import Filters, Hooks
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.bans import BANS, check_ban
from rules.necromunda.basics import BOOKKEEPING, CREDITS, SEQUENCES
from rules.necromunda.captives.holding import (
    captives,
    captor_of,
    dealing_with,
    find_captive,
    fixed_ransoms,
    free,
    pass_rescue,
    rescue_passed,
)
from rules.necromunda.fighters import records
from rules.necromunda.fighters.fates import leave_roster
from rules.necromunda.fighters.post_battle import spend_action
from rules.necromunda.fighters.records import Fighter
from rules.necromunda.outlaws import check_trading_back, is_outlaw, is_wanted_by
from rules.necromunda.switches.rulings import CAPTIVE_SALES, sells_captives

BOUNTY = Filters[[Turn, int, Gang], int]("what changes the bounty that a captor claims")
HANDED_BACK = Hooks[[Turn, Fighter]]("what follows a captive's being handed back willingly")


def at_captors_mercy(turn: Turn, name: Name) -> tuple[Fighter, Gang]:
    fighter, captor = find_captive(turn, name)
    acting_gang(turn, captor.id)
    if not sells_captives(turn):
        forbid(turn, f"House rule: {CAPTIVE_SALES.values['no']}")
    elif fixed_ransoms(turn, fighter):
        forbid(turn, f"House rule: {fighter.name} goes home, whether or not their ransom is paid.")
    elif fighter.captivity and fighter.captivity.mine:
        forbid(turn, f"{fighter.name} has been put to work, and can be ransomed or rescued but never sold.")
    elif not rescue_passed(turn, fighter):
        waiting = (
            "fight you without trying, or let a whole week go by" if turn.campaign.week else "or fight on"
        )
        forbid(
            turn,
            f"{turn.gang(fighter.gang).name} may still rescue {fighter.name}. That chance passes when they "
            f"give it up, fail, {waiting}.",
        )
    return fighter, captor


def sell(turn: Turn, fighter: Fighter) -> None:
    """Sell a captive to the Guilders for a share of their value, or for all of it as an Outlaw's bounty."""
    captor = captor_of(turn, fighter)
    worth = records.value(turn, fighter)
    if is_wanted_by(turn, turn.gang(fighter.gang), captor):
        worth = BOUNTY(turn, worth, captor)
        turn.reply.tell(
            captor, f"claims the bounty on {fighter.name}, {gain(turn, captor, CREDITS, worth, 'sale')}."
        )
    else:
        paid = gain(turn, captor, CREDITS, records.share_of(turn, worth, "Captive sale percent"), "sale")
        turn.reply.tell(captor, f"sells {fighter.name} to the Guilders, {paid}.")
    leave_roster(turn, fighter, "sold", "lost")


def _hand_back(turn: Turn, fighter: Fighter) -> None:
    free(turn, fighter)
    HANDED_BACK(turn, turn.count(fighter, "times_handed_back", 1))


def _deal_with_captives(turn: Turn, captor: Gang, how: str) -> None:
    """Spend a post-battle action on dealing with captives in this way. One action covers any number of captives."""
    if not used_since_battle(turn, captor.id, how):
        spend_action(turn, captor, last_result(turn, captor.id), how)
        use_until_next_battle(turn, captor.id, how)


def offer_sales(turn: Turn, captor: Gang) -> None:
    for fighter, held in captives(turn):
        if held.captor != captor.id or held.mine or held.escape_due or not rescue_passed(turn, fighter):
            continue
        if not sells_captives(turn) or fixed_ransoms(turn, fighter):
            continue
        if is_outlaw(turn, captor):
            turn.reply.offer(f"Dispose of {fighter.name}", dispose_of_captive(fighter.id))
        elif not BANS(turn, captor, "guilders"):
            turn.reply.offer(f"Sell {fighter.name}", sell_captive(fighter.id))


@action("dispose_of_captive", of=SEQUENCES)
def dispose_of_captive(turn: Turn, fighter: Name) -> None:
    doomed, captor = at_captors_mercy(turn, fighter)
    if not is_outlaw(turn, captor):
        forbid(turn, "Outlaws: only an Outlaw gang disposes of its captives.")
    _deal_with_captives(turn, captor, "Dispose of Captives")
    turn.reply.title = f"{captor.name} disposes of {doomed.name}"
    turn.reply.say(f"{strong(doomed.name)} is dead, and {captor.name} gains nothing by it.")
    with dealing_with(turn, doomed):
        leave_roster(turn, doomed, "dead", "lost", [captor.id])
    turn.reply.ping(turn.gang(doomed.gang).player)
    confirm(turn, f"Dispose of {doomed.name}?")


def _check_lawful(turn: Turn, captive: Fighter, captor: Gang) -> None:
    try:
        if is_outlaw(turn, captor):
            forbid(turn, "Outlaws: an Outlaw gang cannot sell to the Guilders, or claim a bounty.")
    except Refusal as refusal:
        refusal.report.offers.append(
            Offer(label=f"Dispose of {captive.name}", call=dispose_of_captive(captive.id))
        )
        raise


@action("sell_captive", of=SEQUENCES)
def sell_captive(turn: Turn, fighter: Name) -> None:
    check_ban(turn, find_captive(turn, fighter)[1], "guilders")
    sold, captor = at_captors_mercy(turn, fighter)
    _check_lawful(turn, sold, captor)
    wanted = is_wanted_by(turn, turn.gang(sold.gang), captor)
    _deal_with_captives(turn, captor, "Claim Bounties" if wanted else "Sell to the Guilders")
    turn.reply.title = f"{sold.name} is sold to the Guilders"
    with dealing_with(turn, sold):
        sell(turn, sold)
    turn.reply.ping(turn.gang(sold.gang).player)
    confirm(turn, f"Sell {sold.name}?")


@action("release_captive", of=BOOKKEEPING)
def release_captive(turn: Turn, fighter: Name) -> None:
    """Free a captive for nothing. It counts as handed back willingly only if the captor's player does it."""
    released, captor = find_captive(turn, fighter)
    acting_gang(turn, captor.id)
    owner = turn.gang(released.gang)
    turn.reply.title = f"{released.name} is released"
    turn.reply.say(f"{captor.name} lets {released.name} go back to {owner.name}, with no ransom.")
    with dealing_with(turn, released):
        let_go = _hand_back if captor.player == turn.asker.player else free
        let_go(turn, released)
    turn.reply.ping(owner.player)


@action("abandon_captive", of=SEQUENCES)
def abandon_captive(turn: Turn, fighter: Name) -> None:
    abandoned, captor = find_captive(turn, fighter)
    owner = acting_gang(turn, abandoned.gang)
    if rescue_passed(turn, abandoned):
        raise Refusal(f"The chance to rescue {abandoned.name} has passed already.")
    with dealing_with(turn, abandoned):
        pass_rescue(turn, abandoned)
    turn.reply.title = f"{owner.name} gives up on {abandoned.name}"
    turn.reply.say(f"There will be no rescue. {captor.name} may do as it likes with its captive.")
    turn.reply.ping(captor.player)
    confirm(turn, f"Give up on {abandoned.name}?")


@action("offer_ransom", of=SEQUENCES)
def offer_ransom(turn: Turn, fighter: Name, credits: int, gang: Name | None = None) -> None:
    """Propose a ransom for a captive. Either gang may name the price, and the other agrees or refuses."""
    held, captor = find_captive(turn, fighter)
    owner = turn.gang(held.gang)
    own = gang_of(turn, turn.asker.player, [captor.id])
    proposer = acting_gang(turn, gang or (own.id if own else owner.id))
    if proposer.id not in (owner.id, captor.id):
        raise Refusal(f"Only {owner.name} and {captor.name} can bargain over {held.name}.")
    check_trading_back(turn, owner, captor)
    if not 0 < credits <= LARGEST_AMOUNT:
        raise Refusal(
            f"A ransom is from 1 to {LARGEST_AMOUNT:,} credits. For none, use {command('captive release')}."
        )
    drop_decisions(turn, lambda d: d.topic == ransom.name and d.subject == held.id)
    turn.reply.title = f"{proposer.name} names a ransom for {held.name}"
    asked = captor if proposer.id == owner.id else owner
    price = CREDITS.amount(credits)
    question = f"{asked.name}: shall {owner.name} pay {captor.name} {price} for {held.name}?"
    with dealing_with(turn, held):
        keep_current(turn, ransom.put(turn, asked.id, question, default="no", about=held, credits=credits))


@topic(
    "ransom",
    lambda turn, d: {"yes": f"Agree to {CREDITS.amount(d.data['credits'])}", "no": "Refuse the ransom"},
    public=True,
)
def ransom(turn: Turn, decision: Decision, choice: str) -> None:
    fighter = turn.state.one(Fighter, decision.subject)
    credits = decision.data["credits"]
    if choice != "yes":
        turn.reply.say(f"No ransom is agreed for {fighter.name}.")
        return
    captor = captor_of(turn, fighter)
    owner = turn.gang(fighter.gang)
    pay(turn, owner, CREDITS, credits, "The ransom")
    turn.reply.say(f"{strong(fighter.name)} goes back to {owner.name}, which pays {CREDITS.amount(credits)}.")
    turn.reply.tell(captor, gain(turn, captor, CREDITS, credits, "ransom"))
    _hand_back(turn, fighter)
