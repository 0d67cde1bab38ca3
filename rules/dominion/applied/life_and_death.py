"""A club's boons that save a fighter's life, or pay for an Outlaw's."""

from rules.core.base.dice import Roll
from rules.core.base.tables import Row
from rules.core.base.text import aside, strong
from rules.core.campaign.house.rewording import row_instead
from rules.core.campaign.income import gain
from rules.core.campaign.uses import times_used, use
from rules.core.engine.decisions import Decision, topic
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.dominion.own_boons import boons_of
from rules.necromunda.basics import CREDITS
from rules.necromunda.battle.injuries import lay_up, suffer
from rules.necromunda.fighters.harm import Harm
from rules.necromunda.fighters.injury_table import LASTING_INJURIES, table_for
from rules.necromunda.fighters.records import Fighter
from rules.necromunda.outlaws import is_wanted_by

MORTAL, SAVED = ("Critical Injury", "Memorable Death"), "saved a life"


def _can_save(turn: Turn, gang: int, battle: int) -> bool:
    return not times_used(turn, gang, SAVED, battle) and any(
        b.saves_a_life for _, b in boons_of(turn, turn.gang(gang))
    )


def hold_back(turn: Turn, fighter: Fighter, row: Row, roll: Roll, harm: Harm) -> bool:
    if row.name not in MORTAL or row_instead(turn, table_for(turn, fighter), roll.total):
        return False
    if harm.battle is None or not _can_save(turn, fighter.gang, harm.battle.id):
        return False
    turn.reply.say(
        f"{strong(fighter.name)} rolls {strong(row.name)} {aside(roll)}, which waits for your choice."
    )
    question = f"Your boon turns one such result into Recovery. {fighter.name} rolled {row.name}."
    details = {"result": row.name, "roll": list(roll), **harm.as_data()}
    saving.put(
        turn, fighter.gang, question, default="save", about=fighter, before_battle=True, details=details
    )
    return True


def _options(turn: Turn, decision: Decision) -> dict[str, str]:
    name, details = turn.state.one(Fighter, decision.subject).name, decision.data["details"]
    save = {"save": f"Save {name}"} if _can_save(turn, decision.gang, details["fought"]) else {}
    return save | {"keep": f"{name} keeps {details['result']}"}


@topic("life to save", _options)
def saving(turn: Turn, decision: Decision, choice: str) -> None:
    fighter, details = turn.state.one(Fighter, decision.subject), decision.data["details"]
    harm = Harm.from_data(turn, details)
    if choice == "save" and _can_save(turn, decision.gang, details["fought"]):
        use(turn, decision.gang, SAVED, details["fought"])
        turn.reply.say(f"{strong(fighter.name)} is saved, and goes into Recovery.")
        lay_up(turn, fighter, "recovery", harm)
    else:
        row = next(row for row in LASTING_INJURIES.rows if row.name == details["result"])
        suffer(turn, fighter, row, Roll(*details["roll"]), harm)


def pay_for_the_kill(turn: Turn, dead: Fighter, harm: Harm) -> None:
    """Where several gangs may have done it, the players settle it."""
    killers = harm.by or (harm.battle.enemies_of(dead.gang) if harm.battle else ())
    if (
        len(killers) != 1
        or harm.accident
        or not is_wanted_by(turn, turn.gang(dead.gang), killer := turn.gang(killers[0]))
    ):
        return
    for dice in (boon.outlaw_kills for _, boon in boons_of(turn, killer) if boon.outlaw_kills):
        with turn.dice.own_rolls():
            roll = turn.dice.roll(dice)
        paid = gain(turn, killer, CREDITS, max(0, roll.total), "bounty", harm.battle)
        turn.reply.tell(killer, f"{paid} for killing an Outlaw. {aside(roll)}")


def raise_the_bounty(turn: Turn, bounty: int, captor: Gang) -> int:
    """Only the best of a gang's boons counts."""
    return bounty * (100 + max((boon.bounty_percent for _, boon in boons_of(turn, captor)), default=0)) // 100
