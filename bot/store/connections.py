"""Connections to the servers' files, and the timer that folds each write-ahead log into its file.

Callers hold the server's lock, so a file has one connection at a time.
"""

import asyncio
import errno
import logging
import shutil
import sqlite3
import threading
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TypeVar
from weakref import WeakValueDictionary

import aiosqlite

from bot.store import drafts, schema, wal
from bot.store.backups import Backups
from bot.store.photos.album import USUAL_ALLOWANCE, Album
from bot.store.wal import Job
from rules.core.base.refusals import Interruption

log = logging.getLogger(__name__)

T = TypeVar("T")
MOST_CONNECTIONS = 16
MOST_IDLE = 20
BETWEEN_FOLDS_SECONDS = 15.0
RESTORING = "restoring-"
"""The prefix of the temporary folder in which a restore builds its file. Inside, it is laid out as a data folder."""


class StoreTrouble(Interruption):
    """A server's file could not be read or written."""


def _trouble(error: Exception) -> StoreTrouble:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if isinstance(error, schema.NewerFile):
        cause = "This server's data was saved by a newer release of the bot. Its host must upgrade."
    elif code == sqlite3.SQLITE_FULL or getattr(error, "errno", None) == errno.ENOSPC:
        cause = "The host's disk is full. Tell whoever hosts the bot, then try again."
    elif code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        cause = "Another program is using this server's data. Try again in a moment."
    elif isinstance(error, sqlite3.OperationalError | OSError):
        cause = "I cannot use the host's disk: it may be full or read-only. Tell whoever hosts the bot."
    else:
        cause = "This server's data file is damaged. Whoever hosts the bot must restore it."
    return StoreTrouble(cause, "Nothing was changed.")


def _last_touched(path: Path) -> tuple[int, ...]:
    """A value that changes whenever a file is written, replaced or deleted, or gets other permissions."""
    with suppress(OSError):
        found = path.stat()
        return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns
    return ()


def _fold_unless_busy(db: sqlite3.Connection) -> None:
    """Fold a log, but fail at once if another program is using the file: the server's commands would wait too."""
    db.execute("PRAGMA busy_timeout = 0")
    try:
        wal.fold(db)
    finally:
        db.execute(f"PRAGMA busy_timeout = {wal.PATIENCE * 1000:.0f}")


@dataclass
class _Connection:
    db: aiosqlite.Connection = field(init=False)
    jobs: deque[Job] = field(default_factory=deque)
    reusable: bool = True
    left_at: tuple[int, ...] = ()
    """What `_last_touched` gave for the file when this connection fell idle."""

    async def do(self, job: Job) -> None:
        self.jobs.append(job)
        try:
            await self.db.commit()
        except (sqlite3.Error, schema.NewerFile, asyncio.CancelledError):
            self.reusable = False
            raise

    async def close(self) -> None:
        # aiosqlite's `stop` closes the connection in one call to its thread, where `close` takes two.
        if stopped := self.db.stop():
            await stopped


@dataclass
class _Session:
    closing: AsyncExitStack
    connection: _Connection | None = None


