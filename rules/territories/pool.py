"""The pool of unclaimed Territories: filling it, dealing from it, and what returns to it."""

from collections import Counter
from collections.abc import Container
from typing import Any

from rules.core.base.text import counted, labelled
from rules.core.engine.secrets import SECRETS
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import TIDYING
from rules.core.ledger.records import Gang
from rules.territories import territories
from rules.territories.stakes import CAN_HOLD, reserved_stakes
from rules.territories.territories import (
    DECK_OF_TERRITORIES,
    Territory,
    titles,
    unclaimed,
    vacate,
)


def put_in_play(turn: Turn, name: str, **where: Any) -> Territory:
    alias = next((secret.alias for secret in turn.rules[SECRETS] if secret.name == name), "")
    return turn.add(Territory(id=0, name=name, alias=alias, **where))


def discard(turn: Turn, territory: Territory) -> None:
    territories.TERRITORY_GAINED(turn, turn.set(territory, gang=None, shared=None, discarded=True))


def fill_with_whole_decks(turn: Turn, decks: int, *, fresh: bool) -> None:
    """Add to the pool until each Territory has `decks` copies. Discarded copies are replaced only if `fresh`."""
    in_play = Counter(t.name for t in turn.state.all(Territory) if not (t.home or (t.discarded and fresh)))
    deck = turn.rules[DECK_OF_TERRITORIES]
    if added := [put_in_play(turn, name) for name in deck for _ in range(decks - in_play[name])]:
        turn.reply.say(
            "", labelled("New to the pool", f"{turn.words.so_many_territories(len(added))}.", "instruction")
        )


def open_to(turn: Turn, gang: Gang, reserved: Container[int | None]) -> list[Territory]:
    """Those of the pool that a gang can hold, and that are not reserved as a stake."""
    return [t for t in unclaimed(turn) if t.id not in reserved and CAN_HOLD(turn, gang, t)]


def deal_to(turn: Turn, gang: Gang, count: int, reserved: Container[int | None]) -> list[Territory]:
    """Deal a gang up to `count` Territories from the pool."""
    dealt = []
    for _ in range(count):
        deck = open_to(turn, gang, reserved)
        dealt += [turn.set(territory, gang=gang.id) for territory in turn.dice.pick(deck)]
    return dealt


def deal_from_pool(turn: Turn, gangs: list[Gang], each: int) -> list[str]:
    """Deal `each` Territories to every gang, or an equal share if there are too few.

    The lines that explain a shortfall are added to the reply, and also returned.
    """
    if not (each and gangs):
        return []
    reserved = reserved_stakes(turn, set())
    free = sum(territory.id not in reserved for territory in unclaimed(turn))
    share = min(each, free // len(gangs))
    short = [too_few(turn, free, len(gangs), each)] if share < each else []
    for gang in gangs if share else ():
        dealt = deal_to(turn, gang, share, reserved)
        turn.reply.tell(gang, f"dealt {titles(dealt)}.")
        if len(dealt) < share:
            short.append(f"{gang.name} gets only {len(dealt)}: it cannot hold any of the rest.")
    turn.reply.say(*short)
    return short


def too_few(turn: Turn, free: int, gangs: int, each: int) -> str:
    words = turn.words
    return (
        f"The pool has {words.so_many_territories(free)} to deal to {counted(gangs, words.gang, words.gangs)}, "
        f"so each gets {free // gangs} and not {each}."
    )


def vacate_again(turn: Turn) -> None:
    """Return to the pool any Territory that a void or correction has handed to a retired gang.

    An undo is left alone, since it only puts things back as they were.
    """
    if turn.call.action == "undo_entry":
        return
    for holder in sorted({territory.gang for territory in turn.state.changed(Territory) if territory.gang}):
        if (gang := turn.gang(holder)).retired:
            with turn.step(TIDYING):
                vacate(turn, gang)
