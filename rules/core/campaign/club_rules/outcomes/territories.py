"""Outcomes that deal Territories, add some to the pool or collect their income, in a system that has them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, Self

from pydantic import Field

from rules.core.base.names import choose, fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import listed
from rules.core.campaign.club_rules.moments import Moment, When
from rules.core.campaign.club_rules.outcomes.outcome import Act, GivenOutcome, Outcome
from rules.core.engine.forms import read_number
from rules.core.engine.points import Value
from rules.core.engine.turn import Turn
from rules.core.ledger.effects import Effect, Set
from rules.core.ledger.records import Gang

MOST_DEALT = 10
MOST_POOLED = 50
TERRITORY = "territory"
"""The kind of a Territory's record."""


@dataclass(frozen=True)
class PoolKeeper:
    read: Callable[[Turn, list[str]], list[str]]
    """Gives typed names as they are spelt. It refuses an unknown one, or any use where there is no pool."""
    deal: Callable[[Act, Gang, int], str]
    add: Callable[[Turn, list[str]], str]
    draw: Callable[[Turn, int], list[str]]
    """Gives up to so many names at random, of those in the deck that are not in play."""


POOL_KEEPER = Value[PoolKeeper | None]("how a club's rule deals Territories, and adds them to the pool", None)


def read_pooled(turn: Turn, typed: list[str]) -> list[str]:
    if (keeper := turn.rules[POOL_KEEPER]) is None:
        raise Refusal(f"I keep no {turn.words.territories} in {turn.campaign.name}.")
    return keeper.read(turn, typed)


def deals_in(effects: Iterable[Effect]) -> dict[int, int]:
    """The Territories that a rule's step dealt, each with its gang."""
    changes = (effect for effect in effects if isinstance(effect, Set) and effect.kind == TERRITORY)
    return {each.id: each.new for each in changes if each.field == "gang" and isinstance(each.new, int)}


class Dealing(Outcome, frozen=True):
    verb: Literal["territories"] = "territories"
    count: int = Field(ge=1, le=MOST_DEALT)

    @classmethod
    def read(cls, turn: Turn, verb: str, given: GivenOutcome, when: When) -> Self:
        read_pooled(turn, [])
        if not 1 <= (count := given.territories or 0) <= MOST_DEALT:
            raise Refusal(f"A rule deals from 1 to {MOST_DEALT}.")
        return cls(count=count)

    def entry(self) -> dict[str, Any]:
        return {"territories": self.count}

    def in_words(self, turn: Turn, *, once: bool) -> str:
        return f"is dealt {turn.words.so_many_territories(self.count)} from the pool"

    def perform(self, act: Act) -> str:
        keeper = act.turn.rules[POOL_KEEPER]
        return keeper.deal(act, act.gang, self.count) if keeper and act.gang else ""


class Pooling(Outcome, frozen=True):
    verb: Literal["pool"] = "pool"
    done_for = "the campaign"
    names: tuple[str, ...] = Field(default=(), max_length=MOST_POOLED)
    drawn: int = Field(default=0, ge=0, le=MOST_POOLED)
    """How many are drawn from the deck, where none is named."""

    @classmethod
    def read(cls, turn: Turn, verb: str, given: GivenOutcome, when: When) -> Self:
        typed = given.pool or []
        drawn = read_number(typed[0]) if len(typed) == 1 else None
        if not 1 <= (len(typed) if drawn is None else drawn) <= MOST_POOLED:
            raise Refusal(f"A rule adds from 1 to {MOST_POOLED} to the pool.")
        return cls(names=tuple(read_pooled(turn, [] if drawn else typed)), drawn=drawn or 0)

    def entry(self) -> dict[str, Any]:
        return {"pool": self.names or self.drawn}

    def in_words(self, turn: Turn, *, once: bool) -> str:
        drawn = f"{turn.words.so_many_territories(self.drawn)} from the rest of the deck"
        return f"the pool gains {listed(self.names) if self.names else drawn}"

    def perform(self, act: Act) -> str:
        keeper = act.turn.rules[POOL_KEEPER]
        if keeper is None:
            return ""
        with act.keeping_dice("pool"):
            names = list(self.names) or keeper.draw(act.turn, self.drawn)
        return keeper.add(act.turn, names) if names else "The deck has nothing left for the pool."


Which = Literal["territories", "home", "others"]


@dataclass(frozen=True)
class Collector:
    check: Callable[[Turn], None]
    """Refuses where there are no Territories."""
    pay: Callable[[Act, Gang, Which], bool]
    """Says whether the gang had any."""
    is_paid_anyway: Callable[[Turn, Which], bool]


COLLECTOR = Value[Collector | None]("how a club's rule pays a gang the income of its Territories", None)


class Collecting(Outcome, frozen=True):
    verb: Literal["collect"] = "collect"
    which: Which = "territories"
    stake: tuple[int, bool] | None = None
    """At a result: the stake and whether the gang won it, so that a correction of either pays afresh."""
    dealt: tuple[int, ...] = ()
    """At a result: what the gang was dealt at the start, for the same reason."""

    @classmethod
    def read(cls, turn: Turn, verb: str, given: GivenOutcome, when: When) -> Self:
        if (collector := turn.rules[COLLECTOR]) is None:
            raise Refusal(f"I keep no {turn.words.territories} in {turn.campaign.name}.")
        collector.check(turn)
        spelt = {turn.words.territories: "territories", "home": "home", "others": "others"}
        is_plain = fold(given.collect or "") == "territories"
        which = "territories" if is_plain else spelt[choose(given.collect or "", spelt, "income to collect")]
        return cls.model_validate({"which": which})

    def entry(self) -> dict[str, Any]:
        return {"collect": self.which}

    def in_words(self, turn: Turn, *, once: bool) -> str:
        held = turn.words.territories
        what = {"territories": held, "home": "home", "others": f"{held} other than its home"}[self.which]
        collector = turn.rules[COLLECTOR]
        extra = " an extra time" if collector and collector.is_paid_anyway(turn, self.which) else ""
        return f"collects the income of its {what}{extra}"

    def settled(self, moment: Moment, gang: Gang | None) -> Self:
        battle = moment.battle
        if not (gang and battle and moment.when == "result"):
            return self
        stake = (battle.stake, gang.id in battle.scoring_winners) if battle.stake and battle.winners else None
        dealt = moment.dealt_to(gang)
        return self.model_copy(update={"stake": stake, "dealt": dealt}) if stake or dealt else self

    def perform(self, act: Act) -> str:
        collector = act.turn.rules[COLLECTOR]
        with act.keeping_dice("income"):
            was_paid = collector and act.gang and collector.pay(act, act.gang, self.which)
        return "income collected" if was_paid else ""
