"""A club with no Discord and no SQLite, for tests that only check a rule. Its verbs are those of `Club`.

A command's callback is called directly, and the real clerk plays it on a `MemoryStore`. There is one server, with
one channel that all can view, and no board, autocomplete, JSON export or restart. A test that needs more is marked
`discord`.
"""

import itertools
from contextlib import nullcontext
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import AsyncMock

import discord

from bot.builders import Builders
from bot.chronicle import Chronicler
from bot.clerk import Clerk
from bot.discord import replies
from bot.discord.live import LiveMessages
from bot.discord.outbox import Outbox
from bot.photos.uploads import Uploads
from bot.render.messages import render
from bot.store.cache import Cache
from tests.support import exercised
from tests.support.club import GANGS, START, Club, Member, new_bot
from tests.support.limits import assert_form_fits, assert_message_fits
from tests.support.memory import MemoryStore

SERVER, CHANNEL = 1, 10
_commands = {}


async def commands():
    """The bot's commands by their full names. The cogs are loaded once, by a bot that never connects."""
    if not _commands:
        bot = new_bot(Path("no such folder"), None)
        bot.tree.sync = AsyncMock()
        await bot.setup_hook()
        found = (c for c in bot.tree.walk_commands() if isinstance(c, discord.app_commands.Command))
        _commands.update({command.qualified_name: command for command in found})
        exercised.note_commands("offered", *_commands)
    return _commands


class Attachment:
    def __init__(self, filename, data):
        self.filename, self.size, self._data = filename, len(data), data

    async def read(self):
        return self._data


class Message:
    def __init__(self, id, interaction=None, ephemeral=False, files=(), allowed_mentions=None, **contents):
        self.id, self.interaction_metadata, self.ephemeral = id, interaction, ephemeral
        self.flags = discord.MessageFlags(ephemeral=ephemeral)
        self.attachments = [Attachment(file.filename, file.fp.read()) for file in files]
        self.edit(**contents)

    def edit(self, embed, content=None, view=None, attachments=()):
        if embed:
            assert_message_fits(embed, view, content)
        self.content, self.embeds = content, [embed] if embed else []
        self.buttons = view.children if view else []
        self.components = [SimpleNamespace(children=self.buttons)] if view else []

    def is_system(self):
        return False


class Channel:
    def __init__(self):
        self.id, self._messages, self._ids = CHANNEL, [], itertools.count(1)

    def post(self, **message):
        self._messages.append(Message(next(self._ids), **message))
        return self._messages[-1]

    def history(self, viewer=None):
        return [m for m in self._messages if not m.ephemeral or viewer in (None, m.interaction_metadata.user)]

    async def send(self, nonce, silent, **message):
        return self.post(**message)

    def get_partial_message(self, number):
        (message,) = (message for message in self._messages if message.id == number)

        async def edit(**contents):
            message.edit(**contents)

        async def delete():
            self._messages.remove(message)

        return SimpleNamespace(edit=edit, delete=delete)


class Channels:
    """Stands in for `bot.discord.channels.Channels`: nothing waits, and nothing fails."""

    def __init__(self, channel):
        self._channel = channel

    async def attempt(self, server, channel, work):
        await work(self._channel)

    async def _nothing(self, *_):
        return None

    pace = wait_for_room = find = _nothing


class Result:
    """What an interaction was answered with, in the shape that simcord gives it."""

    def __init__(self):
        self.response, self.followups, self.modal, self.source = None, [], None, None

    @property
    def acknowledged(self):
        return bool(self.response or self.modal)


class Interaction:
    """As much of a `discord.Interaction` as the cogs and `replies` use."""

    guild, guild_id, channel_id, app_permissions = None, SERVER, CHANNEL, discord.Permissions.all()

    def __init__(self, user, type, command=None, message=None, data=None):
        club = user.club
        self.id, self.client, self.channel = next(club.ids), club.client, club.channel
        self.user, self.permissions = user, user.permissions
        self.type, self.command, self.message, self.data = type, command, message, data
        self.extras, self.result = {}, Result()
        self.response = self.followup = self

    def is_done(self):
        return self.result.acknowledged

    async def send_message(self, **message):
        self.result.response = self.channel.post(interaction=self, **message)
        return SimpleNamespace(message_id=self.result.response.id)

    async def edit_message(self, **message):
        self.message.edit(**message)
        self.result.response = self.message

    def is_expired(self):
        return False

    async def edit_original_response(self, **message):
        self.result.response.edit(**message)

    async def send_modal(self, modal):
        self.result.modal, self.result.source = modal.to_dict(), self.message
        assert_form_fits(self.result.modal)

    async def send(self, wait, **message):
        self.result.followups.append(self.channel.post(interaction=self, **message))
        return self.result.followups[-1]


