"""Pictures as PNG files. Pillow is imported on first use, since many servers never need its memory."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib import import_module

from rules.core.base.pictures import Picture

log = logging.getLogger(__name__)

_DRAWING_THREAD = ThreadPoolExecutor(1, "pictures")
"""Pictures are drawn one at a time, so that commands never compete with more than one thread."""


@dataclass(frozen=True)
class Drawing:
    png: bytes
    key: list[str]
    """What each label in the picture stands for. Whatever shows the picture must show these lines too."""


def draw(picture: Picture) -> Drawing:
    draw_its_kind = import_module(f"{__name__}.{picture.kind}").draw
    canvas, key = import_module(f"{__name__}.key").draw_with_key(picture, draw_its_kind)
    return Drawing(canvas.png(), key)


async def paint(picture: Picture) -> Drawing | None:
    """Draw a picture off the event loop. A failure gives None, since the text must still go."""
    try:
        return await asyncio.get_running_loop().run_in_executor(_DRAWING_THREAD, draw, picture)
    except Exception:
        log.exception("Cannot draw a %s", picture.kind)
        return None
