"""The Discord client: it loads the cogs, hears Discord's events and stops cleanly."""

import asyncio
import logging
import pkgutil
from importlib.resources import files

import discord
from discord import app_commands

from bot.discord import replies
from bot.discord.channels import PERMISSIONS, obstacle
from bot.discord.responding import Interaction
from bot.discord.services import Services
from bot.network import NETWORK_ERRORS
from bot.processes import seconds_since_reading
from bot.randomness import randbelow
from bot.render.messages import render
from bot.settings import Settings
from rules.core.base.dice import Source
from rules.core.base.refusals import Refusal
from rules.core.ledger.state import State
from rules.core.views.guide import welcome

log = logging.getLogger(__name__)

GRACE_SECONDS = 8
"""How long a stop waits for the work that is under way. It runs from when the last large file has been read."""
LOGIN_PAUSE_SECONDS = 180
"""For each shard. At this pace, half of a day's 1,000 logins last for more than a day."""


class Tree(app_commands.CommandTree[Services]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        return await replies.admit(interaction)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        cause: BaseException = getattr(error, "original", error)
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            cause = Refusal("That command has changed. Restart Discord, then try again.")
        elif isinstance(error, app_commands.TransformerError):
            cause = Refusal("I cannot find the member, role or channel that you named on this server.")
        if interaction.type is discord.InteractionType.autocomplete:
            log.error("Error in autocomplete on server %s", interaction.guild_id, exc_info=error)
        else:
            await replies.apologise(interaction, cause)


class Ascendancy(Services):
    def __init__(self, settings: Settings, source: Source = randbelow) -> None:
        super().__init__(settings, source, Tree)
        self._timers: list[asyncio.Task[None]] = []
        self._awaited: dict[int, set[int]] = {}
        """For each shard that is logging in, the cached servers that Discord has yet to announce."""

    async def start(self, token: str, *, reconnect: bool = True) -> None:
        """Discord resets a token that uses up its logins, so a bot that keeps being restarted slows down."""
        await self.login(token)
        logins = await self.fetch_session_start_limits()
        if (left := logins.remaining) < logins.total / 2:
            pause = LOGIN_PAUSE_SECONDS * (self.shard_count or 1)
            log.warning("Discord allows %s more logins today, so this one waits %s seconds", left, pause)
            await asyncio.sleep(pause)
        await self.connect(reconnect=reconnect)

    async def setup_hook(self) -> None:
        for cog in pkgutil.iter_modules([str(files("cogs"))]):
            if not cog.name.startswith("_"):
                await self.load_extension(f"cogs.{cog.name}")
        if 0 in (self.shard_ids or [0]):
            try:
                await self.tree.sync()
            except NETWORK_ERRORS as error:
                log.error("Cannot update the slash commands, so the earlier ones stay for now: %s", error)
        if self.application_id:
            invite = discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)
            log.info("Invite the bot: %s", invite)
        self.scheduler.scan(discord.utils.utcnow())
        self.start_timers()

    def start_timers(self) -> None:
        self._timers = [asyncio.create_task(timer.run()) for timer in (self.scheduler, self.housekeeper)]

    async def on_shard_connect(self, shard: int) -> None:
        self._awaited[shard] = {g.id for g in self.guilds if g.shard_id == shard and not g.unavailable}

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._awaited.get(guild.shard_id, set()).discard(guild.id)
        self.unseen_removals.discard(guild.id)

    async def on_shard_ready(self, shard: int) -> None:
        for server in self._awaited.pop(shard, set()) - self.unseen_removals:
            if await self.housekeeper.is_turned_away(server):
                self.unseen_removals.add(server)
                self.housekeeper.note(server, discord.utils.utcnow())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Post a welcome in the server's system channel, or else in the first channel that allows it."""
        await self.on_guild_available(guild)
        self.housekeeper.note(guild.id)
        self._try_again(guild.id)
        homes = (home for home in (guild.system_channel, *guild.text_channels) if home and not obstacle(home))
        if home := next(homes, None):
            await self.channels.post_once(guild.id, home.id, render(welcome(), State())[0])

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.housekeeper.note(guild.id, discord.utils.utcnow())

    def _try_again(self, server: int, thread: int | None = None) -> None:
        """Retry held-up posts now, since a permission may have changed. Given a `thread`, retry only that thread's."""
        for delays in (self.outbox.delays.get(server, {}), self.live.delays.get(server, {})):
            mended = [key for key, delay in delays.items() if delay.cause and thread in (None, delay.channel)]
            for key in mended:
                del delays[key]
                self.scheduler.wake(server, discord.utils.utcnow())

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        self._try_again(channel.guild.id)

    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        self._try_again(role.guild.id)

    async def on_member_update(self, _: object, bot: discord.Member) -> None:
        """Without the members intent, Discord tells only of changes to the bot itself."""
        self._try_again(bot.guild.id)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self._try_again(thread.guild.id, thread.id)

    async def on_thread_update(self, _: object, thread: discord.Thread) -> None:
        self._try_again(thread.guild.id, thread.id)

    async def on_interaction(self, interaction: Interaction) -> None:
        pressed = interaction.type in (discord.InteractionType.component, replies.FORM_SENT)
        if pressed and await replies.admit(interaction):
            await replies.press(interaction)

    async def close(self) -> None:
        self.scheduler.stopping = True
        for timer in self._timers:
            timer.cancel()
        if self._timers:
            # A command that was admitted a moment ago has yet to say that it is busy.
            await asyncio.sleep(0.05)
        under_way = [asyncio.create_task(self.scheduler.idle()), *self.answering]
        patience: float = GRACE_SECONDS
        while patience > 0:
            _, unfinished = await asyncio.wait(under_way, timeout=patience)
            patience = GRACE_SECONDS - seconds_since_reading() if unfinished else 0
            if patience > 0:
                log.info("Waiting for an import to finish")
        await super().close()
