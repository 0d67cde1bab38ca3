"""What is unique or limited. Ordinary actions check that as they go; undoing and voiding are checked here."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable
from functools import partial
from typing import Any

from rules.core.base.refusals import Refusal
from rules.core.engine.asking import forbid
from rules.core.engine.turn import Turn
from rules.core.ledger.record import R, Record
from rules.core.ledger.state import State

_CHECKS: list[Callable[[Turn], None]] = []


class OverLimit(Refusal):
    """A reversal would put too many records in one group."""

    def __init__(self, problem: str, crowd: Collection[Record], counts: Callable[[Any], bool]) -> None:
        super().__init__(f"{problem} Change or remove the later one first.")
        self.problem = problem
        self.crowd = crowd
        self.counts = counts
        """Whether a record of that kind would be in the group."""


def limit(
    kind: type[R],
    group: Callable[[State, R], Hashable],
    problem: Callable[[Turn, R], str],
    *,
    most: int = 1,
    overridable: bool = False,
    depends_on: type[Record] | None = None,
    per: str | None = None,
) -> None:
    """Declare that at most so many records of a kind may be in one group.

    `group` is equal for records that count together, and False or None for a record that does not count.
    `depends_on` is another kind of record that `group` reads. `problem` ends the sentence “That would leave”.
    `per` is an indexed field that is equal throughout a group, so that only records which share it need be read.
    """

    def peers(state: State, records: Iterable[R]) -> Collection[R]:
        """All the records that may be in a group with any of these."""
        if per is None:
            return state.all(kind)
        values = dict.fromkeys(getattr(record, per) for record in records)
        return [peer for value in values for peer in state.where(kind, per, value)]

    def candidates(turn: Turn) -> Collection[R]:
        """The records whose group this turn may have changed."""
        after = turn.state
        moved = [number for touched, number in after.touched if depends_on and touched == depends_on.kind]
        if not moved:
            return after.changed(kind)
        if depends_on is not kind:
            return after.all(kind)
        return peers(after, filter(None, (s.get(kind, n) for n in moved for s in (turn.before, after))))

    def is_in(state: State, its: Hashable, record: R) -> bool:
        return group(state, record) == its

    def check(turn: Turn) -> None:
        """Refuse if a record that has joined a group in this turn makes the group too large."""
        before = turn.before
        after = turn.state
        joined = {
            its: record
            for record in candidates(turn)
            if (its := group(after, record))
            and not ((was := before.get(kind, record.id)) and group(before, was) == its)
        }
        if not joined:
            return
        nearby = peers(after, joined.values())
        sizes = Counter(group(after, record) for record in nearby)
        for its, record in joined.items():
            if sizes[its] > most:
                counts = partial(is_in, after, its)
                crowd = list(filter(counts, nearby))
                refusal = OverLimit(f"That would leave {problem(turn, record)}.", crowd, counts)
                if not (overridable and turn.asker.arbitrates):
                    raise refusal
                forbid(turn, str(refusal))

    _CHECKS.append(check)


def require_within_limits(turn: Turn) -> None:
    for check in _CHECKS:
        check(turn)
