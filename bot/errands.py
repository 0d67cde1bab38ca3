"""Work on a server's file as a whole, once an action has allowed it. The caller holds the server's lock."""

import asyncio
import re
import sqlite3
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bot.files import export
from bot.photos import travel
from bot.store import erasure
from bot.store.cache import Cache
from bot.store.connections import StoreTrouble
from bot.store.discord_ids import IdRemover
from bot.store.photos.index import photos_in
from bot.store.photos.tidying import drop_unnamed, forget_photos
from bot.store.room import export_of, weigh
from rules.core.base.refusals import Refusal
from rules.core.base.report import Download
from rules.core.campaign.news.records import WaitingPost
from rules.core.campaign.people.privacy import (
    tell_of_damaged_backup,
    tell_what_is_held,
    tell_whether_ids_are_in,
)
from rules.core.campaign.photos.telling import tell_of_fitting
from rules.core.engine.asker import presides
from rules.core.engine.turn import Turn

_SEALED = re.compile(r'("sealed_\w+": ?)"(?:[^"\\]++|\\.)*+"')
"""A field that only Arbitrators may read, with its text, in stored JSON."""


def _for_a_player(db: sqlite3.Connection) -> Callable[[str], str]:
    """What takes Discord's ids and sealed text out of stored JSON. Records and entries lose both alike."""
    remover = IdRemover(db)
    return lambda data: remover.remove(_SEALED.sub(r'\1""', data))


@dataclass(frozen=True)
class Fitted:
    """An export's photos, by key, and whether they had to be made smaller."""

    pictures: Mapping[str, bytes]
    smaller: bool


class NeedsFitting(Exception):
    """An export has these photos, latest first. Fit them into `room` bytes, with the lock free, and ask again."""

    def __init__(self, paths: dict[str, Path], room: int) -> None:
        self.paths = paths
        self.room = room


async def export_campaign(cache: Cache, server: int, turn: Turn, fitted: Fitted | None) -> None:
    campaign = turn.campaign
    with_ids = presides(turn.person, turn.state, turn.server)
    follows = next((other.name for other in turn.around.campaigns if other.id == campaign.follows), None)

    def write(db: sqlite3.Connection, pictures: Mapping[str, bytes]) -> tuple[Download, export.Weight]:
        pieces = export_of(db, campaign.id, follows, str if with_ids else _for_a_player(db))
        whole = travel.with_photos(pieces, pictures) if pictures else pieces
        return export.pack(campaign.name, whole, plain_up_to=export.LARGEST_ATTACHMENT)

    def photos(db: sqlite3.Connection) -> dict[str, Path]:
        return {
            photo.key: path
            for photo in reversed(photos_in(db, campaign.id))
            if with_ids or not photo.on.startswith(WaitingPost.kind)
            if (path := cache.store.photos.found(server, campaign.id, photo.key))
        }

    paths = await cache.store.run(server, photos)
    if paths and not fitted:
        weight = await cache.store.run(server, lambda db: weigh(db, campaign.id))
        raise NeedsFitting(paths, travel.room_for_photos(weight))
    fitted = fitted or Fitted({}, smaller=False)
    # One may have been removed or erased while the lock was free.
    pictures = {key: data for key, data in fitted.pictures.items() if key in paths}
    turn.reply.download, weight = await cache.store.run(server, partial(write, pictures=pictures))
    tell_of_fitting(turn.reply, len(paths), len(pictures), fitted.smaller)
    if not weight.can_travel:
        # Only an earlier release can have let a campaign grow this large.
        remedy = "Whoever hosts the bot can copy this server's file."
        raise Refusal(f"{campaign.name} is too large to send through Discord. {remedy}")
    tell_whether_ids_are_in(turn, with_ids)


async def _dossier(cache: Cache, server: int, turn: Turn) -> None:
    assert turn.person is not None
    user = turn.person.user

    def gather(db: sqlite3.Connection) -> list[erasure.Fields]:
        backups: list[list[erasure.Fields]] = []
        cache.store.backups.amend(server, lambda backup: backups.append(erasure.dossier(backup, user)))
        return erasure.with_backups(erasure.dossier(db, user), backups)

    tell_what_is_held(turn, await cache.store.run(server, gather) if cache.store.exists(server) else [])


async def _forget(cache: Cache, server: int, turn: Turn) -> None:
    assert turn.person is not None
    store = cache.store
    user = turn.person.user
    cache.forget(server)

    def erase(db: sqlite3.Connection) -> None:
        forget_photos(db, store.photos, server, user)
        erasure.forget(db, user)

    def forget(db: sqlite3.Connection | None) -> list[Path]:
        store.drop_leftovers(server)
        copies = store.backups.every_copy(server)
        damaged = store.backups.amend(server, erase)
        if db:
            drop_unnamed(db, store.photos, server)
            erase(db)
        # `ascendancy backup` may have read the file meanwhile. Its copy is still a draft, or else a new backup.
        store.drop_leftovers(server)
        return damaged + store.backups.amend(server, erase, besides=copies)

    try:
        # Without a file, a server may still have copies that were set aside.
        damaged = (
            await store.write(server, forget)
            if store.exists(server)
            else await asyncio.to_thread(forget, None)
        )
    except StoreTrouble as trouble:
        cause = trouble.report.lines[0]
        raise StoreTrouble(cause, "The erasure is not complete. Ask for it again to finish it.") from trouble
    if damaged:
        tell_of_damaged_backup(turn)


ERRANDS = {"dossier": _dossier, "forget": _forget}
