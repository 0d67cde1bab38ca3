"""What the chronicle tells of a gang's settlement."""

from collections.abc import Iterator

from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.outlander.structures import Settlement, structures_of
from rules.territories.territories import tallied


def settlement(turn: Turn, gang: Gang) -> Iterator[tuple[str, str]]:
    if (home := turn.state.get(Settlement, gang.id)) and home.location:
        built = tallied(structure.name for structure in structures_of(turn, gang.id))
        yield f"Settlement · {home.location}", ", ".join(built)
