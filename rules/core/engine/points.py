"""Points: the places at which a system, a variant or a house rule can change what happens.

A feature declares a point beside the code that uses it. A `Rulebook` contributes to points, and a campaign's
`Ruleset` is what its rulebooks add up to. Calling a point takes the turn first, and runs what was contributed.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Generic, ParamSpec, TypeVar, cast

from rules.core.ledger.records import Campaign

T = TypeVar("T")
P = ParamSpec("P")


class Point(Generic[T]):
    def __init__(self, about: str, default: T) -> None:
        """`about` says what the point decides. It is shown when two variants cannot be combined."""
        self.about = about
        self.default = default


class Value(Point[T]):
    """A point that holds one value. Two variants that both set it cannot be combined."""


class Slot(Value[Callable[P, T] | None], Generic[P, T]):
    """A function with one owner. If it has none, a call gives `otherwise`."""

    def __init__(self, about: str, otherwise: T) -> None:
        super().__init__(about, None)
        self._otherwise = otherwise

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        turn: Any = args[0]
        provider: Callable[P, T] | None = turn.rules[self]
        return provider(*args, **kwargs) if provider else self._otherwise


class Items(Point[tuple[T, ...]]):
    """A list to which any rulebook can add."""

    def __init__(self, about: str) -> None:
        super().__init__(about, ())


class Hooks(Items[Callable[P, None]], Generic[P]):
    """Functions that all run, in order."""

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> None:
        turn: Any = args[0]
        for hook in turn.rules[self]:
            hook(*args, **kwargs)


class Sources(Items[Callable[P, Iterable[T]]], Generic[P, T]):
    """Functions that each give some things, which a call puts together."""

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[T]:
        turn: Any = args[0]
        return [thing for source in turn.rules[self] for thing in source(*args, **kwargs)]


class Filters(Items[Callable[P, T]], Generic[P, T]):
    """Functions that each change the argument after the turn, and hand it on to the next."""

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        given: tuple[Any, ...] = args
        turn, value, *rest = given
        for passes in turn.rules[self]:
            value = passes(turn, value, *rest, **kwargs)
        return cast("T", value)


class Rulebook:
    """What one system, variant or house rule contributes to points."""

    def __init__(self, name: str, why_not: Callable[[Campaign], list[str]] = lambda _: []) -> None:
        """`why_not` gives the reasons why it is not in force in a campaign. With none, it is in force."""
        self.name = name
        self.why_not = why_not
        self.values: dict[Point[Any], Any] = {}
        self.edits: list[tuple[Point[Any], Callable[[Any], Any]]] = []
        self.changes: list[tuple[Point[Any], Callable[[Any, Ruleset], Any]]] = []

    def set(self, point: Value[T], value: T) -> None:
        if point in self.values:
            raise ValueError(f"{self.name} decides {point.about} twice")
        self.values[point] = value

    def add(self, point: Items[T], *items: T, before: T | None = None) -> None:
        """Add items at the end of a point's list, or before an item that must be there already."""

        def insert(old: tuple[T, ...]) -> tuple[T, ...]:
            at = len(old) if before is None else self._place(point, old, before)
            return (*old[:at], *items, *old[at:])

        self.edits.append((point, insert))

    def remove(self, point: Items[T], item: T) -> None:
        def without(old: tuple[T, ...]) -> tuple[T, ...]:
            at = self._place(point, old, item)
            return (*old[:at], *old[at + 1 :])

        self.edits.append((point, without))

    def change(self, point: Point[T], change: "Callable[[T, Ruleset], T]") -> None:
        """Change a point's value by a function, which runs after all the rulebooks' `set`, `add` and `remove`."""
        self.changes.append((point, change))

    def provides(self, slot: Slot[P, T]) -> Callable[[Callable[P, T]], Callable[P, T]]:
        """`set`, as a decorator."""

        def register(function: Callable[P, T]) -> Callable[P, T]:
            self.set(slot, function)
            return function

        return register

    def on(self, hooks: Items[T], before: T | None = None) -> Callable[[T], T]:
        """`add`, as a decorator."""

        def register(function: T) -> T:
            self.add(hooks, function, before=before)
            return function

        return register

    def _place(self, point: Items[T], items: tuple[T, ...], item: T) -> int:
        if item not in items:
            raise ValueError(f"{self.name} expects {item!r} in {point.about}, and it is not there")
        return items.index(item)


@dataclass(frozen=True, eq=False)
class Ruleset:
    name: str
    campaign: Campaign
    """Read only its system, variants and rulings: all campaigns that have the same ones share this ruleset."""
    rulebooks: tuple[Rulebook, ...] = ()
    _values: dict[Point[Any], Any] = field(default_factory=dict)
    _derived: dict[object, Any] = field(default_factory=dict, init=False)

    def __getitem__(self, point: Point[T]) -> T:
        value: T = self._values.get(point, point.default)
        return value

    def derived(self, work_out: Callable[["Ruleset"], T]) -> T:
        """The result of `work_out(rules)`, which is worked out once, since a ruleset never changes."""
        if work_out not in self._derived:
            self._derived[work_out] = work_out(self)
        value: T = self._derived[work_out]
        return value

    def following(self, *rulebooks: Rulebook) -> "Ruleset":
        """These rules, and then those of the rulebooks that are in force."""
        rules = replace(self, rulebooks=self.rulebooks + rulebooks, _values=dict(self._values))
        in_force = [rulebook for rulebook in rulebooks if not rulebook.why_not(self.campaign)]
        for rulebook in in_force:
            rules._values.update(rulebook.values)
            for point, edit in rulebook.edits:
                rules._values[point] = edit(rules[point])
        for point, change in (pair for rulebook in in_force for pair in rulebook.changes):
            rules._values[point] = change(rules[point], rules)
            rules._derived.clear()
        return rules
