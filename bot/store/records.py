"""Reading and writing records, and the index by which they are found without being parsed.

sqlite3 gives up the interpreter's lock for each row that it reads or writes, and under load waits long to get it
back. So records go to and fro as JSON lists. Parsing holds that lock, so a list is never longer than a batch.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from types import GenericAlias
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from rules.core.campaign.nights.records import timed_nights
from rules.core.engine.decisions import timed_decisions
from rules.core.ledger.record import KINDS, Key, Record
from rules.core.ledger.records import Battle, Campaign, Player
from rules.core.ledger.state import State
from rules.core.ledger.table import KIND, LINKS, RESULTS, values_of

T = TypeVar("T")
Connect = Callable[[], AbstractContextManager[sqlite3.Connection]]

ALSO_INDEXED = {
    "attendance": ("night",),
    "battle": (LINKS, RESULTS, "week", "status", "scenario", "stake", "win_for", "is_disputed"),
    "chapter": ("mission",),
    "crew": (LINKS, "battle"),
    "challenge": (LINKS, "status", "battle", "challenger", "opponent", "is_fixture", "made_for"),
    "date": ("fixture",),
    "decision": ("gang", "about", "topic", "entry", "battle", "before_battle", "is_timed"),
    "deed claim": ("status", "answered_in"),
    "fighter": (LINKS, "gang", "fate", "starving", "is_captive", "is_hired_gun", "is_laid_up", "is_young"),
    "injury": ("mutation",),
    "night": ("is_timed",),
    "photo": (LINKS, "on"),
}
"""Each field in a kind's `refers_to` is indexed, and so are these. A change to either needs an upgrade."""
TOO_COMMON = (None, False, "reported", "alive")
"""Values that most records have, which an index would not help to find."""
BATCH = 200
LISTING = "CAST('[' || group_concat(data) || ']' AS BLOB)"
_OF_KIND = "FROM records WHERE kind = ? AND campaign = ?"
_READ = f"SELECT {LISTING} {_OF_KIND} AND id IN (SELECT value FROM json_each(?))"
_READ_ON = f"""
    SELECT max(id), count(*), {LISTING}
    FROM (SELECT id, data {_OF_KIND} AND id > ? AND data IS NOT NULL ORDER BY id LIMIT {BATCH})
"""
_IDS = f"SELECT json_group_array(id) {_OF_KIND} AND data IS NOT NULL"
_NAMES = f"SELECT json_group_object(id, json_extract(data, '$.name')) {_OF_KIND} AND data IS NOT NULL"
_FIND = "SELECT json_group_array(id) FROM record_keys WHERE kind = ? AND campaign = ? AND key = ?"
_RESULTS = f"""
    SELECT json_group_array(json_array(json(substr(key, length('{RESULTS} ') + 1)), json(ids))) FROM (
        SELECT key, json_group_array(id) AS ids FROM record_keys
        WHERE kind = ? AND campaign = ? AND key GLOB '{RESULTS} *' GROUP BY key
    )
"""
ENTRY_MARK = "coalesce(CAST(interaction AS TEXT), json_extract(data, '$.at'))"
"""SQL for an entry's identity. It tells apart two entries that got one number because the file was restored."""
_OPENING = f"""
    SELECT (SELECT max(number) FROM journal WHERE campaign = ?1),
        (SELECT {ENTRY_MARK} FROM journal WHERE campaign = ?1 ORDER BY number DESC LIMIT 1),
        json_group_array((SELECT max(id) FROM records WHERE kind = value AND campaign = ?1))
    FROM json_each(?2)
"""
_ADD_KEYS = """
    INSERT INTO record_keys (campaign, kind, key, id)
    SELECT ?, json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]') FROM json_each(?)
"""


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, BATCH)), [])


@cache
def _reader(kind: str) -> TypeAdapter[list[Record]]:
    listing: Any = GenericAlias(list, KINDS[kind])
    return TypeAdapter(listing)


def parse(kind: str, listing: bytes | None) -> list[Record]:
    return _reader(kind).validate_json(listing) if listing else []


@cache
def _indexed(kind: str) -> frozenset[str]:
    return frozenset((*dict(KINDS[kind].refers_to), *ALSO_INDEXED.get(kind, ())))


def _key(field: str, value: object) -> str:
    if field == RESULTS:
        return f"{field} {json.dumps(value)}"
    return " ".join(map(str, (field, *value))) if isinstance(value, tuple) else f"{field} {value}"


def keys_of(record: Record | None) -> set[str]:
    """A record's keys in the index, one for each value of its indexed fields."""
    if record is None:
        return set()
    return {
        _key(field, value)
        for field in _indexed(record.kind)
        for value in values_of(record, field)
        if value not in TOO_COMMON
    }


