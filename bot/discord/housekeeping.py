"""Expiring prompts, daily backups, clearing what kills have left, and purging the servers that have removed the bot.

A note beside each server's data says which bot last served it, and since when it has been gone. A purge
needs this bot's own note, this process's shard, 30 days, and Discord's word that the bot is not there.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from functools import partial

import discord
from filelock import Timeout
from pydantic import BaseModel, ValidationError

from bot.instance import backup_lock
from bot.network import NETWORK_ERRORS
from bot.settings import Settings
from bot.store import prompts
from bot.store.backups import taken
from bot.store.cache import Cache
from bot.store.connections import StoreTrouble
from bot.store.photos.tidying import prune_backed_up, tidy

log = logging.getLogger(__name__)

BETWEEN_BACKUPS = timedelta(hours=23, minutes=30)
KEPT_AFTER_REMOVAL = timedelta(days=30)
BETWEEN_ROUNDS_SECONDS = 3600
FIRST_ROUND_SECONDS = 120
"""The first round waits, so that the weeks that are due after a start are closed before it."""


class Presence(BaseModel, frozen=True):
    """The note beside a server's data: which bot serves it, and when that bot was removed from it."""

    application: int | None
    left: datetime | None = None


@contextmanager
def _logged(work: str) -> Iterator[None]:
    """Log any error and go on, so that one server's trouble does not end a round."""
    try:
        yield
    except Exception as error:
        expected = isinstance(error, sqlite3.DatabaseError | OSError)
        log.error("Cannot %s: %s", work, error, exc_info=not expected)


class Housekeeper:
    def __init__(
        self, client: discord.Client, serves: Callable[[int], bool], cache: Cache, settings: Settings
    ) -> None:
        self._client = client
        self._serves = serves
        self._cache = cache
        self._store = cache.store
        self._settings = settings
        self._notes = settings.data_dir / "presence"
        self._noted: set[int] = set()
        self._swept: dict[int, int] = {}
        """For each server, the modification time of its backups' folder when they were last cleared of prompts."""

    def _read(self, server: int) -> Presence | None:
        try:
            return Presence.model_validate_json((self._notes / f"{server}.json").read_bytes())
        except (FileNotFoundError, ValidationError):
            return None

    def note(self, server: int, left: datetime | None = None) -> None:
        """Record that this bot serves a server or, given `left`, when it was removed from it."""
        if (server in self._noted and not left) or not self._store.exists(server):
            return
        self._noted.discard(server)
        presence = Presence(application=self._client.application_id, left=left)
        try:
            if self._read(server) != presence:
                self._notes.mkdir(exist_ok=True)
                (self._notes / f"{server}.json").write_text(presence.model_dump_json())
        except OSError as error:
            log.warning("Cannot note the presence of server %s: %s", server, error)
        else:
            if not left:
                self._noted.add(server)

    def note_use(self, server: int, now: datetime) -> None:
        """Note that a server has used a command.

        A server can have the commands without the bot as a member. Its 30 days then run from the end of its last day
        of use.
        """
        midnight = now.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
        self.note(server, None if self._client.get_guild(server) else midnight)

    async def run(self) -> None:
        await self._client.wait_until_ready()
        await asyncio.sleep(FIRST_ROUND_SECONDS)
        while True:
            with _logged("make a round of the servers"):
                await self.make_round(discord.utils.utcnow())
            await asyncio.sleep(BETWEEN_ROUNDS_SECONDS)

    async def make_round(self, now: datetime) -> None:
        for server in filter(self._serves, await asyncio.to_thread(self._store.servers_with_leftovers)):
            async with self._cache.lock(server):
                with _logged(f"clear the drafts of server {server}"):
                    await asyncio.to_thread(self._drop_leftovers, server)
        # Whatever would be too old by the next round goes in this one.
        too_old = now + timedelta(seconds=BETWEEN_ROUNDS_SECONDS) - prompts.LIFE
        for server in filter(self._serves, await asyncio.to_thread(self._store.known_servers)):
            async with self._cache.lock(server):
                # The store logs its own trouble.
                with _logged(f"expire the prompts of server {server}"), suppress(StoreTrouble):
                    await self._store.expire_prompts(server, too_old)
                with _logged(f"tidy the photos of server {server}"), suppress(StoreTrouble):
                    if (album := self._store.photos).folder(server).exists():
                        await self._store.write(server, partial(tidy, album=album, server=server, now=now))
                # A later fold would make the file look changed since its backup.
                await self._store.fold(server)
                with _logged(f"back up server {server}"):
                    await asyncio.to_thread(self._back_up, server, now)
            with _logged(f"see whether to purge server {server}"):
                await self._see_if_gone(server, now)

    def _drop_leftovers(self, server: int) -> None:
        """Delete a server's unfinished files. While `ascendancy backup` runs, they are left for the next round."""
        with suppress(Timeout), backup_lock(self._settings, timeout=0):
            self._store.drop_leftovers(server)

    def _back_up(self, server: int, now: datetime) -> None:
        backups = self._store.backups
        path = self._store.path(server)
        kept = backups.of(server)
        due = not (kept and now - BETWEEN_BACKUPS < taken(kept[-1]) <= now)
        try:
            if self._settings.backups and due and backups.changed(server, path):
                backups.take(server, path, now)
                self._store.photos.back_up(server)
        finally:
            backups.prune(server, now)
            self._sweep_backups(server)

    def _sweep_backups(self, server: int) -> None:
        """Drop the prompts and unneeded photos from a server's backups, if their folder has changed since."""
        folder = self._store.backups.folder(server)
        if folder.exists() and (changed := folder.stat().st_mtime_ns) != self._swept.get(server):
            self._store.backups.amend(server, prompts.drop)
            prune_backed_up(self._store.backups, self._store.photos, server)
            self._swept[server] = changed

    async def _see_if_gone(self, server: int, now: datetime) -> None:
        """Purge a server that removed the bot long ago. In an outage, `get_guild` still finds a server."""
        if self._client.get_guild(server):
            self.note(server)
        elif (presence := self._read(server)) and presence.application == self._client.application_id:
            if presence.left is None:
                self.note(server, now)
            elif now - presence.left >= KEPT_AFTER_REMOVAL and await self._surely_gone(server):
                async with self._cache.lock(server):
                    self._cache.forget(server)
                    await asyncio.to_thread(self._store.purge, server)
                (self._notes / f"{server}.json").unlink()
                log.info(
                    "Purged server %s, which has been without the bot since %s", server, presence.left.date()
                )

    async def _surely_gone(self, server: int) -> bool:
        return await self.is_turned_away(server) and not self._client.get_guild(server)

    async def is_turned_away(self, server: int) -> bool:
        """Whether Discord itself says that the bot is not a member of a server."""
        try:
            await self._client.fetch_guild(server, with_counts=False)
        except NETWORK_ERRORS as error:
            return isinstance(error, discord.NotFound | discord.Forbidden)
        return False
