"""What keeps a player from bringing back a fighter in Damnation."""

from collections.abc import Iterator

from rules.core.campaign.mending.reliance import RELIANCES, Reliance, last_addition
from rules.core.campaign.uses import Use
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.journal import Entry
from rules.core.ledger.records import Gang
from rules.necromunda.fighters.records import VEHICLE, Fighter
from rules.uprising.settings import UPRISING_BOOKS


@UPRISING_BOOKS.on(RELIANCES)
def _missed_a_meal(turn: Turn, rewind: Rewind, gang: Gang, act: Entry) -> Iterator[Reliance]:
    """Whoever came back after a meal would have cost no Meat, and would not be Starving."""
    for fighter in turn.state.changed(Fighter):
        was = turn.before.get(Fighter, fighter.id)
        if was and was.fate != "alive" and fighter.with_gang and fighter.type != VEHICLE:
            meals = (used for used in turn.state.where(Use, "gang", gang.id) if used.what == "meal")
            if meal := last_addition(turn, act, meals):
                yield Reliance(f"{gang.name} has been fed without {fighter.name}.", meal)
