"""What a server's file says of its photos: which it names, and which public messages show each.

A live message notes its photos in its own row, and is redrawn when one goes. Any other message is noted in
`photo_messages`. It then gets a row among the live ones, until its photos have been taken off.

A photo that an undo or a void has taken back has a row in `photos_aside`, which keeps its picture for a time.
"""

import sqlite3
from collections.abc import Iterable
from datetime import UTC, datetime

from bot.store import live
from bot.store.photos.album import name_of
from rules.core.campaign.photos.keeping import Photo

_STRIP = f"""
    INSERT OR IGNORE INTO live (campaign, subject, channel, message, behind)
    SELECT campaign, '{live.STRIPPED}' || message, channel, message, 0
"""


def photos_in(db: sqlite3.Connection, campaign: int) -> list[Photo]:
    sql = "SELECT data FROM records WHERE kind = 'photo' AND campaign = ? AND data IS NOT NULL ORDER BY id"
    return [Photo.model_validate_json(data) for (data,) in db.execute(sql, (campaign,))]


def _aside_in(db: sqlite3.Connection, campaign: int) -> list[Photo]:
    rows = db.execute("SELECT data FROM photos_aside WHERE campaign = ?", (campaign,))
    return [Photo.model_validate_json(data) for (data,) in rows]


def set_aside(db: sqlite3.Connection, campaign: int, photos: Iterable[Photo], now: datetime) -> None:
    for photo in photos:
        row = (campaign, photo.key, photo.model_dump_json(), now.astimezone(UTC).isoformat())
        db.execute("REPLACE INTO photos_aside VALUES (?, ?, ?, ?)", row)


def no_longer_aside(db: sqlite3.Connection, campaign: int, keys: Iterable[str]) -> None:
    for key in keys:
        db.execute("DELETE FROM photos_aside WHERE campaign = ? AND key = ?", (campaign, key))


def names_aside(db: sqlite3.Connection) -> set[str]:
    return {name_of(*row) for row in db.execute("SELECT campaign, key FROM photos_aside")}


def aside_since(db: sqlite3.Connection, moment: datetime) -> list[tuple[int, str]]:
    """The campaign and key of each photo that was set aside by then."""
    sql = "SELECT campaign, key FROM photos_aside WHERE since <= ?"
    return db.execute(sql, (moment.astimezone(UTC).isoformat(),)).fetchall()


def posted_by(db: sqlite3.Connection, user: int) -> dict[int, list[Photo]]:
    """Someone's photos, by campaign, with those that are set aside."""
    sql = "SELECT campaign, id FROM records WHERE kind = 'player' AND json_extract(data, '$.user') = ?"
    return {
        campaign: [p for p in (*photos_in(db, campaign), *_aside_in(db, campaign)) if p.player == player]
        for campaign, player in db.execute(sql, (user,)).fetchall()
    }


def names_in(db: sqlite3.Connection) -> set[str]:
    """The names of the files that the records of every campaign name."""
    sql = (
        "SELECT campaign, json_extract(data, '$.key') FROM records WHERE kind = 'photo' AND data IS NOT NULL"
    )
    return {name_of(campaign, key) for campaign, key in db.execute(sql)}


def note_message(
    db: sqlite3.Connection, campaign: int, keys: Iterable[str], channel: int, message: int
) -> bool:
    """Note a message that shows photos. Returns whether one has been removed meanwhile, and must be taken off it."""
    rows = [(campaign, key, channel, message) for key in keys]
    db.executemany("INSERT OR IGNORE INTO photo_messages VALUES (?, ?, ?, ?)", rows)
    named = names_in(db)
    gone = [key for _, key, *_ in rows if name_of(campaign, key) not in named]
    for key in gone:
        _take_off(db, campaign, key)
    return bool(gone)


def _take_off(db: sqlite3.Connection, campaign: int, key: str) -> None:
    db.execute(f"{_STRIP} FROM photo_messages WHERE campaign = ? AND key = ?", (campaign, key))
    db.execute("DELETE FROM photo_messages WHERE campaign = ? AND key = ?", (campaign, key))
    sql = "UPDATE live SET behind = coalesce(behind, 0) WHERE campaign = ? AND instr(shown, ?)"
    db.execute(sql, (campaign, key))


def take_off_messages(db: sqlite3.Connection, campaign: int, photos: Iterable[Photo]) -> None:
    for photo in photos:
        _take_off(db, campaign, photo.key)
        live.redraw(db, campaign, [photo.on])


def drop_campaign(db: sqlite3.Connection, campaign: int) -> None:
    """A deleted campaign's cards stay in the channel, but not their photos."""
    db.execute("DELETE FROM photos_aside WHERE campaign = ?", (campaign,))
    for photo in photos_in(db, campaign):
        shown = "FROM live WHERE campaign = ? AND message IS NOT NULL AND subject = ? AND subject != 'board'"
        db.execute(f"{_STRIP} {shown}", (campaign, photo.on))
        _take_off(db, campaign, photo.key)
