"""Going Out of Action: Lasting Injuries, vehicle damage, escapes and the Doc."""

from collections.abc import Collection

from rules.core.base.dice import Roll
from rules.core.base.names import find
from rules.core.base.tables import RuleTable
from rules.core.base.text import aside, quiet, strong
from rules.core.campaign.amounts.named import quantity_of
from rules.core.campaign.gangs import active_gangs
from rules.core.engine.asking import ask
from rules.core.engine.decisions import DROPPED, Decision, topic
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Record, id_of, ids_of
from rules.core.ledger.records import Battle
from rules.dominion_2026.cycles import step_is_over
from rules.dominion_2026.tables import (
    DAMAGE,
    ESCAPE,
    INJURIES,
    MEDICAL_ESCORT,
    MOST_TRIES,
    effect_of,
    roll_for,
    row_at,
    tell_result,
)
from rules.necromunda.basics import CREDITS
from rules.necromunda.battle.crews import taking_part
from rules.necromunda.battle.injuries import Injuring
from rules.necromunda.captives.holding import GOES_HOME, fixed_ransoms
from rules.necromunda.fighters import records
from rules.necromunda.fighters.fates import bury
from rules.necromunda.fighters.harm import Harm
from rules.necromunda.fighters.injury_table import InjuryRow, lasting_in, put_on_card
from rules.necromunda.fighters.records import VEHICLE, Captivity, Fighter, Injury
from rules.necromunda.switches.rulings import CAPTIVES, and_laid_up, has_recovery, layup_ruled

LASTING = lasting_in(INJURIES, DAMAGE)
MOST_BUTTONS = 20


class Misfortune(Record):
    """A Critical Injury or a ransom, which waits for the Post-cycle step and is voided with its battle."""

    kind = "misfortune"
    bookkeeping = True
    refers_to = ids_of(fighter="fighter")

    fighter: int
    battle: int | None
    week: int
    ransom: int | None = None


def misfortune_of(turn: Turn, fighter: Fighter, *, ransom: bool) -> Misfortune | None:
    """The Critical Injury that a fighter has now, or the ransom that they are held for."""
    if not (fighter.captivity if ransom else fighter.critical):
        return None
    own = turn.state.where(Misfortune, "fighter", fighter.id)[::-1]
    if ransom and fixed_ransoms(turn, fighter):
        return None
    return next((one for one in own if (one.ransom is not None) == ransom), None)


def treatable(turn: Turn, fighter: Fighter) -> list[Injury]:
    """What bionics can remove, which is any Lasting Injury, or a repair, which is whatever worsens a characteristic."""
    if fighter.type != VEHICLE:
        return list(records.injuries(turn, fighter))
    worsening = {name for name, row in LASTING.items() if min(row.steps.values(), default=0) < 0}
    return [injury for injury in records.injuries(turn, fighter) if injury.name in worsening]


def die(turn: Turn, fighter: Fighter, harm: Harm) -> None:
    turn.reply.say(f"{strong(fighter.name)} is {'destroyed' if fighter.type == VEHICLE else 'dead'}.")
    bury(turn, fighter, "stashed" if harm.kit_recovered else "lost", harm.killers(fighter.gang))


def _recover(turn: Turn, fighter: Fighter, harm: Harm) -> None:
    """Put a fighter into Recovery, unless that cycle's Post-cycle step, which would end it, is over already."""
    if has_recovery(turn) and not step_is_over(turn, fighter.gang, harm.week(turn)):
        turn.set(fighter, recovery=harm.layup(turn, fighter.gang))


def _captor(turn: Turn, fighter: Fighter, harm: Harm) -> int | None:
    """The gang that holds a captured fighter. Of several enemies, a winner comes first.

    If no battle was reported and several gangs could be the captor, the player is asked.
    """
    enemies = harm.captors(fighter.gang)
    others = [gang for gang in active_gangs(turn) if gang.id != fighter.gang]
    if not enemies and harm.unreported and len(others) > 1:
        answers = {gang.name: {"by": gang.id} for gang in others[:MOST_BUTTONS]}
        ask(turn, f"{fighter.name} is Captured, and held to ransom. By which gang?", answers=answers)
    return next(iter(enemies or [gang.id for gang in others]), None)


def _hold_to_ransom(turn: Turn, fighter: Fighter, harm: Harm) -> None:
    if (captor := _captor(turn, fighter, harm)) is None:
        turn.reply.say(
            f"No gang is there to hold {fighter.name}, who gets home{and_laid_up(turn, 'recovery', ' in {}')}."
        )
        _recover(turn, fighter, harm)
        return
    battle = id_of(harm.battle)
    week = harm.week(turn)
    turn.set(fighter, captivity=Captivity(captor=captor, week=week, battle=battle, rescue_passed=True))
    if GOES_HOME(turn, turn.latest(fighter)):
        return
    ransom, dice = quantity_of(turn, "Ransom credits").roll(turn)
    turn.add(Misfortune(id=0, fighter=fighter.id, battle=battle, week=week, ransom=ransom))
    turn.reply.say(f"{turn.gang(captor).name} asks {strong(CREDITS.amount(ransom))}.{dice}")


