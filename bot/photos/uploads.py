"""Pictures that have been attached, which are fetched only once an action has gone through with one.

An action is given a token. So a question or a form can come between the command and the keeping.
"""

import asyncio
import secrets
from dataclasses import dataclass
from typing import Any

import discord

from bot.files.text import MEGABYTE
from bot.files.uploads import download
from bot.photos.decoding import fit_to_keep

LARGEST_PICTURE = 20 * MEGABYTE
REMEMBERED = 500
AT_ONCE = 2
"""How many pictures may be in memory, being fetched or waiting to be decoded."""


@dataclass(frozen=True)
class _Upload:
    server: int | None
    user: int
    attachment: discord.Attachment


class Uploads:
    def __init__(self) -> None:
        self._waiting: dict[str, _Upload] = {}
        self._slots = asyncio.Semaphore(AT_ONCE)

    def note(self, interaction: discord.Interaction[Any], attachment: discord.Attachment) -> str:
        """Remember an attachment, and give its token."""
        token = secrets.token_hex(8)
        self._waiting[token] = _Upload(interaction.guild_id, interaction.user.id, attachment)
        if len(self._waiting) > REMEMBERED:
            del self._waiting[next(iter(self._waiting))]
        return token

    def of(self, server: int | None, user: int) -> dict[str, discord.Attachment]:
        """What someone has attached on a server, by token."""
        own = (each for each in self._waiting.items() if (each[1].server, each[1].user) == (server, user))
        return {token: upload.attachment for token, upload in own}

    async def fetch(self, token: str, attachment: discord.Attachment) -> bytes:
        """The picture as it is to be kept. Its token is used up."""
        self._waiting.pop(token, None)
        async with self._slots:
            return await fit_to_keep(await download(attachment, LARGEST_PICTURE))
