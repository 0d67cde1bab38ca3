"""An Ascendancy roll that comes after what it affects: escapes, succumbing, prices and the Doc's fees.

Each is noted while the battle has no roll, and judged again on the same dice once it has. If going without the roll
may have spared a gang anything, the bot makes it at either gang's next battle, or as the following week closes.
"""

from collections.abc import Mapping
from contextlib import nullcontext
from functools import partial
from typing import Any

from rules.core.base.text import counted, strong
from rules.core.campaign.amounts.named import number_of, quantity_of
from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.battles.results import BATTLE_OPENED, card_of, follow
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.defaults.forced import forced_by
from rules.core.campaign.gangs import find_resource
from rules.core.campaign.income import Resource, credit, signed
from rules.core.campaign.sides.ascendancy import holder
from rules.core.campaign.sides.roll import (
    ASCENDANCY_ROLLED,
    book_result,
    is_unrolled,
    keep_a_roll,
    roll_as_kept,
)
from rules.core.campaign.uses import use
from rules.core.campaign.weeks.ending import is_last_week
from rules.core.engine.decisions import Decision
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import TIDYING
from rules.core.ledger.record import Record, ids_of
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.basics import CREDITS
from rules.necromunda.battle.casualties import PULLED_THROUGH, succumb_late
from rules.necromunda.battle.doc import DOC_PAID
from rules.necromunda.captives.escaping import GOT_AWAY, hold_captive
from rules.necromunda.fighters.harm import just_fought
from rules.necromunda.fighters.records import GANGER, Captivity, Fighter, share_of
from rules.necromunda.trade.buying import PAID_FOR_ITEM, PAID_FOR_RECRUIT
from rules.uprising.ascendancy_roll import SHORTAGE_PAID, EarlyCount, note_if_unrolled
from rules.uprising.damnation.scavenging import SCAVENGED
from rules.uprising.settings import CHAOS, MEAT, ORDER, SCAVENGING_ROLLS, UPRISING_BOOKS, in_damnation

SHORTAGES = "Manufactorum Shortages"
CALL_TO_ARMS = "Call to Arms"
ROTTING_MEAT = "Rotting Meat"
CRACK_DOWN = "Crack Down"
GOOD_MEDICINE = "Good Medicine"


class EarlyPayment(Record):
    """Something spent after a battle that had no Ascendancy roll. It is no part of the battle, so has no link to it."""

    kind = "early payment"
    bookkeeping = True
    refers_to = ids_of(gang="gang")
    gang: int
    after_battle: int
    result: str
    """The result that would have changed it."""
    credits: int
    """What that result gives back, or takes. It is 0 for Scavenging rolls that were spent."""
    entry: int


def _awaits(turn: Turn, battle: Battle, side: str) -> bool:
    """Whether a battle has yet to roll on this side's table."""
    return is_unrolled(turn, battle) and holder(turn, battle.week) == side


def _note_payment(turn: Turn, gang: Gang, side: str, result: str, credits: int) -> None:
    battle = just_fought(turn, gang)
    if battle and _awaits(turn, battle, side) and not is_side_week(turn, battle.week):
        entry = turn.before.revision + 1
        turn.add(
            EarlyPayment(
                id=0, gang=gang.id, after_battle=battle.id, result=result, credits=credits, entry=entry
            )
        )


@UPRISING_BOOKS.on(PAID_FOR_ITEM)
def _note_item(turn: Turn, gang: Gang) -> None:
    _note_payment(turn, gang, CHAOS, SHORTAGES, -number_of(turn, "Manufactorum Shortages surcharge"))


@UPRISING_BOOKS.on(SCAVENGED)
def _note_scavenging(turn: Turn, gang: Gang) -> None:
    _note_payment(turn, gang, CHAOS, SHORTAGES, 0)


@UPRISING_BOOKS.on(PAID_FOR_RECRUIT)
def _note_recruit(turn: Turn, gang: Gang, rank: str, cost: int, from_the_stash: int) -> None:
    """Only what came from the Stash can go back to it."""
    saving = min(from_the_stash, cost - share_of(turn, cost, "Call to Arms percent"))
    if rank == GANGER and saving > 0:
        _note_payment(turn, gang, ORDER, CALL_TO_ARMS, saving)


