"""Where each live message is, and whether it is behind (out of date). These run inside a transaction.

If a subject gets a second message, the extra one has a row of its own, a spare, until it is deleted. So neither
a kill nor an outage leaves two messages for a subject.
"""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, NamedTuple

from rules.core.base.report import BOARD, NOTICE, Report
from rules.core.ledger.effects import Set
from rules.core.ledger.journal import Entry
from rules.core.ledger.records import Battle, Campaign, Gang
from rules.core.ledger.state import State

REDRAWN_AFTER_RESTORE = 10
"""How many of a campaign's latest messages get working buttons at once. The rest do with their next change."""
REDRAWN_AFTER_RENAMING = 30
"""How many of a campaign's latest messages take a new name at once. The rest do with their next change."""
VERDICT = ("status", "confirmed", "disputed", "arbitrated")
"""The fields of a battle on which its notice's buttons depend."""
SPARE = "spare "
"""The prefix of the subject of a spare: an extra message that is waiting to be deleted."""
STRIPPED = "stripped "
"""The prefix of the subject of a message that is not live, and is waiting to have its photos taken off."""
BEHIND = "SELECT * FROM live WHERE behind IS NOT NULL ORDER BY behind, id"
_MARK = """
    INSERT INTO live (campaign, subject, behind) VALUES (?, ?, ?)
    ON CONFLICT (campaign, subject) DO UPDATE SET behind = excluded.behind
"""
_MARK_LATEST = """
    UPDATE live SET behind = ? WHERE id IN (
        SELECT id FROM live WHERE campaign = ? AND channel = ? ORDER BY message DESC LIMIT ?
    )
"""


@dataclass(frozen=True)
class Live:
    id: int
    campaign: int
    subject: str
    channel: int | None
    message: int | None
    behind: int | None
    """The number of the latest entry that the message does not show yet, or None if it is up to date."""
    tried: datetime | None
    """Set while a new message may or may not have arrived in the channel."""
    shown: str | None
    """A digest of what was last written to it, and then the keys of its photos."""
    pings: list[int]
    """The players to notify when it is first posted."""

    @property
    def is_spare(self) -> bool:
        return self.subject.startswith(SPARE)


@dataclass(frozen=True)
class Showing:
    """A public reply that is the content of a live message."""

    report: Report
    now: datetime
    channel: int | None
    """Where the reply would be the message itself. None if it is not given in the campaign's channel."""
    adoptable: int | None
    """The message that was pressed, if it may become the live one."""


class Marked(NamedTuple):
    """What a commit did to the live messages."""

    more_than_the_board: bool = False
    replied_to: Live | None = None
    """The live message that the reply shows. Its `tried` is set only by an earlier attempt to post it."""


def _live(row: Sequence[Any]) -> Live:
    number, campaign, subject, channel, message, behind, tried, shown, pings = row
    tried = tried and datetime.fromisoformat(tried)
    pings = json.loads(pings or "[]")
    return Live(number, campaign, subject, channel, message, behind, tried, shown, pings)


def all_behind(db: sqlite3.Connection) -> list[Live]:
    """The live messages that are out of date, the longest waiting first."""
    return [_live(row) for row in db.execute(BEHIND)]


def reread(db: sqlite3.Connection, live: Live) -> Live | None:
    row = db.execute("SELECT * FROM live WHERE id = ? AND campaign = ?", (live.id, live.campaign)).fetchone()
    return _live(row) if row else None


def known_messages(db: sqlite3.Connection) -> set[int]:
    return {message for (message,) in db.execute("SELECT message FROM live WHERE message IS NOT NULL")}


def _set_aside(db: sqlite3.Connection, live: Live) -> None:
    """Have a row's message taken down, if it has one."""
    if live.message:
        sql = (
            "INSERT OR IGNORE INTO live (campaign, subject, channel, message, behind) VALUES (?, ?, ?, ?, 0)"
        )
        db.execute(sql, (live.campaign, f"{SPARE}{live.message}", live.channel, live.message))


def _changes_every_card(entry: Entry) -> bool:
    """Whether an entry renames a gang or the campaign, or ends or reopens the campaign."""
    changes = (effect for step in entry.steps for effect in step.effects if isinstance(effect, Set))
    return any(
        change.kind in (Gang.kind, Campaign.kind) and (change.field == "name" or _ends_or_reopens(change))
        for change in changes
    )


def _ends_or_reopens(change: Set) -> bool:
    return change.field == "stage" and "ended" in (change.old, change.new)


