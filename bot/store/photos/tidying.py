"""Deleting a person's photos, and the files that nothing names any more. These run in a thread."""

import sqlite3
from datetime import datetime, timedelta

from bot.store.backups import Backups
from bot.store.photos import index
from bot.store.photos.album import Album, delete_all_but, name_of, names_in
from rules.core.campaign.photos.keeping import DAYS_ASIDE


def forget_photos(db: sqlite3.Connection, album: Album, server: int, user: int) -> None:
    """Delete the photos that a file, or a backup, says someone posted. Do this while it still knows who they are."""
    for campaign, photos in index.posted_by(db, user).items():
        album.delete(server, [name_of(campaign, photo.key) for photo in photos])
        index.take_off_messages(db, campaign, photos)


def drop_unnamed(db: sqlite3.Connection, album: Album, server: int) -> None:
    """Delete the photos that a kill or a restore has left without a record."""
    delete_all_but(album.folder(server), index.names_in(db) | index.names_aside(db))


def tidy(db: sqlite3.Connection, album: Album, server: int, now: datetime) -> None:
    """Delete the photos that have been set aside for long enough, and those that nothing names."""
    for campaign, key in index.aside_since(db, now - timedelta(days=DAYS_ASIDE)):
        album.delete(server, [name_of(campaign, key)])
        index.no_longer_aside(db, campaign, [key])
    drop_unnamed(db, album, server)


def prune_backed_up(backups: Backups, album: Album, server: int) -> None:
    """Delete the backed-up photos that neither the server nor any of its remaining backups has."""
    if album.backup_folder(server).exists():
        named = names_in(album.folder(server))
        backups.amend(server, lambda backup: named.update(index.names_in(backup)))
        delete_all_but(album.backup_folder(server), named)
