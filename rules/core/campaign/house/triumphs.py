"""A club's own Triumphs: for any figure in the standings, or awarded by an Arbitrator."""

from collections.abc import Iterator
from typing import Any

from rules.core.base.names import choose, find, fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import command, listed
from rules.core.campaign.allegiances import Side
from rules.core.campaign.gangs import Name, find_gang, gangs_named
from rules.core.campaign.house import adopting
from rules.core.campaign.house.applying import figure_name, is_awarded
from rules.core.campaign.house.records import DROPPED, HouseRule, house_rules
from rules.core.campaign.house.resources import resource_ids
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.scores import figures
from rules.core.campaign.triumphs import DROPPED_TRIUMPHS, TRIUMPHS
from rules.core.engine.actions import action
from rules.core.engine.turn import Turn


def figure_names(turn: Turn) -> dict[str, str]:
    """The key of each figure in the standings, by its name."""
    return {figure_name(turn.rules, key): key for key in figures(turn)}


def _read_figure(turn: Turn, typed: str) -> str:
    known = figure_names(turn)
    others = {r.singular: r.key for r in turn.rules[RESOURCES]} | {key: key for key in known.values()}
    found = next((key for name, key in others.items() if fold(name) == fold(typed)), None)
    return found or known[choose(typed, known, "figure in the standings")]


def describe(turn: Turn, rule: HouseRule) -> Iterator[str]:
    if rule.what == "Triumph" and rule.resource:
        yield f"For the {'fewest' if rule.fewest else 'most'} {figure_name(turn.rules, rule.resource)}."
    if rule.what == "Triumph" and is_awarded(rule, turn):
        yield f"Awarded to {listed(gangs_named(turn, rule.holders)) or 'nobody yet'}."
    elif rule.what == DROPPED:
        yield "The book has it, and this campaign does not."


@action("adopt_triumph", "any", arbitrators_only=True)
def adopt_triumph(
    turn: Turn, name: str, text: str | None = None, most: str | None = None, fewest: str | None = None
) -> None:
    if most and fewest:
        raise Refusal("A Triumph goes by one figure, so give most or fewest.")
    book = tuple(t.name for t in turn.book[TRIUMPHS] if t.name not in turn.rules[DROPPED_TRIUMPHS])
    by: dict[str, Any] = {}
    if (typed := most or fewest) is not None:
        key = _read_figure(turn, typed) if adopting.or_none(typed) else ""
        sides = (rule.id for rule in house_rules(turn.state, "side") if Side(rule.name).column == key)
        needs = (*resource_ids(turn, [key]), *sides)
        by = {"resource": key, "fewest": bool(key and fewest), "needs": needs, "holders": () if key else None}
    if not adopting.adopt(turn, "Triumph", name, text, book, **by).resource:
        turn.reply.show(f"Give it with {command('house-rule award')}.")


def drop_triumph(turn: Turn, name: str) -> None:
    """Leave one of the book's Triumphs out of the campaign."""
    adopting.keep_rule(turn, DROPPED, find(name, turn.book[TRIUMPHS], "Triumph in the book").name)


@action("award_triumph", "any", arbitrators_only=True)
def award_triumph(turn: Turn, triumph: str, gang: Name, withdraw: bool = False) -> None:
    if not (own := house_rules(turn.state, "Triumph")):
        add = command("house-rule triumph")
        raise Refusal(f"I award the book's Triumphs myself. Add one of your own with {add}.")
    rule = find(triumph, own, "house Triumph")
    winner = find_gang(turn, gang)
    if not is_awarded(rule, turn):
        raise Refusal(f"{rule.name} goes by the numbers, so I award it myself.")
    if (winner.id in rule.holders) != withdraw:
        raise Refusal(f"{winner.name} {'does not hold' if withdraw else 'already holds'} {rule.name}.")
    rule = turn.set(rule, holders=tuple(sorted(set(rule.holders) ^ {winner.id})))
    turn.reply.title = f"{winner.name} {'loses' if withdraw else 'is awarded'} {rule.name}"
    turn.reply.say(*adopting.describe(turn, rule))
    turn.reply.ping(winner.player)
