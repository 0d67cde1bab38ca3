"""What keeps a player from undoing their choice of a Territory."""

from collections.abc import Iterator

from rules.core.campaign.mending.reliance import RELIANCES, Reliance, battles_since, taken_away
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.journal import Entry
from rules.core.ledger.records import Gang
from rules.territories.territories import WITH_TERRITORIES, Territory


@WITH_TERRITORIES.on(RELIANCES)
def _held_in_a_battle(turn: Turn, rewind: Rewind, gang: Gang, act: Entry) -> Iterator[Reliance]:
    for territory in taken_away(rewind, Territory):
        if battle := next(battles_since(turn, gang, act), None):
            yield Reliance(f"{gang.name} has held {territory.name} through {turn.words.battle} {battle.id}.")
