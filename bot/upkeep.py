"""What a host does by hand: `ascendancy backup`, `check`, `restore` and `forget`. Each says why if it fails."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import ValidationError

from bot.clerk import Clerk, Request
from bot.errands import ERRANDS
from bot.instance import AlreadyRunning, backup_lock, sole_instance
from bot.randomness import randbelow
from bot.settings import Settings
from bot.store import drafts, schema, wal
from bot.store.backups import copy_soundly
from bot.store.cache import Cache
from bot.store.connections import RESTORING, StoreTrouble
from bot.store.entries import MAY_HOLD_AN_ID, tags_of
from bot.store.queries import Store
from bot.store.records import keys_of
from rules.core.base.documents import fault_in
from rules.core.base.text import counted
from rules.core.engine.asker import Person
from rules.core.ledger.journal import Entry, check_sums, replay_entry
from rules.core.ledger.record import KINDS
from rules.core.ledger.records import Server
from rules.core.ledger.state import State
from rules.core.views.exports.transfers import note_restore

TROUBLE = (sqlite3.DatabaseError, OSError, ValueError, StoreTrouble, schema.NewerFile)
RUNNING = "Stop the bot first: it is running on this data folder. Nothing was changed."


def back_up(settings: Settings) -> str | None:
    store = Store(settings.data_dir)
    now = datetime.now(UTC)
    unchanged = 0
    failed = 0
    for server in (servers := store.known_servers()):
        try:
            if store.backups.changed(server, store.path(server)):
                with backup_lock(settings):
                    print(store.backups.take(server, store.path(server), now))
                    store.photos.back_up(server)
            else:
                unchanged += 1
            store.backups.prune(server, now)
        except TROUBLE as error:
            failed += 1
            print(f"{store.path(server)}: {error}")
    copied = counted(len(servers) - unchanged - failed, "file")
    print(f"Backed up {copied} in {settings.data_dir}; {unchanged:,} unchanged.")
    return f"{counted(failed, 'file')} could not be backed up." if failed else None


def _verify_campaign(db: sqlite3.Connection, campaign: int) -> None:
    """Raise unless a campaign's journal, records and indexes agree. The journal is large, so it is not read whole."""
    replayed = State()
    tags = set[tuple[int, str]]()
    for (data,) in db.execute("SELECT data FROM journal WHERE campaign = ? ORDER BY number", (campaign,)):
        replay_entry(replayed, entry := Entry.model_validate_json(data))
        tags.update((entry.number, tag) for tag in tags_of(entry, data))
    rows = db.execute("SELECT kind, data FROM records WHERE campaign = ? AND data IS NOT NULL", (campaign,))
    records = [KINDS[kind].model_validate_json(data) for kind, data in rows]
    check_sums(replayed, records)
    indexed = set(db.execute("SELECT number, tag FROM journal_tags WHERE campaign = ?", (campaign,)))
    # An entry keeps that tag after an erasure has taken the id out of it.
    if not tags <= indexed or any(tag != MAY_HOLD_AN_ID for _, tag in indexed - tags):
        raise ValueError("the journal's index does not match it")
    keys = db.execute("SELECT kind, id, key FROM record_keys WHERE campaign = ?", (campaign,))
    if set(keys) != {(record.kind, record.id, key) for record in records for key in keys_of(record)}:
        raise ValueError("the records' index does not match them")


def verify(path: Path) -> None:
    """Raise if a file is unsound. A copy is checked, so that the file is held for a moment only."""
    if not path.exists():
        raise ValueError("the file is missing")
    # SQLite keeps a nameless database in a temporary file once it is large, and even a kill leaves nothing of it.
    with closing(sqlite3.connect("")) as db:
        copy_soundly(path, db)
        schema.upgrade(db)
        for (data,) in db.execute("SELECT data FROM records WHERE campaign = 0"):
            Server.model_validate_json(data)
        numbers = db.execute("SELECT campaign FROM records WHERE campaign UNION SELECT campaign FROM journal")
        for (campaign,) in numbers.fetchall():
            try:
                _verify_campaign(db, campaign)
            except (ValueError, KeyError) as error:
                cause = fault_in(error) if isinstance(error, ValidationError) else error
                raise ValueError(f"campaign {campaign}: {cause}") from None


def check(settings: Settings) -> str | None:
    store = Store(settings.data_dir)
    failed = 0
    for server in (servers := store.known_servers()):
        try:
            verify(store.path(server))
        except TROUBLE as error:
            failed += 1
            print(f"{store.path(server)}: {error}")
    print(f"Checked {counted(len(servers), 'file')} in {settings.data_dir}: {len(servers) - failed:,} sound.")
    return f"{counted(failed, 'file')} failed. See: ascendancy restore --help" if failed else None


async def _pause_and_announce(store: Store, server: int, when: datetime, now: datetime) -> None:
    """Pause each restored campaign, and drop what waited in the backup's outbox, which is out of date."""
    cache = Cache(store)
    clerk = Clerk(cache, randbelow, wake=lambda *_: None)
    call = note_restore(f"{when:%d %B %Y, %H:%M} UTC")
    for post, _ in await store.posts(server):
        await store.drop_post(server, post.id)
    await clerk.outdate_buttons(server)
    for campaign in list((await cache.directory(server)).campaigns.values()):
        if not campaign.ended:
            await clerk.act_alone(server, campaign.id, call, now)
    await store.run(server, wal.fold)


