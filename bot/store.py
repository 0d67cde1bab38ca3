"""One SQLite file per server. A connection lasts for one operation, and a commit is on disk when it returns.

Callers hold the server's lock, so a file has one connection at a time.
"""

import asyncio
import errno
import json
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite
from pydantic import TypeAdapter

from bot import schema
from bot.backups import Backups
from rules.core.journal import Entry, Query
from rules.core.records import KINDS, Campaign, Record, Server
from rules.core.report import Offer, Refusal, Report
from rules.core.state import State

log = logging.getLogger(__name__)

T = TypeVar("T")
MOST_CONNECTIONS = 16
PROMPT_LIFE = timedelta(days=7)
_OFFERS = TypeAdapter(list[Offer])
_SAVE_RECORD = "INSERT OR REPLACE INTO records (campaign, kind, id, data) VALUES (?, ?, ?, ?)"
_SAVE_ENTRY = "INSERT INTO journal VALUES (?, ?, ?, ?) ON CONFLICT (interaction) DO NOTHING"
_SAVE_TAGS = "INSERT INTO journal_tags SELECT ?, value, ? FROM json_each(?)"
_SAVE_POST = "INSERT INTO outbox (campaign, entry, report, tried) VALUES (?, ?, ?, ?)"
_DROP_PROMPT = "DELETE FROM prompts WHERE id = ?"
_STALE_BOARDS = """
    SELECT * FROM boards WHERE revision IS NOT (SELECT max(number) FROM journal WHERE campaign = boards.campaign)
    UNION ALL
    SELECT campaign, 0, NULL, 0, NULL FROM records
    WHERE kind = 'campaign' AND campaign NOT IN (SELECT campaign FROM boards)
    AND json_extract(data, '$.stage') != 'ended'
"""


class StoreTrouble(Refusal):
    """The file could not be read or written. Nothing was changed."""


class Repeated(Exception):
    """This interaction is in the journal already."""


@dataclass(frozen=True)
class Directory:
    server: Server = field(default_factory=Server)
    campaigns: dict[int, Campaign] = field(default_factory=dict)


@dataclass(frozen=True)
class Change:
    """All that one transaction writes."""

    campaign: int
    state: State
    entry: Entry | None
    server: Server | None = None
    announcement: Report | None = None
    withdraws: int | None = None
    """An entry whose announcement is not to be posted after all."""
    interaction: int | None = None
    prompt: int | None = None
    deletes: bool = False
    history: Sequence[tuple[int, str, str]] = ()
    """An imported campaign's earlier entries: each one's number, JSON and tags."""


@dataclass(frozen=True)
class Prompt:
    campaign: int
    user: int
    offers: list[Offer]


@dataclass(frozen=True)
class Post:
    id: int
    report: Report
    pages_sent: int
    tried: datetime | None


@dataclass(frozen=True)
class Board:
    campaign: int
    channel: int = 0
    """0 if there is none yet."""
    message: int | None = None
    revision: int = 0
    tried: datetime | None = None


def _moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def _partial_states(rows: Iterable[Sequence[Any]]) -> dict[int, State]:
    """From rows of campaign, kind and data."""
    campaigns: dict[int, list[Record]] = {}
    for campaign, kind, data in rows:
        campaigns.setdefault(campaign, []).append(KINDS[kind].model_validate_json(data))
    return {campaign: State(records) for campaign, records in campaigns.items()}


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


@dataclass
class _Session:
    closing: AsyncExitStack
    db: aiosqlite.Connection | None = None


