"""Finding an entry by its tag costs the same however long the journal is."""

import sqlite3
from contextlib import closing, nullcontext

from bot.store import wal
from bot.store.queries import Store
from rules.core.ledger.journal import Query, entry_tag

PADDING = """
    WITH RECURSIVE later(number) AS (SELECT 1000 UNION ALL SELECT number + 1 FROM later WHERE number < 3000)
    INSERT INTO journal (campaign, number, data) SELECT 1, number, '{}' FROM later
"""


async def test_an_entry_is_found_without_walking_the_journal(club, monkeypatch):
    await club.fold()
    store = Store(club.path.parent.parent)
    with (
        closing(wal.connect(club.path, only_reading=True)) as stored,
        closing(sqlite3.connect(":memory:")) as db,
    ):
        stored.backup(db)
        db.execute(PADDING)
        instructions = []
        db.set_progress_handler(lambda: instructions.append(1), 1)
        monkeypatch.setattr(store, "reading", lambda _: nullcontext(db))
        found = store.entries(0, 1, Query(frozenset({entry_tag(2)})))
    assert [entry.number for entry in found] == [2] and len(instructions) < 1000
