"""The outcome that stops a challenge, with the club's reason. An Arbitrator may override it."""

from typing import Any, Literal, Self

from rules.core.base.refusals import Refusal
from rules.core.campaign.club_rules.moments import When
from rules.core.campaign.club_rules.outcomes.outcome import Act, GivenOutcome, Outcome
from rules.core.campaign.club_rules.outcomes.telling import LONGEST_SHOWN
from rules.core.engine.asking import forbid
from rules.core.engine.turn import Turn


class Refusing(Outcome, frozen=True):
    verb: Literal["refuse"] = "refuse"
    text: str

    @classmethod
    def read(cls, turn: Turn, verb: str, given: GivenOutcome, when: When) -> Self:
        if when != "challenge":
            raise Refusal(f"Only a challenge can be refused, and there is none at “{when}”.")
        if not 1 <= len(given.refuse or "") <= LONGEST_SHOWN:
            raise Refusal(f"Give the reason, in up to {LONGEST_SHOWN} characters.")
        return cls(text=given.refuse or "")

    def entry(self) -> dict[str, Any]:
        return {"refuse": self.text}

    def in_words(self, turn: Turn, *, once: bool) -> str:
        return f"is refused, with “{self.text.removesuffix('.')}”"

    def perform(self, act: Act) -> str:
        forbid(act.turn, f"{act.rule}: {self.text}")
        return "overridden"
