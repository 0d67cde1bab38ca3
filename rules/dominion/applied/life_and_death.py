"""A club's own boons that save a fighter's life, pay for killing an Outlaw, or raise a bounty."""

from rules.core.base.text import aside, strong
from rules.core.campaign.income import gain
from rules.core.campaign.uses import times_used, use
from rules.core.engine.decisions import Decision, topic
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.dominion.applied.held_injury import HeldInjury, battle_hurt_in, stop_waiting
from rules.dominion.boons.own import boons_of
from rules.necromunda.basics import CREDITS
from rules.necromunda.battle.injuries import lay_up, suffer
from rules.necromunda.fighters.harm import Harm
from rules.necromunda.fighters.records import Fighter
from rules.necromunda.outlaws import is_wanted_by
from rules.necromunda.switches.rulings import and_laid_up

MORTAL = ("Critical Injury", "Memorable Death")
SAVED = "saved a life"


def _can_save(turn: Turn, gang: int, battle: int) -> bool:
    has_boon = any(boon.saves_a_life for _, boon in boons_of(turn, turn.gang(gang)))
    return has_boon and not times_used(turn, gang, SAVED, battle)


def hold_back(turn: Turn, injury: HeldInjury) -> bool:
    battle = injury.harm.battle
    if injury.row.name not in MORTAL or injury.clubs_row(turn):
        return False
    if battle is None or not _can_save(turn, injury.fighter.gang, battle.id):
        return False
    instead = and_laid_up(turn, "recovery", "{}") or "no harm"
    injury.ask(turn, saving, f"Your boon turns one such result into {instead}.", default="save")
    return True


def _options(turn: Turn, decision: Decision) -> dict[str, str]:
    fighter, row, *_ = HeldInjury.of(turn, decision)
    save = (
        {"save": f"Save {fighter.name}"} if _can_save(turn, decision.gang, battle_hurt_in(decision)) else {}
    )
    return save | {"keep": f"{fighter.name} keeps {row.name}"}


@topic("life to save", _options)
def saving(turn: Turn, decision: Decision, choice: str) -> None:
    injury = HeldInjury.of(turn, decision)
    battle = battle_hurt_in(decision)
    if choice == "save" and _can_save(turn, decision.gang, battle):
        use(turn, decision.gang, SAVED, battle)
        turn.reply.say(
            f"{strong(injury.fighter.name)} is saved{and_laid_up(turn, 'recovery', ', and goes into {}')}."
        )
        lay_up(turn, injury.fighter, "recovery", injury.harm)
        stop_waiting(turn, saving, decision.gang, battle)
    else:
        suffer(turn, *injury)


def pay_for_the_kill(turn: Turn, dead: Fighter, harm: Harm) -> None:
    """Pay a gang's boons for giving an Outlaw a Memorable Death. Nothing is paid if the killer is in doubt."""
    killers = harm.killers(dead.gang)
    if len(killers) != 1 or harm.accident:
        return
    if not is_wanted_by(turn, turn.gang(dead.gang), killer := turn.gang(killers[0])):
        return
    for dice in (boon.outlaw_kills for _, boon in boons_of(turn, killer) if boon.outlaw_kills):
        with turn.dice.own_rolls():
            roll = turn.dice.roll(dice)
        paid = gain(turn, killer, CREDITS, max(0, roll.total), "bounty", harm.battle)
        turn.reply.tell(killer, f"{paid} for killing an Outlaw. {aside(roll)}")


def raise_the_bounty(turn: Turn, bounty: int, captor: Gang) -> int:
    """Only the best of a gang's boons counts."""
    return bounty * (100 + max((boon.bounty_percent for _, boon in boons_of(turn, captor)), default=0)) // 100
