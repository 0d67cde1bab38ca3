"""What is unique or limited. Ordinary actions check that as they go; undoing and voiding are checked here."""

from collections import Counter
from collections.abc import Callable, Hashable

from rules.core.base.refusals import Refusal
from rules.core.engine.asking import forbid
from rules.core.engine.turn import Turn
from rules.core.ledger.record import R, Record
from rules.core.ledger.state import State

_CHECKS: list[Callable[[Turn], None]] = []


def limit(
    kind: type[R],
    group: Callable[[State, R], Hashable],
    problem: Callable[[Turn, R], str],
    *,
    most: int = 1,
    overridable: bool = False,
    depends_on: type[Record] | None = None,
) -> None:
    """Declare that at most so many records of a kind may be in one group.

    `group` is equal for records that count together, and False or None for a record that does not count.
    `depends_on` is another kind of record that `group` reads. `problem` ends the sentence “That would leave”.
    """

    def check(turn: Turn) -> None:
        """Refuse if a record that has joined a group in this turn makes the group too large."""
        before = turn.before
        after = turn.state
        any_may_have_moved = depends_on and any(touched == depends_on.kind for touched, _ in after.touched)
        joined = {
            its: record
            for record in (after.all(kind) if any_may_have_moved else after.changed(kind))
            if (its := group(after, record))
            and not ((was := before.get(kind, record.id)) and group(before, was) == its)
        }
        sizes = Counter(group(after, record) for record in after.all(kind)) if joined else Counter()
        for its, record in joined.items():
            if sizes[its] > most:
                refusal = f"That would leave {problem(turn, record)}. Change or remove the later one first."
                if not overridable:
                    raise Refusal(refusal)
                forbid(turn, refusal)

    _CHECKS.append(check)


def require_within_limits(turn: Turn) -> None:
    for check in _CHECKS:
        check(turn)
