"""What every record is: frozen, with a permanent id. What can be derived is not stored."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Annotated, Any, ClassVar, Protocol, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from rules.core.base.names import LONGEST_NAME
from rules.core.base.text import capital, quoted, when

Key = tuple[str, int]
"""A record's kind and id."""
R = TypeVar("R", bound="Record")
Title = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
WeekNumber = Annotated[int, Field(ge=0, le=10_000)]
KINDS: dict[str, type["Record"]] = {}


def one_of(known: Collection[str], what: str) -> AfterValidator:
    """A validator for a name that the rules look up, so that an edited export cannot bring in an unknown one."""

    def check(value: str) -> str:
        if value not in known:
            raise ValueError(f"I know no {what} called {quoted(value)}")
        return value

    return AfterValidator(check)


def ids_of(**kinds: str) -> tuple[tuple[str, str], ...]:
    """Fields that hold the id of another record, each with that record's kind."""
    return tuple(kinds.items())


class Lookup(Protocol):
    """The rest of the campaign, for a record that names another."""

    def get(self, kind: type[R], number: int | None) -> R | None: ...


class Record(BaseModel):
    """Something stored. Its fields' bounds are beyond what play can reach, and keep an import harmless."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_max_length=30_000)
    kind: ClassVar[str]
    refers_to: ClassVar[tuple[tuple[str, str], ...]] = ()
    bookkeeping: ClassVar[bool] = False
    """Records of this kind are left out of the preview of an undo or a void."""
    may_be_replaced: ClassVar[bool] = False
    """One that has been removed since was not used up, so that is no bar to undoing what added it."""
    changes_rules: ClassVar[bool] = False
    on_a_roster: ClassVar[bool] = False
    """It is a gang's member or possession, and its links lead to that gang. See `State.from_roster`."""

    id: int = Field(ge=0, le=1 << 31)

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if cls.kind in KINDS:
            raise TypeError(f"{cls.__name__} has the same kind as {KINDS[cls.kind].__name__}: {cls.kind}")
        if unknown := dict(cls.refers_to).keys() - cls.model_fields.keys():
            raise TypeError(f"{cls.__name__} has no field {unknown.pop()}")
        if cls.kind:
            KINDS[cls.kind] = cls

    def links(self) -> Iterable[Key]:
        """The records that this one cannot do without."""
        return [(kind, number) for field, kind in self.refers_to if (number := getattr(self, field))]

    def label(self, records: Lookup) -> str:
        """What the record is called in the preview of an undo. A subclass may add its owner's name."""
        return str(getattr(self, "name", "")) or f"{capital(self.kind)} {self.id}"

    def describe(self, field: str, records: Lookup) -> str | None:
        """A field's value in words, for a preview. None if nobody needs to read it."""
        name = field.replace("_", " ")
        value = getattr(self, field)
        if isinstance(value, bool):
            return name if value else f"not {name}"
        if isinstance(value, datetime):
            return f"{name} {when(value)}"
        if isinstance(value, str | int):
            return f"{name} {value}"
        return f"{name} as before" if value else f"no {name}"


def id_of(record: Record | None) -> int | None:
    return record.id if record else None
