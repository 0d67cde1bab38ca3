"""The host's disk and clock."""

import asyncio
import resource
import sqlite3
from contextlib import closing, contextmanager
from datetime import UTC, datetime

import pytest

from tests.faults.conftest import DAY, WEEK, weeks
from tests.support.club import timestamps
from tests.support.loopback import text


@contextmanager
def full_disk(hive, server):
    """No file can be written beyond its first block."""
    before = resource.prlimit(hive.process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
    yield "full"
    resource.prlimit(hive.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only_folder(hive, server):
    """The file too, since the bot can go on writing to one that it has open."""
    hive.path(server).parent.chmod(0o500)
    hive.path(server).chmod(0o400)
    yield "read-only"
    hive.path(server).chmod(0o600)
    hive.path(server).parent.chmod(0o700)


@contextmanager
def locked_file(hive, server):
    with closing(sqlite3.connect(hive.path(server))) as db:
        db.execute("BEGIN EXCLUSIVE")
        yield "Another program"


@contextmanager
def damaged_file(hive, server):
    whole = hive.path(server).read_bytes()
    hive.path(server).write_bytes(damaged := b"garbage" * 1000)
    yield "must restore it"
    assert hive.path(server).read_bytes() == damaged
    hive.path(server).write_bytes(whole)


async def test_trouble_with_the_disk_is_refused_clearly_and_passes_by_itself(hive):
    await hive.found(1)
    for week, trouble in enumerate((full_disk, read_only_folder, locked_file, damaged_file), 1):
        await hive.until(lambda: not hive.sql(1, "SELECT * FROM live WHERE behind IS NOT NULL"))
        before = hive.journal(1)
        with trouble(hive, 1) as cause:
            reply = await hive.slash(2, "battle report", opponent="Harvest", result="win", rematch=True)
            assert reply["private"] and cause in text(reply) and "Nothing was changed" in text(reply)
            hive.jump(WEEK)
            await asyncio.sleep(0.3)
            await hive.does(2, "roll dice", expression="D6")
        await hive.until(lambda week=week: hive.closes() == weeks(week))
        assert hive.journal(1)[: len(before)] == before
        assert f"Battle {week}:" in text(
            await hive.does(2, "battle report", opponent="Harvest", result="win", rematch=True)
        )


def go_to(hive, *moment, seconds_early=0):
    hive.jump(datetime(*moment, tzinfo=UTC).timestamp() - seconds_early - hive.rest.now())


async def test_weeks_keep_their_hour_through_both_changes_of_the_clocks(hive):
    """London's clocks go forward on 31 March 2030, and back on 27 October."""
    for server, start, first, second in (
        (1, (3, 25), (3, 27, 19), (4, 3, 18)),
        (2, (10, 21), (10, 23, 18), (10, 30, 19)),
    ):
        go_to(hive, 2030, *start)
        await hive.found(server, timezone="Europe/London", weekday="wednesday", time="7pm")
        for week, deadline in enumerate((first, second), 1):
            go_to(hive, 2030, *deadline, seconds_early=60)
            await asyncio.sleep(0.3)
            assert hive.closes(server) == weeks(week - 1)
            hive.jump(60)
            await hive.until(lambda server=server, week=week: hive.closes(server) == weeks(week))
        assert datetime(2030, *second, tzinfo=UTC) in timestamps("".join(hive.posted(server)))


async def test_the_clock_jumps_either_way_and_the_bot_is_down_for_three_weeks(hive):
    await hive.found(1)
    await hive.until(hive.posted)
    down = hive.fail("POST channels/.*", 503, 999)
    hive.jump(WEEK)
    await hive.until(lambda: down.times < 999)
    hive.jump(-30 * DAY)
    down.times = 0
    await hive.until(lambda: hive.closes() == weeks(1))
    hive.jump(30 * DAY)
    assert "Week 2," in text(await hive.does(2, "campaign status"))

    await hive.kill(hive.process)
    hive.jump(3 * WEEK)
    await hive.start(hive.folder)
    await hive.until(lambda: hive.closes() == weeks(2))
    hive.jump(52 * WEEK)
    assert "paused" in text(await hive.does(2, "campaign status")) and hive.closes() == weeks(2)
    assert any("closed one week and paused" in post for post in hive.posted())


@pytest.mark.parametrize("trouble", [full_disk, read_only_folder])
async def test_people_can_still_look_where_no_log_can_be_made(hive, trouble):
    """Server 2's file is whole, and the bot does not have it open."""
    await hive.found(1)
    with closing(sqlite3.connect(hive.path(1))) as db, closing(sqlite3.connect(hive.path(2))) as copy:
        db.backup(copy)
    with trouble(hive, 2) as cause:
        assert "Saints" in text(await hive.slash(1, "campaign standings", server=2))
        assert cause in text(await hive.slash(1, "arbitrator pause", server=2))
    assert "Nothing was changed" not in text(await hive.slash(1, "arbitrator pause", server=2))
