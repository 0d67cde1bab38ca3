"""Outcomes that deal Territories, or add some to the pool, in a system that has one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, Self

from pydantic import Field

from rules.core.base.refusals import Refusal
from rules.core.base.text import listed
from rules.core.campaign.club_rules.moments import When
from rules.core.campaign.club_rules.outcomes.outcome import Act, GivenOutcome, Outcome
from rules.core.engine.points import Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang

MOST_DEALT = 10
MOST_POOLED = 50


@dataclass(frozen=True)
class PoolKeeper:
    read: Callable[[Turn, list[str]], list[str]]
    """Gives typed names as they are spelt. It refuses an unknown one, or any use where there is no pool."""
    deal: Callable[[Turn, Gang, int], str]
    add: Callable[[Turn, list[str]], str]


POOL_KEEPER = Value[PoolKeeper | None]("how a club's rule deals Territories, and adds them to the pool", None)


def _read_names(turn: Turn, typed: list[str]) -> list[str]:
    if (keeper := turn.rules[POOL_KEEPER]) is None:
        raise Refusal(f"I keep no {turn.words.territories} in {turn.campaign.name}.")
    return keeper.read(turn, typed)


class Dealing(Outcome, frozen=True):
    verb: Literal["territories"] = "territories"
    count: int = Field(ge=1, le=MOST_DEALT)

    @classmethod
    def read(cls, turn: Turn, verb: str, given: GivenOutcome, when: When) -> Self:
        _read_names(turn, [])
        if not 1 <= (count := given.territories or 0) <= MOST_DEALT:
            raise Refusal(f"A rule deals from 1 to {MOST_DEALT}.")
        return cls(count=count)

    def entry(self) -> dict[str, Any]:
        return {"territories": self.count}

    def in_words(self, turn: Turn, *, once: bool) -> str:
        return f"is dealt {turn.words.so_many_territories(self.count)} from the pool"

    def perform(self, act: Act) -> str:
        keeper = act.turn.rules[POOL_KEEPER]
        return keeper.deal(act.turn, act.gang, self.count) if keeper and act.gang else ""


class Pooling(Outcome, frozen=True):
    verb: Literal["pool"] = "pool"
    done_for = "the campaign"
    names: tuple[str, ...] = Field(min_length=1, max_length=MOST_POOLED)

    @classmethod
    def read(cls, turn: Turn, verb: str, given: GivenOutcome, when: When) -> Self:
        if not 1 <= len(typed := given.pool or []) <= MOST_POOLED:
            raise Refusal(f"A rule adds from 1 to {MOST_POOLED} to the pool.")
        return cls(names=tuple(_read_names(turn, typed)))

    def entry(self) -> dict[str, Any]:
        return {"pool": self.names}

    def in_words(self, turn: Turn, *, once: bool) -> str:
        return f"the pool gains {listed(self.names)}"

    def perform(self, act: Act) -> str:
        keeper = act.turn.rules[POOL_KEEPER]
        return keeper.add(act.turn, list(self.names)) if keeper else ""
