"""Photos in a message. Each is attached once, and later edits only name it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from io import BytesIO

import discord

from rules.core.base.text import MARK, shortened

LONGEST_CAPTION = 200
_SUFFIXES = {b"RIFF": "webp", b"\x89PNG": "png"}


@dataclass(frozen=True)
class Attached:
    key: str
    caption: str
    data: bytes

    @property
    def filename(self) -> str:
        return f"photo-{self.key}.{_SUFFIXES.get(self.data[:4], 'jpg')}"

    @property
    def words(self) -> str:
        return shortened(MARK.sub("", self.caption), LONGEST_CAPTION)

    def file(self) -> discord.File:
        return discord.File(BytesIO(self.data), self.filename, description=self.words)


def embeds_with(embed: discord.Embed, photos: Sequence[Attached]) -> list[discord.Embed]:
    """One photo goes in the message's own embed, if that has no picture. Several go under it, each with a caption."""
    if len(photos) == 1 and not embed.image.url:
        return [embed.copy().set_image(url=f"attachment://{photos[0].filename}")]
    under = (
        discord.Embed(colour=embed.colour)
        .set_image(url=f"attachment://{p.filename}")
        .set_footer(text=p.words)
        for p in photos
    )
    return [embed, *under]


def pictures_in(embeds: Iterable[discord.Embed]) -> str:
    """The addresses of a message's pictures, which hold its photos' keys. Discord does not list them as attachments."""
    return " ".join(embed.image.url or "" for embed in embeds)


def keys_in(names: str) -> list[str]:
    """The keys of the photos whose file names are in some text."""
    return re.findall("photo-([0-9a-f]{16})", names)


def without_pictures(embeds: Sequence[discord.Embed]) -> list[discord.Embed]:
    return [embeds[0].set_image(url=None)] if embeds else []
