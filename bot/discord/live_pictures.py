"""The picture on a live message. It is attached as a photo is, so an edit uploads it only if it has changed."""

from collections import OrderedDict
from hashlib import sha256

from bot.render.photos import Attached
from bot.render.pictures import Drawing, paint
from rules.core.base.pictures import Picture

MOST_KEPT = 32
_latest = OrderedDict[str, Drawing]()
"""Drawings by a digest of their data, since most edits of a board leave its map as it was."""


async def attached(picture: Picture) -> tuple[Attached, Drawing] | None:
    key = sha256(picture.model_dump_json().encode()).hexdigest()[:16]
    if (drawing := _latest.pop(key, None) or await paint(picture)) is None:
        return None
    _latest[key] = drawing
    if len(_latest) > MOST_KEPT:
        _latest.popitem(last=False)
    return Attached(key, picture.alt, drawing.png), drawing
