"""The Doc: the escort, the fee and the treatment of a Critical Injury."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.core.base.refusals import Refusal
from rules.core.base.text import aside, command, strong
from rules.core.campaign.amounts.amount import Amount
from rules.core.campaign.amounts.named import number_of, quantity_of
from rules.core.campaign.battles.steps import take_step
from rules.core.campaign.gangs import Name, find_gang, find_resource, gangs_of
from rules.core.campaign.income import pay
from rules.core.engine.actions import action, go_on_as
from rules.core.engine.decisions import Decision, settle, topic
from rules.core.engine.points import Hooks, Slot
from rules.core.engine.turn import Turn
from rules.core.ledger.record import id_of
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.basics import BOOKKEEPING, CREDITS, SEQUENCES
from rules.necromunda.battle.injuries import CRITICALLY_INJURED, injure, lay_up
from rules.necromunda.fighters import injury_table, records
from rules.necromunda.fighters.fates import die
from rules.necromunda.fighters.harm import Harm
from rules.necromunda.fighters.post_battle import has_action, spend_action
from rules.necromunda.fighters.records import Fighter
from rules.necromunda.switches.free_doc import use_free_visit
from rules.necromunda.switches.rulings import actions_are_free, and_laid_up, who_acts

DOC_FEE = Slot[[Turn, Battle | None], Amount | None]("what the Doc asks, if not the usual credits", None)
DOC_PAID = Hooks[[Turn, Gang, Mapping[str, Any]]]("what follows paying the Doc's bill")


def _await_doc(turn: Turn, fighter: Fighter, question: str, harm: Harm, **fee: Any) -> Decision:
    return doc.put(turn, fighter.gang, question, default="die", about=fighter, **harm.as_data(), **fee)


def unless_treated(turn: Turn) -> str:
    return (
        "unless they see the Doc"
        if actions_are_free(turn)
        else f"unless a {who_acts(turn)} takes them to the Doc"
    )


@BOOKKEEPING.on(CRITICALLY_INJURED)
def _offer_the_doc(turn: Turn, fighter: Fighter, harm: Harm) -> None:
    _await_doc(turn, fighter, f"{fighter.name} dies {unless_treated(turn)}.", harm)


def _doc_options(turn: Turn, decision: Decision) -> dict[str, str]:
    name = turn.state.one(Fighter, decision.subject).name
    if (fee := decision.data.get("fee")) is None:
        return {"ask": f"Doc for {name}", "die": f"Let {name} die"}
    price = find_resource(turn, decision.data["paid_in"]).amount(fee)
    return {"pay": f"Pay {price} for {name}", "die": f"Let {name} die"}


def _no_escort(turn: Turn, decision: Decision) -> dict[str, str]:
    battle = Harm.from_data(turn, decision.data).battle
    if "fee" in decision.data or has_action(turn, turn.gang(decision.gang), id_of(battle) or 0):
        return {}
    way_round = f"An Arbitrator can allow it, with {command('fighter doc')}."
    return {"ask": f"No fit {who_acts(turn)} has an action left for that. {way_round}"}


@topic("Doc", _doc_options, grave="die", barred=_no_escort)
def doc(turn: Turn, decision: Decision, choice: str) -> None:
    fighter = turn.state.one(Fighter, decision.subject)
    gang = turn.gang(decision.gang)
    data = decision.data
    harm = Harm.from_data(turn, data)
    if choice == "pay":
        pay_doc(turn, gang, data)
        _treat(turn, fighter, harm)
    elif choice == "ask":
        spend_action(turn, gang, id_of(harm.battle) or 0, "Medical Escort")
        if bill := roll_doc_fee(turn, gang, harm.battle):
            _await_doc(turn, fighter, f"{fighter.name} dies unless the Doc is paid in full.", harm, **bill)
        else:
            _treat(turn, fighter, harm)
    else:
        die(turn, fighter, harm)


def roll_doc_fee(turn: Turn, gang: Gang, battle: Battle | None) -> dict[str, Any]:
    """The Doc's bill, as a decision stores it. It is empty if the Doc asks for nothing."""
    usual = Amount(quantity_of(turn, "Doc credits"), CREDITS)
    if (asked := DOC_FEE(turn, battle) if turn.rules[DOC_FEE] else usual) is None:
        turn.reply.say("The Doc asks for nothing.")
        return {}
    if use_free_visit(turn, gang):
        return {}
    fee, dice = asked.quantity.roll(turn)
    turn.reply.say(f"The Doc wants {strong(asked.resource.amount(fee))}.{dice}")
    faces = list(turn.dice.log[-1].faces) if asked.quantity.is_dice else []
    return {"fee": fee, "paid_in": asked.resource.key, "faces": faces}


def pay_doc(turn: Turn, gang: Gang, bill: Mapping[str, Any]) -> None:
    resource = find_resource(turn, bill["paid_in"])
    pay(turn, gang, resource, bill["fee"], "The Doc")
    turn.reply.tell(gang, f"pays the Doc {resource.amount(bill['fee'])}.")
    DOC_PAID(turn, gang, bill)


def roll_treatment(turn: Turn) -> tuple[bool, bool]:
    """Whether the Doc's patient dies, and whether they are spared a Lasting Injury."""
    roll = turn.dice.roll("D6")
    dies = roll.total <= number_of(turn, "Doc complications up to")
    is_whole = roll.total >= number_of(turn, "Doc full recovery needs")
    outcome = "Complications" if dies else "Full Recovery" if is_whole else "Stabilised"
    turn.reply.say(f"{strong(outcome)} {aside(roll)}")
    return dies, is_whole


def _treat(turn: Turn, fighter: Fighter, harm: Harm) -> None:
    dies, is_whole = roll_treatment(turn)
    if dies:
        die(turn, fighter, replace(harm, kit_recovered=True))
        return
    lay_up(turn, turn.set(fighter, critical=False), "recovery", harm)
    turn.reply.say(f"{fighter.name} lives{and_laid_up(turn, 'recovery', ', and goes into {}')}.")
    if not is_whole:
        injure(turn, fighter, harm, injury_table.REMOVALS)


@action("visit_doc", of=SEQUENCES, shown="receipt")
def visit_doc(turn: Turn, fighter: Name, gang: Name | None = None) -> None:
    """Take a Critically Injured fighter to the Doc: roll the fee, and pay it if the gang can."""
    own = gangs_of(turn, turn.asker.player) if gang is None else [find_gang(turn, gang)]
    may_mean_another = gang is None and turn.asker.arbitrates
    if len(own) == 1 and not (records.has_roster(turn, own[0].id) or may_mean_another):
        go_on_as(turn, take_step("doc", gang=own[0].id))
        return
    patient, owner = records.own_fighter(turn, fighter, gang)
    if (waiting := doc.open_for(turn, owner.id, patient)) is None:
        raise Refusal(f"{patient.name} has no Critical Injury, and the Doc treats nothing else.")
    turn.reply.title = f"{patient.name} goes to the Doc"
    if "fee" not in waiting.data:
        settle(turn, waiting, "ask")
        if (waiting := doc.open_for(turn, owner.id, patient)) is None:
            return
        if find_resource(turn, waiting.data["paid_in"]).held(turn.state, owner) < waiting.data["fee"]:
            return
    settle(turn, waiting, "pay")
