"""Having pictures decoded in a process with caps on its memory and time. The bot itself opens no upload."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from bot.files import worker
from bot.files.text import MEGABYTE
from bot.photos.calls import Unfit, call_imaging
from rules.core.base.refusals import Refusal

MEMORY = 190 * MEGABYTE
"""What is left of 300 MB beside the bot itself."""
SECONDS = 15
LEAST_SHARE = 6000
"""The bytes that each photo is allowed when there are too many to share the room evenly."""
_PHOTOS = ThreadPoolExecutor(1, "photos")
"""A photo that someone has just attached does not queue behind an import or a chronicle."""


async def fit_to_keep(data: bytes) -> bytes:
    work = partial(call_imaging, "fit_to_keep", data)
    try:
        kept: bytes = await worker.run(work, large=True, memory=MEMORY, seconds=SECONDS, queue=_PHOTOS)
    except Unfit as unfit:
        raise Refusal(str(unfit)) from None
    return kept


async def make_fit_to_keep(paths: list[Path]) -> None:
    if paths:
        await worker.run(partial(call_imaging, "make_fit_to_keep", paths), large=True, memory=MEMORY)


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
    shrinking = partial(call_imaging, "shrink_to_fit", paths, room, LEAST_SHARE)
    return await worker.run(shrinking, large=True, memory=MEMORY), True
