"""Photos in an export, and out of one again."""

import asyncio
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from bot.files.export import LARGEST, LARGEST_ATTACHMENT, Weight
from bot.photos import decoding
from bot.store.photos.album import Album

SPARE = 0.95
"""How much of an export's room the pictures may take. The rest is for their keys, and what compressing adds."""


def room_for_photos(weight: Weight) -> int:
    """How many bytes of pictures fit beside an export of this weight. Compressing takes back what base64 adds."""
    return int(SPARE * min(LARGEST_ATTACHMENT - weight.sent, (LARGEST - weight.unpacked) * 3 // 4))


def with_photos(pieces: Iterable[str], pictures: Mapping[str, bytes]) -> Iterator[str]:
    """An export's pieces, with the pictures in place of its closing brace."""
    earlier = ""
    for piece in pieces:
        yield earlier
        earlier = piece
    yield earlier.removesuffix("}\n") + ',\n"photos": ['
    for number, (key, data) in enumerate(pictures.items()):
        yield f'{"," if number else ""}\n{{"key": "{key}", "data": "{b64encode(data).decode()}"}}'
    yield "\n]}\n"


async def take_in(folder: Path, album: Album, server: int, campaign: int) -> tuple[int, int]:
    """Keep the untrusted pictures that an import has unpacked. Returns how many were unreadable, and had no room."""
    arrived = await asyncio.to_thread(lambda: sorted(folder.glob("*.photo")))
    await decoding.make_fit_to_keep(arrived)

    def keep() -> tuple[int, int]:
        readable = [path for path in arrived if path.exists()]
        room = album.room(server)
        without_room = 0
        for path in readable:
            if (size := path.stat().st_size) > room:
                without_room += 1
            else:
                album.add(server, campaign, {path.stem: path.read_bytes()})
                room -= size
            # Left for the import's own clearing up, hundreds of them would hold up the event loop.
            path.unlink()
        return len(arrived) - len(readable), without_room

    return await asyncio.to_thread(keep)
