"""Dated copies of each server's file, by SQLite's backup API, so that they are safe beside a running bot."""

import logging
import os
import sqlite3
from collections.abc import Callable, Collection
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.store import drafts, schema, wal

log = logging.getLogger(__name__)

MOST_KEPT = 14
LONGEST_KEPT = timedelta(days=30)
SKEW = timedelta(minutes=1)
STAMP = "%Y-%m-%dT%H%M%SZ"


def taken(backup: Path) -> datetime:
    return datetime.strptime(backup.name.split(".")[0], STAMP).replace(tzinfo=UTC)


def copy_soundly(source: Path, copy: sqlite3.Connection) -> None:
    """Copy a file and check the copy. Raises DatabaseError if it is damaged."""
    with closing(wal.connect(source, only_reading=True)) as db:
        # The backup API would wait for ever on a locked file, where a read gives up.
        db.execute("BEGIN")
        if not db.execute("PRAGMA user_version").fetchone()[0]:
            raise sqlite3.DatabaseError("it holds no Ascendancy data")
        wal.copy(db, copy)
    if (verdict := copy.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise sqlite3.DatabaseError(" ".join(verdict.split()))


def _amend(backup: Path, change: Callable[[sqlite3.Connection], None]) -> None:
    modified = backup.stat().st_mtime_ns
    try:
        with closing(wal.connect(backup)) as db:
            schema.upgrade(db)
            change(db)
    finally:
        os.utime(backup, ns=(modified, modified))


class Backups:
    """Every server's backups. Each is given its source's modification time, which shows whether that has changed."""

    def __init__(self, data_dir: Path) -> None:
        self.root = data_dir / "backups"

    def folder(self, server: int) -> Path:
        return self.root / str(server)

    def servers(self) -> list[int]:
        return [int(path.name) for path in self.root.glob("*") if path.name.isdecimal()]

    def of(self, server: int) -> list[Path]:
        """A server's backups, oldest first, without the files that a restore or an upgrade set aside."""
        return sorted(self.folder(server).glob("????-??-??T??????Z.sqlite3"))

    def every_copy(self, server: int) -> set[Path]:
        """A server's backups, and the files that were set aside."""
        return set(self.folder(server).glob("*.sqlite3"))

    def new_path(self, server: int, now: datetime, why: str = "") -> Path:
        self.folder(server).mkdir(parents=True, exist_ok=True)
        while (path := self.folder(server) / f"{now:{STAMP}}{why and '.' + why}.sqlite3").exists():
            now += timedelta(seconds=1)
        return path

    def changed(self, server: int, source: Path) -> bool:
        kept = self.of(server)
        return not kept or kept[-1].stat().st_mtime_ns != wal.last_written(source)

    def take(self, server: int, source: Path, now: datetime) -> Path:
        """Make a backup, which appears whole and verified or not at all."""
        modified = wal.last_written(source)
        from_the_future = [kept for kept in self.of(server) if taken(kept) > now + SKEW]
        for number, misdated in enumerate(reversed(from_the_future), 1):
            misdated.replace(self.new_path(server, now - number * SKEW))
        path = self.new_path(server, max([now, *map(taken, self.of(server))]))
        with drafts.draft_of(path) as draft:
            with closing(wal.Connection(draft)) as copy:
                copy_soundly(source, copy)
            os.utime(draft, ns=(modified, modified))
        return path

    def prune(self, server: int, now: datetime) -> None:
        """Delete old backups, but never the latest. Only one at a time goes for its age: the clock may be wrong."""
        kept = self.of(server)
        files = sorted(self.folder(server).glob("????-??-??T??????Z*.sqlite3"))
        old = [path for path in files if path not in kept[-1:] and now - taken(path) > LONGEST_KEPT]
        for path in (*kept[:-MOST_KEPT], *old[:1]):
            drafts.remove(path, *drafts.companions(path))

    def amend(
        self, server: int, change: Callable[[sqlite3.Connection], None], besides: Collection[Path] = ()
    ) -> list[Path]:
        """Apply a change to each of a server's copies, first upgrading any that is in an earlier format.

        Returns the damaged ones, which cannot be changed and go with age. Any other failure is raised.
        """
        damaged = []
        for path in sorted(self.every_copy(server).difference(besides)):
            try:
                _amend(path, change)
            except sqlite3.DatabaseError as error:
                if path.stat().st_size == 0:
                    # Release 0.2.0 left an empty copy if it was killed while copying, once SQLite rolls that back.
                    drafts.remove(path, *drafts.companions(path))
                elif path in self.of(server) and isinstance(error, sqlite3.OperationalError):
                    raise
                else:
                    log.warning("Cannot amend %s: %s", path, error)
                    damaged.append(path)
        return damaged
