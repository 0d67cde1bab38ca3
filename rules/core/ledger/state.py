"""One campaign's records, read from the store as they are asked for, so that a turn costs what it touches.

A state that others can see never changes. A turn works on a fork, which copies only the kinds that
it writes to, and the fork replaces the original once it is committed. The original must not be read after that.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import TypeVar, cast

from rules.core.base.refusals import Refusal
from rules.core.ledger.record import KINDS, Key, R, Record
from rules.core.ledger.records import Battle, Campaign, Gang, Result
from rules.core.ledger.table import KIND, LINKS, Stored, Table

T = TypeVar("T")


class State:
    def __init__(
        self,
        records: Iterable[Record] = (),
        last_ids: dict[str, int] | None = None,
        revision: int = 0,
        stored: Stored | None = None,
    ) -> None:
        """Each kind in `records` must be complete. Other kinds in `last_ids` are read from `stored` as needed."""
        self.revision = revision
        """The number of the journal's last entry."""
        self.entry_mark = ""
        """A mark of that entry. A file that was put back from a copy reuses entries' numbers, but not their marks."""
        self.touched: set[Key] = set()
        self.replaced: dict[Key, Record | None] = {}
        """What each touched record was when this state was forked."""
        self._last_ids = last_ids or {}
        self._first_new_battle: int | None = None
        """In a fork, the id of the next battle. No stored record refers to it, so the store need not be asked."""
        self._tables: dict[str, Table] = {}
        self._copied: set[str] = set()
        self._from_battles: dict[object, object] = {}
        self._from_rosters: dict[int, dict[str, object]] = {}
        """By gang, what has been worked out from its roster as last committed. Forks share it."""
        self._from_changed_rosters: dict[int, dict[str, object]] = {}
        """The same, for each gang whose roster has been written since."""
        for record in sorted(records, key=attrgetter("id")):
            self._table(record.kind).rows[record.id] = record
        self._tables |= {kind: Table(kind, stored) for kind in self._last_ids if kind not in self._tables}

    def fork(self) -> "State":
        """A copy for one turn to change. It shares each kind's table until it first writes to that."""
        fork = State(revision=self.revision)
        fork._last_ids = dict(self._last_ids)
        fork._tables = dict(self._tables)
        fork._from_rosters = self._from_rosters
        fork._from_changed_rosters = {gang: {} for gang in self._from_changed_rosters}
        fork.entry_mark = self.entry_mark
        fork._first_new_battle = self.next_id(Battle)
        return fork

    def note_committed(self) -> None:
        """The store now has all that was written to this state."""
        for kind in self._copied:
            self._tables[kind].note_committed()
        self._from_rosters = self._from_rosters | self._from_changed_rosters
        self._from_changed_rosters = {}
        self.touched = set()
        self.replaced = {}
        self._copied = set()
        self._first_new_battle = None

    def __len__(self) -> int:
        """The number of records in memory."""
        return sum(len(table.rows) for table in self._tables.values())

    def _table(self, kind: str) -> Table:
        return self._tables.get(kind) or self._tables.setdefault(kind, Table(kind))

    def _find(self, kind: str, field: str, value: object) -> tuple[int, ...]:
        table = self._tables.get(kind) or self._table(kind)
        is_about_a_new_battle = field == Battle.kind and value is not None and value == self._first_new_battle
        if is_about_a_new_battle and not table.knows(field, value):
            table.note_stored(field, value, ())
        return table.find(field, value)

    def _read(self, kind: str, ids: Sequence[int]) -> list[Record]:
        if not ids:
            return []
        (table := self._tables[kind]).read(ids)
        return list(map(table.rows.__getitem__, ids))

    def _all(self, kind: str) -> dict[int, Record]:
        if (table := self._table(kind)).stored:
            table.read_all()
        return table.rows

    def records(self) -> Iterable[Record]:
        return (record for kind in list(self._tables) for record in self._all(kind).values())

    @property
    def campaign(self) -> Campaign:
        (campaign,) = self._all(Campaign.kind).values()
        return campaign  # type: ignore[return-value]

    def all(self, kind: type[R]) -> Collection[R]:
        """Every record of a kind, in order of id. For a kind that grows with play, prefer the methods below."""
        return cast("Collection[R]", self._all(kind.kind).values())

    def where(self, kind: type[R], field: str, value: object) -> list[R]:
        """The records of a kind with this value in a field, in order of id. It uses an index, not a scan."""
        ids = self._find(kind.kind, field, value)
        return cast("list[R]", self._read(kind.kind, ids)) if ids else []

    def matching(self, kind: type[R], **values: object) -> list[R]:
        """The records that have all these values, in order of id. No other is read. Give the rarest value first."""
        ids: set[int] | None = None
        for field, value in values.items():
            found = self._find(kind.kind, field, value)
            if not (ids := set(found) if ids is None else ids.intersection(found)):
                break
        return cast("list[R]", self._read(kind.kind, sorted(ids or ())))

    def names(self, kind: type[Record]) -> dict[int, str]:
        """The name of each record of a kind that has names, in order of id, without reading the records."""
        return self._table(kind.kind).names()

    def several(self, kind: type[R], ids: Iterable[int]) -> list[R]:
        """The records with these ids, which must all exist."""
        return cast("list[R]", self._read(kind.kind, list(ids)))

    def ids(self, kind: type[Record], field: str = KIND, value: object = None) -> Sequence[int]:
        """The ids of the records that `all` or `where` would give, without reading them."""
        return self._find(kind.kind, field, kind.kind if field == KIND else value)

    def count(self, kind: type[Record], field: str = KIND, value: object = None) -> int:
        return len(self.ids(kind, field, value))

    def results(self) -> dict[Result, Sequence[int]]:
        """Each distinct `Result`, with the ids of the battles that have it. Only an index is read, and no battle."""
        return {Result(*value): ids for value, ids in self._table(Battle.kind).results().items() if ids}

    def from_battles(self, work_out: Callable[["State"], T]) -> T:
        """The result of `work_out(state)`, which is cached until a battle or a fixture is next written."""
        if work_out not in self._from_battles:
            self._from_battles[work_out] = work_out(self)
        return cast("T", self._from_battles[work_out])

    def from_kind(self, kind: type[Record], work_out: Callable[["State", str], T], name: str) -> T:
        """The result of `work_out(state, name)`, which may read only this kind, and is cached until one is written."""
        known = self._table(kind.kind).derived
        if (work_out, name) not in known:
            known[work_out, name] = work_out(self, name)
        return cast("T", known[work_out, name])

    def from_roster(self, gang: int, what: str, work_out: Callable[[], T]) -> T:
        """The result of `work_out()`, which may read only that gang's records that are `on_a_roster`.

        It is cached under `what`, from turn to turn, until one of those is next written.
        """
        rosters = self._from_changed_rosters if gang in self._from_changed_rosters else self._from_rosters
        known = rosters.setdefault(gang, {})
        if what not in known:
            known[what] = work_out()
        return cast("T", known[what])

    def _note_roster_changed(self, record: Record | None) -> None:
        for kind, number in record.links() if record else ():
            if kind == Gang.kind:
                self._from_changed_rosters[number] = {}
            else:
                self._note_roster_changed(self.at((kind, number)))

    def _linked(self, kind: str, key: Key, *others: Key) -> Sequence[int]:
        ids = self._find(kind, LINKS, key)
        return sorted(set(ids).intersection(*(self._find(kind, LINKS, k) for k in others))) if others else ids

    def linked_to(self, kind: type[R], key: Key, *others: Key) -> list[R]:
        """The records of a kind that are linked to all of these, in order of id."""
        return cast("list[R]", self._read(kind.kind, self._linked(kind.kind, key, *others)))

    def latest_first(self, kind: type[R], *linked_to: Key) -> Iterator[R]:
        """The records of a kind, or those linked to all of these. Only as many are read as are taken."""
        ids = self._linked(kind.kind, *linked_to) if linked_to else self._find(kind.kind, KIND, kind.kind)
        end = len(ids)
        size = 2
        while end:
            yield from cast("list[R]", self._read(kind.kind, ids[max(0, end - size) : end][::-1]))
            end = max(0, end - size)
            size = min(4 * size, 512)

    def changed(self, kind: type[R]) -> list[R]:
        """Those of a kind that have been added or changed since the fork, and are still here."""
        numbers = sorted(number for touched, number in self.touched if touched == kind.kind)
        return [record for number in numbers if (record := self.get(kind, number))]

    def relying_on(self, key: Key) -> list[Record]:
        """The records of any kind that link to this one."""
        return [record for kind in list(self._tables) for record in self._read(kind, self._linked(kind, key))]

    def at(self, key: Key) -> Record | None:
        kind, number = key
        table = self._tables.get(kind) or self._table(kind)
        if number not in table.rows and table.stored and 0 < number <= self._last_ids[kind]:
            table.read([number])
        return table.rows.get(number)

    def get(self, kind: type[R], number: int | None) -> R | None:
        return None if number is None else cast("R | None", self.at((kind.kind, number)))

    def one(self, kind: type[R], number: int) -> R:
        """Like `get`, but raises a refusal if the record has gone, since an old button may still name it."""
        table = self._tables.get(kind.kind)
        if (record := (table and table.rows.get(number)) or self.at((kind.kind, number))) is None:
            raise Refusal("What that refers to is no longer part of the campaign.")
        return record  # type: ignore[return-value]

    def next_id(self, kind: type[Record]) -> int:
        """The id for a new record. No id is used twice, even if its record has since gone."""
        return self._last_ids.get(kind.kind, 0) + 1

    def write(self, key: Key, record: Record | None) -> None:
        kind, number = key
        old = self.at(key)
        self.replaced.setdefault(key, old)
        if kind not in self._copied:
            self._copied.add(kind)
            self._tables[kind] = self._table(kind).copy()
        self._tables[kind].write(number, record)
        self._last_ids[kind] = max(number, self._last_ids.get(kind, 0))
        self.touched.add(key)
        if kind in (Battle.kind, "challenge"):
            self._from_battles.clear()
        elif KINDS[kind].on_a_roster:
            self._note_roster_changed(old)
            self._note_roster_changed(record)