class Store:
    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / "servers"
        self.backups = Backups(data_dir)
        self._slots = asyncio.Semaphore(MOST_CONNECTIONS)
        self._current: set[int] = set()
        """Servers whose file is known to have this release's format."""
        self._sessions: dict[int, _Session] = {}

    def path(self, server: int) -> Path:
        return self.folder / f"{server}.sqlite3"

    def exists(self, server: int) -> bool:
        """One that has backups and no file has lost it, and must not be given an empty one."""
        return server in self._current or self.path(server).exists() or bool(self.backups.of(server))

    def servers(self) -> list[int]:
        return [int(path.stem) for path in self.folder.glob("*.sqlite3") if path.stem.isdecimal()]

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

    async def _connect(self, server: int) -> aiosqlite.Connection:
        session, path = self._sessions[server], self.path(server)
        if session.db is None:
            if not path.exists():
                raise sqlite3.DatabaseError("the file is missing")
            await session.closing.enter_async_context(self._slots)
            connecting = aiosqlite.Connection(partial(schema.connect, path), iter_chunk_size=64)
            session.db = await session.closing.enter_async_context(connecting)
        if server not in self._current:
            ((version,),) = await session.db.execute_fetchall("PRAGMA user_version")
            if version != len(schema.migrations()):
                aside = partial(self.backups.new_path, server, datetime.now(UTC), f"format-{version}")
                await asyncio.to_thread(schema.upgrade, path, version, aside)
            self._current.add(server)
        return session.db

    @asynccontextmanager
    async def _open(self, server: int, *, write: bool = False) -> AsyncIterator[aiosqlite.Connection]:
        """What is written inside is one transaction."""
        path = self.path(server)
        try:
            if write and not self.exists(server):
                await asyncio.to_thread(schema.create, path)
            async with self.session(server):
                db = await self._connect(server)
                try:
                    yield db
                    if write:
                        await db.commit()
                finally:
                    if db.in_transaction:
                        await db.rollback()
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except (sqlite3.DatabaseError, OSError, schema.NewerFile) as error:
            log.error("Cannot use %s: %s", path, error)
            raise _trouble(error) from error

    async def in_thread(self, server: int, work: Callable[[sqlite3.Connection], T]) -> T:
        """For long work that needs Python between its statements."""

        def run() -> T:
            with closing(schema.connect(self.path(server))) as db:
                return work(db)

        async with self._open(server):
            return await asyncio.to_thread(run)

    def purge(self, server: int) -> None:
        """The backups go first, so that a purge which is cut short never looks like a lost file."""
        self._current.discard(server)
        self.backups.purge(server)
        for path in self.folder.glob(f"{server}.sqlite3*"):
            path.unlink()

    async def _rows(self, server: int, sql: str, *values: object) -> list[sqlite3.Row]:
        if not self.exists(server):
            return []
        async with self._open(server) as db:
            return list(await db.execute_fetchall(sql, values))

    async def _write(self, server: int, sql: str, *values: object) -> int:
        async with self._open(server, write=True) as db:
            return (await db.execute(sql, values)).rowcount

    # Records and the journal

    async def directory(self, server: int) -> Directory:
        sql = "SELECT kind, data FROM records WHERE kind IN ('server', 'campaign') ORDER BY campaign"
        rows = await self._rows(server, sql)
        settings = [Server.model_validate_json(data) for kind, data in rows if kind == "server"]
        campaigns = [Campaign.model_validate_json(data) for kind, data in rows if kind == "campaign"]
        return Directory(settings[0] if settings else Server(), {c.id: c for c in campaigns})

    async def state(self, server: int, campaign: int) -> State:
        async with self._open(server) as db:
            rows = await db.execute_fetchall(
                "SELECT kind, id, data FROM records "
                "WHERE kind IN (SELECT value FROM json_each(?)) AND campaign = ? ORDER BY kind, id",
                (json.dumps(list(KINDS)), campaign),
            )
            ((revision,),) = await db.execute_fetchall(
                "SELECT max(number) FROM journal WHERE campaign = ?", (campaign,)
            )
        records = (KINDS[kind].model_validate_json(data) for kind, _, data in rows if data)
        return State(records, {kind: number for kind, number, _ in rows}, revision or 0)

    async def outline(self, server: int, kinds: Collection[str]) -> tuple[list[State], bool, bool]:
        """Each campaign with only these kinds of record, whether a post waits, and whether a board is stale."""
        rows = await self._rows(
            server,
            "SELECT campaign, kind, data FROM records "
            "WHERE kind IN (SELECT value FROM json_each(?)) AND data IS NOT NULL "
            "UNION ALL SELECT 0, 'post', '' WHERE EXISTS (SELECT 1 FROM outbox) "
            f"UNION ALL SELECT 0, 'board', '' WHERE EXISTS ({_STALE_BOARDS})",
            json.dumps(list(kinds)),
        )
        waiting = {kind for campaign, kind, _ in rows if not campaign}
        return (
            [*_partial_states(row for row in rows if row[0]).values()],
            "post" in waiting,
            "board" in waiting,
        )

    async def entries(self, server: int, campaign: int, query: Query) -> list[Entry]:
        tagged = (
            "AND number IN (SELECT number FROM journal_tags "
            "WHERE campaign = ?1 AND number > ?2 AND tag IN (SELECT value FROM json_each(?5)))"
        )
        rows = await self._rows(
            server,
            f"SELECT data FROM journal WHERE campaign = ?1 AND number > ?2 {tagged * (query.tags is not None)} "
            "ORDER BY number DESC LIMIT ?3 OFFSET ?4",
            *(campaign, query.after, query.most, query.skip),
            *([] if query.tags is None else [json.dumps(list(query.tags))]),
        )
        return [Entry.model_validate_json(data) for (data,) in rows]

    async def commit(self, server: int, change: Change) -> None:
        campaign, state = change.campaign, change.state
        # aiosqlite's thread runs this, so an import's many records are not written out on the event loop.
        records = chain(
            (
                (campaign, *key, record.model_dump_json() if (record := state.at(key)) else None)
                for key in (state.touched if change.entry else ())
            ),
            [(0, "server", 0, change.server.model_dump_json())] if change.server else [],
        )
        async with self._open(server, write=True) as db:
            if change.history:
                await db.executemany(
                    _SAVE_ENTRY, ((campaign, n, None, data) for n, data, _ in change.history)
                )
                await db.executemany(_SAVE_TAGS, ((campaign, n, tags) for n, _, tags in change.history))
            if change.entry:
                await self._journal(db, campaign, change.entry, change.interaction)
            await db.executemany(_SAVE_RECORD, records)
            if change.announcement:
                await db.execute(
                    _SAVE_POST, (campaign, state.revision, change.announcement.model_dump_json(), None)
                )
            if change.withdraws:
                await db.execute(
                    "DELETE FROM outbox WHERE campaign = ? AND entry = ?", (campaign, change.withdraws)
                )
            if change.prompt:
                await db.execute(_DROP_PROMPT, (change.prompt,))
            if change.deletes:
                for table in ("records", "journal", "journal_tags", "outbox", "prompts"):
                    await db.execute(f"DELETE FROM {table} WHERE campaign = ?", (campaign,))

    async def _journal(
        self, db: aiosqlite.Connection, campaign: int, entry: Entry, interaction: int | None
    ) -> None:
        cursor = await db.execute(
            _SAVE_ENTRY,
            (campaign, entry.number, interaction, entry.model_dump_json()),
        )
        if not cursor.rowcount:
            raise Repeated
        await db.execute(
            _SAVE_TAGS,
            (campaign, entry.number, json.dumps(sorted(entry.tags()))),
        )

    # Prompts

    async def save_prompt(self, server: int, number: int, prompt: Prompt, now: datetime) -> None:
        async with self._open(server, write=True) as db:
            await db.execute("DELETE FROM prompts WHERE asked < ?", ((now - PROMPT_LIFE).isoformat(),))
            await db.execute(
                "INSERT OR IGNORE INTO prompts VALUES (?, ?, ?, ?, ?)",
                (
                    number,
                    prompt.campaign,
                    prompt.user,
                    now.isoformat(),
                    _OFFERS.dump_json(prompt.offers).decode(),
                ),
            )

    async def prompt(self, server: int, number: int, now: datetime) -> Prompt | None:
        sql = "SELECT campaign, user, offers FROM prompts WHERE id = ? AND asked >= ?"
        rows = await self._rows(server, sql, number, (now - PROMPT_LIFE).isoformat())
        return Prompt(rows[0][0], rows[0][1], _OFFERS.validate_json(rows[0][2])) if rows else None

    async def drop_prompt(self, server: int, number: int) -> None:
        await self._write(server, _DROP_PROMPT, number)

    # The outbox

    async def add_post(self, server: int, campaign: int, report: Report, tried: datetime) -> None:
        """For a reply that may not have arrived."""
        await self._write(server, _SAVE_POST, campaign, None, report.model_dump_json(), tried.isoformat())

    async def posts(self, server: int) -> list[tuple[Post, State]]:
        """Each with its campaign and players, which is all that rendering it needs."""
        async with self.session(server):
            rows = await self._rows(server, "SELECT * FROM outbox ORDER BY id")
            sql = (
                "SELECT campaign, kind, data FROM records "
                "WHERE kind IN ('campaign', 'player') AND campaign IN (SELECT campaign FROM outbox)"
            )
            casts = _partial_states(await self._rows(server, sql) if rows else ())
        return [
            (Post(number, Report.model_validate_json(report), sent, _moment(tried)), casts[campaign])
            for number, campaign, _, report, sent, tried in rows
        ]

    async def mark_post(self, server: int, post: int, pages_sent: int, tried: datetime) -> bool:
        """False if it has been withdrawn meanwhile."""
        sql = "UPDATE outbox SET pages_sent = ?, tried = ? WHERE id = ?"
        return await self._write(server, sql, pages_sent, tried.isoformat(), post) > 0

    async def drop_post(self, server: int, post: int) -> None:
        await self._write(server, "DELETE FROM outbox WHERE id = ?", post)

    # Boards

    async def stale_boards(self, server: int) -> list[Board]:
        """Those that are behind their campaign, have yet to be posted, or have outlived it."""
        return [
            Board(campaign, channel, message, revision, _moment(tried))
            for campaign, channel, message, revision, tried in await self._rows(server, _STALE_BOARDS)
        ]

    async def save_board(self, server: int, board: Board) -> None:
        if not board.channel:
            await self._write(server, "DELETE FROM boards WHERE campaign = ?", board.campaign)
            return
        values = (
            board.campaign,
            board.channel,
            board.message,
            board.revision,
            board.tried and board.tried.isoformat(),
        )
        await self._write(server, "INSERT OR REPLACE INTO boards VALUES (?, ?, ?, ?, ?)", *values)