def _notices(entry: Entry) -> set[str]:
    """The subjects of the notices whose results an entry answers, changes or takes back."""
    changes = (effect for step in entry.steps for effect in step.effects if isinstance(effect, Set))
    answered = (change for change in changes if change.kind == Battle.kind and change.field in VERDICT)
    return {f"{Battle.kind} {change.id} {NOTICE}" for change in answered}


def note_notice(db: sqlite3.Connection, campaign: int, subject: str, channel: int, message: int) -> None:
    """Keep a notice current from now on. An earlier one of that subject is taken down."""
    db.execute(_MARK, (campaign, subject, None))
    row = db.execute("SELECT * FROM live WHERE campaign = ? AND subject = ?", (campaign, subject)).fetchone()
    note_posted(db, _live(row), channel, message)
    db.execute("UPDATE live SET shown = NULL WHERE id = ?", (_live(row).id,))


def _renew(db: sqlite3.Connection, campaign: int, revision: int, subject: str, pings: Sequence[int]) -> None:
    """Have a notice posted afresh and the last one taken down, since an edit notifies nobody."""
    db.execute(_MARK, (campaign, subject, revision))
    row = db.execute("SELECT * FROM live WHERE campaign = ? AND subject = ?", (campaign, subject)).fetchone()
    live = _live(row)
    _set_aside(db, live)
    untold = json.dumps(list(dict.fromkeys([*live.pings, *pings])))
    db.execute("UPDATE live SET message = NULL, shown = NULL, pings = ? WHERE id = ?", (untold, live.id))


def mark(
    db: sqlite3.Connection,
    state: State,
    entry: Entry | None,
    needed: Sequence[str],
    notices: Mapping[str, Sequence[int]],
    showing: Showing | None,
) -> Marked:
    """Mark the messages that an entry touches as out of date, and make a row for each subject that needs one."""
    campaign = state.campaign
    revision = state.revision
    touched = 0
    if showing and showing.report.formerly:
        rekey(db, campaign.id, showing.report.formerly, showing.report.subject)
    if entry:
        sql = "UPDATE live SET behind = ? WHERE campaign = ? AND subject IN (SELECT value FROM json_each(?))"
        touched = db.execute(
            sql, (revision, campaign.id, json.dumps([*entry.tags(), *_notices(entry), *notices]))
        ).rowcount
        if _changes_every_card(entry):
            # Only in the campaign's present channel: a message in an earlier one would be posted afresh.
            latest = (revision, campaign.id, campaign.channel, REDRAWN_AFTER_RENAMING)
            touched += db.execute(_MARK_LATEST, latest).rowcount
        if campaign.ended:
            db.execute(sql, (revision, campaign.id, json.dumps([BOARD])))
        else:
            db.execute(_MARK, (campaign.id, BOARD, revision))
    for subject in needed:
        db.execute(_MARK, (campaign.id, subject, revision))
    for subject, pings in notices.items():
        if pings:
            _renew(db, campaign.id, revision, subject, pings)
    if showing:
        claimed = _claim(db, campaign.id, revision, showing, only_shows=entry is None)
        return Marked(more_than_the_board=True, replied_to=claimed)
    return Marked(more_than_the_board=bool(touched or needed or notices))


def _claim(db: sqlite3.Connection, campaign: int, revision: int, showing: Showing, only_shows: bool) -> Live:
    """Find the message of a reply's subject. If it has none, adopt the pressed one, or note that the reply tries.

    A reply that changes nothing (`only_shows`) replaces the subject's message, and the old one is deleted.
    """
    db.execute(_MARK, (campaign, subject := showing.report.subject, revision))
    sql = "SELECT * FROM live WHERE campaign = ? AND subject = ?"
    live = _live(db.execute(sql, (campaign, subject)).fetchone())
    pressed = showing.adoptable
    tracked = "SELECT 1 FROM live WHERE message = ?"
    if live.message:
        if not (only_shows and showing.channel and pressed != live.message):
            return live
        _set_aside(db, live)
        live = replace(live, message=None)
    elif pressed and not db.execute(tracked, (pressed,)).fetchone():
        sql = "UPDATE live SET channel = ?, message = ?, tried = NULL, pings = NULL WHERE id = ?"
        db.execute(sql, (showing.channel, pressed, live.id))
        return replace(live, channel=showing.channel, message=pressed, tried=None)
    if not live.tried:
        sql = "UPDATE live SET channel = ?, message = NULL, tried = ?, pings = ? WHERE id = ?"
        db.execute(sql, (showing.channel, showing.now.isoformat(), json.dumps(showing.report.pings), live.id))
    return live


