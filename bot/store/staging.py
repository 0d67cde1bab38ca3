"""Where an import is built: a file of its own, so that neither memory nor the server's file has to hold half of one."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryFile

from bot.files.archive import Landing, read_archive
from bot.store import entries, records, room, schema
from rules.core.base.refusals import Refusal
from rules.core.ledger.journal import Entry
from rules.core.ledger.record import Record
from rules.core.ledger.state import State

TABLES = ("records", "record_keys", "journal", "journal_tags", "room")


class Staging:
    """One campaign in an otherwise empty database."""

    def __init__(self, db: sqlite3.Connection, campaign: int, folder: Path | None = None) -> None:
        """Its photos' pictures are put in `folder`, if there is one."""
        self._folder = folder
        self._db = db
        self._campaign = campaign
        self._stored = records.StoredRecords(lambda: nullcontext(db), campaign)

    def state(self) -> State:
        return self._stored.state()

    def add_entry(self, entry: Entry) -> None:
        entries.save(self._db, self._campaign, entry)

    def save(self, state: State) -> None:
        records.save(self._db, self._campaign, state)

    def add_picture(self, key: str, data: bytes) -> None:
        if self._folder:
            (self._folder / f"{key}.photo").write_bytes(data)

    def read_all(self, kind: str) -> Iterable[Record]:
        return self._stored.read_all(kind)


@contextmanager
def staged_state(path: Path, campaign: int) -> Iterator[State]:
    with closing(sqlite3.connect(path, check_same_thread=False)) as db:
        yield Staging(db, campaign).state()


def stage(data: bytes, landing: Landing, path: Path) -> None:
    """Read an export into a new file, or refuse it. The file is scratch, so it is never synced."""
    with closing(sqlite3.connect(path)) as db, TemporaryFile(dir=path.parent) as spare:
        db.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF")
        schema.lay_out(db)
        read_archive(data, landing, Staging(db, landing.number, path.parent), spare)
        if not (weight := room.weigh(db, landing.number)).can_travel:
            raise Refusal("That campaign is too large for me to export again, so I have not imported it.")
        room.note_weight(db, landing.number, weight)
        db.commit()