def _as_tuples(listing: list[Any]) -> tuple[Any, ...]:
    return tuple([_as_tuples(part) if isinstance(part, list) else part for part in listing])


def _keys_to_look_up(kind: str, field: str, value: Any) -> list[str] | None:
    if field in _indexed(kind):
        return None if value in TOO_COMMON else [_key(field, value)]
    if field == LINKS and KINDS[kind].links is Record.links:
        return [_key(name, value[1]) for name, target in KINDS[kind].refers_to if target == value[0]]
    return None


@dataclass(frozen=True)
class StoredRecords:
    """One campaign's records in a file."""

    connect: Connect
    campaign: int

    def _row(self, sql: str, kind: str, *values: object) -> Any:
        with self.connect() as db:
            return db.execute(sql, (kind, self.campaign, *values)).fetchone()

    def read(self, kind: str, ids: Sequence[int]) -> Iterator[Record]:
        for batch in batches(ids):
            yield from parse(kind, *self._row(_READ, kind, str(batch)))

    def read_all(self, kind: str) -> Iterator[Record]:
        last = -1
        found = BATCH
        while found == BATCH:
            last, found, listing = self._row(_READ_ON, kind, last)
            yield from parse(kind, listing)

    def names(self, kind: str) -> dict[int, str]:
        return {int(number): name for number, name in json.loads(*self._row(_NAMES, kind)).items()}

    def find(self, kind: str, field: str, value: object) -> list[int] | None:
        if field == KIND:
            return list(json.loads(*self._row(_IDS, kind)))
        if (keys := _keys_to_look_up(kind, field, value)) is None:
            return None
        return [number for key in keys for number in json.loads(*self._row(_FIND, kind, key))]

    def results(self) -> dict[Any, list[int]]:
        return {_as_tuples(value): ids for value, ids in json.loads(*self._row(_RESULTS, Battle.kind))}

    def state(self) -> State:
        """The campaign's state. Its own record, players and timed decisions are read now, for the event loop."""
        with self.connect() as db:
            revision, mark, lasts = db.execute(_OPENING, (self.campaign, json.dumps(list(KINDS)))).fetchone()
        last_ids = {
            kind: last for kind, last in zip(KINDS, json.loads(lasts), strict=True) if last is not None
        }
        state = State((), last_ids, revision or 0, self)
        state.entry_mark = mark or ""
        state.all(Campaign)
        state.all(Player)
        timed_decisions(state)
        timed_nights(state)
        return state


def save_rows(db: sqlite3.Connection, rows: Sequence[tuple[int, str, int, str | None]]) -> None:
    places = ", ".join(["(?, ?, ?, ?)"] * len(rows))
    sql = f"INSERT INTO records VALUES {places} ON CONFLICT (kind, campaign, id) DO UPDATE SET data = excluded.data"
    db.execute(sql, [*chain(*rows)])


def index(
    db: sqlite3.Connection, campaign: int, changes: Iterable[tuple[Key, Record | None, Record | None]]
) -> None:
    """Update the index for some changed records. Each change is a key, the old record and the new one."""
    gone = []
    added = []
    for (kind, number), old, new in changes:
        was = keys_of(old)
        now = keys_of(new)
        gone += [(kind, key, number) for key in was - now]
        added += [(kind, key, number) for key in now - was]
    if gone:
        sql = "DELETE FROM record_keys WHERE campaign = ? AND kind = ? AND key = ? AND id = ?"
        db.executemany(sql, ((campaign, *row) for row in gone))
    if added:
        db.execute(_ADD_KEYS, (campaign, json.dumps(added)))


def index_stored(db: sqlite3.Connection, campaign: int, kind: str, number: int, data: str | None) -> None:
    """Index a record that has no keys yet, given its JSON. One that cannot be read is left for `check` to name."""
    if data and kind in KINDS:
        with suppress(ValidationError):
            index(db, campaign, [((kind, number), None, KINDS[kind].model_validate_json(data))])


def save(db: sqlite3.Connection, campaign: int, state: State) -> int:
    """Store the records that have changed in a state, and return their size in bytes."""
    size = 0
    for keys in batches(sorted(state.touched)):
        changes = [(key, state.replaced[key], state.at(key)) for key in keys]
        rows = [(campaign, *key, new.model_dump_json() if new else None) for key, _, new in changes]
        save_rows(db, rows)
        index(db, campaign, changes)
        size += sum(len(data.encode()) + len(",\n") for *_, data in rows if data)
    return size
