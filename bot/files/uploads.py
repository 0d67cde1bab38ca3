"""Files that people attach: fetched from Discord only once their size is known to be allowed."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import discord

from bot.files import worker
from bot.files.formats import text_of_upload
from bot.files.text import MEGABYTE
from bot.network import NETWORK_ERRORS
from rules.core.base.refusals import Refusal

T = TypeVar("T")
LARGEST_TEXT = 4 * MEGABYTE
LONG_TEXT = MEGABYTE // 2


def require_within(size: int, largest: int) -> None:
    if size > largest:
        raise Refusal(f"That file has {size / MEGABYTE:.1f} MB, and the limit is {largest // MEGABYTE} MB.")


async def download(attachment: discord.Attachment, largest: int) -> bytes:
    require_within(attachment.size, largest)
    try:
        return await attachment.read()
    except NETWORK_ERRORS:
        raise Refusal("Discord would not give me that file. Attach it again.") from None


async def read_upload(attachment: discord.Attachment, reader: Callable[[str], T]) -> T:
    return await read_data(await download(attachment, LARGEST_TEXT), reader)


async def read_data(data: bytes, reader: Callable[[str], T]) -> T:
    require_within(len(data), LARGEST_TEXT)
    text = await asyncio.to_thread(text_of_upload, data)
    return await worker.run(partial(reader, text), large=len(text) > LONG_TEXT)
