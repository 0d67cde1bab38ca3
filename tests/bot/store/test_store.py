import asyncio
import json

import pytest

from bot.discord import replies
from bot.store import cache, wal
from bot.store.connections import MOST_CONNECTIONS, StoreTrouble
from bot.store.queries import Store
from rules.core.ledger.upgrades import current_format
from tests.support.club import Club


async def test_a_full_disk_refuses_the_write_and_loses_nothing(club, monkeypatch, errors):
    class Full(wal.Connection):
        def __init__(self, *args, **kwargs):
            super().__init__(*args, **kwargs)
            # SQLite raises the limit to the file's present size, so the file can no longer grow.
            self.execute("PRAGMA max_page_count = 1")

    with monkeypatch.context() as patch:
        patch.setattr(wal, "Connection", Full)
        await club.restart()
        accepted = 0
        while not (
            reply := await club.order("gang adjust", resource="meat", amount=1, reason="x" * 300)
        ).private:
            accepted += 1
        assert "disk is full" in reply and "full" in errors.take()
        assert (await club.table())["Iron Saints"]["meat"] == accepted
    await club.order.does("gang adjust", resource="meat", amount=1, reason="room again")
    await club.restart()
    assert (await club.table())["Iron Saints"]["meat"] == accepted + 1


async def test_a_file_from_a_newer_release_is_refused_untouched(club, errors):
    await club.restart()
    club.sql("PRAGMA user_version = 999")
    before = club.path.read_bytes()
    await club.restart()
    assert "newer release" in await club.order("battle report", opponent="Ash Dogs", result="win")
    assert club.path.read_bytes() == before and list(club.path.parent.iterdir()) == [club.path]
    assert "format 999" in errors.take()
    club.sql(f"PRAGMA user_version = {current_format()}")


@pytest.mark.parametrize("damage", [b"", b"garbage" * 1000])
async def test_a_damaged_file_is_never_replaced(club, errors, damage):
    await club.fold()
    whole = club.path.read_bytes()
    club.path.write_bytes(damage)
    await club.restart()
    assert "damaged" in await club.arbitrator("campaign create", name="Again", system="uprising")
    assert club.path.read_bytes() == damage and errors.take()
    club.path.write_bytes(whole)
    assert len(await club.table()) == 4


async def test_the_cache_is_bounded(club, monkeypatch):
    monkeypatch.setattr(cache, "MOST_RECORDS", 5)
    other = Club(club.env, club.folder, club.dice, "Elsewhere")
    await other.found()
    assert list(club.env.bot.cache._servers) == [other.guild.id]
    assert "Battle 1" in await club.order.does("battle report", opponent="Ash Dogs", result="win")


async def test_slow_work_is_deferred_and_still_shown_to_all(club, monkeypatch):
    commit = Store.commit

    async def slow(*args):
        await asyncio.sleep(0.05)
        return await commit(*args)

    monkeypatch.setattr(replies, "PATIENCE", 0.01)
    monkeypatch.setattr(Store, "commit", slow)
    reply = await club.order("battle report", opponent="Ash Dogs", result="win")
    assert reply.result.response.content == "Done." and "Battle 1" in reply and not reply.private


async def test_nothing_is_played_in_a_week_that_could_not_be_closed(club, monkeypatch):
    async def fails_once(*_):
        monkeypatch.undo()
        raise StoreTrouble("The disk is full.")

    await club.wait(days=7, hours=1, bot_down=True)
    monkeypatch.setattr(Store, "commit", fails_once)
    assert "disk is full" in await club.order("battle report", opponent="Ash Dogs", result="win")
    assert "Week 2 ·" in await club.order.does("battle report", opponent="Ash Dogs", result="win")


async def test_a_file_that_cannot_be_opened_holds_no_connection(tmp_path, errors):
    (store := Store(tmp_path)).folder.mkdir()
    async with asyncio.timeout(5), store.session(1):
        for _ in range(MOST_CONNECTIONS + 1):
            with pytest.raises(StoreTrouble):
                await store.run(1, repr)
    # After a failed open, aiosqlite stops its thread without waiting for it.
    await asyncio.sleep(0.05)
    assert "missing" in errors.take()


async def test_an_entry_that_is_written_in_pieces_is_the_same_entry(club, monkeypatch):
    written, commit = [], Store.commit

    async def noting(store, server, change):
        written.append(change.entry)
        return await commit(store, server, change)

    monkeypatch.setattr(Store, "commit", noting)
    monkeypatch.setattr("bot.store.records.BATCH", 1)
    await club.advance()
    ((stored,),) = club.sql("SELECT data FROM journal WHERE number = ?", written[0].number)
    assert stored != written[0].model_dump_json() and json.loads(stored) == written[0].model_dump(mode="json")


async def test_a_commit_waits_for_the_disk(founded, monkeypatch):
    monkeypatch.undo()
    sql = "SELECT * FROM pragma_synchronous, pragma_fullfsync, pragma_journal_mode"
    settings = await Store(founded.folder).run(founded.guild.id, lambda db: db.execute(sql).fetchone())
    assert settings == (3, 1, "wal"), "3 is EXTRA"
