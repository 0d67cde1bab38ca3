"""The clock: a map from each server to the next time that it needs a look.

A look reads what is due from the file itself, so an early alarm is harmless and nothing is indexed
on disk. Each server is looked at in its own task, so one failure or slow post holds up no other.
"""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

import discord

from bot.clerk import Clerk
from bot.deputy import Deputy
from bot.discord.live import LiveMessages
from bot.discord.outbox import Outbox
from bot.store.connections import StoreTrouble
from bot.timekeeping import Kept, keep_time

log = logging.getLogger(__name__)

TICK = timedelta(seconds=10)
AFTER_FAILURE = timedelta(seconds=40)
KEEPING_AT_ONCE = 3
POSTING_AT_ONCE = 16
"""Sixteen servers posting at once can use Discord's whole limit, at a third of a second a request."""
CROWD = 200
IN_A_ROW = 5
"""Deputies are called when `CROWD` servers wait, and this many in a row have each had something due."""
DEPUTIES = min(2, os.cpu_count() or 1)


class Scheduler:
    def __init__(
        self,
        client: discord.Client,
        serves: Callable[[int], bool],
        clerk: Clerk,
        outbox: Outbox,
        live: LiveMessages,
    ) -> None:
        self._client = client
        self._serves = serves
        self._clerk = clerk
        self._cache = clerk.cache
        self._outbox = outbox
        self._live = live
        self._alarms: dict[int, datetime] = {}
        self._visits: dict[int, asyncio.Task[None]] = {}
        self._refreshes: dict[int, asyncio.Task[None]] = {}
        self._keeping = asyncio.Semaphore(KEEPING_AT_ONCE)
        self._posting = asyncio.Semaphore(POSTING_AT_ONCE)
        self._deputies: list[Deputy] = []
        self._waiting = self._acted_in_a_row = 0
        self._deputising: asyncio.Task[None] | None = None
        self._last_tick: datetime | None = None
        self.stopping = False
        """Once this is set, work that has yet to begin is left for the next start."""

    def wake(self, server: int, at: datetime) -> None:
        self._alarms[server] = min(at, self._alarms.get(server, at))

    def scan(self, now: datetime) -> None:
        for server in filter(self._serves, self._cache.store.servers()):
            self.wake(server, now)

    def tick(self, now: datetime) -> None:
        """Visit each server whose alarm is due, unless the bot has left it, and refresh live messages."""
        if self._last_tick and now < self._last_tick - TICK:
            # The clock has gone back, which would put off every retry.
            self.scan(now)
        self._last_tick = now
        for server in [server for server, at in self._alarms.items() if at <= now]:
            if server not in self._visits and self._client.get_guild(server):
                del self._alarms[server]
                self._begin(self._visits, self._visit, server, now)
        for server in (self._clerk.boards_behind | self._clerk.cards_behind) - self._visits.keys():
            self._see_to_live(server, now)

    async def run(self) -> None:
        """Tick for ever. A tasks.loop would stall when the wall clock goes back, and spin when it leaps ahead."""
        await self._client.wait_until_ready()
        while True:
            now = discord.utils.utcnow()
            try:
                self.tick(now)
            except Exception:
                log.exception("Cannot look for what is due")
            soonest = min((at for at in self._alarms.values() if at > now), default=now + TICK)
            await asyncio.sleep(max(min(soonest - now, TICK), TICK / 50).total_seconds())

    async def idle(self) -> None:
        await asyncio.gather(
            *self._visits.values(), *self._refreshes.values(), *filter(None, [self._deputising])
        )

    def _begin(
        self,
        tasks: dict[int, asyncio.Task[None]],
        work: Callable[[int, datetime], Awaitable[None]],
        server: int,
        now: datetime,
    ) -> None:
        async def guarded() -> None:
            with self._retrying(server, now):
                await work(server, now)
            del tasks[server]

        tasks[server] = asyncio.create_task(guarded())

    @contextmanager
    def _retrying(self, server: int, now: datetime) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not isinstance(error, StoreTrouble):
                log.exception("Cannot keep time or post for server %s", server)
            self.wake(server, now + AFTER_FAILURE)

    async def _visit(self, server: int, now: datetime) -> None:
        kept = await self._keep_time(server, now)
        for alarm in [*kept.alarms, now + AFTER_FAILURE] if kept.failed else kept.alarms:
            self.wake(server, alarm)
        if kept.post_waits:
            self._clerk.posted.add(server)
        if kept.live_is_behind:
            self._clerk.boards_behind.add(server)
            self._clerk.cards_behind.add(server)
        self._acted_in_a_row = self._acted_in_a_row + 1 if kept.acted else 0
        if self._acted_in_a_row >= IN_A_ROW and self._waiting >= CROWD and not self._deputising:
            self._deputising = asyncio.create_task(self._call_deputies())
        if server in self._clerk.posted or server in self._outbox.delays:
            async with self._posting:
                if not self.stopping:
                    await self._deliver(server, max(now, self._last_tick or now))
        self._see_to_live(server, now)

    def _live_gives_way(self) -> bool:
        """Live messages give way to a crowd of announcements, and wait for a later tick."""
        return len(self._visits) > POSTING_AT_ONCE or self.stopping

    def _live_is_due(self, server: int, now: datetime) -> bool:
        return self._live.is_due(server, now) and not self._live_gives_way()

    def _see_to_live(self, server: int, now: datetime) -> None:
        if self._live_is_due(server, now) and server not in self._refreshes:
            self._begin(self._refreshes, self._refresh_live, server, now)

    async def _refresh_live(self, server: int, now: datetime) -> None:
        """Go round again for whatever has changed meanwhile, so that several changes make one edit."""
        while self._live_is_due(server, now := max(now, self._last_tick or now)):
            if retry := await self._live.refresh(server, now, self._live_gives_way):
                self.wake(server, retry)

    async def _keep_time(self, server: int, now: datetime) -> Kept:
        self._waiting += 1
        try:
            async with self._keeping, self._cache.lock(server):
                if self.stopping:
                    return Kept(server=server)
                if not (deputies := [deputy for deputy in self._deputies if deputy.is_alive]):
                    return await keep_time(self._clerk, server, now)
                self._cache.forget(server)
                return await min(deputies, key=lambda deputy: deputy.workload).keep_time(server, now)
        finally:
            self._waiting -= 1

    async def _call_deputies(self) -> None:
        """Leave the clocks to further processes while the crowd lasts. This one has the posts and the commands."""
        try:
            while len(self._deputies) < DEPUTIES and self._waiting:
                self._deputies.append(await Deputy.start(self._cache.store.folder.parent))
        except OSError as error:
            log.warning("Cannot start a deputy process, so the bot keeps time without it: %s", error)
        while self._waiting:
            await asyncio.sleep(0.1)
        called = self._deputies
        self._deputies = []
        for deputy in called:
            await deputy.dismiss()
        self._deputising = None

    async def _deliver(self, server: int, now: datetime, *, insist: bool = False) -> None:
        self._clerk.posted.discard(server)
        if retry := await self._outbox.deliver(server, now, insist=insist):
            self.wake(server, retry)

    async def publish(self, server: int, now: datetime, *, insist: bool = False) -> None:
        """Post what a command has just announced, without queueing behind other servers."""
        with self._retrying(server, now):
            if insist or server in self._clerk.posted:
                await self._deliver(server, now, insist=insist)
        self._see_to_live(server, now)
