"""What a kill leaves in the data folder. A copy of the folder, made at that moment, stands for the kill."""

import asyncio
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from bot import upkeep
from bot.instance import backup_lock
from bot.settings import Settings
from bot.store import backups as backups_module
from bot.store import erasure, wal
from bot.store.queries import Store
from tests.bot.test_upkeep import backups, daily_round, leave, on_disk
from tests.released.reunion import unpack

STAMP = "2026-01-01T000000Z"
LEFTOVERS = [
    "servers/restoring-k3x9/servers/{}.sqlite3",
    "servers/restoring-k3x9/servers/{}.sqlite3-journal",
    "servers/restoring-k3x9/servers/{}.sqlite3-wal",
    "servers/{}.scratch/file",
    "servers/{}.sqlite3.fresh",
    "servers/{}.sqlite3.fresh-journal",
    "servers/{}.sqlite3.new",
    "servers/{}.draft-77",
    f"backups/{{}}/{STAMP}.draft-77",
    f"backups/{{}}/{STAMP}.draft-77-journal",
    f"backups/{{}}/{STAMP}.draft-77-wal",
    f"backups/{{}}/{STAMP}.replaced.sqlite3-wal",
    f"backups/{{}}/{STAMP}.format-9.draft-77",
    f"backups/{{}}/{STAMP}.sqlite3.fresh",
    f"backups/{{}}/{STAMP}.replaced.sqlite3-journal",
]


def host_of(folder):
    return Settings.model_construct(data_dir=folder)


async def forget(folder, user, server=None):
    return await asyncio.to_thread(upkeep.forget, host_of(folder), user, server)


def holding(folder, user):
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path for path in files if str(user).encode() in path.read_bytes()]


def plant(club, server=None):
    paths = [club.folder / name.format(server or club.guild.id) for name in LEFTOVERS]
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(club.path.read_bytes()[:-100] + str(club.order.id).encode())
    return paths


