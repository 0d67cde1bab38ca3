"""What keeps a player from undoing a hire, a purchase or an Advancement, beyond what any system has."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.campaign.mending.reliance import (
    RELIANCES,
    Reliance,
    battles_since,
    last_addition,
    last_change,
    taken_away,
)
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.effects import Add
from rules.core.ledger.journal import Entry
from rules.core.ledger.records import Gang
from rules.necromunda.basics import BOOKKEEPING
from rules.necromunda.battle.crews import crew_of, taking_part
from rules.necromunda.fighters.post_battle import actions_taken
from rules.necromunda.fighters.records import FATES, Advancement, Fighter, Item
from rules.necromunda.trade.buying import CHECK_CARRYING


def _strengthened(rewind: Rewind) -> set[int | None]:
    """The fighters whom the act hired, equipped or advanced."""
    fighters: set[int | None] = set()
    for effect, _ in rewind.taken_back:
        record = rewind.turn.before.at(effect.key)
        if isinstance(record, Item | Advancement):
            fighters.add(record.fighter)
        elif isinstance(record, Fighter) and isinstance(effect, Add):
            fighters.add(record.id)
    return fighters - {None}


@BOOKKEEPING.on(RELIANCES)
def _has_fought(turn: Turn, rewind: Rewind, gang: Gang, act: Entry) -> Iterator[Reliance]:
    fighters = _strengthened(rewind)
    for battle in battles_since(turn, gang, act) if fighters else ():
        # Where no crew was picked, those who went Out of Action no longer look eligible.
        fallen = [turn.before.get(Fighter, number) for number in crew_of(turn, battle, gang.id).removed]
        for fighter in [
            *taking_part(replace(turn, state=turn.before), battle, gang.id),
            *filter(None, fallen),
        ]:
            if fighter.id in fighters:
                yield Reliance(f"{fighter.name} has fought since, in battle {battle.id}.")
                return


@BOOKKEEPING.on(RELIANCES)
def _has_acted(turn: Turn, rewind: Rewind, gang: Gang, act: Entry) -> Iterator[Reliance]:
    for recruit in taken_away(rewind, Fighter):
        if actions := actions_taken(turn, recruit):
            yield Reliance(
                f"{recruit.name} has taken a post-battle action.", last_addition(turn, act, actions)
            )


@BOOKKEEPING.on(RELIANCES)
def _cannot_take_kit_back(turn: Turn, rewind: Rewind, gang: Gang, act: Entry) -> Iterator[Reliance]:
    """Kit goes back only to a fighter who is still there, and may still carry it."""
    for item in turn.state.changed(Item):
        bearer = turn.state.get(Fighter, item.fighter)
        if bearer and bearer.fate != "alive":
            yield Reliance(f"{bearer.name} is {FATES[bearer.fate]}.", last_change(turn, act, bearer))
        elif bearer and bearer.captivity:
            yield Reliance(f"{bearer.name} is a Captive.")
        elif bearer:
            CHECK_CARRYING(turn, bearer, item)
