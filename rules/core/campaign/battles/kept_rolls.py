"""Dice that belong to a battle. Each is rolled once and used again by any correction or fresh report."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

from rules.core.base.dice import Kept, Roll
from rules.core.base.notation import parse
from rules.core.campaign.battles.taken.taking import in_hand, journal_in_hand
from rules.core.engine.turn import Turn
from rules.core.ledger.effects import Add
from rules.core.ledger.record import R, Record, ids_of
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
        if earlier.id < battle.id and not earlier.unplayed:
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


@contextmanager
def keeping_with(turn: Turn, battle: Battle, purpose: str) -> Iterator[None]:
    """Keep whatever is rolled inside with a battle, in order, and use first what it has kept for that purpose."""
    earlier: list[Roll] = []
    while roll := kept_roll(turn, battle, f"{purpose} {len(earlier)}"):
        earlier.append(roll)
    with turn.dice.keeping(kept := Kept([*earlier])):
        yield
    for number, roll in enumerate(kept.new, len(earlier)):
        remember(turn, battle, f"{purpose} {number}", roll)


def _undone_rolls(turn: Turn, battle: Battle, purpose: str) -> list[Roll]:
    """What a gang's step rolled for a purpose before it was undone, in order. Only a step looks for them."""
    if (past := journal_in_hand()) is None:
        return []
    effects = (effect for step in past.steps.values() for effect in step.effects)
    added = (effect for effect in effects if isinstance(effect, Add) and effect.kind == KeptRoll.kind)
    own = (e for e in added if (e.data["battle"], e.data["purpose"]) == (battle.id, purpose))
    return [KeptRoll.model_validate(e.data).roll for e in own if turn.state.at(e.key) is None]


def roll_once(turn: Turn, battle: Battle, purpose: str, notation: str) -> Roll:
    """Roll once for a purpose. If a correction changes how many dice are due, those already rolled are kept."""
    earlier = kept_roll(turn, battle, purpose)
    if earlier and earlier.notation == parse(notation).text:
        return earlier
    if not turn.dice.has_typed:
        known = [*_undone_rolls(turn, battle, purpose)[-1:], *filter(None, [earlier])]
        earlier = max(reversed(known), key=lambda roll: len(roll.faces), default=None)
    # A step's own dice go by their order, and this roll has a purpose of its own.
    with turn.dice.keeping(None) if in_hand() else nullcontext():
        roll = turn.dice.roll(notation, keeping=earlier.faces if earlier else ())
    return remember(turn, battle, purpose, roll)


def draw(turn: Turn, battle: Battle, purpose: str, numbers: Sequence[int]) -> int:
    """Draw one of the numbers at random. An earlier draw stands for as long as it is among them."""
    if (earlier := kept_roll(turn, battle, purpose)) and earlier.total in numbers:
        return earlier.total
    return _draw_another(turn, battle, purpose, numbers)


def _draw_another(turn: Turn, battle: Battle, purpose: str, numbers: Sequence[int]) -> int:
    undone = [roll.total for roll in _undone_rolls(turn, battle, purpose) if roll.total in numbers]
    with turn.dice.keeping(None) if in_hand() else nullcontext():
        number = (undone or turn.dice.pick(numbers))[0]
    return remember(turn, battle, purpose, Roll("draw", (), number)).total


def draw_several(turn: Turn, battle: Battle, purpose: str, deck: Sequence[R], count: int) -> list[R]:
    """Draw records at random. Those drawn for this purpose before come first, if they are in the deck."""
    by_id = {record.id: record for record in deck}
    earlier = turn.state.where(KeptRoll, "battle", battle.id)
    drawn = [kept.roll.total for kept in earlier if kept.purpose == purpose and kept.roll.total in by_id]
    while len(drawn) < min(count, len(deck)):
        drawn.append(_draw_another(turn, battle, purpose, [n for n in by_id if n not in drawn]))
    return [by_id[number] for number in drawn[:count]]
