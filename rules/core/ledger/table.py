"""The records of one kind in one campaign, each read from the store when it is first needed."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import filterfalse
from operator import attrgetter
from typing import Any, Protocol

from rules.core.ledger.record import Record

LINKS = "links"
"""Given in place of a field's name, to find records by the key of a record that they link to."""
RESULTS = "results"
"""The name of `Battle.results`. A battle is indexed under each of its results."""
KIND = "kind"
"""The field by which every record of a table is found."""
_NAME = attrgetter("name")
MOST_HELD = 600
"""Of a kind that has not been read whole, only about this many are kept in memory."""


class Stored(Protocol):
    """A campaign's records as they were last committed."""

    def read(self, kind: str, ids: Sequence[int]) -> Iterable[Record]:
        """Those of these records that exist."""

    def read_all(self, kind: str) -> Iterable[Record]: ...

    def names(self, kind: str) -> dict[int, str]:
        """Each record's name, by id."""

    def find(self, kind: str, field: str, value: object) -> Iterable[int] | None:
        """The ids of the records with this value in a field, or None if only reading them all can tell."""

    def results(self) -> Mapping[Any, Sequence[int]]:
        """Each value of `RESULTS`, with the ids of the battles that have it."""


def values_of(record: Record | None, field: str) -> set[object]:
    if record is None:
        return set()
    if field == LINKS:
        return set(record.links())
    return set(getattr(record, field)) if field == RESULTS else {getattr(record, field)}


class Table:
    def __init__(self, kind: str, stored: Stored | None = None) -> None:
        self.kind = kind
        self.stored = stored
        """None once every record has been read. `rows` is then in order of id."""
        self.rows: dict[int, Record] = {}
        self._written: set[int] = set()
        """The ids that have been written or removed since the last commit, so that the store is out of date."""
        self._indexes: dict[str, dict[object, tuple[int, ...]]] = {}
        """Ids by field and value. Until every record has been read, only the values that were asked for,
        except that `RESULTS` always has them all."""
        self.derived: dict[object, object] = {}
        """What has been worked out from these records alone, since one was last written."""

    def copy(self) -> "Table":
        copy = Table(self.kind, self.stored)
        copy.rows = dict(self.rows)
        copy._written = set(self._written)
        copy._indexes = {field: dict(index) for field, index in self._indexes.items()}
        return copy

    def read_all(self) -> None:
        if self.stored:
            rest = self.stored.read_all(self.kind)
            if known := self.rows.keys() | self._written:
                ids = self.stored.find(self.kind, KIND, self.kind) or ()
                rest = self.stored.read(self.kind, [number for number in ids if number not in known])
            rows = {record.id: record for record in rest} | self.rows
            self.rows = {number: rows[number] for number in sorted(rows)}
            self.stored = None
            self._written = set()
            self._indexes = {}

    def read(self, ids: Sequence[int]) -> None:
        """Load the records with these ids into `rows`, if they exist. Others may be dropped to make room."""
        if not self.stored or self._written.issuperset(filterfalse(self.rows.__contains__, ids)):
            return
        if len(self.rows) > MOST_HELD + len(self._written):
            self.rows = {number: self.rows[number] for number in self._written if number in self.rows}
        unread = [number for number in ids if number not in self.rows and number not in self._written]
        self.rows.update((record.id, record) for record in self.stored.read(self.kind, unread))

    def names(self) -> dict[int, str]:
        stored = self.stored.names(self.kind) if self.stored else {}
        names = {number: name for number, name in stored.items() if number not in self._written}
        return dict(sorted((names | {n: _NAME(record) for n, record in self.rows.items()}).items()))

    def knows(self, field: str, value: object) -> bool:
        """Whether `find` can answer without the store."""
        if not self.stored:
            return True
        return field in self._indexes and (field == RESULTS or value in self._indexes[field])

    def note_stored(self, field: str, value: object, found: Iterable[int]) -> None:
        """Index a value, given the ids of the records that have it in the store."""
        changed = (n for n in self._written if value in values_of(self.rows.get(n), field))
        ids = set(found).difference(self._written).union(changed)
        self._indexes.setdefault(field, {})[value] = tuple(sorted(ids))

    def find(self, field: str, value: object) -> tuple[int, ...]:
        """The ids of the records with this value in a field, in order."""
        if field in self._indexes and (ids := self._indexes[field].get(value)) is not None:
            return ids
        if self.stored and not self.knows(field, value):
            if (found := self.stored.find(self.kind, field, value)) is None:
                self.read_all()
            else:
                self.note_stored(field, value, found)
        return self._index(field).get(value, ())

    def results(self) -> Mapping[Any, tuple[int, ...]]:
        """Of the table of battles: each value of `RESULTS`, with the ids of those that have it."""
        return self._index(RESULTS)

    def _index(self, field: str) -> dict[object, tuple[int, ...]]:
        if field not in self._indexes:
            groups: dict[object, list[int]] = {}
            if self.stored:
                assert field == RESULTS
                for value, ids in self.stored.results().items():
                    groups[value] = [number for number in ids if number not in self._written]
            for number in self._written if self.stored else self.rows:
                for value in values_of(self.rows.get(number), field):
                    groups.setdefault(value, []).append(number)
            self._indexes[field] = {value: tuple(ids) for value, ids in groups.items()}
        return self._indexes[field]

    def write(self, number: int, record: Record | None) -> None:
        """Add, replace or remove a record. One that exists must have been read."""
        self.derived.clear()
        old = self.rows.get(number)
        if record is None:
            del self.rows[number]
        else:
            in_order = self.stored or old is not None or number > next(reversed(self.rows), 0)
            self.rows[number] = record
            if not in_order:
                self.rows = dict(sorted(self.rows.items()))
        if self.stored:
            self._written.add(number)
        for field, index in self._indexes.items():
            if old and record and field != LINKS and getattr(old, field) == getattr(record, field):
                continue
            was = values_of(old, field)
            now = values_of(record, field)
            for value in was - now:
                if value in index:
                    index[value] = tuple(other for other in index[value] if other != number)
            for value in now - was:
                if self.knows(field, value):
                    index[value] = tuple(sorted((*index.get(value, ()), number)))

    def note_committed(self) -> None:
        self._written = set()