@UPRISING_BOOKS.on(PULLED_THROUGH)
def _note_survivor(turn: Turn, battle: Battle, fighter: Fighter, roll: int) -> None:
    if roll <= number_of(turn, "Rotting Meat succumbing up to") and _awaits(turn, battle, CHAOS):
        note_if_unrolled(turn, battle, fighter.gang, ROTTING_MEAT, 1, fighter.id)


@UPRISING_BOOKS.on(GOT_AWAY)
def _note_escape(turn: Turn, battle: Battle, fighter: Fighter, held: Captivity, roll: int) -> None:
    if roll != 6 and battle.result_for(fighter.gang) == "loss" and _awaits(turn, battle, ORDER):
        note_if_unrolled(turn, battle, fighter.gang, CRACK_DOWN, 1, fighter.id, held)


def _fee_with_good_medicine(turn: Turn, bill: Mapping[str, Any]) -> int:
    """The fee on the first of the dice that were rolled for it."""
    if bill["paid_in"] == MEAT.key:
        return 0
    fee = quantity_of(turn, "Good Medicine Doc credits")
    return turn.dice.roll(fee, keeping=bill.get("faces", ())).total if fee.is_dice else int(fee)


@UPRISING_BOOKS.on(DOC_PAID)
def _note_fee(turn: Turn, gang: Gang, bill: Mapping[str, Any]) -> None:
    battle = turn.state.get(Battle, bill["fought"])
    if battle and "faces" in bill and _awaits(turn, battle, ORDER):
        saving = max(0, bill["fee"] - _fee_with_good_medicine(turn, bill))
        note_if_unrolled(turn, battle, gang.id, GOOD_MEDICINE, saving)


def _counts(turn: Turn, battle: Battle, gang: int, result: str) -> list[EarlyCount]:
    counts = turn.state.where(EarlyCount, "battle", battle.id)
    return [count for count in counts if (count.gang, count.what) == (gang, result)]


def _payments(turn: Turn, battle: Battle, gang: int, result: str) -> list[EarlyPayment]:
    payments = turn.state.where(EarlyPayment, "gang", gang)
    return [paid for paid in payments if (paid.after_battle, paid.result) == (battle.id, result)]


def _still_there(turn: Turn, count: EarlyCount) -> Fighter | None:
    fighter = turn.state.get(Fighter, count.fighter)
    return fighter if fighter and fighter.with_gang else None


def _put_right(turn: Turn, gang: Gang, result: str, resource: Resource, amount: int) -> None:
    """This is a price and not income, so no cap applies, and a gang that has spent all is left owing."""
    credit(turn, gang, resource, amount)
    turn.reply.tell(gang, f"{result}, {signed(resource, amount)} for what it had spent already.")


def _reprice(turn: Turn, battle: Battle, gang: Gang, result: str) -> None:
    """Each difference follows its purchase, so that undoing the one undoes the other."""
    payments = _payments(turn, battle, gang.id, result)
    for paid in (paid for paid in payments if paid.credits):
        with turn.step("late price", follows=paid.entry):
            _put_right(turn, gang, result, CREDITS, paid.credits)
    has_scavenged = any(not paid.credits for paid in payments)
    if has_scavenged and in_damnation(turn, battle.week) and SCAVENGING_ROLLS.held(turn.state, gang) < 1:
        use(turn, gang.id, SHORTAGE_PAID, battle.id)
        _put_right(turn, gang, result, SCAVENGING_ROLLS, -1)


def _lower_open_bills(turn: Turn, battle: Battle) -> None:
    for decision in turn.state.where(Decision, "battle", battle.id):
        bill = decision.data
        if "faces" in bill and (fee := _fee_with_good_medicine(turn, bill)) < bill["fee"]:
            with turn.step(TIDYING, battle.id):
                turn.set(decision, data=bill | {"fee": fee})
            price = find_resource(turn, bill["paid_in"]).amount(fee)
            turn.reply.tell(turn.gang(decision.gang), f"{GOOD_MEDICINE}, so the Doc now wants {price}.")


