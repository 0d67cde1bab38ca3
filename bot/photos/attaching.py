"""Reading the photos that a report shows, to attach them to its message."""

import asyncio
from contextlib import suppress

from bot.render.photos import Attached
from bot.store.photos.album import Album
from rules.core.base.report import Report


async def photos_for(report: Report, album: Album, server: int, campaign: int) -> tuple[Attached, ...]:
    """Any that has been removed since the report was written is left out."""

    def read() -> tuple[Attached, ...]:
        found = []
        for photo in report.photos:
            with suppress(FileNotFoundError):
                found.append(
                    Attached(photo.key, photo.caption, album.path(server, campaign, photo.key).read_bytes())
                )
        return tuple(found)

    return await asyncio.to_thread(read) if report.photos else ()
