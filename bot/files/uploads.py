"""Files that people attach: fetched from Discord only once their size is known to be allowed."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

import discord
from charset_normalizer import from_bytes

from bot.network import NETWORK_ERRORS
from rules.core.report import Refusal

T = TypeVar("T")
MEGABYTE = 1 << 20
LARGEST_TEXT = 4 * MEGABYTE
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_32", "cp1252"]


async def download(attachment: discord.Attachment, largest: int) -> bytes:
    if attachment.size > largest:
        raise Refusal(
            f"That file has {attachment.size / MEGABYTE:.1f} MB, and the limit is {largest // MEGABYTE} MB."
        )
    try:
        return await attachment.read()
    except NETWORK_ERRORS:
        raise Refusal("Discord would not give me that file. Attach it again.") from None


def text_in(data: bytes) -> str:
    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0).best()
    if match is None or "\0" in (text := str(match)):
        raise Refusal(
            "That is not a text file. From a spreadsheet, save it as CSV; from a site, export JSON."
        )
    return text.lstrip("\ufeff")


async def read_upload(attachment: discord.Attachment, reader: Callable[[str], T]) -> T:
    data = await download(attachment, LARGEST_TEXT)
    return await asyncio.to_thread(lambda: reader(text_in(data)))