def _latest_sound(store: Store, server: int) -> Path:
    for backup in reversed(store.backups.of(server)):
        try:
            verify(backup)
        except TROUBLE as error:
            print(f"Passing over {backup}: {error}")
        else:
            return backup
    raise ValueError(f"there is no sound backup in {store.backups.folder(server)}")


def _chosen(store: Store, server: int, named: Path) -> Path:
    backup = (named if named.exists() else store.backups.folder(server) / named).resolve()
    if not backup.exists():
        kept = ", ".join(path.name for path in store.backups.of(server)) or "none"
        raise ValueError(f"there is no {named}. Its backups: {kept}")
    for name in (backup.parent.name, backup.name.partition(".")[0]):
        # Discord's ids are far longer than a date in a folder's name.
        if name.isdecimal() and len(name) > 14 and name != str(server):
            raise ValueError(f"{backup} is from server {name}")
    verify(backup)
    return backup


def _copy_bytes(source: Path, to: Path) -> None:
    with drafts.draft_of(to) as draft, source.open("rb") as old, draft.open("wb") as kept:
        shutil.copyfileobj(old, kept)
        kept.flush()
        os.fsync(kept)


def _copy_aside(live: Path, aside: Path) -> None:
    """Copy a file byte for byte, since it may be damaged. If its log cannot be folded in, that is copied too."""
    with suppress(sqlite3.DatabaseError), closing(wal.connect(live)) as db:
        wal.fold(db)
    _copy_bytes(live, aside)
    if not wal.is_whole(live):
        _copy_bytes(wal.log_of(live), wal.log_of(aside))


def _swap_in(store: Store, server: int, backup: Path, now: datetime) -> None:
    """Put a backup in place of a server's file, once the new file is complete and the old one is copied aside."""
    live = store.path(server)
    when = datetime.fromtimestamp(backup.stat().st_mtime, UTC)
    store.folder.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=store.folder, prefix=RESTORING) as scratch:
        draft = Store(Path(scratch))
        draft.folder.mkdir()
        with closing(wal.Connection(draft.path(server))) as copy:
            copy_soundly(backup, copy)
        asyncio.run(_pause_and_announce(draft, server, when, now))
        if live.exists():
            aside = store.backups.new_path(server, now, "replaced")
            _copy_aside(live, aside)
            print(f"What it replaces is kept as {aside}")
        store.photos.restore(server)
        drafts.remove(*drafts.companions(live))
        draft.path(server).replace(live)


def restore(settings: Settings, server: int, backup: Path | None) -> str | None:
    store = Store(settings.data_dir)
    try:
        with sole_instance(settings.model_copy(update={"shard_ids": None})):
            backup = _chosen(store, server, backup) if backup else _latest_sound(store, server)
            _swap_in(store, server, backup, datetime.now(UTC))
    except AlreadyRunning:
        return RUNNING
    except TROUBLE as error:
        return f"Cannot restore server {server}: {error}. Nothing was changed."
    print(f"Restored {backup}. Its clocks are paused until an Arbitrator resumes them.")
    return None


async def _forget_on(store: Store, server: int, user: int) -> bool:
    """Do what `/privacy forget` does. Returns whether any campaign there, or in the backups, knew the person."""
    cache = Cache(store)
    clerk = Clerk(cache, randbelow, wake=lambda *_: None)
    turn = await clerk.look(Request(datetime.now(UTC), server, Person(user, "")), "server", lambda turn: turn)
    await ERRANDS["dossier"](cache, server, turn)
    was_known = turn.reply.download is not None
    turn.reply.lines = []
    await ERRANDS["forget"](cache, server, turn)
    if turn.reply.lines:
        raise ValueError(f"a backup in {store.backups.folder(server)} is damaged. Delete it")
    return was_known


def forget(settings: Settings, user: int, only: int | None) -> str | None:
    """Erase a person who cannot ask in Discord, from one server or from all."""
    store = Store(settings.data_dir)
    known = 0
    failed = 0
    set_aside = filter(store.backups.every_copy, store.backups.servers())
    stored = {*store.known_servers(), *set_aside, *store.servers_with_leftovers()}
    servers = [server for server in sorted(stored) if only in (None, server)]
    if only and not servers:
        return f"Nothing is stored for server {only}."
    try:
        with sole_instance(settings.model_copy(update={"shard_ids": None})):
            for server in servers:
                try:
                    # These go even if the server's file is too damaged for the rest.
                    store.drop_leftovers(server)
                    known += asyncio.run(_forget_on(Store(settings.data_dir), server, user))
                except TROUBLE as error:
                    failed += 1
                    print(f"{store.path(server)}: {error}")
    except AlreadyRunning:
        return RUNNING
    print(f"Erased {user} from {counted(len(servers) - failed, 'server')}, of which {known:,} knew them.")
    return f"The erasure is not complete on {counted(failed, 'server')}." if failed else None
