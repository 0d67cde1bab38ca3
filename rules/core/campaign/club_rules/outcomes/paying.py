"""Outcomes that change a resource: gain and lose, set and top up."""

from functools import lru_cache
from typing import Any, Literal, Self, cast

from pydantic import Field

from rules.core.base.refusals import Refusal
from rules.core.base.tables import MOST_PAYMENTS
from rules.core.base.text import listed
from rules.core.campaign.amounts.amount import Amount, Quantity, Rolled
from rules.core.campaign.club_rules import figures
from rules.core.campaign.club_rules.conditions import read_bound
from rules.core.campaign.club_rules.figure_words import for_each, its
from rules.core.campaign.club_rules.moments import Moment, When, read_figure_at
from rules.core.campaign.club_rules.outcomes.outcome import Act, GivenOutcome, Outcome
from rules.core.campaign.club_rules.outcomes.territories import MOST_DEALT, Dealing, read_pooled
from rules.core.campaign.gangs import LARGEST_AMOUNT
from rules.core.campaign.house.rules_file import at_place
from rules.core.campaign.house.sorts.tables.payouts import in_own_books
from rules.core.campaign.house.stored_amounts import StoredAmounts, amounts_in, for_a_file, read_stored
from rules.core.campaign.income import Resource, gain, signed
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang

MOST_ROLLED_APART = 10
"""Dice that are earned more times than this are rolled once, and multiplied."""


def pay_gang(act: Act, gang: Gang, resource: Resource, number: int) -> str:
    number = max(-LARGEST_AMOUNT, min(number, LARGEST_AMOUNT))
    if in_own_books(act.turn, resource):
        return f"{signed(resource, number)}, in your own books"
    return gain(act.turn, gang, resource, number, act.moment.author.source, act.battle)


class Payment(Outcome, frozen=True):
    verb: Literal["gain", "lose"]
    options = ("per", "for_every", "at_most")
    amounts: StoredAmounts = Field(min_length=1, max_length=MOST_PAYMENTS)
    per: str = ""
    for_every: int = Field(default=1, ge=1)
    """It is paid once for every so many of the figure."""
    at_most: int | None = Field(default=None, ge=1)
    """The most that each amount can come to."""
    times: int = 1

    @classmethod
    def read(cls, turn: Turn, verb: str, given: GivenOutcome, when: When) -> Self:
        with at_place(verb):
            amounts = read_stored(turn, given.gain or given.lose or "", "")
            if not 1 <= len(amounts) <= MOST_PAYMENTS:
                raise Refusal(f"Give from 1 to {MOST_PAYMENTS} amounts, such as D6x10 credits.")
            if verb == "lose" and any(quantity.is_loss for _, quantity in amounts):
                raise Refusal("Give what is lost without a minus.")
        with at_place("per"):
            if given.for_every and not given.per:
                raise Refusal(f"Name a figure, to say for every {given.for_every:,} of what.")
            per = read_figure_at(turn, given.per, when) if given.per else ""
        fields = {"per": per, "for_every": given.for_every or 1, "at_most": given.at_most}
        return cls.model_validate({"verb": verb, "amounts": amounts, **fields})

    def entry(self) -> dict[str, Any]:
        for_every = self.for_every if self.for_every > 1 else None
        return {
            self.verb: for_a_file(self.amounts),
            "per": self.per,
            "for_every": for_every,
            "at_most": self.at_most,
        }

    def in_words(self, turn: Turn, *, once: bool) -> str:
        verbs: dict[str, list[str]] = {}
        for amount in amounts_in(turn, self.amounts):
            size = amount.quantity.size
            apart = not size.is_dice or self.times <= MOST_ROLLED_APART
            told = str(Amount(size.times(self.times) if apart else size, amount.resource))
            verb = "loses" if amount.quantity.is_loss or self.verb == "lose" else "gains"
            verbs.setdefault(verb, []).append(told if apart else f"{told} × {self.times:,}")
        words = " and ".join(f"{verb} {listed(amounts)}" for verb, amounts in verbs.items())
        if self.per:
            words += f" {for_each(turn, self.per, self.for_every)}"
        return words + (f" (at most {self.at_most:,})" if self.at_most else "")

    @property
    def figure_read(self) -> str | None:
        return self.per or None

    def settled(self, moment: Moment, gang: Gang | None) -> Self:
        if not (self.per and gang):
            return self
        times = max(0, moment.figure(self.per, gang)) // self.for_every
        return cast("Self", _so_many_times(self, times))

    def _rolled(self, act: Act, amount: Amount) -> Rolled:
        quantity = amount.quantity
        if not quantity.is_dice:
            return Rolled(int(quantity) * self.times, "")
        apart = self.times <= MOST_ROLLED_APART and len(quantity.times(self.times)) <= len(quantity) + 4
        dice: Quantity = quantity.times(self.times) if apart else quantity
        total, working = dice.rolled_as(act.roll(dice.size, amount.resource.key))
        return Rolled(total, working) if apart else Rolled(total * self.times, f"{working} × {self.times:,}")

    def perform(self, act: Act) -> str:
        assert act.gang
        paid = []
        for amount in amounts_in(act.turn, self.amounts) if self.times else ():
            total, working = self._rolled(act, amount)
            if self.at_most:
                total = max(-self.at_most, min(total, self.at_most))
            number = -total if self.verb == "lose" else total
            paid.append(pay_gang(act, act.gang, amount.resource, number) + working)
        return ", ".join(paid)


