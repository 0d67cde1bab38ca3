"""What a phase may say of its fixtures: how gangs are paired, and in which scenarios."""

from collections.abc import Sequence
from typing import Annotated

from rules.core.base.names import choose, fold, new_name
from rules.core.base.refusals import Refusal
from rules.core.campaign.gangs import MOST_GANGS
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
KNOCKOUT = "knockout"
MOST_IN_ONE_GAME = 8
NO_PAIRING = "none"
"""Players arrange their own games."""
PhasePairing = Annotated[str, one_of(("", NO_PAIRING, *PAIRINGS), "way of pairing")]


def read_pairing(typed: str) -> str:
    return "standings" if fold(typed) == "swiss" else choose(typed, (*PAIRINGS, NO_PAIRING), "way of pairing")


def check_knockout(pairing: str, top: int | None, third_place: bool, one_game: bool) -> None:
    if pairing != KNOCKOUT and (top is not None or third_place or one_game):
        raise Refusal("Top, third place and one game are for a phase whose pairing is knockout.")
    if top is not None and not 2 <= top <= MOST_GANGS:
        raise Refusal(f"A knockout is of the top 2 to {MOST_GANGS}, and that says {top:,}.")
    if one_game and not 0 < (top or 0) <= MOST_IN_ONE_GAME:
        raise Refusal(f"For a final in one game, give its top, of up to {MOST_IN_ONE_GAME}.")
    if third_place and (one_game or top in (2, 3)):
        raise Refusal("A game for third place needs two semi-finals: a top of 4 or more, in rounds.")


def check_paired_weeks(pairing: str, paired_weeks: int | None) -> None:
    if paired_weeks is None:
        return
    if pairing not in PAIRINGS or pairing in (KNOCKOUT, "round-robin"):
        raise Refusal("Paired weeks are for a phase whose own pairing is fresh, random, standings or rating.")
    if not 1 <= paired_weeks <= LONGEST_PHASE:
        raise Refusal(
            f"From 1 to {LONGEST_PHASE} weeks of a phase are paired, and that says {paired_weeks:,}."
        )


def knockout_in_words(top: int | None, third_place: bool, one_game: bool) -> str:
    """What follows “paired by knockout”."""
    shape = " in one game" if one_game else " with a game for third place" if third_place else ""
    return (f" of the top {top}" if top else "") + shape


def checked_scenarios(typed: Sequence[str]) -> tuple[str, ...]:
    if len(typed) > LONGEST_PHASE:
        raise Refusal(f"A phase has up to {LONGEST_PHASE} scenarios, one for each week.")
    return tuple(new_name(name.strip(), (), "scenario") for name in typed if name.strip())
