"""What a server's file holds: records, the journal, prompts, and the outbox. Callers hold its lock."""

import asyncio
import json
import logging
import sqlite3
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from bot.store import entries, erasure, live, prompts, records, room, staging, wal
from bot.store.connections import ServerFiles
from bot.store.photos import index
from bot.store.photos.album import name_of
from bot.store.records import LISTING, StoredRecords
from rules.core.base.report import Asked, Offer, Report
from rules.core.campaign.photos.keeping import Photo, photos_removed, photos_taken_back
from rules.core.ledger.journal import Entry, Query
from rules.core.ledger.record import Record
from rules.core.ledger.records import Campaign, Server
from rules.core.ledger.state import State

log = logging.getLogger(__name__)

_SAVE_POST = "INSERT INTO outbox (campaign, entry, report, tried) VALUES (?, ?, ?, ?)"
_REVISION = "(SELECT max(number) FROM journal WHERE campaign = ?1)"
_DROP_PROMPT = "DELETE FROM prompts WHERE id = ?"
_CAMPAIGNS_AND_PLAYERS_OF_POSTS = f"""
    SELECT campaign, kind, {LISTING} FROM records
    WHERE kind IN ('campaign', 'player') AND campaign IN (SELECT campaign FROM outbox) GROUP BY kind, campaign
"""
_LAST_ENTRIES_OF_POSTS = f"""
    SELECT campaign, number, {records.ENTRY_MARK} FROM journal WHERE (campaign, number) IN (
        SELECT campaign, (SELECT max(number) FROM journal WHERE campaign = outbox.campaign) FROM outbox
    )
"""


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
    imported: Path | None = None
    """The file in which an import has built the campaign, up to this entry."""
    closing: bool = False
    """Whether the entry is one of the few that a campaign still takes once it has reached its size limit."""
    needs_live: Sequence[str] = ()
    """The subjects that must have a live message."""
    notices: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """Notices to redraw, each with the players whom it must notify."""
    showing: live.Showing | None = None
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """The pictures of the entry's new photos, by key."""


@dataclass(frozen=True)
class Prompt:
    campaign: int
    user: int
    offers: list[Offer]
    asked: Asked | None = None


@dataclass(frozen=True)
class Post:
    id: int
    report: Report
    pages_sent: int
    tried: datetime | None


@cache
def _release() -> str:
    return version("ascendancy-bot")


def _moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def _partial_states(rows: Iterable[Sequence[Any]]) -> dict[int, State]:
    """Each campaign's state, with only the records in these rows of campaign, kind and JSON list."""
    campaigns: dict[int, list[Record]] = {}
    for campaign, kind, listing in rows:
        campaigns.setdefault(campaign, []).extend(records.parse(kind, listing))
    return {campaign: State(found) for campaign, found in campaigns.items()}


def _commit(change: Change, db: sqlite3.Connection) -> live.Marked:
    campaign = change.campaign
    state = change.state
    entry = change.entry
    if change.imported:
        db.execute("ATTACH ? AS staged", (str(change.imported),))
        for table in staging.TABLES:
            db.execute(f"INSERT INTO main.{table} SELECT * FROM staged.{table}")
    if entry:
        data = entries.save(db, campaign, entry, change.interaction)
        size = records.save(db, campaign, state)
        if not (change.closing or change.deletes):
            room.charge(db, state.campaign, data, size)
        index.set_aside(db, campaign, photos_taken_back(state, entry), entry.at)
        index.no_longer_aside(db, campaign, (photo.key for photo in state.changed(Photo)))
    if change.server:
        records.save_rows(db, [(0, "server", 0, change.server.model_dump_json())])
    if change.announcement:
        db.execute(_SAVE_POST, (campaign, state.revision, change.announcement.model_dump_json(), None))
    if change.withdraws:
        db.execute("DELETE FROM outbox WHERE campaign = ? AND entry = ?", (campaign, change.withdraws))
    if change.prompt:
        db.execute(_DROP_PROMPT, (change.prompt,))
    index.take_off_messages(db, campaign, photos_removed(state))
    if change.deletes:
        index.drop_campaign(db, campaign)
        for table in (*staging.TABLES, "outbox", "prompts", "digests"):
            db.execute(f"DELETE FROM {table} WHERE campaign = ?", (campaign,))
        live.drop_campaign(db, campaign)
        erasure.note_remnants(db)
    elif entry or change.showing:
        return live.mark(db, state, entry, change.needs_live, change.notices, change.showing)
    return live.Marked()


