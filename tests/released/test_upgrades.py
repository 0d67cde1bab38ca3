"""The upgrade path, with planted upgrades over released data whose names have been turned back by hand."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from bot import upkeep
from bot.settings import Settings
from bot.store import schema, wal
from rules.core.ledger import upgrades
from rules.core.ledger.upgrades import (
    ChangeTables,
    ChangeValues,
    RenameField,
    RenameKind,
    RenameStep,
    Since,
    Upgrade,
    current_format,
)
from tests.released.reunion import FORMAT_1, check, export_of, released_cells, reunion, unpack

RUSH = "format-1/dome-rush"
JSON_COLUMNS = {"records": "data", "journal": "data", "outbox": "report", "prompts": "offers"}
OLDER_TEXT = {
    '"resources"': '"purse"',
    '"kind":"fighter"': '"kind":"model"',
    '"about":["fighter"': '"about":["model"',
    '"name":"finds"': '"name":"loot"',
    '"name":"injury"': '"name":"harm"',
    '"step":"injury"': '"step":"harm"',
    '"reported"': '"told"',
    '"user":': '"member":',
    '"label":': '"caption":',
}


class RenameCaption(Upgrade):
    def offer(self, offer):
        return {"label" if key == "caption" else key: value for key, value in offer.items()}


PLANTED = [
    RenameField("gang", "purse", "coffers"),
    RenameField("gang", "coffers", "resources"),
    RenameField("player", "member", "user"),
    RenameKind("model", "fighter"),
    RenameStep("loot", "finds"),
    RenameStep("harm", "injury"),
    ChangeValues("battle", "status", lambda status: "reported" if status == "told" else status),
    RenameCaption(),
    ChangeTables("CREATE TABLE later (x)"),
]


@pytest.fixture
def plant(monkeypatch, errors):
    """Make this the next release, with these upgrades."""
    later = current_format() + 1
    return lambda *planted: monkeypatch.setattr(upgrades, "UPGRADES", upgrades.UPGRADES | {later: planted})


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        tables = (*JSON_COLUMNS, "journal_tags", "live")
        return {table: set(db.execute(f"SELECT * FROM {table}")) for table in tables}


def older_file(name, folder):
    """Its path, and what it held before its names were turned back."""
    path = unpack(name, folder)
    with closing(sqlite3.connect(path)) as db, db:
        schema.upgrade(db)
        today = contents(path)
        for table, column in JSON_COLUMNS.items():
            for pair in OLDER_TEXT.items():
                db.execute(f"UPDATE {table} SET {column} = replace({column}, ?, ?)", pair)
        db.execute("UPDATE records SET kind = 'model' WHERE kind = 'fighter'")
        db.execute("UPDATE journal_tags SET tag = replace(tag, 'fighter', 'model')")
    return path, today


def older_export(name):
    whole, since = json.loads(export_of(name)), Since(1)
    whole["records"] = {
        since.kind(kind).replace("fighter", "model"): [since.record(kind, row) for row in rows]
        for kind, rows in whole["records"].items()
    }
    whole |= {"version": current_format(), "journal": [since.entry(entry) for entry in whole["journal"]]}
    text = json.dumps(whole, separators=(",", ":"))
    for pair in OLDER_TEXT.items():
        text = text.replace(*pair)
    return text.encode()


@pytest.mark.parametrize("name", FORMAT_1)
def test_an_upgrade_reaches_every_place_that_holds_a_name(name, tmp_path, plant):
    path, today = older_file(name, tmp_path)
    with pytest.raises(ValueError):
        upkeep.verify(path)
    plant(*PLANTED)
    before = path.read_bytes()
    check(tmp_path)
    assert path.read_bytes() == before
    with closing(wal.connect(path)) as db:
        schema.upgrade(db)
    assert contents(path) == today


def test_the_tags_of_kept_fields_are_upgraded():
    entry = {"steps": [{"effects": [], "kept": ["house rule 3 text", "gang 3 text"]}]}
    entry = RenameKind("house rule", "own rule").entry(RenameField("house rule", "text", "says").entry(entry))
    assert entry["steps"][0]["kept"] == ["own rule 3 says", "gang 3 text"]


async def test_a_file_is_copied_aside_and_upgraded_and_pays_nothing_twice(tmp_path, plant):
    (path, _), old = older_file(RUSH, tmp_path), current_format()
    before = contents(path)
    plant(*PLANTED)
    async with reunion(RUSH, tmp_path) as club:
        assert await club.cells() == released_cells(RUSH) and len(club.posts()) == 1
        await club.make_the_corrections()
        assert club.sql("PRAGMA user_version") == [(old + 1,)] and club.sql("SELECT * FROM later") == []
    (aside,) = tmp_path.glob(f"backups/*/*.format-{old}.sqlite3")
    assert contents(aside) == before
    check(tmp_path)


async def test_an_older_export_is_upgraded_and_pays_nothing_twice(tmp_path, plant):
    export = older_export(RUSH)
    plant(*PLANTED)
    async with reunion(RUSH, tmp_path, export) as club:
        assert await club.cells() == released_cells(RUSH)
        await club.make_the_corrections()
        reply = await club.arbitrator("campaign export", format="json")
        assert json.loads(await reply.message.attachments[0].read())["version"] == current_format()
        assert club.sql("SELECT * FROM later") == []
    check(tmp_path)


async def test_an_older_backup_is_restored(tmp_path, plant):
    (path, _), host = older_file(RUSH, tmp_path), Settings.model_construct(data_dir=tmp_path)
    upkeep.back_up(host)
    path.write_bytes(b"damaged")
    plant(*PLANTED)
    assert await asyncio.to_thread(upkeep.restore, host, int(path.stem), None) is None
    async with reunion(RUSH, tmp_path) as club:
        assert await club.cells() == released_cells(RUSH)
    check(tmp_path)


async def test_an_erasure_reaches_older_backups_and_the_copy_set_aside(tmp_path, plant):
    older_file(RUSH, tmp_path)
    upkeep.back_up(Settings.model_construct(data_dir=tmp_path))
    plant(*PLANTED)
    async with reunion(RUSH, tmp_path) as club:
        await (player := club.people["Player 1"]).confirms("privacy forget")
    files = list(tmp_path.rglob("*.sqlite3"))
    assert len(files) == 3
    for path in files:
        assert str(player.id).encode() not in path.read_bytes()
        upkeep.verify(path)


@pytest.mark.parametrize(
    ("failing", "logged"),
    [
        (ChangeTables("DELETE FROM records; SELECT no_such_thing"), "no_such_thing"),
        (ChangeValues("battle", "status", int), "cannot be upgraded"),
        (RenameKind("fighter", "gang"), "cannot be upgraded"),
    ],
)
async def test_a_failed_upgrade_changes_nothing(club, plant, errors, failing, logged):
    await club.order.enlists(Abel=("leader", 200))
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    await club.fold()
    before, real = club.path.read_bytes(), upgrades.UPGRADES
    plant(ChangeTables("CREATE TABLE later (x)"), failing)
    await club.restart()
    assert (await club.order("campaign status")).private and logged in errors.take()
    assert club.path.read_bytes() == before and not list(club.folder.glob("backups/*/*"))
    upgrades.UPGRADES = real
