"""Hired Guns, who are with a gang for one battle: until its Casualties are in, or else its next battle or week."""

from rules.core.campaign.battles.results import earlier_result
from rules.core.campaign.defaults.forced import forced_by
from rules.core.campaign.gangs import active_gangs
from rules.core.engine.points import Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle
from rules.necromunda.fighters.fates import leave_roster
from rules.necromunda.fighters.records import EXOTIC_BEAST, VEHICLE, Fighter, names

HIRED_GUNS_STAY = Value("whether Hired Guns join for good", False)


def is_on_hire(turn: Turn, fighter: Fighter) -> bool:
    return fighter.is_hired_gun and not turn.rules[HIRED_GUNS_STAY]


def is_gang_fighter(turn: Turn, model: Fighter) -> bool:
    """Whether a model counts when a rule says “a fighter of the gang”. Vehicles, beasts and Hired Guns do not."""
    return model.type not in (VEHICLE, EXOTIC_BEAST) and not is_on_hire(turn, model)


def ever_hired(turn: Turn, gang: int) -> list[Fighter]:
    """A gang's Hired Guns, past and present. There are none where Hired Guns join for good."""
    return [] if turn.rules[HIRED_GUNS_STAY] else turn.state.matching(Fighter, is_hired_gun=True, gang=gang)


def on_hire(turn: Turn, gang: int) -> list[Fighter]:
    """The Hired Guns who are with a gang now. They add to its rating, and not to its Wealth."""
    return [fighter for fighter in ever_hired(turn, gang) if fighter.fate == "alive"]


def is_hired_for(fighter: Fighter, battle: Battle) -> bool:
    return fighter.served == (None if battle.status == "started" else battle.id)


def note_service(turn: Turn, battle: Battle) -> None:
    """When a result first comes in, mark the gangs' Hired Guns as having served. Any hired later are for the next."""
    if earlier_result(turn, battle):
        return
    with turn.step("hired guns", battle.id):
        for fighter in (fighter for gang in battle.gangs for fighter in on_hire(turn, gang)):
            turn.set(fighter, served=fighter.served or battle.id)


def dismiss(turn: Turn, gang: int, battle: int | None = None) -> None:
    """Send away, with their kit, the Hired Guns who have served in any battle, or only in the one that is given."""
    leaving = [f for f in on_hire(turn, gang) if f.served and battle in (None, f.served)]
    if leaving:
        turn.reply.tell(turn.gang(gang), f"its Hired Guns move on: {names(leaving)}.")
    for fighter in leaving:
        with turn.step("hired guns", fighter.served):
            leave_roster(turn, fighter, "retired", "lost")


def dismiss_before(turn: Turn, battle: Battle) -> None:
    for gang in battle.gangs:
        with forced_by(turn, battle.id, gang):
            dismiss(turn, gang)


def dismiss_all(turn: Turn) -> None:
    for gang in active_gangs(turn):
        dismiss(turn, gang.id)
