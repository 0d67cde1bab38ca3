"""Posting what waits in the outbox: in order, and once.

A post is marked as tried before it is sent and dropped afterwards. One that is still marked may have
arrived, so the channel is searched for it before it is sent again.
"""

import asyncio
import hashlib
import logging
from dataclasses import dataclass
from datetime import datetime, timedelta
from weakref import WeakValueDictionary

import discord

from bot.network import NETWORK_ERRORS
from bot.render.messages import Page, render
from bot.shelf import Shelf
from bot.store import Post
from rules.core.records import Campaign
from rules.core.report import Report
from rules.core.text import channel as channel_mark
from rules.core.text import listed

log = logging.getLogger(__name__)

Home = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel
SOON, AFTER_REFUSAL = timedelta(seconds=15), timedelta(hours=1)
CLOCK_SKEW = timedelta(minutes=5)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)


def obstacle(home: Home) -> str | None:
    """Why a post there would be refused, from what is cached and with no request to Discord."""
    rights = home.permissions_for(home.guild.me)
    send = "send_messages_in_threads" if isinstance(home, discord.Thread) else "send_messages"
    lacking = [name for name in ("view_channel", send, "embed_links") if not getattr(rights, name)]
    names = listed(name.replace("_", " ").title() for name in lacking)
    return f"I lack {names} in {channel_mark(home.id)}" if lacking else None


def warning_about(home: object) -> str | None:
    """For whoever is about to send announcements there."""
    known = isinstance(home, Home) and home.guild.me and (not isinstance(home, discord.Thread) or home.parent)
    cause = obstacle(home) if known and isinstance(home, Home) else None
    return cause and f"{cause}, so announcements will wait until that is mended."


@dataclass(frozen=True)
class Delay:
    until: datetime
    channel: int
    cause: str | None = None
    """Set if it takes a person to mend it."""


class Outbox:
    def __init__(self, client: discord.Client, shelf: Shelf) -> None:
        self._client, self._shelf = client, shelf
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.delays: dict[int, dict[int, Delay]] = {}
        """By server, then campaign."""

    async def add(self, server: int, campaign: int, report: Report, tried: datetime) -> None:
        async with self._shelf.lock(server):
            if campaign in (await self._shelf.directory(server)).campaigns:
                await self._shelf.store.add_post(server, campaign, report, tried)

    async def deliver(self, server: int, now: datetime, *, insist: bool = False) -> datetime | None:
        """Post all that can be posted, and say when to try the rest. `insist` cuts a delay short."""
        async with self._locks.setdefault(server, asyncio.Lock()):
            async with self._shelf.lock(server):
                posts = await self._shelf.store.posts(server)
                campaigns = (await self._shelf.directory(server)).campaigns
            earlier, delays = self.delays.get(server, {}), dict[int, Delay]()
            for post in posts:
                campaign, delay = campaigns[post.campaign], earlier.get(post.campaign)
                if campaign.id in delays:
                    continue
                if not delay or insist or delay.until <= now or delay.channel != campaign.channel:
                    delay = await self._attempt(server, campaign, post, now)
                    earlier.pop(campaign.id, None)
                if delay:
                    delays[campaign.id] = delay
            self.delays.pop(server, None)
            if delays:
                self.delays[server] = delays
            return min((delay.until for delay in delays.values()), default=None)

    async def _attempt(self, server: int, campaign: Campaign, post: Post, now: datetime) -> Delay | None:
        guild, place = self._client.get_guild(server), channel_mark(campaign.channel)
        if guild is None and self._client.is_ready():
            return Delay(now + SOON, campaign.channel, "I am not a member of this server, and need inviting")
        if guild is None or guild.unavailable:
            return Delay(now + SOON, campaign.channel)
        try:
            home = guild.get_channel_or_thread(campaign.channel) or await guild.fetch_channel(
                campaign.channel
            )
            if not isinstance(home, Home):
                return Delay(now + AFTER_REFUSAL, campaign.channel, f"{place} does not take messages")
            if cause := obstacle(home):
                cached = guild.get_channel_or_thread(home.id) is not None
                return Delay(now + (SOON if cached else AFTER_REFUSAL), campaign.channel, cause)
            await self._send(server, home, post, now)
        except NETWORK_ERRORS as error:
            log.warning("Cannot post to channel %s of server %s: %s", campaign.channel, server, error)
            if isinstance(error, discord.NotFound):
                return Delay(now + AFTER_REFUSAL, campaign.channel, "its channel has been deleted")
            if isinstance(error, discord.HTTPException) and error.status in (400, 401, 403):
                return Delay(now + AFTER_REFUSAL, campaign.channel, f"Discord refuses my posts in {place}")
            return Delay(now + SOON, campaign.channel)
        return None

    async def _send(self, server: int, home: Home, post: Post, now: datetime) -> None:
        store = self._shelf.store
        async with self._shelf.lock(server):
            pages = render(post.report, await self._shelf.state(server, post.campaign))
        for number, page in list(enumerate(pages))[post.pages_sent :]:
            if number == post.pages_sent and post.tried and await _arrived(home, page, post.tried):
                continue
            async with self._shelf.lock(server):
                await store.mark_post(server, post.id, number, now)
            nonce = hashlib.blake2b(
                f"{server} {home.id} {post.id} {number}".encode(), digest_size=12
            ).hexdigest()
            await home.send(**page.new(), nonce=nonce)
        async with self._shelf.lock(server):
            await store.drop_post(server, post.id)


async def _arrived(home: Home, page: Page, tried: datetime) -> bool:
    """A footer names its journal entry and page, so no other message of ours has the same one."""
    if not home.permissions_for(home.guild.me).read_message_history:
        return False
    async for message in home.history(after=tried - CLOCK_SKEW, limit=1000):
        if message.author.id == home.guild.me.id and any(
            e.footer.text == page.embed.footer.text for e in message.embeds
        ):
            return True
    return False
