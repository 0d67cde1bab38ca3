"""Vehicles: who crews each, and the damage that they suffer. A vehicle and its Crew are two entries of a roster."""

from rules.core.base.tables import RuleTable
from rules.core.base.text import aside, strong
from rules.core.campaign.house.rewording import house_wording, told_instead
from rules.core.engine.turn import Turn
from rules.necromunda.fighters import records
from rules.necromunda.fighters.harm import Harm
from rules.necromunda.fighters.injury_table import InjuryRow, lasting_in, put_on_card
from rules.necromunda.fighters.records import CREW, VEHICLE, Fighter

LASTING_DAMAGE = RuleTable[InjuryRow].load(__package__, "lasting_damage")
RATTLE = "Persistent Rattle"
UNRELIABLE = "Unreliable"
WRITE_OFF = "Write-off"


def vehicles_of(turn: Turn, gang: int) -> list[Fighter]:
    return [entry for entry in records.roster(turn, gang) if entry.type == VEHICLE]


def drivers(turn: Turn, gang: int) -> dict[int, Fighter]:
    """The Crew of each vehicle that has one, by the vehicle's id. Any with no stored pairing pair off in order."""
    crews = {fighter.id: fighter for fighter in records.roster(turn, gang) if fighter.type == CREW}
    vehicles = vehicles_of(turn, gang)
    told = {vehicle.id: crews.pop(vehicle.driver) for vehicle in vehicles if vehicle.driver in crews}
    empty = (vehicle.id for vehicle in vehicles if vehicle.id not in told)
    return told | dict(zip(empty, crews.values(), strict=False))


def keep_seats(turn: Turn, gang: int) -> None:
    """Store each vehicle's present Crew, so that the pairs do not shift when a Crew or a vehicle leaves."""
    for vehicle, driver in drivers(turn, gang).items():
        turn.set(turn.state.one(Fighter, vehicle), driver=driver.id)


def seat(turn: Turn, driver: Fighter, vehicle: Fighter) -> None:
    """Give a Crew a vehicle. That vehicle's old Crew takes the one that the new Crew leaves."""
    keep_seats(turn, vehicle.gang)
    displaced = turn.latest(vehicle).driver
    for other in (other for other in vehicles_of(turn, vehicle.gang) if other.driver == driver.id):
        turn.set(other, driver=displaced)
    turn.set(vehicle, driver=driver.id)


def in_the_stash(turn: Turn, gang: int) -> list[Fighter]:
    """The vehicles that have lost their Crew. They count in Wealth and not in Gang Rating."""
    had_one = [vehicle for vehicle in vehicles_of(turn, gang) if vehicle.driver]
    crewed = drivers(turn, gang) if had_one else {}
    return [vehicle for vehicle in had_one if vehicle.id not in crewed]


def times_damaged(turn: Turn, vehicle: Fighter, name: str) -> int:
    return sum(damage.name == name for damage in records.injuries(turn, vehicle))


def in_repair(turn: Turn, entry: Fighter) -> bool:
    return entry.type == VEHICLE and times_damaged(turn, entry, WRITE_OFF) > 0


def record_damage(turn: Turn, vehicle: Fighter, name: str) -> None:
    put_on_card(turn, vehicle, lasting_in(LASTING_DAMAGE)[name], Harm())


def roll_lasting_damage(turn: Turn, vehicle: Fighter) -> str:
    """Roll and apply a Wrecked vehicle's damage, and return its name."""
    table = LASTING_DAMAGE
    rattles = times_damaged(turn, vehicle, RATTLE)
    roll = turn.dice.roll(table.dice)
    row = table.row(total := roll.total + rattles)
    if own := told_instead(turn, table, roll._replace(total=total), vehicle.name):
        return own.name
    working = f"{roll}; +{rattles} for {RATTLE}" if rattles else roll
    turn.reply.say(f"{strong(vehicle.name)}: {strong(row.name)} {aside(working)}")
    turn.reply.say(*house_wording(turn, table, total), *row.meaning(None))
    record_damage(turn, vehicle, row.name)
    return row.name