@lru_cache(maxsize=256)
def _so_many_times(payment: "Payment", times: int) -> "Payment":
    """Many gangs earn a payment equally often, and a copy for each would be slow."""
    return payment.model_copy(update={"per": "", "times": times})


class Levelling(Outcome, frozen=True):
    """Bring a figure to a number. `top_up` only ever raises it."""

    verb: Literal["set", "top_up"]
    options = ("to", "at_most")
    figure: str
    to: int | Literal["average"]
    at_most: int | None = Field(default=None, ge=1)
    rest: int | None = None
    """At a battle: the figure as it was at that moment, less the part that earlier rules can change."""

    @classmethod
    def read(cls, turn: Turn, verb: str, given: GivenOutcome, when: When) -> Self:
        with at_place(verb):
            figure = read_figure_at(turn, given.set or given.top_up or "", when)
        if given.to is None:
            raise Refusal(f"{verb} needs to: a number, or average.")
        with at_place("to"):
            to = read_bound(given.to, ("average",))
        levelling = cls.model_validate({"verb": verb, "figure": figure, "to": to, "at_most": given.at_most})
        if levelling.deals_territories:
            read_pooled(turn, [])
        elif levelling._paid_in(turn) is None or figure.endswith((figures.GAP, figures.GOING_IN)):
            can = "set" if verb == "set" else "topped up"
            raise Refusal(
                f"{figures.name_of(turn, figure)} is worked out, so it cannot be {can}. Name a resource."
            )
        return levelling

    @property
    def deals_territories(self) -> bool:
        return self.verb == "top_up" and self.figure == "territories"

    def _paid_in(self, turn: Turn) -> Resource | None:
        key, _ = figures.split(self.figure)
        measure = figures.measure_of(turn, key) if self.verb == "top_up" else None
        return figures.resource_of(turn, key) or (measure.topped_up_with if measure else None)

    def entry(self) -> dict[str, Any]:
        return {self.verb: self.figure, "to": self.to, "at_most": self.at_most}

    def in_words(self, turn: Turn, *, once: bool) -> str:
        to = "the others' average" if self.to == "average" else f"{self.to:,}"
        resource = self._paid_in(turn)
        figure = its(turn, self.figure)
        if resource and resource.key != figures.split(self.figure)[0]:
            words = f"is paid enough {resource.name} to bring {figure} up to {to}"
        else:
            words = f"has {figure} {'set' if self.verb == 'set' else 'topped up'} to {to}"
        words += " from the pool" if self.deals_territories else ""
        return words + (f" (by at most {self.at_most:,})" if self.at_most else "")

    @property
    def figure_read(self) -> str | None:
        return self.figure

    def settled(self, moment: Moment, gang: Gang | None) -> Self:
        assert gang
        figure = moment.figure(self.figure, gang)
        numbers = {"to": moment.average(self.figure, gang)} if self.to == "average" else {}
        if moment.may_be_redone and figures.resource_of(moment.turn, self.figure) is None:
            numbers["rest"] = figure - self._changing_part(moment, gang, moment)
        return self.model_copy(update=numbers) if numbers else self

    def _changing_part(self, moment: Moment, gang: Gang, as_of: Moment) -> int:
        """How much of the figure is Territories that rules have dealt, or the resource that tops it up."""
        if self.deals_territories:
            return len(moment.dealt_to(gang))
        resource = self._paid_in(moment.turn)
        measure = figures.measure_of(moment.turn, figures.split(self.figure)[0])
        if resource is None or (measure and measure.topped_up_with and not measure.includes_its_top_up):
            return 0
        return as_of.figure_if_kept(resource.key, gang) or 0

    def change_for(self, moment: Moment, gang: Gang) -> int:
        """What it takes to bring the figure to a settled number, after whatever earlier rules have done."""
        present = Moment(moment.turn, "week closes", [gang])
        if self.rest is None:
            now = present.figure_if_kept(self.figure, gang)
        else:
            now = self.rest + self._changing_part(moment, gang, present)
        change = 0 if now is None or self.to == "average" else self.to - now
        most = self.at_most or LARGEST_AMOUNT
        return max(-most if self.verb == "set" else 0, min(change, most))

    def perform(self, act: Act) -> str:
        assert act.gang
        change = self.change_for(act.moment, act.gang)
        if change and self.deals_territories:
            return Dealing(count=min(change, MOST_DEALT)).perform(act)
        resource = self._paid_in(act.turn)
        return pay_gang(act, act.gang, resource, change) if change and resource else ""
