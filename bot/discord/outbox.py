"""Posting what waits in the outbox: in order, and once.

A post is marked as tried before it is sent and dropped afterwards. One that is still marked may have
arrived, so the channel is searched for it before it is sent again.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.chronicle import Chronicler
from bot.clerk import Clerk
from bot.discord.channels import Channels, Delay, Home, nonce_of, rights_in
from bot.photos.attaching import photos_for
from bot.render.messages import Page, render
from bot.render.pictures import paint
from bot.store.photos import index
from bot.store.queries import Post
from rules.core.base.refusals import Refusal
from rules.core.base.report import Report
from rules.core.base.text import command
from rules.core.ledger.state import State

log = logging.getLogger(__name__)

REFUSED_WORDS = (50035, 200000, 240000)
"""Discord's error codes for an invalid message, AutoMod and the link filter."""
NOTE = f"Discord blocked an announcement of mine. What it said stands: see {command('campaign history')}."


class Outbox:
    def __init__(self, channels: Channels, clerk: Clerk, chronicler: Chronicler) -> None:
        self._channels = channels
        self._clerk = clerk
        self._cache = clerk.cache
        self._chronicler = chronicler
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.delays: dict[int, dict[int, Delay]] = {}
        """Why posts are held up, by server and then by campaign."""

    async def add(self, server: int, campaign: int, report: Report, tried: datetime | None) -> None:
        """Queue a post. `tried` is when it was last sent, if it may have arrived then."""
        async with self._cache.lock(server):
            if campaign in (await self._cache.directory(server)).campaigns:
                await self._cache.store.add_post(server, campaign, report, tried)

    async def deliver(self, server: int, now: datetime, *, insist: bool = False) -> datetime | None:
        """Post all that can be posted, and say when to try the rest. `insist` cuts a delay short."""
        async with self._locks.setdefault(server, asyncio.Lock()):
            async with self._cache.lock(server), self._cache.store.session(server):
                posts = await self._cache.store.posts(server, now)
                mark = await self._restore_mark(server) if any(p.report.offers for p, _ in posts) else ""
            earlier = self.delays.get(server, {})
            delays = dict[int, Delay]()
            for post, state in posts:
                if (campaign := state.campaign).id in delays:
                    continue
                delay = earlier.pop(campaign.id, None)
                if not delay or insist or not delay.holds(campaign.channel):
                    # Reading them has marked each as tried. All but the first may since have been withdrawn.
                    just_marked = post is posts[0][0] and not post.tried
                    sending = partial(self._send, server, post, state, mark, now, just_marked)
                    delay = await self._channels.attempt(server, campaign.channel, sending)
                if delay:
                    delays[campaign.id] = delay
            self.delays.pop(server, None)
            if delays:
                self.delays[server] = delays
            return min((delay.until for delay in delays.values()), default=None)

    async def _restore_mark(self, server: int) -> str:
        with self._cache.in_passing(server):
            return (await self._cache.directory(server)).server.restore_mark

    async def _send(
        self, server: int, post: Post, state: State, mark: str, now: datetime, just_marked: bool, home: Home
    ) -> None:
        """Send a post's remaining pages. Each is first marked as tried, which fails if the post is withdrawn."""
        store = self._cache.store
        report = post.report
        attaches = (report.picture or report.chronicle) and rights_in(home).attach_files
        # Even if the picture has been sent, its key may be on a page that has not.
        drawing = await paint(report.picture) if attaches and report.picture else None
        if attaches and report.chronicle and not post.pages_sent:
            await self._attach_chronicle(report, server, state.campaign.id, now)
            # Writing a chronicle takes long enough for the post to have been withdrawn meanwhile.
            just_marked = False
        pages = render(report, state, drawing=drawing, mark=mark)
        if report.photos and rights_in(home).attach_files:
            photos = await photos_for(report, store.photos, server, state.campaign.id)
            pages[-1] = replace(pages[-1], photos=photos)
        expired = report.expires is not None and report.expires <= now
        to_send = [] if expired else pages[post.pages_sent :]
        tried = post.tried
        for number, page in enumerate(to_send, post.pages_sent):
            if tried and (message := await self._channels.find(home, page, tried)):
                await self._note_photos(server, state.campaign.id, page, message)
                continue
            tried = None
            if number or not just_marked:
                async with self._cache.lock(server):
                    if not await store.mark_post(server, post.id, number, now):
                        return
            nonce = nonce_of(server, home.id, post.id, number, report.footer)
            if message := await self._post(page, partial(home.send, nonce=nonce)):
                await self._note_photos(server, state.campaign.id, page, message)
        async with self._cache.lock(server):
            await store.drop_post(server, post.id)

    async def _note_photos(self, server: int, campaign: int, page: Page, message: discord.Message) -> None:
        """Note a message that shows photos, so that one can be taken off it."""
        if keys := [photo.key for photo in page.photos]:
            where = (message.channel.id, message.id)
            async with self._cache.lock(server):
                if await self._cache.store.write(
                    server, lambda db: index.note_message(db, campaign, keys, *where)
                ):
                    self._clerk.cards_behind.add(server)

    async def _attach_chronicle(self, report: Report, server: int, campaign: int, now: datetime) -> None:
        """Attach the chronicle to the final announcement. If that fails, the results must still be posted."""
        try:
            await self._chronicler.attach(report, server, campaign, now)
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("Cannot write the chronicle of campaign %s on server %s", campaign, server)

    async def _post(
        self, page: Page, sending: Callable[..., Awaitable[discord.Message]]
    ) -> discord.Message | None:
        """Post a page. If Discord refuses its words, post a note in its place, or it would hold up every later page."""
        await self._channels.pace()
        try:
            return await page.send(sending)
        except discord.HTTPException as error:
            if error.code not in REFUSED_WORDS:
                raise
            (note,) = render(Report(lines=[NOTE], tone="warning"), State())
            await self._channels.pace()
            await note.send(sending)
            return None
