"""The results of Hand of Chaos and Bonds of Order, each applied at the point that it affects."""

from collections import Counter
from dataclasses import replace
from functools import partial

from rules.core.base.text import counted, strong
from rules.core.campaign.amounts.amount import Amount
from rules.core.campaign.amounts.named import number_of, quantity_of
from rules.core.campaign.battles.kept_rolls import draw_several
from rules.core.campaign.battles.results import follow
from rules.core.campaign.calendar import book_phase, is_side_week
from rules.core.campaign.house.sorts.amounts.at_the_time import quantity_for
from rules.core.campaign.income import INCOME_RULES, Income, gain
from rules.core.campaign.sides.roll import ASCENDANCY_ROLLED, AscendancyRoll, book_result
from rules.core.campaign.uses import times_used, use
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Record, ids_of
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.basics import CREDITS
from rules.necromunda.battle.crews import CREW_CHOSEN, crew_of, members, note_for_the_table, update_crew
from rules.necromunda.battle.experience import DEEDS_DONE
from rules.necromunda.fighters.fates import KILLED
from rules.necromunda.fighters.harm import BATTLE_CONDITIONS, Conditions, just_fought
from rules.necromunda.fighters.records import GANGER, VEHICLE, Captivity, Fighter, give_xp, names, share_of
from rules.necromunda.trade.buying import HIRING_PRICE
from rules.uprising.damnation.meals import has_eaten_since
from rules.uprising.settings import DAMNATION, MEAT, SCAVENGING_ROLLS, UPRISING_BOOKS, in_damnation

SHORTAGE_OWED = "shortage owed"
SHORTAGE_PAID = "shortage paid"
CONDITIONS = {
    conditions.name: conditions
    for conditions in (
        Conditions("Blood for the Blood God", bonus_xp_for="melee"),
        Conditions("Head Hunters", bonus_xp_for="leader"),
        Conditions("Crack Down", escape_on_six_only=True),
        Conditions("Suppression Orders", bonus_xp_for="ranged"),
    )
}
DEAD = "dead"


class EarlyCount(Record):
    """Something entered before a battle's Ascendancy roll, which may yet pay for it or change it."""

    kind = "early count"
    bookkeeping = True
    refers_to = ids_of(battle="battle", gang="gang", fighter="fighter")
    battle: int
    gang: int
    what: str
    times: int
    fighter: int | None = None
    held: Captivity | None = None
    """For an escape, what the fighter got away from."""


def note_if_unrolled(
    turn: Turn,
    battle: Battle,
    gang: int,
    what: str,
    times: int,
    fighter: int | None = None,
    held: Captivity | None = None,
) -> None:
    if times and not turn.state.get(AscendancyRoll, battle.id):
        turn.add(
            EarlyCount(id=0, battle=battle.id, gang=gang, what=what, times=times, fighter=fighter, held=held)
        )


@UPRISING_BOOKS.on(DEEDS_DONE)
def _note_deeds(turn: Turn, battle: Battle, fighter: Fighter, deeds: Counter[str]) -> None:
    for deed in filter(None, (special.bonus_xp_for for special in CONDITIONS.values())):
        note_if_unrolled(turn, battle, fighter.gang, deed, deeds[deed], fighter.id)


def _as_played(turn: Turn, result: str) -> Conditions:
    special = CONDITIONS.get(result, Conditions())
    return replace(special, bonus_xp=number_of(turn, f"{result} XP")) if special.bonus_xp_for else special


def _pay_for_early_counts(turn: Turn, battle: Battle, result: str) -> None:
    """Pay for what was entered before the roll, and afresh if that is mended."""
    special = _as_played(turn, result)
    what = DEAD if result == "Abundant Dead" else special.bonus_xp_for
    if what is None:
        return
    counts = [count for count in turn.state.where(EarlyCount, "battle", battle.id) if count.what == what]

    def pay(gang: Gang, own: list[EarlyCount]) -> None:
        if what == DEAD:
            abundant_dead(turn, gang, sum(count.times for count in own), battle)
        for count in own:
            fighter = turn.state.get(Fighter, count.fighter)
            if fighter and give_xp(turn, fighter, xp := count.times * special.bonus_xp):
                turn.reply.say(f"{result}: {fighter.name} +{xp} XP.")

    for gang in map(turn.gang, battle.gangs):
        own = [count for count in counts if count.gang == gang.id]
        inputs = {"counts": [[count.fighter, count.times] for count in own]} if own else None
        follow(turn, battle, f"late roll {gang.id}", inputs, partial(pay, gang, own))


@UPRISING_BOOKS.provides(BATTLE_CONDITIONS)
def conditions(turn: Turn, battle: Battle | None) -> Conditions:
    result = book_result(turn, battle)
    if result == "Rotting Meat":
        return Conditions(result, succumb_on=number_of(turn, "Rotting Meat succumbing up to"))
    if result == "Manufactorum Shortages" and battle and not is_side_week(turn, battle.week):
        return Conditions(result, surcharge=number_of(turn, "Manufactorum Shortages surcharge"))
    return _as_played(turn, result)


