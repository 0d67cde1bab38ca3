"""The only four ways in which a campaign changes. Each has an inverse, and `apply` applies them all."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from rules.core.ledger.record import KINDS, Key
from rules.core.ledger.state import State


class _Effect(BaseModel, frozen=True):
    kind: str
    id: int

    @property
    def key(self) -> Key:
        return self.kind, self.id


class Count(_Effect, frozen=True):
    """Add to a number, or to one entry of a field that maps names to numbers."""

    op: Literal["count"] = "count"
    field: str
    entry: str | None = None
    amount: int

    def inverse(self) -> "Count":
        return self.model_copy(update={"amount": -self.amount})


class Set(_Effect, frozen=True):
    op: Literal["set"] = "set"
    field: str
    old: Any
    new: Any

    def inverse(self) -> "Set":
        return self.model_copy(update={"old": self.new, "new": self.old})


class Add(_Effect, frozen=True):
    op: Literal["add"] = "add"
    data: dict[str, Any]

    def inverse(self) -> "Remove":
        return Remove(kind=self.kind, id=self.id, data=self.data)


class Remove(_Effect, frozen=True):
    op: Literal["remove"] = "remove"
    data: dict[str, Any]

    def inverse(self) -> Add:
        return Add(kind=self.kind, id=self.id, data=self.data)


Effect = Annotated[Count | Set | Add | Remove, Field(discriminator="op")]


def apply(state: State, effect: Effect) -> None:
    kind = KINDS[effect.kind]
    if effect.op == "add":
        state.write(effect.key, kind.model_validate(effect.data))
    elif effect.op == "remove":
        state.write(effect.key, None)
    else:
        fields = dict(vars(state.one(kind, effect.id)))
        if effect.op == "set":
            fields[effect.field] = effect.new
        elif effect.entry is None:
            fields[effect.field] += effect.amount
        else:
            counters = dict(fields[effect.field])
            counters[effect.entry] = counters.get(effect.entry, 0) + effect.amount
            if not all(counters.values()):
                counters = {name: number for name, number in counters.items() if number}
            fields[effect.field] = counters
        state.write(effect.key, kind.model_validate(fields))
