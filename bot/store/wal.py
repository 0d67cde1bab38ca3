"""Opening a file, and keeping its write-ahead log: what a commit waits for, and folding the log into the file.

SQLite would play a log that a kill left into any file of that name, and so ruin one that was copied back by hand.
To tell whose log it is, each log's first write gives the file a new stamp, kept in `application_id`. A stamp is two
numbers: the second number of the stamp before, and a random one. To "fold" a log is to checkpoint and empty it.
"""

import logging
import os
import secrets
import sqlite3
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from bot.store import drafts

log = logging.getLogger(__name__)

Job = Callable[[sqlite3.Connection], None]
PATIENCE = 2.0
"""Seconds to wait for a file that another program has locked."""
SYNCED = "PRAGMA synchronous = EXTRA"
"""A commit is on disk when it returns. EXTRA is FULL, but also covers a file that has no log, such as a backup."""
UNSYNCED = "PRAGMA synchronous = NORMAL"
"""A power cut may undo a commit, until a later one is synced. It cannot damage the file."""
NUMBERS = 2**15
"""Each of a stamp's two numbers is below this limit."""


class Connection(sqlite3.Connection):
    """A connection whose commits survive a power cut, and whose `commit` first does the next job in `jobs`.

    aiosqlite makes a trip to its thread for each call, and under load each trip waits its turn. Queueing a
    job and then awaiting aiosqlite's `commit` does a whole transaction in one trip.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.jobs: deque[Job] = deque()
        self.sees_changes = True
        try:
            # Only macOS needs `fullfsync`.
            self.executescript(
                f"{SYNCED}; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON; PRAGMA wal_autocheckpoint = 0"
            )
        except sqlite3.Error:
            self.close()
            raise

    def commit(self) -> None:
        if self.jobs:
            self.jobs.popleft()(self)
        else:
            super().commit()


def _uri(path: Path, options: str) -> str:
    # Even slashes are escaped. `as_uri` would give a network share's computer as a host, which SQLite refuses.
    return f"file:{quote(os.fsencode(path), safe='')}?{options}"


def log_of(path: Path) -> Path:
    return Path(f"{path}{drafts.LOG}")


def path_of(db: sqlite3.Connection) -> Path:
    return Path(db.execute("PRAGMA database_list").fetchone()[2])


def is_whole(path: Path) -> bool:
    """Whether a file holds all its data by itself, because its log is empty or missing."""
    with suppress(FileNotFoundError):
        return not log_of(path).stat().st_size
    return True


def last_written(path: Path) -> int:
    """When a file or its log was last written to, in nanoseconds."""
    with suppress(FileNotFoundError):
        if (found := log_of(path).stat()).st_size:
            return max(found.st_mtime_ns, path.stat().st_mtime_ns)
    return path.stat().st_mtime_ns


def _stamp_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA application_id").fetchone()[0])


def _stamp(db: sqlite3.Connection) -> None:
    last = _stamp_of(db) % NUMBERS
    db.execute(f"PRAGMA application_id = {last * NUMBERS + 1 + secrets.randbelow(NUMBERS - 1)}")


def _has_anothers_log(path: Path) -> bool:
    """Whether a log's stamp shows that it continues some other file. Raises if the file is no database."""
    start = b""
    with suppress(FileNotFoundError), log_of(path).open("rb") as file:
        start = file.read(128)
    if not start:
        return False
    with closing(sqlite3.connect(_uri(path, "mode=ro&immutable=1"), uri=True)) as alone:
        # Without this, SQLite refuses a file that a kill left half folded, as it is shorter than its header says.
        alone.execute("PRAGMA writable_schema = ON")
        own = _stamp_of(alone)
    # In SQLite's format, these are the number of the log's first page and, if that is 1, its `application_id`.
    page = int.from_bytes(start[32:36])
    stamp = int.from_bytes(start[124:128])
    return page == 1 and stamp != own and stamp // NUMBERS != own % NUMBERS