class ServerFiles:
    def __init__(self, data_dir: Path, photo_megabytes: int = USUAL_ALLOWANCE) -> None:
        self.folder = data_dir / "servers"
        self.backups = Backups(data_dir)
        self.photos = Album(data_dir, photo_megabytes)
        self._slots = asyncio.Semaphore(MOST_CONNECTIONS)
        self._current: set[int] = set()
        """Servers whose file is known to have this release's format."""
        self._sessions: dict[int, _Session] = {}
        self._idle: dict[int, _Connection] = {}
        self._most_idle = 0
        self._in_use: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """A lock for each server, held while its connection is in use. A fold takes this, and not `Cache.lock`."""
        self._unfolded: set[int] = set()
        """Servers that may have something in their log."""
        self._thread = threading.local()
        """In each connection's thread, the attribute `open` holds the server's id and the connection."""

    def path(self, server: int) -> Path:
        return self.folder / f"{server}.sqlite3"

    @contextmanager
    def scratch(self, server: int) -> Iterator[Path]:
        """A path for a temporary file, which is deleted when the block ends."""
        folder = self.folder / f"{server}.scratch"
        with self._as_trouble(server):
            drafts.remove(folder)
            folder.mkdir(parents=True)
            try:
                yield folder / "file"
            finally:
                shutil.rmtree(folder, ignore_errors=True)

    def servers_with_leftovers(self) -> set[int]:
        """The servers for which a kill has left an unfinished file. They need not have a data file yet."""
        paths = (*drafts.leftovers(self.folder), *self.folder.glob(f"{RESTORING}*/servers/*"))
        names = (path.name.partition(".")[0] for path in paths)
        in_backups = (
            server for server in self.backups.servers() if drafts.leftovers(self.backups.folder(server))
        )
        return {*(int(name) for name in names if name.isdecimal()), *in_backups}

    def drop_leftovers(self, server: int) -> None:
        """Delete a server's unfinished files, and every restore's folder. No restore can run at the same time."""
        drafts.remove(
            *drafts.leftovers(self.folder, f"{server}.*"),
            *drafts.leftovers(self.backups.folder(server)),
            *drafts.leftovers(self.photos.folder(server)),
            *drafts.leftovers(self.photos.backup_folder(server)),
            *self.folder.glob(f"{RESTORING}*"),
        )

    def exists(self, server: int) -> bool:
        """Whether a server has data. One with only backups has lost its file, and must not get an empty one."""
        return server in self._current or self.path(server).exists() or bool(self.backups.of(server))

    def servers(self) -> list[int]:
        return [int(path.stem) for path in self.folder.glob("*.sqlite3") if path.stem.isdecimal()]

    def known_servers(self) -> list[int]:
        """Every server with a file, and every one that has lost its file but has backups."""
        return sorted({*self.servers(), *filter(self.backups.of, self.backups.servers())})

    @asynccontextmanager
    async def session(self, server: int) -> AsyncIterator[None]:
        """Operations inside share one connection, which is opened only if one of them needs it."""
        if server in self._sessions:
            yield
            return
        async with AsyncExitStack() as stack:
            self._sessions[server] = _Session(stack)
            try:
                yield
            finally:
                del self._sessions[server]

    def _open(self, server: int, connection: _Connection) -> sqlite3.Connection:
        try:
            db = wal.connect(self.path(server))
        except sqlite3.OperationalError:
            if self.path(server).exists():
                raise
            raise sqlite3.DatabaseError("the file is missing") from None
        db.jobs = connection.jobs
        connection.reusable = db.sees_changes
        return db

    @asynccontextmanager
    async def keeping_open(self, serves: Callable[[int], bool] = lambda _: True) -> AsyncIterator[None]:
        """Inside this block, recent connections stay open and logs are folded on a timer. It ends by folding them all.

        Outside it, a connection is closed after its session, which folds its log in. Logs that a kill has left are
        folded too, for the servers that this process `serves`.
        """
        self._unfolded.update(filter(serves, self.servers()))
        stopping = asyncio.Event()
        self._most_idle = MOST_IDLE
        folding = asyncio.create_task(self._keep_folding(stopping))
        try:
            yield
        finally:
            stopping.set()
            await folding
            await self.close()

    async def _keep_folding(self, stopping: asyncio.Event) -> None:
        """Fold the logs on a timer. Each fold is its own task, so a server that is busy importing delays no other."""
        async with asyncio.TaskGroup() as folds:
            while not stopping.is_set():
                try:
                    await asyncio.wait_for(stopping.wait(), BETWEEN_FOLDS_SECONDS)
                except TimeoutError:
                    for server in self._unfolded:
                        folds.create_task(self.fold(server))

    async def close(self) -> None:
        self._most_idle = 0
        await asyncio.gather(*(self.fold(server, wal.fold) for server in self._unfolded))
        while self._idle:
            await self._idle.popitem()[1].close()

    async def fold(self, server: int, folding: Job = _fold_unless_busy) -> None:
        """Make a server's file whole by itself. If that fails, its log keeps everything, and it is tried again."""
        self._unfolded.discard(server)
        try:
            if not wal.is_whole(self.path(server)):
                async with self._connection(server) as connection:
                    await connection.do(folding)
        except (sqlite3.Error, OSError) as error:
            log.warning("Cannot fold its log into %s yet: %s", self.path(server), error)
            self._unfolded.add(server)

    def _is_safe_to_close(self, server: int) -> bool:
        """Closing an idle connection folds its log in, which would ruin a file that has been replaced meanwhile."""
        path = self.path(server)
        return self._idle[server].left_at == _last_touched(path) or wal.is_whole(path)

    async def _take_connection(self, server: int) -> _Connection:
        if idle := self._idle.pop(server, None):
            if idle.left_at == _last_touched(self.path(server)):
                return idle
            # With a log, SQLite does not notice that a file has been replaced or damaged, and would write on.
            try:
                await idle.do(wal.close_without_folding)
            finally:
                await idle.close()
        connection = _Connection()
        opening = partial(self._open, server, connection)
        connection.db = await aiosqlite.Connection(opening, iter_chunk_size=64)
        return connection

    @asynccontextmanager
    async def _connection(self, server: int) -> AsyncIterator[_Connection]:
        path = self.path(server)
        async with self._in_use.setdefault(server, asyncio.Lock()), self._slots:
            connection = await self._take_connection(server)
            try:
                yield connection
            finally:
                if not wal.is_whole(path):
                    self._unfolded.add(server)
                if connection.reusable and self._most_idle:
                    connection.left_at = _last_touched(path)
                    self._idle[server] = connection
                    if len(self._idle) > self._most_idle:
                        self._idle.pop(next(filter(self._is_safe_to_close, self._idle), server)).db.stop()
                else:
                    await connection.close()

    def close_after_use(self, server: int) -> None:
        """Have the server's next session open its file afresh."""
        if (session := self._sessions.get(server)) and session.connection:
            session.connection.reusable = False

    async def _do(self, server: int, job: Job) -> None:
        async with self.session(server):
            if (session := self._sessions[server]).connection is None:
                session.connection = await session.closing.enter_async_context(self._connection(server))
            await session.connection.do(job)

    def _bring_up_to_date(self, server: int, db: sqlite3.Connection) -> None:
        def copy_to(old: int) -> Path:
            drafts.remove(*drafts.leftovers(self.backups.folder(server), "*.format-*"))
            return self.backups.new_path(server, datetime.now(UTC), f"format-{old}")

        schema.copy_and_upgrade(db, copy_to)
        self._current.add(server)

    async def run(self, server: int, work: Callable[[sqlite3.Connection], T], *, creating: bool = False) -> T:
        """Do some work on a server's file, off the event loop. If it writes, use `write`."""
        results: list[T] = []

        def transaction(db: sqlite3.Connection) -> None:
            self._thread.open = server, db
            if server not in self._current:
                self._bring_up_to_date(server, db)
            with db:
                results.append(work(db))

        with self._as_trouble(server):
            if creating and not self.exists(server):
                await asyncio.to_thread(schema.create, self.path(server))
            await self._do(server, transaction)
        return results[0]

    async def write(
        self,
        server: int,
        work: Callable[[sqlite3.Connection], T],
        *,
        synced: bool = True,
        creating: bool = False,
    ) -> T:
        """Do one transaction. It is on disk when this returns, unless `synced` is False."""

        def transaction(db: sqlite3.Connection) -> T:
            try:
                wal.prepare_to_write(db, synced=synced)
                with db:
                    return work(db)
            finally:
                db.execute(wal.SYNCED)

        return await self.run(server, transaction, creating=creating)

    @contextmanager
    def _as_trouble(self, server: int) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except (sqlite3.DatabaseError, OSError, schema.NewerFile) as error:
            log.error("Cannot use %s: %s", self.path(server), error)
            raise _trouble(error) from error

    async def read(self, server: int, work: Callable[[], T]) -> T:
        """Do some work that may read a server's file through `reading`, off the event loop."""

        def holding_the_file(db: sqlite3.Connection) -> T:
            db.execute("BEGIN")
            return work()

        return await self.run(server, holding_the_file) if self.exists(server) else work()

    @contextmanager
    def reading(self, server: int) -> Iterator[sqlite3.Connection]:
        """A connection to read from: the one that `read` is using in this thread, or else a new read-only one."""
        whose, db = getattr(self._thread, "open", (None, None))
        if db and whose == server:
            yield db
        else:
            with closing(wal.connect(self.path(server), only_reading=True)) as own:
                yield own

    def purge(self, server: int) -> None:
        """Delete all of a server's data.

        The file goes last, so that a purge which is cut short is taken up again, and never looks like a lost file.
        """
        self._current.discard(server)
        if connection := self._idle.pop(server, None):
            connection.db.stop()
        self.drop_leftovers(server)
        drafts.remove(
            self.photos.folder(server),
            self.backups.folder(server),
            *self.folder.glob(f"{server}.sqlite3?*"),
            self.path(server),
        )
