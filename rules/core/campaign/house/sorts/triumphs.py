"""A club's own Triumphs: for any figure in the standings, or awarded by an Arbitrator."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rules.core.base.names import find
from rules.core.base.refusals import Refusal
from rules.core.base.text import command, listed
from rules.core.campaign.gangs import MOST_GANGS, Name, find_gang, gangs_named
from rules.core.campaign.house import adopting
from rules.core.campaign.house.applying import figure_name
from rules.core.campaign.house.rule import HouseRule, house_rule, house_rules, rules_behind
from rules.core.campaign.house.rules_file import adopt_each, run_for_each
from rules.core.campaign.house.sorts.standings.columns import read_column
from rules.core.campaign.table.scores import figures
from rules.core.campaign.table.triumphs import DROPPED_TRIUMPHS, TRIUMPHS, Triumph, place_in_words, places
from rules.core.engine.actions import action
from rules.core.engine.points import Rulebook, Ruleset
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Key, Lookup
from rules.core.ledger.state import State


class TriumphRule(HouseRule):
    what: str = "Triumph"
    file_key = "triumphs"
    resource: str = ""
    """The key of the figure that it goes by: a resource, or another column. Empty if an Arbitrator awards it."""
    fewest: bool = False
    place: int = 0
    """The place in the standings that it goes to, if it goes by that and not by a figure. -1 is last."""
    holders: tuple[int, ...] = ()
    """The gangs that it has been awarded to."""

    def is_awarded(self, turn: Turn) -> bool:
        """Whether an Arbitrator gives it, because it has no figure or has one that is not kept here."""
        return not self.place and (not self.resource or self.resource not in turn.remembered(figures))

    def details(self, turn: Turn) -> Iterator[str]:
        if self.place:
            yield f"For {place_in_words(self.place)} in the standings."
        if self.resource:
            yield f"For the {'fewest' if self.fewest else 'most'} {figure_name(turn.rules, self.resource)}."
        if self.is_awarded(turn):
            yield f"Awarded to {listed(gangs_named(turn, self.holders)) or 'nobody yet'}."

    def describe(self, field: str, records: Lookup) -> str | None:
        return "held as before" if field == "holders" else super().describe(field, records)

    def links(self) -> Iterable[Key]:
        return [*super().links(), *(("gang", gang) for gang in self.holders)]

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        house.change(TRIUMPHS, self._added_to)

    def _added_to(self, others: tuple[Triumph, ...], rules: Ruleset) -> tuple[Triumph, ...]:
        figure = "place" if self.place else figure_name(rules, self.resource)
        return *others, Triumph(self.name, figure, self._scores, self.fewest, self.is_awarded, self.place)

    def _scores(self, turn: Turn) -> Mapping[int, int]:
        if self.place:
            return places(turn, from_last=self.place < 0)
        return (
            dict.fromkeys(self.holders, 1)
            if self.is_awarded(turn)
            else turn.remembered(figures)[self.resource]
        )

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        run_for_each(turn, adopt_triumph, value)

    def entry(self) -> dict[str, object]:
        return super().entry() | {
            "fewest" if self.fewest else "most": self.resource,
            "place": self.place or None,
        }


class DroppedTriumph(HouseRule):
    """One of the book's Triumphs, which the campaign leaves out."""

    what: str = "dropped Triumph"
    file_key = "drop_triumphs"

    def details(self, turn: Turn) -> Iterator[str]:
        yield "The book has it, and this campaign does not."

    def heading(self, fate: str = "") -> str:
        return f"{self.name} is {'back in' if fate else 'left out'}"

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        dropped = [triumph for triumph in book[TRIUMPHS] if triumph.name == self.name]
        house.add(DROPPED_TRIUMPHS, self.name)
        house.change(TRIUMPHS, lambda triumphs, _: tuple(t for t in triumphs if t not in dropped))

    def after_removal(self, turn: Turn) -> None:
        if house_rule(turn.state, TriumphRule, self.name):
            raise Refusal(f"There is a house Triumph called {self.name}. Remove that first.")

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        adopt_each(turn, str, value, drop_triumph)

    @classmethod
    def to_file(cls, turn: Turn) -> object:
        return [rule.name for rule in house_rules(turn.state, cls)]


@action("adopt_triumph", "any", arbitrators_only=True)
def adopt_triumph(
    turn: Turn,
    name: str,
    text: str | None = None,
    most: str | None = None,
    fewest: str | None = None,
    place: int | None = None,
) -> None:
    if most and fewest:
        raise Refusal("A Triumph goes by one figure, so give most or fewest.")
    if place and (most or fewest):
        raise Refusal("A Triumph goes by a place or by a figure, so give only one.")
    if abs(place or 0) > MOST_GANGS:
        raise Refusal(f"A place is from 1 to {MOST_GANGS}, or from -1 for last. Give 0 to award it yourself.")
    book = tuple(t.name for t in turn.book[TRIUMPHS] if t.name not in turn.rules[DROPPED_TRIUMPHS])
    by: dict[str, Any] = {}
    if (typed := most or fewest) is not None or place is not None:
        key = read_column(turn, typed) if typed and adopting.or_none(typed) else ""
        by = {"resource": key, "fewest": bool(key and fewest), "needs": rules_behind(turn.state, [key])}
        by |= {"place": place or 0, "holders": () if key or place else None}
    rule = adopting.adopt(turn, TriumphRule, name, text, book, **by)
    if not (rule.resource or rule.place):
        turn.reply.show(f"Give it with {command('house-rule award')}.")


def drop_triumph(turn: Turn, name: str) -> None:
    adopting.keep_rule(turn, DroppedTriumph, find(name, turn.book[TRIUMPHS], "Triumph in the book").name)


@action("award_triumph", "any", arbitrators_only=True)
def award_triumph(turn: Turn, triumph: str, gang: Name, withdraw: bool = False) -> None:
    if not (own := house_rules(turn.state, TriumphRule)):
        add = command("house-rule triumph")
        raise Refusal(f"I award the book's Triumphs myself. Add one of your own with {add}.")
    rule = find(triumph, own, "house Triumph")
    winner = find_gang(turn, gang)
    if not rule.is_awarded(turn):
        raise Refusal(f"{rule.name} goes by the numbers, so I award it myself.")
    if (winner.id in rule.holders) != withdraw:
        raise Refusal(f"{winner.name} {'does not hold' if withdraw else 'already holds'} {rule.name}.")
    rule = turn.set(rule, holders=tuple(sorted(set(rule.holders) ^ {winner.id})))
    turn.reply.title = f"{winner.name} {'loses' if withdraw else 'is awarded'} {rule.name}"
    turn.reply.say(*rule.in_words(turn))
    turn.reply.ping(winner.player)