class Store(ServerFiles):
    async def _rows(self, server: int, sql: str, *values: object) -> list[Any]:
        if not self.exists(server):
            return []
        return await self.run(server, lambda db: db.execute(sql, values).fetchall())

    async def _write(self, server: int, sql: str, *values: object, synced: bool = True) -> int:
        return await self.write(server, lambda db: db.execute(sql, values).rowcount, synced=synced)

    # Records and the journal

    async def directory(self, server: int) -> Directory:
        sql = "SELECT kind, data FROM records WHERE kind IN ('server', 'campaign') ORDER BY campaign"
        rows = await self._rows(server, sql)
        settings = [Server.model_validate_json(data) for kind, data in rows if kind == "server"]
        campaigns = [Campaign.model_validate_json(data) for kind, data in rows if kind == "campaign"]
        return Directory(settings[0] if settings else Server(), {c.id: c for c in campaigns})

    def state(self, server: int, campaign: int) -> State:
        """A campaign's state. Call this, `campaigns_of` and `entries` only inside `read`."""
        return StoredRecords(partial(self.reading, server), campaign).state()

    def campaigns_of(self, server: int, user: int) -> set[int]:
        sql = """
            SELECT json_group_array(campaign) FROM records
            WHERE kind = 'player' AND instr(data, ?1) AND json_extract(data, '$.user') = ?1
        """
        with self.reading(server) as db:
            return set(json.loads(*db.execute(sql, (user,)).fetchone()))

    async def outline(self, server: int, kinds: Collection[str]) -> tuple[list[State], bool, bool]:
        """What the clock needs to know of a server.

        Returns each campaign's state with only these kinds of record, whether the outbox has a post, and whether any
        live message is out of date.
        """
        rows = await self._rows(
            server,
            f"SELECT campaign, kind, {LISTING} FROM records "
            "WHERE kind IN (SELECT value FROM json_each(?)) GROUP BY kind, campaign "
            "UNION ALL SELECT 0, 'post', '' WHERE EXISTS (SELECT 1 FROM outbox) "
            "UNION ALL SELECT 0, 'live', '' WHERE EXISTS (SELECT 1 FROM live WHERE behind IS NOT NULL)",
            json.dumps(list(kinds)),
        )
        waiting = {kind for campaign, kind, _ in rows if not campaign}
        states = _partial_states(row for row in rows if row[0])
        return list(states.values()), "post" in waiting, "live" in waiting

    def entries(self, server: int, campaign: int, query: Query) -> list[Entry]:
        sql = "SELECT data FROM journal WHERE campaign = ?1"
        values: list[object] = [campaign, query.after, query.most, query.skip]
        if query.tags is None:
            sql += " AND number > ?2"
        else:
            # With `number > ?2` outside the subquery too, SQLite would walk every entry from there on.
            sql += (
                " AND number IN (SELECT number FROM journal_tags "
                "WHERE campaign = ?1 AND number > ?2 AND tag IN (SELECT value FROM json_each(?5)))"
            )
            values.append(json.dumps(list(query.tags)))
        if query.without:
            values.append(json.dumps(query.without))
            sql += f" AND json_extract(data, '$.action') NOT IN (SELECT value FROM json_each(?{len(values)}))"
        with self.reading(server) as db:
            rows = db.execute(f"{sql} ORDER BY number DESC LIMIT ?3 OFFSET ?4", values)
            return [Entry.model_validate_json(data) for (data,) in rows]

    async def entry_mark(self, server: int, campaign: int, number: int) -> str | None:
        sql = f"SELECT {records.ENTRY_MARK} FROM journal WHERE campaign = ? AND number = ?"
        return next((mark for (mark,) in await self._rows(server, sql, campaign, number)), None)

    async def commit(self, server: int, change: Change) -> live.Marked:
        # A change with none of these only notes where a live message is, which needs no sync.
        synced = bool(change.entry or change.server or change.announcement)
        campaign = change.campaign
        removed = photos_removed(change.state)
        aside = photos_taken_back(change.state, change.entry) if change.entry else []
        gone = ["*"] if change.deletes else [photo.key for photo in removed if photo not in aside]

        def commit(db: sqlite3.Connection) -> live.Marked:
            marked = _commit(change, db)
            if change.pictures:
                replaced = (self.photos.path(server, campaign, key) for key in gone)
                self.photos.require_room(server, sum(map(len, change.pictures.values())), replaced)
            self.photos.add(server, campaign, change.pictures)
            return marked

        try:
            marked = await self.write(server, commit, synced=synced, creating=True)
        finally:
            if change.imported:
                self.close_after_use(server)
        if not (gone or aside):
            return marked
        try:
            await asyncio.to_thread(self.photos.delete, server, [name_of(campaign, key) for key in gone])
        except OSError as error:
            log.error("Cannot delete photos of server %s until the next round: %s", server, error)
        return marked._replace(more_than_the_board=True)

    # Digests. One is good until its campaign has another entry, or another release reads it.

    def digest(self, server: int, campaign: int) -> str | None:
        """Call this only inside `read`."""
        sql = f"SELECT data FROM digests WHERE campaign = ?1 AND release = ?2 AND revision = {_REVISION}"
        with self.reading(server) as db:
            return next((data for (data,) in db.execute(sql, (campaign, _release())).fetchall()), None)

    async def save_digests(self, server: int, digests: Mapping[int, str]) -> None:
        sql = f"REPLACE INTO digests VALUES (?1, {_REVISION}, ?2, ?3)"
        rows = [(campaign, _release(), data) for campaign, data in digests.items()]
        await self.write(server, lambda db: db.executemany(sql, rows).rowcount, synced=False)

    # Prompts

    async def save_prompt(self, server: int, number: int, prompt: Prompt, now: datetime) -> None:
        def save(db: sqlite3.Connection) -> None:
            offers = prompts.pack(prompt.offers, prompt.asked)
            row = (number, prompt.campaign, prompt.user, now.isoformat(), offers)
            db.execute("INSERT OR IGNORE INTO prompts VALUES (?, ?, ?, ?, ?)", row)
            prompts.trim(db, prompt.user, keeping=number)

        await self.write(server, save, synced=False, creating=True)

    async def prompt(self, server: int, number: int, now: datetime) -> Prompt | None:
        sql = "SELECT campaign, user, offers FROM prompts WHERE id = ? AND asked >= ?"

        def read(db: sqlite3.Connection) -> Prompt | None:
            row = db.execute(sql, (number, (now - prompts.LIFE).isoformat())).fetchone()
            return Prompt(row[0], row[1], *prompts.unpack(row[2])) if row else None

        return await self.run(server, read) if self.exists(server) else None

    async def drop_prompt(self, server: int, number: int) -> None:
        await self._write(server, _DROP_PROMPT, number, synced=False)

    async def expire_prompts(self, server: int, before: datetime) -> None:
        """Drop the prompts asked before a time. If there are none, nothing is written, so no new backup is due."""
        if await self._rows(server, "SELECT 1 FROM prompts WHERE asked < ? LIMIT 1", before.isoformat()):
            await self.write(server, partial(prompts.drop, before=before), synced=False)

    # The outbox. Every write is synced: if a power cut undid one, a post could be lost or sent twice.

    async def add_post(self, server: int, campaign: int, report: Report, tried: datetime | None) -> None:
        """Queue a post. `tried` is given if it is a reply that may have arrived."""
        await self._write(
            server, _SAVE_POST, campaign, None, report.model_dump_json(), tried and tried.isoformat()
        )

    async def posts(self, server: int, trying: datetime | None = None) -> list[tuple[Post, State]]:
        """The waiting posts, each with a state of only its campaign and players, which rendering needs.

        Given `trying`, those that have never been tried are marked as tried then, which saves a write for each.
        """

        def read(db: sqlite3.Connection) -> tuple[list[Any], list[Any], list[Any]]:
            waiting = db.execute("SELECT * FROM outbox ORDER BY id").fetchall()
            if trying and any(tried is None for *_, tried in waiting):
                wal.prepare_to_write(db)
                db.execute("UPDATE outbox SET tried = ? WHERE tried IS NULL", (trying.isoformat(),))
            listings = db.execute(_CAMPAIGNS_AND_PLAYERS_OF_POSTS).fetchall()
            return waiting, listings, db.execute(_LAST_ENTRIES_OF_POSTS).fetchall()

        rows, listings, last_entries = await self.run(server, read) if self.exists(server) else ([], [], [])
        states = _partial_states(listings)
        for campaign, revision, mark in last_entries:
            states[campaign].revision = revision
            states[campaign].entry_mark = mark
        return [
            (Post(number, Report.model_validate_json(report), sent, _moment(tried)), states[campaign])
            for number, campaign, _, report, sent, tried in rows
        ]

    async def mark_post(self, server: int, post: int, pages_sent: int, tried: datetime) -> bool:
        """Note that a page of a post is being tried. Returns False if the post has been withdrawn."""
        sql = "UPDATE outbox SET pages_sent = ?, tried = ? WHERE id = ?"
        return await self._write(server, sql, pages_sent, tried.isoformat(), post) > 0

    async def drop_post(self, server: int, post: int) -> None:
        await self._write(server, "DELETE FROM outbox WHERE id = ?", post)
