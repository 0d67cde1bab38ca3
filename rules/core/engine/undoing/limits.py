"""What is unique or limited. Ordinary actions check that as they go; undoing and voiding are checked here."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Generic

from rules.core.base.refusals import Refusal
from rules.core.engine.asking import forbid
from rules.core.engine.turn import Turn
from rules.core.ledger.record import R, Record
from rules.core.ledger.state import State


@dataclass(frozen=True)
class Limit(Generic[R]):
    kind: type[R]
    group: Callable[[State, R], Hashable]
    """Equal for records that count together. False or None for one that does not count."""
    problem: Callable[[Turn, R], str]
    """What there would be too many of, after “That would leave”."""
    most: int = 1
    overridable: bool = False
    depends_on: type[Record] | None = None
    """Another kind of record that `group` reads."""

    def check(self, turn: Turn) -> None:
        """Refuse if a record that has joined a group in this turn makes the group too large."""
        before = turn.before
        after = turn.state
        if self.depends_on and any(kind == self.depends_on.kind for kind, _ in after.touched):
            suspects = [record.id for record in after.all(self.kind)]
        else:
            suspects = sorted(number for kind, number in after.touched if kind == self.kind.kind)
        joined = {
            group: record
            for record in filter(None, (after.get(self.kind, number) for number in suspects))
            if (group := self.group(after, record))
            and not ((was := before.get(self.kind, record.id)) and self.group(before, was) == group)
        }
        sizes = Counter(self.group(after, record) for record in after.all(self.kind)) if joined else Counter()
        for group, record in joined.items():
            if sizes[group] > self.most:
                excess = self.problem(turn, record)
                problem = f"That would leave {excess}. Change or remove the later one first."
                if not self.overridable:
                    raise Refusal(problem)
                forbid(turn, problem)


LIMITS: list[Limit[Any]] = []


def limit(
    kind: type[R],
    group: Callable[[State, R], Hashable],
    problem: Callable[[Turn, R], str],
    *,
    most: int = 1,
    overridable: bool = False,
    depends_on: type[Record] | None = None,
) -> None:
    """Declare that at most so many records of a kind may be in one group."""
    LIMITS.append(Limit(kind, group, problem, most, overridable, depends_on))


def require_within_limits(turn: Turn) -> None:
    kinds = {kind for kind, _ in turn.state.touched}
    for declared in LIMITS:
        if declared.kind.kind in kinds or (declared.depends_on and declared.depends_on.kind in kinds):
            declared.check(turn)
