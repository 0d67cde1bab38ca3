"""What a phase may say of its fixtures: how gangs are paired, and in which scenarios."""

from collections.abc import Sequence
from typing import Annotated

from rules.core.base.names import choose, fold, new_name
from rules.core.base.refusals import Refusal
from rules.core.campaign.house.sorts.phase_lists import LONGEST_PHASE
from rules.core.ledger.record import one_of

PAIRINGS = {
    "fresh": "those who have met least, and longest ago",
    "random": "by chance, with no rematch that can be avoided",
    "standings": "neighbours in the table who have not met",
    "rating": "the closest Gang Ratings, among those who have met least",
    "round-robin": "everyone once, in any order",
    "knockout": "first against last, and the winners go on",
}
NO_PAIRING = "none"
"""Players arrange their own games."""
PhasePairing = Annotated[str, one_of(("", NO_PAIRING, *PAIRINGS), "way of pairing")]


def read_pairing(typed: str) -> str:
    return "standings" if fold(typed) == "swiss" else choose(typed, (*PAIRINGS, NO_PAIRING), "way of pairing")


def checked_scenarios(typed: Sequence[str]) -> tuple[str, ...]:
    if len(typed) > LONGEST_PHASE:
        raise Refusal(f"A phase has up to {LONGEST_PHASE} scenarios, one for each week.")
    return tuple(new_name(name.strip(), (), "scenario") for name in typed if name.strip())