@UPRISING_BOOKS.on(ASCENDANCY_ROLLED)
def _hunger_for_crews_already_chosen(turn: Turn, battle: Battle) -> None:
    for gang in map(turn.gang, battle.gangs):
        crew = crew_of(turn, battle, gang.id)
        if crew.chosen or (crew.casualties_done and in_damnation(turn, battle.week)):
            gnawing_hunger(turn, battle, gang)


@UPRISING_BOOKS.on(CREW_CHOSEN)
def gnawing_hunger(turn: Turn, battle: Battle, gang: Gang) -> None:
    if book_result(turn, battle) != "Gnawing Hunger" or has_eaten_since(turn, gang, battle):
        return
    crew = [f for f in members(turn, battle, gang.id) if f.fate == "alive" and f.type != VEHICLE]
    purpose = f"Gnawing Hunger {gang.id}"
    if not in_damnation(turn, battle.week):
        weakened = names(draw_several(turn, battle, purpose, crew, 1)) or f"One random fighter of {gang.name}"
        note_for_the_table(
            turn, battle, gang.id, f"Gnawing Hunger: {strong(weakened)} has -1 Strength for this battle."
        )
        return
    count, dice = quantity_of(turn, "Gnawing Hunger fighters").roll(turn)
    hungry = [
        turn.set(fighter, starving=True) for fighter in draw_several(turn, battle, purpose, crew, count)
    ]
    update_crew(turn, battle, gang.id, weakened=tuple(fighter.id for fighter in hungry))
    who = names(hungry) or f"{counted(count, 'random fighter')} of {gang.name}"
    note_for_the_table(turn, battle, gang.id, f"Gnawing Hunger: {strong(who)} will be Starving.{dice}")


@UPRISING_BOOKS.provides(HIRING_PRICE)
def call_to_arms(turn: Turn, gang: Gang, rank: str, cost: int) -> tuple[str, int] | None:
    battle = just_fought(turn, gang)
    counts = battle is not None and not is_side_week(turn, battle.week)
    called = counts and rank == GANGER and book_result(turn, battle) == "Call to Arms"
    return ("Call to Arms", share_of(turn, cost, "Call to Arms percent")) if called else None


@UPRISING_BOOKS.on(KILLED)
def abundant_dead(turn: Turn, gang: Gang, dead: int, battle: Battle) -> None:
    note_if_unrolled(turn, battle, gang.id, DEAD, dead)
    if book_result(turn, battle) == "Abundant Dead":
        credits, dice = quantity_of(turn, "Abundant Dead credits").times(dead).roll(turn)
        got = [gain(turn, gang, CREDITS, credits, "ascendancy", battle) + dice]
        if in_damnation(turn, battle.week):
            meat = dead * number_of(turn, "Abundant Dead Meat")
            got.append(gain(turn, gang, MEAT, meat, "ascendancy", battle))
        turn.reply.say(f"Abundant Dead: {', '.join(got)}")


def _price_of_victory(turn: Turn, battle: Battle) -> None:
    if in_damnation(turn, battle.week):
        prize = Amount(quantity_for(turn, battle, "Price of Victory Scavenging rolls"), SCAVENGING_ROLLS)
    else:
        prize = Amount(quantity_for(turn, battle, "Price of Victory credits"), CREDITS)
    for winner in map(turn.gang, battle.winners):
        got = prize.pay(turn, winner, "ascendancy", battle, "price of victory")
        turn.reply.tell(winner, f"Price of Victory, {got}")


def _shortages(turn: Turn, battle: Battle) -> None:
    due = int(quantity_for(turn, battle, "Manufactorum Shortages Scavenging rolls"))
    for gang in map(turn.gang, battle.gangs):
        if taken := min(due, max(0, SCAVENGING_ROLLS.held(turn.state, gang))):
            lost = gain(turn, gang, SCAVENGING_ROLLS, -taken, "ascendancy")
            turn.reply.tell(gang, f"Manufactorum Shortages, {lost}")
        for _ in range(due - taken):
            use(turn, gang.id, SHORTAGE_OWED, battle.id)


@UPRISING_BOOKS.on(INCOME_RULES)
def take_shortage_from_rewards(turn: Turn, income: Income) -> Income:
    """A gang that had too few Scavenging rolls for Manufactorum Shortages loses the rest from its rewards."""
    if income.battle is None or income.resource.key != SCAVENGING_ROLLS.key or income.amount < 1:
        return income
    gang = income.gang.id
    battle = income.battle.id
    owed = times_used(turn, gang, SHORTAGE_OWED, battle) - times_used(turn, gang, SHORTAGE_PAID, battle)
    if (taken := min(owed, income.amount)) < 1:
        return income
    for _ in range(taken):
        use(turn, gang, SHORTAGE_PAID, battle)
    return replace(income, amount=income.amount - taken, note=f"{taken} fewer for Manufactorum Shortages")


def apply_to_result(turn: Turn, battle: Battle) -> None:
    result = book_result(turn, battle)
    _pay_for_early_counts(turn, battle, result)
    if result == "Price of Victory":
        inputs = {"winners": list(battle.winners), "phase": book_phase(turn, battle.week)}
        follow(turn, battle, "price of victory", inputs, partial(_price_of_victory, turn, battle))
    elif result == "Manufactorum Shortages":
        phase = {"phase": DAMNATION} if in_damnation(turn, battle.week) else None
        follow(turn, battle, "shortages", phase, partial(_shortages, turn, battle))
