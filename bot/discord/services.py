"""The parts of the running bot, wired together. A reply reaches them through `interaction.client`."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.builders import Builders
from bot.chronicle import Chronicler
from bot.clerk import Clerk
from bot.discord.channels import Channels
from bot.discord.housekeeping import Housekeeper
from bot.discord.live import LiveMessages
from bot.discord.outbox import Outbox
from bot.discord.rate_limits import without_waiting_to_edit
from bot.discord.scheduler import Scheduler
from bot.photos.uploads import Uploads
from bot.settings import Settings
from bot.store.cache import Cache
from bot.store.queries import Store
from rules.core.base.dice import Source

LONGEST_WAIT_SECONDS = 30
"""A rate limit that asks for longer than this is raised as an error, and not waited out."""
INTERACTIONS_REMEMBERED = 1000


class Services(commands.AutoShardedBot):
    def __init__(self, settings: Settings, source: Source, tree: type[app_commands.CommandTree[Any]]) -> None:
        shards: dict[str, Any] = {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids}
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_WAIT_SECONDS,
            http_trace=without_waiting_to_edit(),
            tree_cls=tree,
            **shards,
        )
        self.cache = Cache(Store(settings.data_dir, settings.photo_megabytes))
        self.uploads = Uploads()
        self.clerk: Clerk = Clerk(self.cache, source, lambda server, at: self.scheduler.wake(server, at))
        share = len(settings.shard_ids) / (settings.shard_count or 1) if settings.shard_ids else 1
        self.channels = Channels(self, share)
        self.builders = Builders(self.clerk, share)
        self.chronicler = Chronicler(self.cache)
        self.outbox = Outbox(self.channels, self.clerk, self.chronicler)
        self.live = LiveMessages(self.channels, self.clerk, self.outbox)
        self.answering: set[asyncio.Task[Any]] = set()
        self.scheduler: Scheduler = Scheduler(
            self, self.serves, self.clerk, self.outbox, self.live, self.answering
        )
        self.housekeeper = Housekeeper(self, self.serves, self.cache, settings)
        self.asking: dict[int, discord.Interaction[Any]] = {}
        """The interactions that showed the latest prompts, by id."""
        self._heard: dict[int, None] = {}
        self.unseen_removals: set[int] = set()
        """Servers that removed the bot between two logins to the gateway. discord.py keeps them in its cache."""

    def get_guild(self, server: int, /) -> discord.Guild | None:
        return None if server in self.unseen_removals else super().get_guild(server)

    def serves(self, server: int) -> bool:
        """Whether a server is on one of this process's shards."""
        return self.shard_ids is None or (server >> 22) % (self.shard_count or 1) in self.shard_ids

    def is_first_delivery(self, interaction: int) -> bool:
        """Discord may deliver an interaction twice. The journal catches one too old to be remembered here."""
        if interaction in self._heard:
            return False
        self._heard[interaction] = None
        if len(self._heard) > INTERACTIONS_REMEMBERED:
            del self._heard[next(iter(self._heard))]
        return True

    @contextmanager
    def busy(self) -> Iterator[None]:
        """Mark the current task as answering a command, so that a stop waits for it."""
        task = asyncio.current_task()
        assert task is not None
        self.answering.add(task)
        try:
            yield
        finally:
            self.answering.discard(task)
