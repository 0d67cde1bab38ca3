"""The data folder can be anywhere, and be called anything."""

import asyncio
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
import simcord

from bot import upkeep
from bot.settings import Settings
from bot.store import schema, wal
from tests.support.club import Club, LoadedDice, new_bot, quicken
from tests.support.files import upload

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no file such a name")


@pytest.mark.parametrize(
    "path",
    [
        PureWindowsPath(r"\\nas\club share\5.sqlite3"),
        PureWindowsPath(r"\\?\UNC\nas\club\5.sqlite3"),
        PureWindowsPath(r"C:\Users\Zoë\5.sqlite3"),
        Path("relative.sqlite3"),
    ],
    ids=str,
)
def test_sqlite_is_given_the_path_as_it_is(path, tmp_path, monkeypatch):
    """Here, a path of Windows is one file's name."""
    monkeypatch.chdir(tmp_path)
    schema.create(Path(str(path)))
    with closing(wal.connect(path)) as db:
        assert schema.format_of(db)


def test_two_leading_slashes_name_no_host(tmp_path):
    schema.create(tmp_path / "5.sqlite3")
    with closing(wal.connect(Path(f"/{tmp_path}/5.sqlite3"))) as db:
        assert schema.format_of(db)


async def test_everything_works_in_a_relative_folder_with_an_odd_name(tmp_path, monkeypatch, errors):
    name = "file:Zoë's [club]?mode=ro #1 100% %41*"
    monkeypatch.chdir(tmp_path)
    host, dice = Settings(data_dir=name), LoadedDice()
    env = simcord.Env(new_bot(host.data_dir, dice), settle_timeout=20)
    quicken(env)
    await env.start()
    club = Club(env, host.data_dir, dice)
    await club.found()
    elsewhere = club.guild.create_text_channel("elsewhere")
    await club.arbitrator.does(
        "campaign import", file=upload(await club.export()), name="Copy", where=elsewhere
    )
    await env.shutdown()
    assert upkeep.back_up(host) is None
    assert await asyncio.to_thread(upkeep.restore, host, club.guild.id, None) is None
    assert await asyncio.to_thread(upkeep.forget, host, club.order.id, None) is None
    assert upkeep.check(host) is None and [path.name for path in tmp_path.iterdir()] == [name]
