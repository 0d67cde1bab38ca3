"""Telling apart the files that `/campaign import` takes, and reading those that are not the bot's own export."""

import asyncio
import re
from functools import partial
from typing import Any

from bot.files import worker
from bot.files.archive import GZIP
from bot.files.formats import sheets_of_upload
from bot.files.uploads import LARGEST_TEXT, LONG_TEXT, require_within
from rules.catalogue import CATALOGUE
from rules.core.base.documents import is_json
from rules.core.campaign.house.rules_file import known_keys
from rules.core.campaign.moving_in.sheets import read_sheets
from rules.necromunda.imports.munda_campaign import read_campaign

_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xfe\xff"


def _start_of(data: bytes, length: int) -> bytes:
    """A file's first bytes, without the zeros that UTF-16 and UTF-32 put between ASCII letters."""
    return data[:length].replace(b"\0", b"")


def is_rules_file(name: str, data: bytes) -> bool:
    """One that is not called .toml is told by a line near its start that gives one of its keys."""
    keys = "|".join(known_keys(CATALOGUE))
    start = _start_of(data, 20_000).lstrip(_BYTE_ORDER_MARKS).decode("latin-1")
    has_a_key = re.search(rf"(?:^|[\r\n])[ \t]*(?:\[\[?(?:{keys})\]|(?:{keys})[ \t]*=)", start, re.I)
    return name.lower().endswith(".toml") or bool(has_a_key)


def is_export(data: bytes) -> bool:
    """Whether to read a file as the bot's export. Any JSON but Munda Manager's is, so that damage gets named."""
    if not is_json(_start_of(data, 1000).lstrip(_BYTE_ORDER_MARKS).decode("latin-1")):
        return data.startswith(GZIP)
    start = _start_of(data, LARGEST_TEXT)
    return b'"ascendancy campaign"' in start or not re.search(rb'"members"\s*:', start)


async def read_papers(data: bytes, noun: str, figures: list[str]) -> dict[str, Any]:
    """A club's sheets, or Munda Manager's campaign, given the campaign's word for a gang and its figures' names."""
    require_within(len(data), LARGEST_TEXT)
    sheets = await asyncio.to_thread(sheets_of_upload, data)
    return await worker.run(
        partial(_read, sheets, noun, figures), large=sum(map(len, sheets.values())) > LONG_TEXT
    )


def _read(sheets: dict[str, str], noun: str, figures: list[str]) -> dict[str, Any]:
    text = sheets.get("", "")
    return (read_campaign(text) if is_json(text) else read_sheets(sheets, noun, figures)).as_json()
