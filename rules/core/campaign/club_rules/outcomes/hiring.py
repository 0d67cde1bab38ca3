"""The outcome that gives a gang a free Hired Gun for one battle, in a system that has them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, Self

from pydantic import Field

from rules.core.base.names import choose
from rules.core.base.refusals import Refusal
from rules.core.campaign.club_rules.figure_words import its
from rules.core.campaign.club_rules.moments import Moment, When, read_figure_at
from rules.core.campaign.club_rules.outcomes.outcome import Act, GivenOutcome, Outcome
from rules.core.campaign.house.rules_file import at_place
from rules.core.engine.points import Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang

MOST_FOR_KIT = 9_999


@dataclass(frozen=True)
class Hirer:
    callings: tuple[str, ...]
    send: Callable[[Turn, Battle, Gang, str, int, str], bool]
    """Takes a calling, the credits for their kit and the rule's name. Says whether the gang could take one on."""


HIRER = Value[Hirer | None]("how a club's rule gives a gang a free Hired Gun", None)


class Hiring(Outcome, frozen=True):
    verb: Literal["hire"] = "hire"
    options = ("plus",)
    calling: str
    kit: int = Field(default=0, ge=0, le=MOST_FOR_KIT)
    """The credits that they have to spend on kit."""
    figure: str = ""
    """A figure that says how many credits those are."""

    @classmethod
    def read(cls, turn: Turn, verb: str, given: GivenOutcome, when: When) -> Self:
        if (hirer := turn.rules[HIRER]) is None:
            raise Refusal(f"In {turn.campaign.name}, no rule can send a Hired Gun. Use show.")
        if when != "battle starts":
            raise Refusal(f"A Hired Gun joins for one {turn.words.battle}, so use “battle starts”.")
        with at_place("hire"):
            calling = choose(given.hire or "", hirer.callings, "Hired Gun")
        typed = given.plus or "0"
        with at_place("plus"):
            if not typed.isdecimal():
                return cls(calling=calling, figure=read_figure_at(turn, typed, when))
            if len(typed) > len(str(MOST_FOR_KIT)):
                raise Refusal(f"A Hired Gun has up to {MOST_FOR_KIT:,} credits for kit.")
        return cls(calling=calling, kit=int(typed))

    def entry(self) -> dict[str, Any]:
        return {"hire": self.calling, "plus": self.figure or self.kit or None}

    def in_words(self, turn: Turn, *, once: bool) -> str:
        credits = its(turn, self.figure) if self.figure else self.kit and f"{self.kit:,} credits"
        return f"has a free {self.calling}" + (f", with {credits} to spend on their kit" if credits else "")

    @property
    def figure_read(self) -> str | None:
        return self.figure or None

    def settled(self, moment: Moment, gang: Gang | None) -> Self:
        if not (self.figure and gang):
            return self
        kit = min(max(0, moment.figure(self.figure, gang)), MOST_FOR_KIT)
        return self.model_copy(update={"figure": "", "kit": kit})

    def perform(self, act: Act) -> str:
        """A battle that is only reported is over, so nobody joins for it."""
        hirer = act.turn.rules[HIRER]
        battle = act.battle
        if not (hirer and act.gang and battle and battle.status == "started"):
            return ""
        is_sent = hirer.send(act.turn, battle, act.gang, self.calling, self.kit, act.rule)
        return self.in_words(act.turn, once=False) if is_sent else f"can take on no {self.calling}"
