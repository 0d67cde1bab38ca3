"""The clock: a map from each server to the next time that it needs a look.

A look reads what is due from the file itself, so an early alarm is harmless and nothing is indexed
on disk. Each server is looked at in its own task, so one failure or slow post holds up no other.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

import discord

from bot.clerk import Clerk
from bot.discord.live import LiveMessages
from bot.discord.outbox import Outbox
from bot.store.connections import StoreTrouble
from rules.core.campaign.alarms import TIMED_KINDS, next_alarm, overdue

log = logging.getLogger(__name__)

TICK = timedelta(seconds=10)
AFTER_FAILURE = timedelta(seconds=40)
KEEPING_AT_ONCE = 2
"""One week can be closed while another waits for the disk. More would only make commands slower."""
POSTING_AT_ONCE = 16
"""Sixteen servers posting at once can use Discord's whole limit, at a third of a second a request."""
GIVING_WAY = 0.05
"""The most seconds for which a close or a post waits for more urgent work, so that it is never starved."""


class Scheduler:
    def __init__(
        self,
        client: discord.Client,
        serves: Callable[[int], bool],
        clerk: Clerk,
        outbox: Outbox,
        live: LiveMessages,
        answering: Collection[asyncio.Task[Any]],
    ) -> None:
        """`answering` always holds the commands that are under way."""
        self._answering = answering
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
        await asyncio.gather(*self._visits.values(), *self._refreshes.values())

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
        async with self._keeping:
            await self._give_way_to_commands()
            with self._retrying(server, now):
                await self._keep_time(server, now)
            if server in self._clerk.posted and self._posting.locked() and not self.stopping:
                # Closing more weeks would only lengthen the queue of posts, and take the time that they need.
                await asyncio.sleep(GIVING_WAY)
        if server in self._clerk.posted or server in self._outbox.delays:
            async with self._posting:
                await self._give_way_to_commands()
                if not self.stopping:
                    await self._deliver(server, max(now, self._last_tick or now))
        self._see_to_live(server, now)

    async def _give_way_to_commands(self) -> None:
        if self._answering and len(self._visits) > KEEPING_AT_ONCE and not self.stopping:
            await asyncio.wait(self._answering, timeout=GIVING_WAY)

    def _live_gives_way(self) -> bool:
        """Live messages give way to a crowd of announcements, and wait for a later tick."""
        return len(self._visits) > POSTING_AT_ONCE or self.stopping

    def _live_is_due(self, server: int, now: datetime) -> bool:
        return self._live.is_due(server, now) and not self._live_gives_way()

    def _see_to_live(self, server: int, now: datetime) -> None:
        if self._live_is_due(server, now) and server not in self._refreshes:
            self._begin(self._refreshes, self._refresh_live, server, now)

    async def _refresh_live(self, server: int, now: datetime) -> None:
        """Update a server's live messages until none is due. Changes made during a round share the next one's edit."""
        while self._live_is_due(server, now := max(now, self._last_tick or now)):
            if retry := await self._live.refresh(server, now, self._live_gives_way):
                self.wake(server, retry)

    async def _keep_time(self, server: int, now: datetime) -> None:
        """Run the overdue actions of a server's campaigns, and set its next alarm. One failure holds up no other."""
        cache = self._cache
        async with cache.lock(server), cache.store.session(server):
            if self.stopping:
                return
            with cache.in_passing(server):
                outlines, post_waits, live_is_behind = await cache.store.outline(server, TIMED_KINDS)
                if post_waits:
                    self._clerk.posted.add(server)
                for state in outlines:
                    with self._retrying(server, now):
                        if overdue(state, now):
                            live_is_behind = True
                            await self._clerk.catch_up(server, state.campaign.id, now)
                            state = await cache.state(server, state.campaign.id)
                        if alarm := next_alarm(state):
                            self.wake(server, alarm)
                if live_is_behind:
                    self._clerk.boards_behind.add(server)
                    self._clerk.cards_behind.add(server)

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
