"""Doing what the clock owes one server's campaigns. It needs no Discord, so another process can do it too."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from pydantic import BaseModel

from bot.clerk import Clerk
from bot.store.connections import StoreTrouble
from rules.core.campaign.weeks.alarms import TIMED_KINDS, next_alarm, overdue

log = logging.getLogger(__name__)


class Kept(BaseModel):
    """What a look at a server's clocks did, and left to do."""

    server: int
    acted: bool = False
    failed: bool = False
    alarms: list[datetime] = []
    post_waits: bool = False
    live_is_behind: bool = False

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not isinstance(error, StoreTrouble):
                log.exception("Cannot keep time for server %s", self.server)
            self.failed = True


async def keep_time(clerk: Clerk, server: int, now: datetime) -> Kept:
    """The caller holds the server's lock. One campaign's failure holds up no other."""
    cache = clerk.cache
    kept = Kept(server=server)
    async with cache.store.session(server):
        with kept.noting_failure(), cache.in_passing(server):
            outlines, kept.post_waits, kept.live_is_behind = await cache.store.outline(server, TIMED_KINDS)
            for state in outlines:
                with kept.noting_failure():
                    if overdue(state, now):
                        kept.acted = kept.live_is_behind = True
                        await clerk.catch_up(server, state.campaign.id, now)
                        state = await cache.state(server, state.campaign.id)
                    kept.alarms += filter(None, [next_alarm(state)])
    kept.post_waits |= server in clerk.posted
    return kept
