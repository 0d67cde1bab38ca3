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
            async with self._slots, self._bot.shelf.lock(server):
                waiting = await self._keep_time(server, now)
            if waiting or server in self._bot.clerk.posted:
                await self.deliver(server, now)
        except Exception as error:
            if not isinstance(error, StoreTrouble):
                log.exception("Cannot keep time for server %s", server)
            self.wake(server, now + AFTER_FAILURE)
        finally:
            del self._visits[server]

    async def _keep_time(self, server: int, now: datetime) -> bool:
        shelf = self._bot.shelf
        outlines, waiting = await shelf.store.outline(server, TIMED_KINDS)
        for state in outlines:
            campaign = state.campaign.id
            try:
                if overdue(state, now):
                    await self._bot.clerk.catch_up(server, campaign, now)
                    state = await shelf.state(server, campaign)
                alarm = next_alarm(state)
            except Exception:
                log.exception("Cannot keep the clock of campaign %s on server %s", campaign, server)
                alarm = now + AFTER_FAILURE
            if alarm:
                self.wake(server, alarm)
        return waiting

    async def deliver(self, server: int, now: datetime, *, insist: bool = False) -> None:
        self._bot.clerk.posted.discard(server)
        if retry := await self._bot.outbox.deliver(server, now, insist=insist):
            self.wake(server, retry)
