"""Negotiating a damaged vehicle's repairs, or scrapping it."""

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import aside, strong
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.steps import BattleStep
from rules.core.campaign.battles.taken.own_dice import own_dice
from rules.core.campaign.battles.taken.taking import times_taken_before
from rules.core.campaign.income import gain, pay
from rules.core.campaign.uses import last_result
from rules.core.engine.decisions import Decision, topic
from rules.core.engine.forms import EMPTY_FORM, fill
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.bans import BANS, check_ban
from rules.necromunda.basics import CREDITS
from rules.necromunda.between_battles.rare_trade import awaits_casualties, require_casualties
from rules.necromunda.fighters.fates import leave_roster
from rules.necromunda.fighters.post_battle import spend_action
from rules.necromunda.fighters.records import Fighter, as_options, injuries, names, share_of
from rules.necromunda.fighters.vehicles import RATTLE, record_damage, vehicles_of


def _damaged(turn: Turn, gang: Gang) -> list[Fighter]:
    damaged = (vehicle for vehicle in vehicles_of(turn, gang.id) if injuries(turn, vehicle))
    return [vehicle for vehicle in damaged if not quotation.open_for(turn, gang.id, vehicle)]


def _negotiate(turn: Turn, battle: Battle, gang: Gang, vehicle: Fighter) -> None:
    spend_action(turn, gang, battle.id, "Negotiate Repairs")
    with own_dice(turn, battle.id, f"repairs {vehicle.id}, time {times_taken_before() + 1}"):
        roll = turn.dice.roll("D6")
    price = share_of(turn, vehicle.cost, "Best repair percent" if roll.total == 6 else "Repair percent")
    botched = roll.total <= number_of(turn, "Botched repair up to")
    catch = f", but leave a {RATTLE}" if botched else ""
    turn.reply.say(f"Repairs to {vehicle.name} cost {strong(CREDITS.amount(price))}{catch}. {aside(roll)}")
    question = f"Paying clears all of the Lasting Damage of {vehicle.name}."
    quotation.put(
        turn, gang.id, question, default="no", about=vehicle, before_battle=True, price=price, botched=botched
    )


def _options(turn: Turn, decision: Decision) -> dict[str, str]:
    name = turn.state.one(Fighter, decision.subject).name
    return {"pay": f"Pay {decision.data['price']:,} for {name}", "no": f"Leave {name} as it is"}


@topic("repairs", _options)
def quotation(turn: Turn, decision: Decision, choice: str) -> None:
    if choice != "pay":
        return
    vehicle = turn.state.one(Fighter, decision.subject)
    gang = turn.gang(decision.gang)
    pay(turn, gang, CREDITS, decision.data["price"], "The repair")
    for damage in injuries(turn, vehicle):
        turn.remove(damage)
    if decision.data["botched"]:
        record_damage(turn, vehicle, RATTLE)
    turn.reply.tell(gang, f"{vehicle.name} is repaired, for {CREDITS.amount(decision.data['price'])}.")


def _repair_or_scrap(turn: Turn, battle: Battle, gang: Gang) -> None:
    require_casualties(turn, battle, gang)
    damaged = _damaged(turn, gang)
    scrap = {str(v.id): f"{v.name} ({share_of(turn, v.cost, 'Scrap percent'):,})" for v in damaged}
    hint = "Each takes a Leader's or Champion's action. You see the price before you pay."
    answers = fill(
        turn,
        f"Vehicles of {gang.name}",
        turn.call,
        Question(key="repair", label="Negotiate Repairs", hint=hint, options=as_options(damaged)),
        Question(key="scrap", label="Scrap", hint="Its weapons and wargear go to the Stash.", options=scrap),
        dice="A D6 for each vehicle to repair, in the order of the list.",
    )
    repairing, scrapping = ([v for v in damaged if v.id in answers.ids(key)] for key in ("repair", "scrap"))
    if both := [vehicle for vehicle in repairing if vehicle in scrapping]:
        raise Refusal(f"{names(both)} cannot be both repaired and scrapped. Pick one.")
    if not (repairing or scrapping):
        raise Refusal(EMPTY_FORM)
    turn.reply.title = f"Battle {battle.id}: the vehicles of {gang.name}"
    for vehicle in scrapping:
        check_ban(turn, gang, "sale")
        paid = gain(turn, gang, CREDITS, share_of(turn, vehicle.cost, "Scrap percent"), "sale")
        turn.reply.tell(gang, f"scraps {vehicle.name}, {paid}.")
        leave_roster(turn, vehicle, "retired", "stashed")
    for vehicle in repairing:
        _negotiate(turn, battle, gang, vehicle)


def _repairs_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    return (
        bool(_damaged(turn, gang))
        and last_result(turn, gang.id) == battle.id
        and not BANS(turn, gang, "repair")
    )


REPAIRS = BattleStep(
    "repairs",
    "Repair or scrap",
    _repair_or_scrap,
    _repairs_left,
    "after",
    optional=True,
    waits=awaits_casualties,
)
