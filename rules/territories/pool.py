"""The pool of unclaimed Territories: filling it, dealing from it, and what returns to it."""

from collections import Counter
from typing import Any

from rules.core.base.text import counted, labelled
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
    return turn.add(Territory(id=0, name=name, **where))


def discard(turn: Turn, territory: Territory) -> None:
    territories.TERRITORY_GAINED(turn, turn.set(territory, gang=None, shared=None, discarded=True))


def fill_with_whole_decks(turn: Turn, decks: int, *, fresh: bool) -> None:
    """Bring each Territory up to so many copies. Only a fresh deal brings back those that were discarded."""
    in_play = Counter(t.name for t in turn.state.all(Territory) if not (t.home or (t.discarded and fresh)))
    deck = turn.rules[DECK_OF_TERRITORIES]
    if added := [put_in_play(turn, name) for name in deck for _ in range(decks - in_play[name])]:
        turn.reply.say(
            "", labelled("New to the pool", f"{turn.words.so_many_territories(len(added))}.", "instruction")
        )


def deal_from_pool(turn: Turn, gangs: list[Gang], each: int) -> list[str]:
    """If there are too few for all, each gang has an equal share. It says, and returns, how the deal fell short."""
    if not (each and gangs):
        return []
    reserved = reserved_stakes(turn, set())
    free = sum(territory.id not in reserved for territory in unclaimed(turn))
    share = min(each, free // len(gangs))
    short = [too_few(turn, free, len(gangs), each)] if share < each else []
    for gang in gangs if share else ():
        dealt = []
        for _ in range(share):
            deck = [t for t in unclaimed(turn) if t.id not in reserved and CAN_HOLD(turn, gang, t)]
            dealt += [turn.set(territory, gang=gang.id) for territory in turn.dice.pick(deck)]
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
    """A void or correction may hand a Territory to a gang that has retired since. An undo only puts things back."""
    if turn.call.action == "undo_entry":
        return
    for holder in sorted({territory.gang for territory in turn.state.changed(Territory) if territory.gang}):
        if (gang := turn.gang(holder)).retired:
            with turn.step(TIDYING):
                vacate(turn, gang)