@pytest.fixture
def killing(tmp_path, monkeypatch, tmp_path_factory):
    """Inside, the folder is copied before each file takes its final name, and half way through a plain copy."""

    @contextmanager
    def copies():
        folders, replace = [], Path.replace

        def note():
            folders.append(shutil.copytree(tmp_path, tmp_path_factory.mktemp("killed") / "data"))

        def replacing(path, target):
            note()
            return replace(path, target)

        def copying(source, copy):
            data = source.read()
            copy.write(data[: len(data) // 2])
            copy.flush()
            note()
            copy.write(data[len(data) // 2 :])

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", replacing)
            patch.setattr(upkeep, "shutil", type("Shutil", (), {"copyfileobj": copying}))
            yield folders

    return copies


async def test_a_killed_backup_or_restore_keeps_nobody_from_being_forgotten(club, killing):
    with killing() as killed:
        assert upkeep.back_up(host_of(club.folder)) is None
        assert await asyncio.to_thread(upkeep.restore, host_of(club.folder), club.guild.id, None) is None
    assert len(killed) == 4
    for folder in killed:
        assert len(holding(folder, club.order.id)) > 1
        assert await forget(folder, club.order.id) is None
        assert holding(folder, club.order.id) == [] and upkeep.check(host_of(folder)) is None


@pytest.mark.parametrize("then", ["forget", "start"])
async def test_a_kill_during_an_upgrades_copy_leaves_only_a_draft(tmp_path, killing, then):
    path = unpack("format-1/entara", tmp_path)
    with closing(sqlite3.connect(path)) as db:
        (user,) = db.execute(
            "SELECT max(json_extract(data, '$.user')) FROM records WHERE kind = 'player'"
        ).fetchone()
    with killing() as killed:
        await Store(tmp_path).directory(int(path.stem))
    (folder,) = killed
    assert len(holding(folder, user)) == 2 and not list(folder.glob("backups/*/*.sqlite3"))
    if then == "forget":
        assert await forget(folder, user) is None and holding(folder, user) == []
    else:
        await Store(folder).directory(int(path.stem))
    assert [copy.suffix for copy in folder.glob("backups/*/*")] == [".sqlite3"]


@pytest.mark.parametrize("written", ["nothing", "a part"])
async def test_a_copy_that_the_last_release_left_unfinished_is_cleared(club, written, tmp_path_factory):
    aside = club.folder / "backups" / str(club.guild.id) / f"{STAMP}.format-8.sqlite3"
    aside.parent.mkdir(parents=True)
    aside.touch()
    if written == "a part":
        making = tmp_path_factory.mktemp("making") / aside.name
        with closing(sqlite3.connect(making)) as db:
            db.executescript("PRAGMA cache_size = 1; BEGIN; CREATE TABLE records (data)")
            db.executemany("INSERT INTO records VALUES (?)", [(f"user {club.order.id}" * 50,)] * 200)
            shutil.copytree(making.parent, aside.parent, dirs_exist_ok=True)
        assert aside in holding(club.folder, club.order.id)
    assert await forget(club.folder, club.order.id) is None
    assert backups(club) == [] and holding(club.folder, club.order.id) == []


@pytest.mark.parametrize("by", ["the person", "the host"])
async def test_an_erasure_reaches_every_kind_of_leftover(club, by):
    planted = plant(club)
    if by == "the person":
        assert "damaged" not in await club.order.confirms("privacy forget")
    else:
        assert await forget(club.folder, club.order.id) is None
    assert str(club.order.id).encode() not in on_disk(club) and not any(map(Path.exists, planted))


async def test_a_server_without_a_file_is_reached_too(club):
    """Its first command was an import, or its host has deleted the file."""
    await club.fold()
    plant(club, server=5)
    (club.folder / "backups" / "6").mkdir()
    shutil.copy(club.path, club.folder / "backups" / "6" / f"{STAMP}.replaced.sqlite3")
    assert await forget(club.folder, club.order.id) is None
    assert holding(club.folder, club.order.id) == [] and Store(club.folder).servers() == [club.guild.id]


async def test_a_purge_leaves_none(founded):
    await leave(founded)
    founded.env.inject_error("GET", f"/guilds/{founded.guild.id}", status=404, code=10004)
    plant(founded)
    with backup_lock(host_of(founded.folder)):
        await daily_round(founded, days=30)
    assert holding(founded.folder, founded.order.id) == []
    assert not list(founded.folder.rglob(f"*{founded.guild.id}*"))


async def test_the_hourly_round_clears_them_unless_a_backup_is_running(founded):
    planted = plant(founded) + plant(founded, server=5)
    with backup_lock(host_of(founded.folder)):
        await daily_round(founded, hours=1)
    assert all(map(Path.exists, planted))
    await daily_round(founded, hours=1)
    assert not any(map(Path.exists, planted)) and founded.path.exists() and len(backups(founded)) == 1


async def test_a_backup_that_is_taken_during_an_erasure_is_erased_too(club, monkeypatch):
    erase = erasure.forget

    def after_a_backup(db, user):
        if not backups(club):
            assert upkeep.back_up(host_of(club.folder)) is None
        erase(db, user)

    monkeypatch.setattr(erasure, "forget", after_a_backup)
    await club.order.confirms("privacy forget")
    assert backups(club) and holding(club.folder, club.order.id) == []


async def test_a_backup_that_an_erasure_overtakes_is_not_kept(club, monkeypatch):
    copy = backups_module.copy_soundly

    def then_an_erasure(source, draft):
        copy(source, draft)
        assert upkeep.forget(host_of(club.folder), club.order.id, None) is None

    monkeypatch.setattr(backups_module, "copy_soundly", then_an_erasure)
    assert "could not be backed up" in await asyncio.to_thread(upkeep.back_up, host_of(club.folder))
    assert holding(club.folder, club.order.id) == []


async def test_a_restore_never_parts_a_half_written_file_from_its_journal(club, killing, tmp_path_factory):
    upkeep.back_up(host_of(club.folder))
    await club.restart()
    club.sql("PRAGMA journal_mode = DELETE")
    half_written = tmp_path_factory.mktemp("half")
    with closing(wal.connect(club.path)) as db:
        db.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE journal SET data = zeroblob(9000)")
        shutil.copytree(club.path.parent, half_written, dirs_exist_ok=True)
    shutil.copytree(half_written, club.path.parent, dirs_exist_ok=True)
    with killing() as killed:
        assert await asyncio.to_thread(upkeep.restore, host_of(club.folder), club.guild.id, None) is None
    assert [upkeep.check(host_of(folder)) for folder in killed] == [None] * 3
    (replaced,) = (path for path in backups(club) if "replaced" in path.name)
    upkeep.verify(replaced)
