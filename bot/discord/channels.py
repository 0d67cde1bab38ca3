"""Posts that are not replies: the permissions that they need, how fast they may go, and what a failure means."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from hashlib import blake2b
from typing import NamedTuple

import discord

from bot.discord.rate_limits import TOO_MANY_EDITS, is_ban, is_rate_limit
from bot.network import NETWORK_ERRORS
from bot.render.messages import Page
from bot.store.connections import StoreTrouble
from rules.core.base.text import channel as channel_mark
from rules.core.base.text import command, link, listed
from rules.core.base.text import role as role_mark
from rules.core.ledger.records import Campaign

log = logging.getLogger(__name__)

Home = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel
SOON = timedelta(seconds=15)
"""When to try again after a first failure."""
AFTER_REFUSAL = timedelta(hours=1)
"""When to try again after a failure that takes a person to mend."""
CLOCK_SKEW = timedelta(minutes=5)
"""How far this host's clock may be from Discord's."""
REQUESTS_A_SECOND = 47
"""Discord allows 50 requests a second, and blocks an address that is refused 10,000 times in ten minutes."""
BURST = 2
AFTER_A_BAN = 100
"""How many requests to skip after a ban."""
MOST_DOUBLINGS = 4
"""How often the wait doubles while a channel goes on failing."""
UNKNOWN_MESSAGE = 10008
ARCHIVED = 50083
PASSING = (UNKNOWN_MESSAGE, TOO_MANY_EDITS, ARCHIVED)
"""Discord's codes for refusals that pass by themselves: the nonce of a message that was deleted a moment ago, too
many edits of old messages, and an archived thread."""
CHANNEL_BURST = 3
"""A channel takes about five writes in five seconds. Live messages leave some of that for announcements."""
EXTRAS = {
    "attach_files": "announcements will have no pictures",
    "pin_messages": "the board will not be pinned",
    "read_message_history": "a crash could repeat an announcement",
}
"""Permissions that the bot can do without, each with what is then lost."""
NEEDED = ("view_channel", "send_messages", "send_messages_in_threads", "embed_links")
PERMISSIONS = discord.Permissions(**dict.fromkeys((*NEEDED, *EXTRAS), True))
ELSEWHERE = f"name another channel and this campaign in {command('arbitrator channel')}."


class Cause(NamedTuple):
    """Something that stops the bot's posts until a person mends it."""

    what: str
    remedy: str


MY_FAULT = Cause("something went wrong on my side", "Tell whoever hosts the bot, who can see why in its log.")


def rights_in(home: Home) -> discord.Permissions:
    """The bot's permissions in a channel, from the cache and with no request to Discord."""
    return home.permissions_for(home.guild.me)


def _named(permission: str) -> str:
    return permission.replace("_", " ").title()


def obstacle(home: Home) -> Cause | None:
    """Why Discord would refuse a post in a channel, or None if it would not."""
    send = "send_messages_in_threads" if isinstance(home, discord.Thread) else "send_messages"
    rights = rights_in(home)
    lacking = [_named(name) for name in ("view_channel", send, "embed_links") if not getattr(rights, name)]
    place = channel_mark(home.id)
    if lacking:
        governing = channel_mark(home.parent_id) if isinstance(home, discord.Thread) else "it"
        remedy = f"Edit {governing} and allow me that under Permissions, or {ELSEWHERE}"
        return Cause(f"I lack {listed(lacking)} in {place}", remedy)
    if isinstance(home, discord.Thread) and home.locked and not rights.manage_threads:
        return Cause(f"{place} is locked", f"Unlock it, or {ELSEWHERE}")
    return None


def _cause_of_refusal(guild: discord.Guild, channel: int, status: int) -> Cause:
    """What to tell the Arbitrator when Discord has refused a post with this HTTP status."""
    place = channel_mark(channel)
    cached = guild.get_channel_or_thread(channel)
    if status == 404:
        return Cause("its channel has been deleted", f"Please {ELSEWHERE}")
    if status == 403 and not isinstance(cached, discord.abc.GuildChannel):
        remedy = f"If it is private, mention me in it. Otherwise let me view its channel, or {ELSEWHERE}"
        return Cause(f"I am shut out of the thread {place}", remedy)
    remedy = f"Check my permissions there and the server's AutoMod rules, or {ELSEWHERE}"
    return Cause(f"Discord refuses my posts in {place}", remedy)


def can_notify(role: discord.Role, home: object) -> bool:
    """Whether the bot's mention of a role notifies anyone. In a channel that is not cached, the role must allow it."""
    return role.mentionable or (isinstance(home, Home) and rights_in(home).mention_everyone)


def warnings_about(guild: discord.Guild, campaign: Campaign) -> list[str]:
    """Warnings of what announcements will lack in a campaign's channel, for whoever has just chosen that channel."""
    home = guild.get_channel_or_thread(campaign.channel)
    if not isinstance(home, Home) or (isinstance(home, discord.Thread) and not home.parent) or obstacle(home):
        return []
    rights = rights_in(home)
    warnings = [
        f"I lack {_named(name)} there, so {loss}."
        for name, loss in EXTRAS.items()
        if not getattr(rights, name)
    ]
    if (role := guild.get_role(campaign.role or 0)) and not can_notify(role, home):
        warnings.append(
            f"I cannot notify {role_mark(role.id)} there. In its settings, allow anyone to mention it."
        )
    return warnings


def nonce_of(*parts: object) -> str:
    """An id for a message. For a few minutes, Discord drops a second message with the same nonce."""
    return blake2b(repr(parts).encode(), digest_size=12).hexdigest()


