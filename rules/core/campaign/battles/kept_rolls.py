"""Dice that belong to a battle. Each is rolled once and used again by any correction or fresh report."""

from collections.abc import Sequence

from rules.core.base.dice import Roll
from rules.core.base.notation import parse
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Record, ids_of
from rules.core.ledger.records import Battle


class KeptRoll(Record):
    kind = "cast"
    bookkeeping = True
    refers_to = ids_of(battle="battle")
    battle: int
    purpose: str
    roll: Roll


def battle_that_keeps_dice(turn: Turn, battle: Battle, gang: int) -> Battle:
    """The battle under which the dice of a gang's pay are kept: the first of any void ones just before this one.

    So a player who retracts a report, and makes it again, gets the same dice.
    """
    for earlier in turn.state.latest_first(Battle, ("gang", gang)):
        if earlier.id < battle.id:
            if earlier.status != "void":
                break
            battle = earlier
    return battle


def kept_roll(turn: Turn, battle: Battle, purpose: str) -> Roll | None:
    """The roll that a battle has kept for this purpose, if it has one."""
    latest_first = reversed(turn.state.where(KeptRoll, "battle", battle.id))
    return next((kept.roll for kept in latest_first if kept.purpose == purpose), None)


def remember(turn: Turn, battle: Battle, purpose: str, roll: Roll) -> Roll:
    """Store a battle's roll. This is a step outside the battle, so the roll survives when its payment is reversed."""
    with turn.outside_any_battle():
        turn.add(KeptRoll(id=0, battle=battle.id, purpose=purpose, roll=roll))
    return roll


def roll_once(turn: Turn, battle: Battle, purpose: str, notation: str) -> Roll:
    """Roll once for a purpose. If a correction changes how many dice are due, those already rolled are kept."""
    earlier = kept_roll(turn, battle, purpose)
    if earlier and earlier.notation == parse(notation).text:
        return earlier
    return remember(turn, battle, purpose, turn.dice.roll(notation, keeping=earlier.faces if earlier else ()))


def draw(turn: Turn, battle: Battle, purpose: str, numbers: Sequence[int]) -> int:
    """Draw one of the numbers at random. An earlier draw stands for as long as it is among them."""
    if (earlier := kept_roll(turn, battle, purpose)) and earlier.total in numbers:
        return earlier.total
    return remember(turn, battle, purpose, Roll("draw", (), turn.dice.pick(numbers)[0])).total