class Actor:
    """A person, with the verbs of simcord's."""

    bot = False

    def __init__(self, club, name, manages_server):
        self.club, self.id, self.display_name = club, next(club.ids), name
        self.permissions = discord.Permissions(manage_guild=manages_server)

    async def slash(self, channel, name, /, **options):
        command, arguments = (await commands())[name], {}
        for parameter in command.parameters:
            if (value := options.pop(parameter.display_name, None)) is None:
                assert not parameter.required, f"/{name} needs {parameter.display_name}"
                value = parameter.default
            elif parameter.type is discord.AppCommandOptionType.attachment:
                value = Attachment(*value)
            elif parameter.choices:
                assert value in [choice.value for choice in parameter.choices], (
                    f"/{name} has no choice {value}"
                )
            arguments[parameter.name] = value
        assert not options, f"/{name} has no option {list(options)}"
        interaction = Interaction(self, discord.InteractionType.application_command, command)
        cog = [command.binding] if command.binding else []
        try:
            await command.callback(*cog, interaction, **arguments)
        except Exception as error:
            await replies.apologise(interaction, error)
        return interaction.result

    async def click(self, message, label):
        assert message in self.club.channel.history(self), "that message is private to someone else"
        (button,) = (button for button in message.buttons if button.label == label)
        return await self._send(discord.InteractionType.component, message, custom_id=button.custom_id)

    async def submit_modal(self, opened, values):
        types = {
            label["component"]["custom_id"]: label["component"]["type"]
            for label in opened.modal["components"]
        }
        controls = [
            {
                "component": {
                    "type": types.get(key),
                    "custom_id": key,
                    "values" if isinstance(value, list) else "value": value,
                }
            }
            for key, value in values.items()
        ]
        sent, custom_id = discord.InteractionType.modal_submit, opened.modal["custom_id"]
        return await self._send(sent, opened.source, custom_id=custom_id, components=controls)

    async def _send(self, type, message, **data):
        interaction = Interaction(self, type, message=message, data=data)
        await replies.press(interaction)
        return interaction.result


class Tabletop(Club):
    through_discord = False

    def __init__(self, dice):
        self.dice, self.now, self.ids = dice, START, itertools.count(1 << 60)
        self.store, self.channel, self._heard = MemoryStore(), Channel(), set()
        self.arbitrator = self.member("arbitrator", manages_server=True)
        self.stranger = self.member("stranger")
        for key in GANGS:
            setattr(self, key, self.member(f"{key}-player"))
        cache = Cache(self.store)
        clerk, channels = Clerk(cache, self.dice, wake=lambda *_: None), Channels(self.channel)
        outbox = Outbox(channels, clerk, chronicler := Chronicler(cache))
        self.client = SimpleNamespace(
            cache=cache,
            clerk=clerk,
            chronicler=chronicler,
            live=LiveMessages(channels, clerk, outbox),
            builders=Builders(clerk, share=1),
            asking={},
            uploads=Uploads(),
            busy=nullcontext,
            get_guild=lambda _: None,
            outbox=outbox,
            scheduler=SimpleNamespace(publish=self._publish),
        )

    async def _publish(self, *_, **__):
        while self.store.announced:
            report, state = self.store.announced.pop(0)
            if report.expires is None or report.expires > self.now:
                for page in render(report, state):
                    self.channel.post(**page.new())
        while SERVER in self.client.clerk.cards_behind:
            self.client.clerk.boards_behind.clear()
            await self.client.live.refresh(SERVER, self.now, gives_way=lambda: False)

    def member(self, name, manages_server=False):
        return Member(self, Actor(self, name, manages_server))

    async def _post_unheard(self, view):
        self._heard.add((message := self.channel.post(embed=None, view=view)).id)
        return message

    async def wait(self, until=None, **span):
        self.now = until or self.now + timedelta(**span)
        await self.tick()

    async def tick(self):
        for campaign in list(self.store.records):
            await self.client.clerk.catch_up(SERVER, campaign, self.now)
        await self._publish()

    def stored(self):
        copy = self.store.copy()
        return copy.settings, copy.records, copy.journals
