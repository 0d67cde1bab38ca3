"""What cards, recaps, standings and the chronicle tell of Territories."""

from collections.abc import Iterator

from rules.core.base.text import capital
from rules.core.campaign.battles.aftermath import Outcome
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.core.ledger.state import State
from rules.territories.stakes import held_before
from rules.territories.territories import Territory, territories_of, titles


def territories_taken(turn: Turn, gang: Gang, outcome: Outcome) -> Iterator[str]:
    for ((kind, number), name), (old, new) in outcome.changed.items():
        moved = (kind, name, new) == (Territory.kind, "gang", gang.id)
        if moved and (territory := turn.state.get(Territory, number)):
            battle = turn.state.get(Battle, outcome.battle)
            loser = held_before(turn, territory, battle, old) if battle else old
            if loser == gang.id:
                yield f"keeps {territory.title}"
            else:
                yield f"takes {territory.title}" + (f" from {turn.gang(loser).name}" if loser else "")


def holders(state: State) -> dict[int, int]:
    return {territory.id: territory.gang or 0 for territory in state.all(Territory)}


def new_holder(state: State, number: int, then: int | None) -> str | None:
    """Who took a Territory from whom. One that was dealt during the week has not changed hands."""
    territory = state.one(Territory, number)
    if then is None or (taker := state.get(Gang, territory.gang)) is None:
        return None
    loser = state.get(Gang, then)
    return f"{territory.title} to {taker.name}" + (f" from {loser.name}" if loser else "")


def how_many_held(turn: Turn) -> dict[int, int]:
    return {gang.id: len(territories_of(turn, gang.id)) for gang in turn.state.all(Gang)}


def possessions(turn: Turn, gang: Gang) -> Iterator[tuple[str, str]]:
    if held := territories_of(turn, gang.id):
        yield capital(turn.words.territories), titles(held)
