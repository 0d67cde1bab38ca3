"""A deed's terms: when it can be claimed, and what it costs and gives. Each claim keeps a copy."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, Field

from rules.core.base.text import capital, counted, listed
from rules.core.campaign.amounts.amount import Quantity
from rules.core.campaign.club_rules.conditions import Condition
from rules.core.campaign.club_rules.moments import When
from rules.core.campaign.club_rules.outcomes.paying import Payment
from rules.core.campaign.club_rules.outcomes.telling import Rolling
from rules.core.campaign.club_rules.outcomes.territories import Dealing
from rules.core.campaign.club_rules.outcomes.verbs import AnyOutcome
from rules.core.campaign.club_rules.rule import MOST_CONDITIONS, MOST_OUTCOMES
from rules.core.campaign.club_rules.wording.clauses import clause
from rules.core.campaign.deeds.doers import member_noun
from rules.core.campaign.house.stored_amounts import StoredAmounts, amounts_in
from rules.core.engine.turn import Turn

Limit = Literal["none", "battle", "week", "once"]
MOST_TIMES = 100
BETWEEN_BATTLES: When = "fighter hired"
"""A deed that is of no battle sees what a rule sees at this moment: one gang, and perhaps one of its fighters."""


class Terms(BaseModel, frozen=True):
    limit: Limit = "none"
    times: int = Field(default=1, ge=1, le=MOST_TIMES)
    """How many a gang can claim for each battle, each week or the whole campaign."""
    group: str = ""
    """Deeds of one group share their limit, so a gang claims one or the other."""
    phases: tuple[str, ...] = ()
    scenarios: tuple[str, ...] = ()
    conditions: tuple[Condition, ...] = Field(default=(), max_length=MOST_CONDITIONS)
    cost: StoredAmounts = ()
    xp: Quantity | None = None
    outcomes: tuple[AnyOutcome, ...] = Field(default=(), max_length=MOST_OUTCOMES)
    for_a_member: bool = False
    approve: bool = True

    @property
    def is_of_a_battle(self) -> bool:
        return self.limit == "battle"

    @property
    def when(self) -> When:
        return "result" if self.is_of_a_battle else BETWEEN_BATTLES

    @property
    def amounts(self) -> StoredAmounts:
        """All that it gains or loses of any resource."""
        return tuple(pair for each in self.outcomes if isinstance(each, Payment) for pair in each.amounts)

    @property
    def rolls(self) -> bool:
        """Whether chance has a part in what it gives."""
        by_chance = any(isinstance(outcome, Rolling | Dealing) for outcome in self.outcomes)
        quantities = [*filter(None, [self.xp]), *(quantity for _, quantity in self.amounts)]
        return by_chance or any(quantity.is_dice for quantity in quantities)

    def in_words(self, turn: Turn) -> Iterator[str]:
        words = turn.words
        if self.cost:
            yield f"It costs {listed(amounts_in(turn, self.cost))}."
        own = [each.in_words(turn, once=False) for each in self.outcomes if each.done_for != "the campaign"]
        shared = [each.in_words(turn, once=True) for each in self.outcomes if each.done_for == "the campaign"]
        if own:
            yield f"The {words.gang} {listed(own)}" + ("" if own[-1].endswith(".”") else ".")
        if shared:
            yield f"{capital(listed(shared))}."
        if self.xp:
            verb = "loses" if self.xp.is_loss else "gains"
            yield f"A {member_noun(turn)} of your choice {verb} {self.xp.size.in_words} XP."
        elif self.for_a_member:
            yield f"It is for a {member_noun(turn)} of your choice."
        if only := self.only_in_words(turn):
            yield f"Only {only}."
        if self.limit != "none":
            shared_with = f", of all the deeds of {self.group} together" if self.group else ""
            yield f"{capital(self.limit_in_words(turn))}{shared_with}."
        if self.approve:
            yield "An Arbitrator approves it."

    def only_in_words(self, turn: Turn) -> str:
        places = [f"in {listed(names, 'or')}" for names in (self.phases, self.scenarios) if names]
        conditions = listed(clause(turn, condition, BETWEEN_BATTLES) for condition in self.conditions)
        return ", ".join([*places, *([f"if {conditions}"] if conditions else [])])

    def limit_in_words(self, turn: Turn) -> str:
        often = "once" if self.times == 1 else f"up to {counted(self.times, 'time')}"
        periods = {"battle": f"for each {turn.words.battle}", "week": "a week", "once": "in the campaign"}
        return f"{often} {periods[self.limit]}"
