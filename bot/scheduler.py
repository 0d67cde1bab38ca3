"""The clock: a map from each server to the next time that it needs a look.

A look reads what is due from the file itself, so an early alarm is harmless and nothing is indexed
on disk. Each server is looked at in its own task, so one failure or slow post holds up no other.
"""

import asyncio
import logging
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

import discord
from discord.ext import tasks

from bot.store import StoreTrouble
from rules.core.alarms import TIMED_KINDS, next_alarm, overdue

if TYPE_CHECKING:
    from bot.client import Ascendancy

log = logging.getLogger(__name__)

TICK_SECONDS = 10
AFTER_FAILURE = timedelta(seconds=40)
AT_ONCE = 4


class Scheduler:
    def __init__(self, bot: "Ascendancy") -> None:
        self._bot = bot
        self._alarms: dict[int, datetime] = {}
        self._visits: dict[int, asyncio.Task[None]] = {}
        self._slots = asyncio.Semaphore(AT_ONCE)

    def wake(self, server: int, at: datetime) -> None:
        self._alarms[server] = min(at, self._alarms.get(server, at))

    def scan(self, now: datetime) -> None:
        for server in self._bot.shelf.store.servers():
            self.wake(server, now)

    def tick(self, now: datetime) -> None:
        """Servers that this process does not serve (another shard's, or one that it has left) are let be."""
        for server in [server for server, at in self._alarms.items() if at <= now]:
            if server not in self._visits and self._bot.get_guild(server):
                del self._alarms[server]
                self._visits[server] = asyncio.create_task(self._visit(server, now))

    async def idle(self) -> None:
        await asyncio.gather(*self._visits.values())

    @tasks.loop(seconds=TICK_SECONDS)
    async def loop(self) -> None:
        self.tick(discord.utils.utcnow())

    @loop.before_loop
    async def _when_ready(self) -> None:
        await self._bot.wait_until_ready()

    async def _visit(self, server: int, now: datetime) -> None:
        try:
            async with self._slots, self._bot.shelf.lock(server), self._bot.shelf.store.session(server):
                await self._keep_time(server, now)
            await self.publish(server, now)
        except Exception as error:
            self._failed(server, now, error)
        finally:
            del self._visits[server]

    def _failed(self, server: int, now: datetime, error: Exception) -> None:
        if not isinstance(error, StoreTrouble):
            log.error("Cannot keep time or post for server %s", server, exc_info=error)
        self.wake(server, now + AFTER_FAILURE)

    async def _keep_time(self, server: int, now: datetime) -> None:
        shelf, clerk = self._bot.shelf, self._bot.clerk
        outlines, post_waits, board_is_stale = await shelf.store.outline(server, TIMED_KINDS)
        clerk.posted.update([server] * post_waits)
        clerk.changed.update([server] * board_is_stale)
        for state in outlines:
            campaign = state.campaign.id
            try:
                if overdue(state, now):
                    await clerk.catch_up(server, campaign, now)
                    state = await shelf.state(server, campaign)
                if alarm := next_alarm(state):
                    self.wake(server, alarm)
            except Exception as error:
                self._failed(server, now, error)

    async def publish(self, server: int, now: datetime, *, insist: bool = False) -> None:
        """Post what waits, and then see to the boards."""
        bot, retries = self._bot, []
        try:
            if insist or server in bot.clerk.posted:
                bot.clerk.posted.discard(server)
                retries.append(await bot.outbox.deliver(server, now, insist=insist))
            if server in bot.clerk.changed:
                retries.append(await bot.boards.refresh(server, now))
        except Exception as error:
            self._failed(server, now, error)
        for retry in filter(None, retries):
            self.wake(server, retry)
