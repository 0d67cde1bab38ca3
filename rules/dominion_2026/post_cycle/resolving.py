"""Carrying out a Post-cycle plan, in the order of the rules: actions, the Doc and ransoms, and then Advancements."""

from rules.core.base.text import command, counted, labelled
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.income import gain, pay
from rules.core.engine.undoing.kept_dice import rolling_for
from rules.core.ledger.records import Battle
from rules.dominion_2026.injuries import die, see_the_doc
from rules.dominion_2026.post_cycle.plans import Care, Plan, Planner
from rules.dominion_2026.ranks import roll_advancements
from rules.dominion_2026.tables import MEDICAL_ESCORT, Boon
from rules.dominion_2026.tactics import roll_tactic
from rules.necromunda.basics import CREDITS
from rules.necromunda.books import tell_builder
from rules.necromunda.captives.holding import free
from rules.necromunda.fighters import records
from rules.necromunda.fighters.harm import Harm
from rules.necromunda.fighters.records import CHAMPION, LEADER, Item
from rules.necromunda.switches.free_doc import use_free_visit


def _take_actions(planner: Planner, plan: Plan) -> None:
    turn = planner.turn
    gang = planner.gang
    visits = [plan.stated.trade_points] if plan.stated.trade_points else []
    if hands := len(plan.working) or plan.stated.workers:
        earned = gain(turn, gang, CREDITS, hands * number_of(turn, "Work Territory credits"), "work")
        workers = records.names(plan.working) or counted(hands, "fighter")
        turn.reply.say(labelled("Work Territory", f"{workers}, {earned}."))
    if plan.cooking:
        earned = gain(turn, gang, CREDITS, len(plan.cooking) * number_of(turn, "Slopper credits"), "work")
        turn.reply.say(labelled("Grub's Up", f"{records.names(plan.cooking)}, {earned}."))
    xp = number_of(turn, "Train XP")
    if trained := [fighter for fighter in plan.training if records.give_xp(turn, fighter, xp)]:
        turn.reply.say(labelled("Train", f"{records.names(trained)}, +{xp} XP."))
    for fighter, errand in plan.errands:
        if errand == "trade":
            rank = LEADER if fighter.type == LEADER else CHAMPION
            visits.append(number_of(turn, f"{rank} Trade Points"))
            points = counted(visits[-1], "Trade Point")
            turn.reply.say(labelled("Visit Trading Post", f"{fighter.name}, {points}."))
        else:
            turn.reply.say(labelled("Develop Tactics", f"{fighter.name}, {roll_tactic(turn, gang)}"))
    if visits:
        turn.set(planner.step, trade_points=(planner.step.trade_points or 0) + sum(visits))


def _take_boon(planner: Planner, territory: int, name: str, boon: Boon) -> None:
    turn = planner.turn
    gang = planner.gang
    income = planner.step.paid[territory]
    pay(turn, gang, CREDITS, income, f"Giving back the income of the {name}")
    turn.reply.say(labelled(name, f"{boon}, in place of {CREDITS.amount(income)}."))
    for _ in range(boon.count):
        turn.add(Item(id=0, gang=gang.id, name=boon.item, value=0))
    if boon.recruit:
        turn.set(planner.step, bargains=(*turn.latest(planner.step).bargains, name))
        tell_builder(turn, gang, f"a recruit, with {boon}")


def _give_care(planner: Planner, plan: Plan, care: Care) -> None:
    turn = planner.turn
    model = planner.turn.latest(care.model)
    pay(turn, planner.gang, CREDITS, plan.fee(care), str(care))
    turn.reply.say(f"{plan.describe(care)}.")
    if care.injury:
        turn.remove(care.injury)
    elif care.what == "Repair":
        turn.set(model, critical=False)
    elif care.what == "Doc":
        if care.key in plan.free_visits:
            use_free_visit(turn, planner.gang)
        see_the_doc(turn, model, care.bonus, Harm(turn.state.get(Battle, care.battle)))
        # The Recovery that the Doc gives ends with this step.
        turn.set(model, recovery=model.recovery)
    elif model.captivity:
        captor = turn.gang(model.captivity.captor)
        turn.reply.tell(captor, f"{gain(turn, captor, CREDITS, care.credits, 'ransom')} for {model.name}.")
        free(turn, model)


def _pay_as_stated(planner: Planner, plan: Plan) -> None:
    turn = planner.turn
    gang = planner.gang
    if fees := plan.stated.fees:
        pay(turn, gang, CREDITS, fees, "Paying for the Doc, bionics and repairs")
        turn.reply.say(labelled("The Doc, bionics and repairs", f"{CREDITS.amount(fees)}."))
        turn.reply.show(f"For the Doc's roll there is {command('roll table')} {MEDICAL_ESCORT.name}.")
    for ransom in plan.stated.ransoms:
        with turn.step("care", ransom.battle):
            pay(turn, gang, CREDITS, ransom.credits, "That ransom")
            paid = gain(turn, ransom.captor, CREDITS, ransom.credits, "ransom")
            turn.reply.tell(ransom.captor, f"{paid} in ransom from {gang.name}.")


def resolve(planner: Planner, plan: Plan) -> None:
    """Carry out a plan. A payment or death that follows from a battle is filed under it, and is voided with it."""
    turn = planner.turn
    gang = planner.gang
    boons = planner.boons()
    _take_actions(planner, plan)
    for territory in plan.boons:
        _take_boon(planner, territory, *boons[territory])
    _pay_as_stated(planner, plan)
    for care in sorted(plan.care, key=lambda care: care.injury is None):
        with turn.step("care", care.battle), rolling_for(turn, f"{care.what} {care.model.id}"):
            _give_care(planner, plan, care)
    for care in planner.left_unpaid(plan):
        with turn.step("care", care.battle):
            turn.reply.say(f"Unpaid: {care}.")
            die(turn, care.model, Harm(turn.state.get(Battle, care.battle)))
    fighters = records.roster(turn, gang.id)
    for fighter in (fighter for fighter in fighters if fighter.with_gang):
        with rolling_for(turn, f"Advancements {fighter.id}"):
            roll_advancements(turn, fighter)
    if rested := [fighter for fighter in fighters if planner.is_recovering(fighter)]:
        turn.reply.say(labelled("Out of Recovery", f"{records.names(rested)}."))
    for fighter in rested:
        turn.set(fighter, recovery=None)
    turn.set(planner.step, taken=True)