@dataclass(frozen=True)
class Delay:
    until: datetime
    channel: int
    cause: Cause | None = None
    """What is wrong, if it takes a person to mend it."""
    is_outage: bool = False
    """Whether any other request to the channel would fail too."""

    def holds(self, channel: int) -> bool:
        """Whether a channel must still wait. A delay lapses if the clock has gone back since it began."""
        now = discord.utils.utcnow()
        return channel == self.channel and now < self.until <= now + AFTER_REFUSAL


class Channels:
    def __init__(self, client: discord.Client, share: float) -> None:
        """`share` is this process's fraction of the shards, and so of Discord's limit."""
        self._client = client
        self._next_slot = 0.0
        self.gap = 1 / (REQUESTS_A_SECOND * share)
        self._failures: dict[int, int] = {}
        self.channel_gap = 1.5
        """Seconds between writes to one channel's live messages, after the first few."""
        self._busy_until: dict[int, float] = {}

    async def wait_for_room(self, channel: int) -> None:
        """Wait until a channel can take another write of a live message."""
        room_at = self._busy_until.get(channel, 0) - (CHANNEL_BURST - 1) * self.channel_gap
        if (wait := room_at - asyncio.get_running_loop().time()) > 0:
            await asyncio.sleep(wait)

    async def pace(self, channel: int | None = None) -> None:
        """Wait until another request is within Discord's limit. discord.py slows down only after a refusal.

        Given a channel, the request also counts against the room in that.
        """
        now = asyncio.get_running_loop().time()
        if channel:
            self._busy_until[channel] = max(self._busy_until.get(channel, now), now) + self.channel_gap
        self._next_slot = max(self._next_slot, now - BURST * self.gap) + self.gap
        if self._next_slot > now:
            await asyncio.sleep(self._next_slot - now)

    async def attempt(
        self, server: int, channel: int, work: Callable[[Home], Awaitable[None]]
    ) -> Delay | None:
        """Do some work in a channel, or say when to try again."""
        now = discord.utils.utcnow()
        guild = self._client.get_guild(server)
        place = channel_mark(channel)
        if guild is None and self._client.is_ready():
            return Delay(now + SOON, channel, self._not_a_member(server))
        if guild is None or guild.unavailable:
            return Delay(now + SOON, channel, is_outage=True)
        try:
            # An archived thread is not cached, and a message to it brings it back.
            home = cached = guild.get_channel_or_thread(channel)
            if cached is None:
                await self.pace()
                home = await guild.fetch_channel(channel)
            if not isinstance(home, Home):
                unfit = Cause(f"{place} does not take messages", f"Please {ELSEWHERE}")
                return Delay(now + AFTER_REFUSAL, channel, unfit)
            if cause := obstacle(home):
                return Delay(now + (SOON if cached else AFTER_REFUSAL), channel, cause)
            await work(home)
        except StoreTrouble:
            raise
        except NETWORK_ERRORS as error:
            log.warning("Cannot post to channel %s of server %s: %s", channel, server, error)
            return self._delay(guild, channel, error)
        except Exception:
            log.exception("Cannot post to channel %s of server %s", channel, server)
            return Delay(now + AFTER_REFUSAL, channel, MY_FAULT)
        self._failures.pop(channel, None)
        return None

    async def post_once(self, server: int, channel: int, page: Page) -> None:
        """Try once to post a page that has no outbox to wait in."""

        async def post(home: Home) -> None:
            await self.pace()
            await page.send(home.send)

        await self.attempt(server, channel, post)

    def _not_a_member(self, server: int) -> Cause:
        invite = discord.utils.oauth_url(
            self._client.application_id or 0, permissions=PERMISSIONS, guild=discord.Object(server)
        )
        remedy = f"Someone with Manage Server must add me by this link: {link(invite)}"
        return Cause("this server has my commands, but I am not a member of it", remedy)

    def _delay(self, guild: discord.Guild, channel: int, error: Exception) -> Delay:
        now = discord.utils.utcnow()
        status = getattr(error, "status", None)
        passes = getattr(error, "code", None) in PASSING or is_rate_limit(error)
        if status in (400, 401, 403, 404) and not passes:
            return Delay(now + AFTER_REFUSAL, channel, _cause_of_refusal(guild, channel, status))
        if is_ban(error):
            self._next_slot = max(self._next_slot, asyncio.get_running_loop().time()) + AFTER_A_BAN * self.gap
        failures = self._failures[channel] = self._failures.get(channel, -1) + 1
        backoff = SOON * 2 ** min(failures, MOST_DOUBLINGS)
        asked_for = timedelta(seconds=getattr(error, "retry_after", 0))
        return Delay(now + min(max(backoff, asked_for), AFTER_REFUSAL), channel, is_outage=not passes)

    async def find(
        self,
        home: Home,
        page: Page,
        tried: datetime,
        earlier: Page | None = None,
        besides: Collection[int] = (),
    ) -> discord.Message | None:
        """Look for a page that may have arrived, or an earlier form of it. No other message of ours has its footer."""
        if not rights_in(home).read_message_history:
            return None
        await self.pace()
        wanted = {page.embed.footer.text, (earlier or page).embed.footer.text}
        async for message in home.history(after=min(tried, discord.utils.utcnow()) - CLOCK_SKEW, limit=1000):
            is_ours = message.author.id == home.guild.me.id and message.id not in besides
            if is_ours and any(embed.footer.text in wanted for embed in message.embeds):
                return message
        return None