@UPRISING_BOOKS.on(ASCENDANCY_ROLLED)
def _judge_again(turn: Turn, battle: Battle) -> None:
    result = book_result(turn, battle)
    if result == GOOD_MEDICINE:
        _lower_open_bills(turn, battle)
    for gang in map(turn.gang, battle.gangs):
        if result in (SHORTAGES, CALL_TO_ARMS):
            _reprice(turn, battle, gang, result)
        elif result == ROTTING_MEAT:
            spared = (_still_there(turn, count) for count in _counts(turn, battle, gang.id, result))
            if fallen := [fighter for fighter in spared if fighter]:
                turn.reply.tell(gang, f"{result}, so {counted(len(fallen), 'more fighter')} succumbed.")
                succumb_late(turn, turn.latest(battle), gang, fallen)


def _recapture(turn: Turn, battle: Battle, gang: Gang, counts: list[EarlyCount]) -> None:
    for count in counts:
        if count.held and (fighter := _still_there(turn, count)):
            turn.reply.say(f"{CRACK_DOWN}: {fighter.name} needed a 6 to get away.")
            hold_captive(turn, fighter, count.held, battle)


def _refund_doc(turn: Turn, battle: Battle, gang: Gang, counts: list[EarlyCount]) -> None:
    resource = MEAT if in_damnation(turn, battle.week) else CREDITS
    _put_right(turn, gang, GOOD_MEDICINE, resource, sum(count.times for count in counts))


def follow_the_casualties(turn: Turn, battle: Battle) -> None:
    """Apply Crack Down or Good Medicine to what came before the roll, and afresh if Casualties are changed."""
    result = book_result(turn, battle)
    if apply := {CRACK_DOWN: _recapture, GOOD_MEDICINE: _refund_doc}.get(result):
        for gang in map(turn.gang, battle.gangs):
            counts = _counts(turn, battle, gang.id, result)
            inputs = {"counts": [count.id for count in counts]} if counts else None
            follow(turn, battle, f"late roll {gang.id}", inputs, partial(apply, turn, battle, gang, counts))


def _is_owed(turn: Turn, battle: Battle) -> bool:
    """Whether a battle lacks a roll that could cost a gang something. In Damnation, Hand of Chaos always could."""
    if battle.status != "reported" or battle.moved_in or not is_unrolled(turn, battle):
        return False
    if in_damnation(turn, battle.week) and holder(turn, battle.week) == CHAOS:
        return True
    counts = turn.state.where(EarlyCount, "battle", battle.id)
    is_spared = any(count.what in (ROTTING_MEAT, CRACK_DOWN) for count in counts)
    return is_spared or any(_payments(turn, battle, gang, SHORTAGES) for gang in battle.gangs)


def _roll_unasked(turn: Turn, battle: Battle, forcing: tuple[int, int] | None = None) -> None:
    """`forcing` is the next battle and its gang. The die is rolled apart, so it stands if that battle is taken back."""
    with turn.dice.own_rolls():
        keep_a_roll(turn, battle)
        turn.reply.say(f"Nobody entered the Ascendancy roll of battle {battle.id}, so I have made it.")
        with forced_by(turn, *forcing) if forcing else nullcontext():
            result = roll_as_kept(turn, battle)
    turn.reply.say(f"Battle {battle.id} was fought under {strong(result)}.")
    turn.orders.live.append(card_of(battle))


@UPRISING_BOOKS.on(BATTLE_OPENED)
def _roll_for_the_last_battle(turn: Turn, battle: Battle) -> None:
    if battle.week < turn.campaign.week:
        return
    for gang in battle.gangs:
        last = next((other for other in battles_of(turn, gang) if other.id != battle.id), None)
        if last and _is_owed(turn, last):
            _roll_unasked(turn, last, (battle.id, gang))


def roll_for_past_weeks(turn: Turn) -> None:
    """As a week closes, make the rolls that are owed from the weeks before it, or from the last week itself."""
    week = turn.campaign.week
    for past in range(max(1, week - 2), week + is_last_week(turn)):
        for battle in turn.state.where(Battle, "week", past):
            if _is_owed(turn, battle):
                with turn.reply.in_details():
                    _roll_unasked(turn, battle)
