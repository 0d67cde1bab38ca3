"""Why two gangs meet again."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from rules.core.base.pairing.entrants import Entrant, History, Pair, ordered

Cause = Literal["kept", "next lap", "met everyone", "no better", "no better without a second bye"]


class Repeat(NamedTuple):
    gang: int
    opponent: int
    times: int
    """How often they have met, or are to, besides this."""
    last_week: int
    cause: Cause
    """If it is "met everyone", that is said of `gang`."""

    def reason(self, name_of: Callable[[int], str]) -> str:
        match self.cause:
            case "kept":
                return "they were already paired"
            case "next lap":
                return "the round robin goes round again"
            case "met everyone":
                return f"{name_of(self.gang)} has nobody new to play"
            case "no better":
                return "no other pairing has fewer rematches"
            case "no better without a second bye":
                return "no other pairing has fewer rematches and shares the byes as fairly"


def repeats_among(
    pairs: Sequence[Pair], entrants: Sequence[Entrant], history: History, kept: Collection[Pair], lapped: bool
) -> Iterator[Repeat]:
    by_id = {gang.id: gang for gang in entrants}
    byes_matter = len(entrants) % 2 and len({history.byes[gang.id] for gang in entrants}) > 1

    def has_met_everyone(gang: Entrant) -> bool:
        others = (other for other in entrants if other.id != gang.id and gang.may_play(other))
        return all(ordered(gang.id, other.id) in history.meetings for other in others)

    for two in pairs:
        pair = ordered(*two)
        if pair not in history.meetings:
            continue
        gang, opponent = sorted(two, key=lambda each: not has_met_everyone(by_id[each]))
        cause: Cause = "no better without a second bye" if byes_matter else "no better"
        if pair in kept:
            cause = "kept"
        elif lapped:
            cause = "next lap"
        elif has_met_everyone(by_id[gang]):
            cause = "met everyone"
        yield Repeat(gang, opponent, history.meetings[pair], history.last_met[pair], cause)