def _open(path: Path, options: str, timeout: float) -> Connection:
    db = Connection(_uri(path, options), uri=True, timeout=timeout, isolation_level="IMMEDIATE")
    db.sees_changes = "immutable" not in options
    return db


def connect(path: Path, *, only_reading: bool = False) -> Connection:
    """Open a file that exists already. To open one that another process may be writing, pass `only_reading`."""
    timeout = 10 if only_reading else PATIENCE
    if _has_anothers_log(path):
        if only_reading:
            return _open(path, "mode=ro&immutable=1", timeout)
        log.warning("%s has been replaced, so the log of the earlier file is deleted", path)
        drafts.remove(*drafts.companions(path))
    try:
        # The last connection to close a file folds its log in, unless that connection is read-only.
        return _open(path, "mode=ro" if only_reading and not is_whole(path) else "mode=rw", timeout)
    except sqlite3.OperationalError as error:
        is_locked = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
        if is_locked or not is_whole(path) or Path(f"{path}{drafts.JOURNAL}").exists():
            raise
        # A full or read-only disk has no room for a log, but a whole file can still be read.
        return _open(path, "mode=ro&immutable=1", timeout)


def _begin_log(db: sqlite3.Connection, path: Path) -> None:
    if db.execute("PRAGMA journal_mode").fetchone() != ("wal",):
        # Every backup has the stamp 0, so no log may follow on from that.
        _stamp(db)
        if db.execute("PRAGMA journal_mode = WAL").fetchone() != ("wal",):
            raise sqlite3.OperationalError("SQLite cannot keep a log there")
    # SQLite syncs a log's header so that old pages are not taken for new ones. An empty log has no old pages.
    db.execute("PRAGMA synchronous = OFF")
    with db:
        db.execute("BEGIN IMMEDIATE")
        # A stamp must come first in its log, and another program may just have written.
        if is_whole(path):
            _stamp(db)


def prepare_to_write(db: sqlite3.Connection, *, synced: bool = True) -> None:
    """Call before each write to a server's file. Stamps an empty log, and sets whether the commit is synced."""
    try:
        if is_whole(path := path_of(db)):
            _begin_log(db, path)
    finally:
        db.execute(SYNCED if synced else UNSYNCED)


def fold(db: sqlite3.Connection) -> None:
    """Move a log's pages into its file, and empty the log. Raises if another program is still reading them."""
    if is_whole(path := path_of(db)):
        return
    if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
        # Every page may have reached the file all the same. SQLite would then begin the log again with the next
        # write, over its stamp. It does not while the log has a page that the file lacks.
        db.execute(f"PRAGMA application_id = {_stamp_of(db)}")
        busy = sqlite3.OperationalError("database is locked")
        busy.sqlite_errorcode = sqlite3.SQLITE_BUSY
        raise busy
    # `_begin_log` needs the log to be empty on the disk too, and SQLite does not sync the truncation.
    with log_of(path).open("r+b") as emptied:
        os.fsync(emptied)


def close_without_folding(db: sqlite3.Connection) -> None:
    """Close a connection, and leave its log as it is.

    SQLite folds a log when the last connection closes, unless that is read-only. So a read-only one closes last.
    """
    uri = _uri(path_of(db), "mode=ro")
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(uri, uri=True)) as last, closing(db):
        _stamp_of(last)


def copy(db: sqlite3.Connection, to: sqlite3.Connection) -> None:
    """Copy a file and its log as one file that has no log, and so can be read anywhere."""
    db.backup(to)
    to.executescript("PRAGMA application_id; PRAGMA journal_mode = DELETE; PRAGMA application_id = 0")


def try_folder(folder: Path) -> None:
    """Raise unless a folder can hold a file with a log. A disk that is merely full may have room later."""
    folder.mkdir(exist_ok=True)
    trial = folder / f"trial.draft-{os.getpid()}"
    try:
        with closing(Connection(trial)) as db:
            prepare_to_write(db)
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_FULL:
            raise
    finally:
        drafts.remove(trial, *drafts.companions(trial))
