"""Refusing a removal or an undo that would leave something in play without the house rule that it needs."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.base.refusals import Refusal
from rules.core.campaign.house.rule import SORTS, HouseRule
from rules.core.engine.points import Sources
from rules.core.engine.turn import Turn

ORPHANS = Sources[[Turn], str]("descriptions of things in play that lack a house rule that they need")


def orphans(turn: Turn, before: Turn) -> Iterator[str]:
    for sort in SORTS.values():
        yield from sort.orphans(turn, before)
    yield from ORPHANS(turn)


def require_no_orphans(turn: Turn, *_: object) -> None:
    if turn.state.next_id(HouseRule) > 1:
        before = replace(turn, state=turn.before)
        if new := sorted(set(orphans(turn, before)) - set(orphans(before, before))):
            advice = "Take that out of play first, or keep the rule."
            raise Refusal(f"{new[0]}, with no house rule for it. {advice}")
