"""Keeping each campaign small enough to be exported and imported again. These run inside a commit.

Weighing a campaign means writing its export, which is slow. But a byte that is stored adds at most a byte to any
limit's count. So the file notes how many can safely be added, and the campaign is weighed only once they have been.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator

from bot.files import export, outline
from bot.files.text import MEGABYTE
from rules.core.base.refusals import Refusal
from rules.core.base.text import command
from rules.core.ledger.record import KINDS
from rules.core.ledger.records import Campaign

FULL = export.Weight(unpacked=64 * MEGABYTE, sent=9 * MEGABYTE, values=8_000_000)
"""The size at which a campaign is full. It is below an import's limits, to leave room for ending the campaign."""
SMALL_CHANGE = MEGABYTE // 4
"""A campaign with fewer bytes of room than this counts as full. Until then, a change this small is always taken."""


class Full(Refusal):
    """The campaign has no room for a change."""


def _full(campaign: Campaign) -> Full:
    return Full(
        f"{campaign.name} is full: with any more, I could not export it. Nothing was changed.",
        f"It can still be read and exported. An Arbitrator can use {command('arbitrator end')}, "
        f"and then {command('campaign create')} for the next.",
    )


def export_of(
    db: sqlite3.Connection, campaign: int, follows: str | None = None, shown: Callable[[str], str] = str
) -> Iterator[str]:
    """A campaign's export, in pieces. Each piece of JSON in it passes through `shown`."""
    sql = "SELECT data FROM records WHERE kind = ? AND campaign = ? AND data IS NOT NULL ORDER BY id"
    records = ((kind, shown(data)) for kind in sorted(KINDS) for (data,) in db.execute(sql, (kind, campaign)))
    journal = db.execute("SELECT data FROM journal WHERE campaign = ? ORDER BY number", (campaign,))
    return export.pieces(
        follows and json.loads(shown(json.dumps(follows))), records, (shown(data) for (data,) in journal)
    )


def weigh(db: sqlite3.Connection, campaign: int) -> export.Weight:
    return export.pack("", export_of(db, campaign), plain_up_to=0)[1]


def _room_left(weight: export.Weight) -> int:
    return min(most - used for most, used in zip(FULL, weight, strict=True))


def note_weight(db: sqlite3.Connection, campaign: int, weight: export.Weight) -> None:
    room = _room_left(weight)
    db.execute("REPLACE INTO room VALUES (?, ?, ?)", (campaign, room, room < SMALL_CHANGE))


def charge(db: sqlite3.Connection, campaign: Campaign, entry: str, records: int) -> None:
    """Count an entry and the bytes of its records, which have just been written. Raises if they do not fit."""
    found = db.execute("SELECT bytes, full FROM room WHERE campaign = ?", (campaign.id,)).fetchone()
    room, full = found or (min(FULL), False)
    if room is None:
        # An earlier release let the campaign grow past the limit, so no limit is applied to it.
        return
    if full:
        raise _full(campaign)
    data = entry.encode()
    if len(data) > outline.LARGEST_ROW or outline.values_in(data) > outline.MOST_ROW_VALUES:
        raise Full("That is more than I can store as one change. Nothing was changed: do it in parts.")
    if (added := len(data) + records) <= room:
        db.execute("REPLACE INTO room VALUES (?, ?, FALSE)", (campaign.id, room - added))
    elif _room_left(weight := weigh(db, campaign.id)) < 0 and added > SMALL_CHANGE:
        raise Full(f"{campaign.name} has no room for that: I could not export it. Nothing was changed.")
    else:
        note_weight(db, campaign.id, weight)
