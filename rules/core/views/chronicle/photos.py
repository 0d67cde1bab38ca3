"""The chronicle's photos, by where they go in it."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from rules.core.campaign.deeds.claims import DeedClaim
from rules.core.campaign.news.records import Post
from rules.core.campaign.photos.keeping import Photo
from rules.core.campaign.photos.showing import caption_of
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang


@dataclass(frozen=True)
class PhotoTold:
    id: int
    key: str
    path: Path
    alt: str
    caption: str


Gallery = dict[str, list[PhotoTold]]
"""Photos by the tag of a battle, a gang or a post. Those of a gang's deeds are under a tag such as "deeds 2"."""


def _placed(turn: Turn, photo: Photo) -> tuple[str, str] | None:
    """Where a photo goes, and its caption. None if the chronicle does not tell of what it shows."""
    match turn.state.at(photo.pictured) if photo.pictured else None:
        case Battle(status="reported"):
            return photo.on, turn.gang(photo.gang).name if photo.gang else ""
        case DeedClaim(status="approved") as claim:
            return f"deeds {claim.gang}", claim.title
        case Gang() | Post():
            return photo.on, ""
    return None


def gallery_of(turn: Turn) -> Gallery:
    gallery = defaultdict[str, list[PhotoTold]](list)
    for photo in turn.state.all(Photo):
        if (placed := _placed(turn, photo)) and (
            path := turn.library.photo_path(turn.campaign.id, photo.key)
        ):
            place, caption = placed
            gallery[place].append(PhotoTold(photo.id, photo.key, path, caption_of(turn, photo), caption))
    return dict(gallery)
