"""What earlier releases stored opens whole, and plays on as it would have."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot import upkeep
from bot.settings import Settings
from tests.released.reunion import (
    FORMAT_1,
    RELEASED,
    check,
    export_of,
    notes_of,
    released_cells,
    reunion,
    unpack,
)

pytestmark = pytest.mark.usefixtures("errors")
each_release = pytest.mark.parametrize("name", RELEASED)


@each_release
def test_the_file_passes_check_and_is_left_alone(name, tmp_path):
    path = unpack(name, tmp_path)
    before = path.read_bytes()
    check(tmp_path)
    assert path.read_bytes() == before


@each_release
@pytest.mark.parametrize("source", ["file", "export"])
async def test_old_entries_are_corrected_voided_and_undone(name, source, tmp_path):
    if source == "file":
        unpack(name, tmp_path)
    async with reunion(name, tmp_path, export_of(name) if source == "export" else None) as club:
        assert await club.cells() == released_cells(name)
        assert club.entries() == len(json.loads(export_of(name))["journal"]) + (source == "export")
        await club.make_the_corrections()
    check(tmp_path)


@each_release
async def test_what_waited_is_posted_and_old_buttons_work(name, tmp_path):
    unpack(name, tmp_path)
    async with reunion(name, tmp_path) as club:
        assert len(club.posts()) == club.notes["posts waiting"] and not club.sql("SELECT * FROM outbox")
        await club.press_the_buttons()
    check(tmp_path)


@each_release
def test_everyone_can_be_erased_from_the_bytes_of_the_file_and_its_backups(name, tmp_path):
    path, host = unpack(name, tmp_path), Settings.model_construct(data_dir=tmp_path)
    with closing(sqlite3.connect(path)) as db:
        players = [
            json.loads(data) for (data,) in db.execute("SELECT data FROM records WHERE kind = 'player'")
        ]
    upkeep.back_up(host)
    for player in (player for player in players if player["user"]):
        assert upkeep.forget(host, player["user"], None) is None
        files = [file for file in tmp_path.rglob("*.sqlite3*") if file.is_file()]
        traces = (str(player["user"]).encode(), player["name"].encode())
        assert len(files) == 3 and not any(trace in file.read_bytes() for file in files for trace in traces)
    check(tmp_path)


@pytest.mark.parametrize("name", FORMAT_1)
def test_asking_again_clears_what_the_release_left_of_someone_whom_it_forgot(name, tmp_path):
    path, user = unpack(name, tmp_path), notes_of(name)["people"]["Player 1"]
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"""
            PRAGMA secure_delete = OFF;
            UPDATE records SET data = json_set(data, '$.user', 0) WHERE kind = 'player' AND instr(data, '{user}');
            CREATE TABLE stale AS SELECT '{user}' FROM records a, records b, (SELECT 1 UNION SELECT 2);
            DROP TABLE stale
        """)
    assert upkeep.forget(Settings.model_construct(data_dir=tmp_path), user, None) is None
    assert not any(str(user).encode() in file.read_bytes() for file in tmp_path.rglob("*.sqlite3"))
