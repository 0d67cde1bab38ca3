"""Refusing a removal or an undo that would leave something in play without the house rule that it needs."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.base.refusals import Refusal
from rules.core.campaign.house.rule import SORTS, HouseRule
from rules.core.engine.points import Sources
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.journal import Query, record_tag

ORPHANS = Sources[[Turn], str]("descriptions of things in play that lack a house rule that they need")


def orphans(turn: Turn, before: Turn) -> Iterator[str]:
    for sort in SORTS.values():
        yield from sort.orphans(turn, before)
    yield from ORPHANS(turn)


def _is_private_under_the_same_rules(turn: Turn, rewind: Rewind) -> bool:
    """Whether only private acts are reversed, and no house rule has changed since. That can leave no orphan."""
    acts = [entry for _, entry in rewind.taken_back]
    if not acts or not all(act.receipt for act in acts):
        return False
    tags = frozenset(
        record_tag((HouseRule.kind, number)) for number in range(1, turn.state.next_id(HouseRule))
    )
    return not turn.recall(Query(tags, after=min(act.number for act in acts) - 1, most=1))


def require_no_orphans(turn: Turn, rewind: Rewind | None = None) -> None:
    if turn.state.next_id(HouseRule) > 1 and not (rewind and _is_private_under_the_same_rules(turn, rewind)):
        before = replace(turn, state=turn.before)
        if new := sorted(set(orphans(turn, before)) - set(orphans(before, before))):
            advice = "Take that out of play first, or keep the rule."
            raise Refusal(f"{new[0]}, with no house rule for it. {advice}")
