"""Bringing a server's file to this release's format, without ever putting what it holds at risk."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from pydantic_core import from_json, to_json

from bot.store import entries, wal
from bot.store.drafts import draft_of
from bot.store.records import index_stored
from rules.core.ledger.journal import Entry
from rules.core.ledger.upgrades import Since, current_format


class NewerFile(Exception):
    """The file was written by a later release."""


def format_of(db: sqlite3.Connection) -> int:
    """A file's format. Raises unless this release can read it."""
    found: int = db.execute("PRAGMA user_version").fetchone()[0]
    if found > current_format():
        raise NewerFile(
            f"it has format {found}, from a newer release: this one reads up to {current_format()}"
        )
    if found < 1:
        raise sqlite3.DatabaseError("it holds no Ascendancy data")
    return found


def lay_out(db: sqlite3.Connection) -> None:
    """Give an empty database this release's tables."""
    db.executescript(files("migrations").joinpath("0001_campaigns.sql").read_text(encoding="utf-8"))
    upgrade(db)


def create(path: Path) -> None:
    """Make a server's file. It appears whole or not at all, so an empty one can only be a damaged one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with draft_of(path) as draft, closing(wal.Connection(draft)) as db:
        lay_out(db)


def _upgrade_records(db: sqlite3.Connection, since: Since) -> None:
    """Upgrade each record, and index it afresh."""
    db.execute("CREATE TABLE earlier AS SELECT campaign, kind, id, data FROM records")
    db.execute("DELETE FROM records")
    db.execute("DELETE FROM record_keys")
    for campaign, old_kind, number, data in db.execute("SELECT * FROM earlier"):
        kind = since.kind(old_kind)
        upgraded = data and to_json(since.record(old_kind, from_json(data))).decode()
        db.execute("INSERT INTO records VALUES (?, ?, ?, ?)", (campaign, kind, number, upgraded))
        index_stored(db, campaign, kind, number, upgraded)
    db.execute("DROP TABLE earlier")


def _upgrade_journal(db: sqlite3.Connection, since: Since) -> None:
    """Upgrade each entry, and work out its tags afresh."""
    db.execute("DELETE FROM journal_tags")
    for (row,) in db.execute("SELECT rowid FROM journal").fetchall():
        campaign, data = db.execute("SELECT campaign, data FROM journal WHERE rowid = ?", (row,)).fetchone()
        entry = Entry.model_validate_json(to_json(since.entry(from_json(data))))
        db.execute("UPDATE journal SET data = ? WHERE rowid = ?", (data := entries.json_of(entry), row))
        entries.save_tags(db, campaign, entry, data)


def _upgrade_what_waits(db: sqlite3.Connection, since: Since) -> None:
    for prompt, data in db.execute("SELECT id, offers FROM prompts").fetchall():
        offers = [since.offer(offer) for offer in from_json(data)]
        db.execute("UPDATE prompts SET offers = ? WHERE id = ?", (to_json(offers).decode(), prompt))
    for post, data in db.execute("SELECT id, report FROM outbox").fetchall():
        report = since.report(from_json(data))
        db.execute("UPDATE outbox SET report = ? WHERE id = ?", (to_json(report).decode(), post))


def upgrade(db: sqlite3.Connection) -> None:
    """Upgrade a file that is behind, in one transaction. The SQL runs first, so the rest finds today's tables."""
    since = Since(format_of(db))
    if not since.upgrades:
        return
    try:
        with db:
            db.executescript(";\n".join(["BEGIN IMMEDIATE", *(each.sql for each in since.upgrades)]))
            _upgrade_records(db, since)
            _upgrade_journal(db, since)
            _upgrade_what_waits(db, since)
            db.execute(f"PRAGMA user_version = {current_format()}")
    except (ValueError, LookupError, TypeError, AttributeError, sqlite3.IntegrityError) as error:
        raise sqlite3.DatabaseError(f"it cannot be upgraded from format {since.format}: {error!r}") from error


def copy_and_upgrade(db: sqlite3.Connection, copy_to: Callable[[int], Path]) -> None:
    """Upgrade a file that is behind, after copying it to the path that `copy_to` gives for its format."""
    if (found := format_of(db)) == current_format():
        return
    aside = copy_to(found)
    with draft_of(aside) as draft, closing(wal.Connection(draft)) as copy:
        wal.copy(db, copy)
    try:
        upgrade(db)
    except sqlite3.Error:
        # The file is as it was, and each attempt would leave another copy.
        aside.unlink(missing_ok=True)
        raise
