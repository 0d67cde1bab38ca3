"""Writing a whole campaign as one JSON file, a piece at a time, so that only what can be sent is ever in memory."""

import json
import zlib
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from bot.files.outline import values_in
from bot.files.text import MEGABYTE
from rules.core.base.report import Download
from rules.core.ledger.upgrades import current_format

FORMAT = "ascendancy campaign"
LARGEST = 72 * MEGABYTE
"""The largest file that an import takes, unpacked."""
LARGEST_ATTACHMENT = 10 * MEGABYTE
"""The largest file that Discord lets the bot send."""
MOST_VALUES = 9_000_000
"""How many JSON values an import takes."""


class Weight(NamedTuple):
    """An export's size: in bytes before and after compressing, and in JSON values."""

    unpacked: int
    sent: int
    values: int

    @property
    def can_travel(self) -> bool:
        """Whether the file can be sent, and imported again."""
        return self.unpacked <= LARGEST and self.sent <= LARGEST_ATTACHMENT and self.values <= MOST_VALUES


def _lines(rows: Iterable[str]) -> Iterator[str]:
    return (f",\n{row}" if number else row for number, row in enumerate(rows))


def pieces(follows: str | None, records: Iterable[tuple[str, str]], journal: Iterable[str]) -> Iterator[str]:
    """An export, with a row of stored JSON to a line. The records come with their kinds, and in order of those."""
    yield json.dumps({"format": FORMAT, "version": current_format(), "follows": follows})[:-1]
    yield ',\n"records": {'
    for number, (kind, rows) in enumerate(groupby(records, itemgetter(0))):
        yield f"{',' if number else ''}\n{json.dumps(kind)}: [\n"
        yield from _lines(data for _, data in rows)
        yield "\n]"
    yield '\n},\n"journal": [\n'
    yield from _lines(journal)
    yield "\n]}\n"


def _blocks(texts: Iterable[str]) -> Iterator[bytearray]:
    block = bytearray()
    for text in texts:
        block += text.encode()
        if len(block) > MEGABYTE // 4:
            yield block
            block = bytearray()
    yield block


def pack(name: str, texts: Iterable[str], plain_up_to: int) -> tuple[Download, Weight]:
    """The export and its size. It is compressed if over `plain_up_to` bytes, and cut short if too large to send."""
    packer = None
    blocks = list[bytes]()
    weight = Weight(0, 0, 0)
    for block in _blocks(texts):
        blocks.append(packer.compress(block) if packer else bytes(block))
        if (unpacked := weight.unpacked + len(block)) > plain_up_to and not packer:
            packer = zlib.compressobj(3, wbits=31)
            blocks = [packer.compress(plain) for plain in blocks]
        weight = Weight(unpacked, sum(map(len, blocks)), weight.values + values_in(block))
        if not weight.can_travel:
            break
    data = b"".join([*blocks, packer.flush() if packer else b""])
    file = Download(name=name, suffix="json.gz" if packer else "json", data=data)
    return file, weight._replace(sent=len(data))