def rekey(db: sqlite3.Connection, campaign: int, old: str, new: str) -> bool:
    """Give one subject's message to another. Returns False if the first has no row, or the second has a message."""
    db.execute(
        "DELETE FROM live WHERE campaign = ?1 AND subject = ?3 AND message IS NULL AND tried IS NULL "
        "AND EXISTS (SELECT 1 FROM live WHERE campaign = ?1 AND subject = ?2)",
        (campaign, old, new),
    )
    sql = "UPDATE OR IGNORE live SET subject = ?, behind = coalesce(behind, 0) WHERE campaign = ? AND subject = ?"
    return db.execute(sql, (new, campaign, old)).rowcount > 0


def note_trying(db: sqlite3.Connection, live: Live, channel: int, now: datetime) -> bool:
    """Note that a new message is about to be posted. Returns False if a reply has seen to that meanwhile."""
    sql = """
        UPDATE live SET channel = ?, message = NULL, tried = ?
        WHERE id = ? AND subject = ? AND message IS ? AND tried IS ?
    """
    found = (live.id, live.subject, live.message, live.tried and live.tried.isoformat())
    return db.execute(sql, (channel, now.isoformat(), *found)).rowcount > 0


def note_posted(db: sqlite3.Connection, live: Live, channel: int, message: int) -> None:
    """Note a newly posted message. If the row has gained another meanwhile, that other one is to be deleted."""
    if (present := reread(db, live)) and present.message != message:
        _set_aside(db, present)
    if present and present.subject.endswith(NOTICE) and not set(present.pings) <= set(live.pings):
        # It has gained someone to notify while it was on its way, so it must be posted once more.
        _set_aside(db, replace(present, channel=channel, message=message))
        db.execute("UPDATE live SET message = NULL, tried = NULL WHERE id = ?", (live.id,))
        return
    sql = "UPDATE live SET channel = ?, message = ?, tried = NULL, pings = NULL WHERE id = ? AND campaign = ?"
    db.execute(sql, (channel, message, live.id, live.campaign))


def note_shown(db: sqlite3.Connection, live: Live, message: int, revision: int, digest: str) -> None:
    """Note that a row's message shows the campaign as it was at this entry."""
    sql = "UPDATE live SET shown = ?, behind = CASE WHEN behind > ? THEN behind END WHERE id = ? AND message = ?"
    db.execute(sql, (digest, revision, live.id, message))


def give_up(db: sqlite3.Connection, live: Live) -> None:
    """Drop a row and have its message taken down, unless the row has changed since it was read."""
    if reread(db, live) == live:
        _set_aside(db, live)
        drop(db, live)


def drop(db: sqlite3.Connection, live: Live) -> None:
    db.execute("DELETE FROM live WHERE id = ? AND subject = ?", (live.id, live.subject))


def drop_campaign(db: sqlite3.Connection, campaign: int) -> None:
    """Forget a deleted campaign's cards, which stay in the channel, and have its board and spares deleted."""
    sql = "DELETE FROM live WHERE campaign = ? AND subject != ? AND subject NOT LIKE ? AND subject NOT LIKE ?"
    db.execute(sql, (campaign, BOARD, f"{SPARE}%", f"{STRIPPED}%"))
    db.execute("UPDATE live SET behind = 0 WHERE campaign = ?", (campaign,))


def outdate(db: sqlite3.Connection) -> None:
    """After a restore, any message may show anything. Have the boards and the latest few redrawn."""
    db.execute("UPDATE live SET shown = NULL")
    db.execute(
        """
        UPDATE live SET behind = 0 WHERE subject = ?1 OR id IN (
            SELECT id FROM (
                SELECT id, row_number() OVER (PARTITION BY campaign ORDER BY message DESC) AS place
                FROM live WHERE subject != ?1
            ) WHERE place <= ?2
        )
        """,
        (BOARD, REDRAWN_AFTER_RESTORE),
    )


def redraw(db: sqlite3.Connection, campaign: int, subjects: Iterable[str]) -> None:
    """Mark messages as out of date after a change that makes no entry, such as an erasure."""
    sql = "UPDATE live SET behind = coalesce(behind, 0) WHERE campaign = ? AND subject = ?"
    db.executemany(sql, ((campaign, subject) for subject in subjects))
