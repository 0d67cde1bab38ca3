"""Having pictures decoded in a process with caps on its memory and time. The bot's own process never decodes one."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from bot.files import worker
from bot.files.text import MEGABYTE

MEMORY = 220 * MEGABYTE
SECONDS = 15
LEAST_SHARE = 6000
"""The bytes that each photo is allowed when there are too many to share the room evenly."""
_PHOTOS = ThreadPoolExecutor(1, "photos")
"""A photo that someone has just attached does not queue behind an import or a chronicle."""


def _imaging(function: str, *args: object) -> Any:
    """Call a function of `imaging.py`, which only the worker's process imports."""
    return getattr(import_module("bot.photos.imaging"), function)(*args)


async def fit_to_keep(data: bytes) -> bytes:
    work = partial(_imaging, "fit_to_keep", data)
    kept: bytes = await worker.run(work, large=True, memory=MEMORY, seconds=SECONDS, queue=_PHOTOS)
    return kept


async def make_fit_to_keep(paths: list[Path]) -> None:
    if paths:
        await worker.run(partial(_imaging, "make_fit_to_keep", paths), large=True, memory=MEMORY)


def _whole(paths: dict[str, Path], room: int) -> dict[str, bytes] | None:
    whole = {}
    for key, path in paths.items():
        try:
            whole[key] = path.read_bytes()
        except FileNotFoundError:
            continue
        room -= len(whole[key])
        if room < 0:
            return None
    return whole


async def fitting(paths: dict[str, Path], room: int) -> tuple[dict[str, bytes], bool]:
    """Kept photos in `room` bytes, and whether they had to be made smaller. The last are the first to be left out."""
    if (whole := await worker.run(partial(_whole, paths, room), large=False)) is not None:
        return whole, False
    shrinking = partial(_imaging, "shrink_to_fit", paths, room, LEAST_SHARE)
    return await worker.run(shrinking, large=True, memory=MEMORY), True
