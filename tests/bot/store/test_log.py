"""A file's write-ahead log. A copy of the folder, made while the bot has the file open, stands for a kill."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot import cli, upkeep
from bot.settings import Settings
from bot.store import connections, wal
from bot.store.connections import StoreTrouble
from bot.store.queries import Store
from tests.bot.store.test_leftovers import forget, holding, host_of
from tests.bot.test_upkeep import backups, daily_round
from tests.released.reunion import unpack

SERVER = 5


@pytest.fixture
async def store(tmp_path):
    async with (store := Store(tmp_path / "data")).keeping_open():
        await store.write(SERVER, lambda db: db.execute("CREATE TABLE notes (text, filler)"), creating=True)
        yield store


async def note(store, text):
    await store.write(SERVER, lambda db: db.execute("INSERT INTO notes VALUES (?, zeroblob(30000))", (text,)))


async def notes(store):
    def read(db):
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return [text for (text,) in db.execute("SELECT text FROM notes")]

    return await store.run(SERVER, read)


def killed(store, to):
    return Store(shutil.copytree(store.folder.parent, to))


def file_alone(store, to):
    (alone := Store(to)).folder.mkdir(parents=True)
    shutil.copy(store.path(SERVER), alone.folder)
    return alone


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


async def test_the_file_is_soon_whole_even_if_another_program_held_that_up(
    store, tmp_path, monkeypatch, caplog
):
    assert connections.BETWEEN_FOLDS_SECONDS < 20
    await store.close()
    monkeypatch.setattr(connections, "BETWEEN_FOLDS_SECONDS", 0.02)
    async with store.keeping_open():
        with closing(sqlite3.connect(store.path(SERVER))) as reader:
            reader.executescript("BEGIN; SELECT * FROM notes")
            await note(store, "first")
            await until(lambda: "Cannot fold" in caplog.text)
            await note(store, "second")
            reader.rollback()
            await until(lambda: wal.is_whole(store.path(SERVER)))
            assert await notes(file_alone(store, tmp_path / "copy")) == ["first", "second"]


async def test_a_stop_leaves_it_whole_though_another_program_has_it_open(store, tmp_path):
    with closing(sqlite3.connect(store.path(SERVER))) as other:
        other.execute("SELECT * FROM notes").fetchall()
        await note(store, "last")
        await store.close()
        assert await notes(file_alone(store, tmp_path / "copy")) == ["last"]


@pytest.mark.parametrize("folded", [0, 4096, 0.5, 1.0])
async def test_a_kill_loses_nothing_however_much_had_been_folded(store, tmp_path, folded):
    await store.fold(SERVER)
    for text in "abcdefgh":
        await note(store, text)
    after = killed(store, tmp_path / "killed")
    await store.fold(SERVER)
    whole = store.path(SERVER).read_bytes()
    with after.path(SERVER).open("r+b") as file:
        file.write(whole[: folded if isinstance(folded, int) else int(len(whole) * folded)])
    assert await notes(after) == list("abcdefgh")


@pytest.mark.parametrize("copy", ["by hand", "a backup"])
@pytest.mark.parametrize("bot", ["killed", "running"])
async def test_a_file_that_is_copied_back_is_not_given_anothers_log(store, tmp_path, copy, bot):
    await note(store, "kept")
    if copy == "a backup":
        assert upkeep.back_up(host_of(store.folder.parent)) is None
        (earlier,) = store.backups.of(SERVER)
    else:
        await store.fold(SERVER)
        earlier = shutil.copy(store.path(SERVER), tmp_path / "earlier")
    await note(store, "folded in")
    await store.fold(SERVER)
    await note(store, "in the log")
    after = killed(store, tmp_path / "killed") if bot == "killed" else store
    shutil.copyfile(earlier, after.path(SERVER))
    assert upkeep.check(host_of(after.folder.parent)) is None
    assert await notes(after) == ["kept"]
    await note(after, "new")
    assert await notes(after) == ["kept", "new"]


async def test_a_damaged_file_keeps_its_log_and_a_restore_keeps_both(store, tmp_path, errors):
    assert upkeep.back_up(host_of(store.folder.parent)) is None
    await note(store, "in the log")
    path = store.path(SERVER)
    log = wal.log_of(path).read_bytes()
    path.write_bytes(b"garbage" * 1000)
    with pytest.raises(StoreTrouble):
        await notes(store)
    assert "not a database" in errors.take()
    assert await asyncio.to_thread(upkeep.restore, host_of(store.folder.parent), SERVER, None) is None
    assert list(store.folder.iterdir()) == [path] and await notes(store) == []
    aside = sorted(store.backups.folder(SERVER).glob("*replaced*"))
    assert [file.read_bytes() for file in aside] == [b"garbage" * 1000, log]


async def test_after_a_kill_a_check_changes_nothing_and_a_backup_is_one_whole_file(store, tmp_path):
    await store.fold(SERVER)
    assert upkeep.back_up(host_of(store.folder.parent)) is None
    await note(store, "in the log")
    after = killed(store, tmp_path / "killed")
    both = (after.path(SERVER), wal.log_of(after.path(SERVER)))
    before = [file.read_bytes() for file in both]
    host = host_of(after.folder.parent)
    assert upkeep.check(host) is None and upkeep.back_up(host) is None and upkeep.back_up(host) is None
    assert [file.read_bytes() for file in both] == before
    _, backup = sorted(after.backups.folder(SERVER).iterdir())
    with closing(sqlite3.connect(backup)) as db:
        assert db.execute("SELECT * FROM pragma_journal_mode, (SELECT text FROM notes)").fetchall() == [
            ("delete", "in the log")
        ]


async def test_the_host_erases_someone_from_the_log_that_a_kill_left(club, tmp_path_factory):
    folder = shutil.copytree(club.folder, tmp_path_factory.mktemp("killed") / "data")
    assert any(path.name.endswith("-wal") for path in holding(folder, club.order.id))
    assert await forget(folder, club.order.id) is None and holding(folder, club.order.id) == []


async def test_an_erasure_is_not_called_done_while_a_reader_keeps_the_log(club, monkeypatch, errors):
    monkeypatch.setattr(wal, "PATIENCE", 0.01)
    await club.restart()
    with closing(sqlite3.connect(club.path)) as reader:
        reader.executescript("BEGIN; SELECT * FROM records")
        reply = await club.order.press(await club.order("privacy forget"), "Confirm")
        assert "Another program" in reply and "not complete" in reply and "locked" in errors.take()
        reader.rollback()
        await club.order.confirms("privacy forget")
        assert holding(club.folder, club.order.id) == []


async def test_looking_makes_no_new_backup_due(club):
    await club.wait(seconds=20)
    await daily_round(club, hours=1)
    await club.order.does("campaign standings")
    await daily_round(club, days=1)
    assert len(backups(club)) == 1


async def test_a_released_file_gets_its_log_with_its_first_write(tmp_path):
    server = int(unpack("format-1/entara", tmp_path).stem)
    store = Store(tmp_path)

    def mode(db):
        return db.execute("PRAGMA journal_mode").fetchone()[0]

    assert await store.run(server, mode) == "delete"
    assert await store.write(server, mode) == "wal"
    upkeep.verify(store.path(server))


def test_a_folder_that_cannot_hold_a_log_is_named_at_the_start(tmp_path, monkeypatch):
    class WithoutSharedMemory(wal.Connection):
        def __init__(self, path):
            super().__init__(f"file:{path}?vfs=unix-dotfile", uri=True)

    monkeypatch.setattr(wal, "Connection", WithoutSharedMemory)
    monkeypatch.setattr("discord.utils.setup_logging", lambda level: None)
    monkeypatch.setattr(cli, "_serve", lambda *_: pytest.fail("It started"))
    monkeypatch.setenv("DISCORD_TOKEN", "unused")
    message = cli.run(Settings(data_dir=tmp_path))
    assert str(tmp_path) in message and "write-ahead log" in message and "local disk" in message
    assert list((tmp_path / "servers").iterdir()) == []


@pytest.mark.parametrize("served", [True, False])
async def test_a_start_and_a_stop_fold_in_the_log_that_a_kill_left(store, tmp_path, served):
    await store.fold(SERVER)
    await note(store, "in the log")
    after = killed(store, tmp_path / "killed")
    async with after.keeping_open(lambda server: served):
        pass
    assert await notes(file_alone(after, tmp_path / "copy")) == (["in the log"] if served else [])


async def test_a_log_keeps_its_stamp_after_a_reader_has_held_up_its_fold(store, tmp_path):
    await note(store, "kept")
    assert upkeep.back_up(host_of(store.folder.parent)) is None
    await note(store, "folded in")
    with closing(sqlite3.connect(store.path(SERVER))) as reader:
        reader.executescript("BEGIN; SELECT * FROM notes")
        await store.fold(SERVER)
        reader.rollback()
        await store.write(SERVER, lambda db: db.execute("UPDATE notes SET text = 'lost' WHERE text = 'kept'"))
        after = killed(store, tmp_path / "killed")
    shutil.copyfile(*store.backups.of(SERVER), after.path(SERVER))
    assert await notes(after) == ["kept"]


async def test_making_room_for_other_servers_folds_no_log_into_a_file_that_was_copied_back(store, tmp_path):
    await note(store, "kept")
    await store.fold(SERVER)
    earlier = shutil.copy(store.path(SERVER), tmp_path / "earlier")
    await note(store, "folded in")
    await store.fold(SERVER)
    await note(store, "in the log")
    shutil.copyfile(earlier, store.path(SERVER))
    for other in range(1, connections.MOST_IDLE + 3):
        await store.run(SERVER + other, lambda db: None, creating=True)
    assert await notes(store) == ["kept"]
