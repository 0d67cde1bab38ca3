"""What keeps a player from undoing a Structure."""

from collections.abc import Iterator

from rules.core.campaign.mending.reliance import RELIANCES, Reliance, battles_since, last_addition, taken_away
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.journal import Entry
from rules.core.ledger.records import Gang
from rules.necromunda.fighters.records import HANGER_ON, HIRED_GUN, everyone
from rules.outlander.building import has_no_room
from rules.outlander.structures import OUTLANDER_BOOKS, Structure, structures_of

CHEAPER_RECRUITS = {"Drinking Hole": (HIRED_GUN, HANGER_ON), "Bullet Hall": (HIRED_GUN,)}


@OUTLANDER_BOOKS.on(RELIANCES)
def _built_on_it(turn: Turn, rewind: Rewind, gang: Gang, act: Entry) -> Iterator[Reliance]:
    """The later Structures that had an undone one as a prerequisite, or needed its room or its lower prices."""
    for gone in taken_away(rewind, Structure):
        standing = structures_of(turn, gang.id)
        was_the_only_one = all(other.name != gone.name for other in standing)
        for later in (other for other in reversed(standing) if other.id > gone.id):
            was_cheaper = gone.name == "Workshop" and later.plan.type == "Defence"
            needed_it = was_the_only_one and (was_cheaper or later.plan.requires == gone.name)
            if needed_it or (gone.plan.makes_room == later.plan.type and has_no_room(turn.state, later)):
                yield Reliance(
                    f"{later.name} was built on the strength of it.", last_addition(turn, act, [later])
                )


@OUTLANDER_BOOKS.on(RELIANCES)
def _has_served(turn: Turn, rewind: Rewind, gang: Gang, act: Entry) -> Iterator[Reliance]:
    """A Structure that has given its benefit cannot also give its price back."""
    for gone in taken_away(rewind, Structure):
        if gone.plan.type == "Supply":
            if turn.campaign.week > act.week:
                yield Reliance(f"{gone.name} has yielded since, as week {act.week + 1} opened.")
        elif not gone.plan.makes_room and (battle := next(battles_since(turn, gang, act), None)):
            yield Reliance(f"{gang.name} has had its {gone.name} for battle {battle.id}.")
        if ranks := CHEAPER_RECRUITS.get(gone.name):
            recruits = (fighter for fighter in everyone(turn, gang.id) if fighter.type in ranks)
            if hire := last_addition(turn, act, recruits):
                yield Reliance(f"{gone.name} has made a recruit cheaper.", hire)