def _try_to_escape(turn: Turn, fighter: Fighter, harm: Harm) -> None:
    """Where captives go home after the game, a failed escape kills nobody."""
    if (ruled := CAPTIVES.of(turn.campaign)) == "none":
        resting = and_laid_up(turn, "recovery", " in {}")
        turn.reply.say(f"House rule: nobody is taken captive, so {fighter.name} gets home{resting}.")
        _recover(turn, fighter, harm)
        return
    roll = roll_for(turn, ESCAPE)
    effect = effect_of(ESCAPE, row_at(turn, ESCAPE, roll.total))
    if ruled != "held" and effect and effect.does in ("death", "ransom"):
        turn.reply.say(f"{strong(fighter.name)} does not get away. {aside(roll)}")
        _hold_to_ransom(turn, fighter, harm)
    else:
        _suffer(turn, fighter, ESCAPE, roll, harm)


def _apply(turn: Turn, fighter: Fighter, row: InjuryRow, harm: Harm) -> None:
    if row.lasts:
        put_on_card(turn, fighter, row, harm, repeatable=True)
    if row.lays_up:
        turn.reply.say(*layup_ruled(turn, row.lays_up))
        _recover(turn, fighter, harm)
    match row.does:
        case "xp":
            records.give_xp(turn, fighter, turn.dice.log[-1].total)
        case "repair" if damage := treatable(turn, fighter):
            turn.remove(damage[0])
            turn.reply.say(f"That mends its {damage[0].name}.")
        case "capture" if not fighter.captivity:
            _try_to_escape(turn, fighter, harm)
        case "ransom":
            _hold_to_ransom(turn, fighter, harm)
        case "critical" if not fighter.critical:
            turn.set(fighter, critical=True)
            turn.add(Misfortune(id=0, fighter=fighter.id, battle=id_of(harm.battle), week=harm.week(turn)))
        case "injury":
            roll = turn.dice.roll("D6")
            _suffer(turn, fighter, INJURIES, roll._replace(notation="50+D6", total=50 + roll.total), harm)
        case "death":
            die(turn, fighter, harm)
    if row.attackers_xp and len(harm.by) == 1 and _attackers(turn, harm.by[0], id_of(harm.battle)):
        question = f"Who finished off {fighter.name}? {row.name} gives them {row.attackers_xp} XP."
        attackers_xp.put(turn, harm.by[0], question, default=DROPPED, quietly=True, xp=row.attackers_xp)


def _attackers(turn: Turn, gang: int, battle: int | None) -> dict[str, str]:
    fought = turn.state.get(Battle, battle)
    suspects = taking_part(turn, fought, gang) if fought else records.roster(turn, gang)
    earners = [fighter for fighter in suspects if records.gains_xp(turn, fighter)][:MOST_BUTTONS]
    return {str(fighter.id): f"{fighter.name} did it" for fighter in earners}


@topic("attacker's XP", lambda turn, d: {**_attackers(turn, d.gang, d.battle), "nobody": "None of them"})
def attackers_xp(turn: Turn, decision: Decision, choice: str) -> None:
    if choice.isdecimal():
        records.give_xp(turn, attacker := turn.state.one(Fighter, int(choice)), decision.data["xp"])
        turn.reply.say(f"{strong(attacker.name)} +{decision.data['xp']} XP.")


def _suffer(turn: Turn, fighter: Fighter, table: RuleTable[InjuryRow], roll: Roll, harm: Harm) -> str:
    row, effect = tell_result(turn, table, fighter.name, roll)
    if effect:
        _apply(turn, turn.latest(fighter), effect, harm)
    return row.name


def _table_for(fighter: Fighter) -> RuleTable[InjuryRow]:
    return DAMAGE if fighter.type == VEHICLE else INJURIES


def _injure(turn: Turn, fighter: Fighter, harm: Harm, again_on: Collection[str]) -> str:
    table = _table_for(fighter)
    for _ in range(MOST_TRIES):
        roll = roll_for(turn, table)
        if row_at(turn, table, roll.total).name not in again_on:
            return _suffer(turn, fighter, table, roll, harm)
    return "No injury"


def _add_old(turn: Turn, fighter: Fighter, typed: str) -> None:
    row = find(typed, [row for row in _table_for(fighter).rows if row.lasts], "lasting injury or damage")
    turn.reply.title = f"{fighter.name} has an old injury: {row.name}"
    turn.reply.say(*row.meaning(None), quiet("Only its lasting effect applies."))
    put_on_card(turn, fighter, row, Harm(), repeatable=True)


INJURING = Injuring(_injure, _add_old, LASTING, damage=LASTING, all_repeatable=True)


def see_the_doc(turn: Turn, fighter: Fighter, bonus: int, harm: Harm) -> None:
    roll = roll_for(turn, MEDICAL_ESCORT)
    if bonus:
        roll = roll._replace(notation=f"{roll.notation}+{bonus}", total=roll.total + bonus)
    _suffer(turn, turn.set(fighter, critical=False), MEDICAL_ESCORT, roll, harm)
