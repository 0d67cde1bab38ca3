"""Backups, checks, restores, erasure and purges."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from bot import upkeep
from bot.instance import sole_instance
from bot.settings import Settings
from bot.store import wal
from tests.support.club import Club


@pytest.fixture
def host(server):
    return Settings.model_construct(data_dir=server.folder)


def backups(club):
    return sorted((club.folder / "backups" / str(club.guild.id)).glob("*"))


async def daily_round(club, **span):
    await club.wait(bot_down=True, **span)
    await club.env.bot.housekeeper.make_round(club.env.now())


def on_disk(club):
    return b"".join(path.read_bytes() for path in club.folder.rglob("*") if path.is_file())


async def test_backups_are_daily_of_changed_files_only_and_bounded(founded):
    club = founded
    await daily_round(club, hours=1)
    await club.order.gets(meat=1)
    await daily_round(club, hours=1)
    assert len(backups(club)) == 1
    await daily_round(club, days=1)
    await daily_round(club, days=1)
    assert len(backups(club)) == 2
    for _ in range(15):
        await club.order.gets(meat=1)
        await daily_round(club, days=1)
    assert len(kept := backups(club)) == 14
    await daily_round(club, days=60)
    assert backups(club) == kept[1:]
    for _ in range(14):
        await daily_round(club, hours=1)
    assert backups(club) == kept[-1:]


async def test_a_clock_that_was_wrong_leaves_backups_daily(founded):
    keeper, now = founded.env.bot.housekeeper, founded.env.now()
    for hours in (0, 24, 48, 24 * 400, 50, 51, 52):
        await founded.order.gets(meat=1)
        await keeper.make_round(now + timedelta(hours=hours))
    assert [path.name[:13] for path in backups(founded)] == [
        "2026-01-02T00",
        "2026-01-03T00",
        "2026-01-03T01",
        "2026-01-03T02",
    ]


async def test_another_servers_backup_is_refused_wherever_it_is(club, host, tmp_path_factory):
    other = Club(club.env, club.folder, club.dice, "Elsewhere")
    await other.found()
    upkeep.back_up(host)
    away = shutil.copytree(backups(other)[0].parent, tmp_path_factory.mktemp("away") / str(other.guild.id))
    for file in (*away.iterdir(), other.path):
        assert f"is from server {other.guild.id}" in upkeep.restore(host, club.guild.id, file)
    assert backups(club)[0].name in upkeep.restore(host, club.guild.id, Path("nothing"))


async def test_an_erasure_that_cannot_reach_a_backup_says_so(club, host, errors, monkeypatch):
    upkeep.back_up(host)
    monkeypatch.setattr(wal, "PATIENCE", 0.01)
    with closing(sqlite3.connect(backups(club)[0])) as reader:
        reader.execute("BEGIN EXCLUSIVE")
        await club.order.refused_press(await club.order("privacy forget"), "Confirm", "Another program")
    assert "locked" in errors.take()


async def test_a_damaged_file_is_restored_and_play_goes_on(club, host, errors, capsys):
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    assert upkeep.back_up(host) is None
    await club.order.does("battle report", opponent="Ash Dogs", result="win")
    await club.fold()
    club.path.write_bytes(damaged := club.path.read_bytes()[:5000])
    await club.restart()
    assert "must restore it" in await club.order("campaign status")
    assert "1 file failed" in upkeep.check(host) and "could not be backed up" in upkeep.back_up(host)
    assert len(backups(club)) == 1 and errors.take()

    with sole_instance(host):
        assert "Stop the bot first" in upkeep.restore(host, club.guild.id, None)
    assert await asyncio.to_thread(upkeep.restore, host, club.guild.id, None) is None
    assert [path.read_bytes() for path in backups(club) if "replaced" in path.name] == [damaged]
    await club.restart()
    assert "is restored from a backup" in club.announcements()[0] and upkeep.check(host) is None
    await club.arbitrator.does("arbitrator resume")
    assert "Battle 2" in await club.chaos.does("battle report", opponent="Ash Dogs", result="win")
    await club.wait(days=7)
    assert "Order 1 – Chaos 1" in club.announcements()[0]


async def test_a_lost_file_is_not_replaced_by_an_empty_one(club, host, errors):
    upkeep.back_up(host)
    club.path.unlink()
    await club.restart()
    assert "must restore it" in await club.arbitrator("campaign create", name="Again", system="uprising")
    assert not club.path.exists() and "missing" in errors.take()


async def test_check_finds_a_journal_that_does_not_add_up(club, host, capsys):
    change = (
        "UPDATE records SET data = json_set(data, '$.resources.credits', ?) WHERE kind = 'gang' AND id = 2"
    )
    club.sql(change, 51)
    assert upkeep.check(host) and "gang 2 is not what the journal adds up to" in capsys.readouterr().out
    club.sql(change, 50)
    assert upkeep.check(host) is None


async def test_a_person_sees_and_erases_what_is_held(club, host):
    await club.order.does("gang link", address="example.org/my-roster")
    await club.order.does("gang adjust", resource="meat", amount=1, reason="my private note")
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    await club.arbitrator.does("arbitrator pause", reason=f"<@{club.order.id}> is away")
    upkeep.back_up(host)
    shown = await club.order("privacy show")
    (held,) = json.loads(await shown.message.attachments[0].read())
    assert shown.private and (held["discord_id"], held["plays"][0]["name"]) == (
        str(club.order.id),
        "Iron Saints",
    )
    assert "Nothing" in await club.stranger("privacy show")

    before = await club.table()
    await club.order.confirms("privacy forget")
    for trace in (str(club.order.id), "order-player", "my private note", "my-roster"):
        assert trace.encode() not in on_disk(club).lower()
    before["Iron Saints"]["player"] = "a former player"
    assert await club.table() == before and "Nothing" in await club.order("privacy show")
    await club.order.refused("gang show", saying="You have no gang")
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="history still works")
    upkeep.verify(backups(club)[0])


async def leave(club):
    await club.env.bot.get_guild(club.guild.id).leave()
    await club.env.settle()


async def test_a_server_that_removes_the_bot_is_purged_after_thirty_days(founded):
    club, other = founded, Club(founded.env, founded.folder, founded.dice, "Elsewhere")
    await other.found()
    await leave(club)
    club.env.inject_error("GET", f"/guilds/{club.guild.id}", status=503)
    await daily_round(club, days=29)
    await daily_round(club, days=1)
    assert club.path.exists() and backups(club)
    club.env.inject_error("GET", f"/guilds/{club.guild.id}", status=404, code=10004)
    await daily_round(club, hours=1)
    assert not list(club.folder.rglob(f"*{club.guild.id}*")) and other.path.exists() and backups(other)


@pytest.mark.parametrize("cause", ["an outage", "another token", "other shards", "it returned"])
async def test_nothing_else_causes_a_purge(founded, cause, monkeypatch):
    club, bot = founded, founded.env.bot
    club.env.inject_error("GET", f"/guilds/{club.guild.id}", status=404, code=10004, times=9)
    guild = bot.get_guild(club.guild.id)
    if cause == "an outage":
        club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    elif cause == "it returned":
        await bot.on_guild_remove(guild)
        await daily_round(club, days=20)
    else:
        bot._connection._remove_guild(guild)
    if cause == "another token":
        monkeypatch.setattr(bot._connection, "application_id", 1234)
    elif cause == "other shards":
        monkeypatch.setattr(bot, "shard_count", 2)
        monkeypatch.setattr(bot, "shard_ids", [1 - (club.guild.id >> 22) % 2])
    for _ in range(3):
        await daily_round(club, seconds=timedelta(days=31).total_seconds())
    assert club.path.exists()
