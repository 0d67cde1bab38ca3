"""2,500 servers, each with the usual campaign, on 1,024 file descriptors."""

import asyncio
import random
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.campaigns import played
from tests.benchmarks.peers import report_time, time_reports
from tests.benchmarks.table import Table, headline, megabytes, ms, with_workers
from tests.benchmarks.uprising import report
from tests.support.loopback import Loopback

SERVERS, NOTICE = 2500, 12


def skip_the_reminder(path):
    """Gives the deadline."""
    with closing(sqlite3.connect(path)) as db, db:
        ((deadline,),) = db.execute(
            "UPDATE records SET data = json_set(data, '$.reminded', data ->> 'deadline') "
            "WHERE kind = 'campaign' RETURNING data ->> 'deadline'"
        )
    return datetime.fromisoformat(deadline).timestamp()


async def play_about(table, pick, label, pause=0.0):
    server = pick.randint(2, SERVERS)
    if pick.random() < 0.5:
        await report(table, pick.randrange(99), server=server, label=label)
    else:
        await table.slash(
            10, pick.choice(["campaign status", "campaign standings", "gang show"]), label, server=server
        )
    await asyncio.sleep(pause)


async def close_every_week(table, deadline, pick):
    discord, modified = table.discord, {s: table.file(s).stat().st_mtime_ns for s in range(1, SERVERS + 1)}
    discord.jump(deadline - NOTICE - discord.rest.now())
    await asyncio.sleep(NOTICE)
    began, heard, seconds = time.perf_counter(), len(discord.rest.log), {}

    held = []

    async def meanwhile():
        while True:
            await play_about(table, pick, "meanwhile", 0.1)
            held.append(with_workers(table.process))

    playing = asyncio.create_task(meanwhile())
    for server, before in modified.items():
        await discord.until(
            lambda server=server, before=before: table.file(server).stat().st_mtime_ns != before, 300
        )
    seconds["committed"] = time.perf_counter() - began
    for server in modified:
        await discord.until(lambda server=server: discord.closes(server), 300)
    seconds["posted"] = time.perf_counter() - began
    requests = [status for _, line, status in discord.rest.log[heard:] if " channels/" in line]
    assert playing.cancel() and all(discord.closes(server) == ["Week 3 is over"] for server in modified)
    headline("All their weeks at once: committed; announced", tuple(seconds.values()), "20; 60 s", "s")
    pace = len(requests) / seconds["posted"], requests.count(429)
    headline("Meanwhile: requests a second; those refused as too many", pace, "50; 0")
    headline("Meanwhile: commands, p99", ms(table.times["meanwhile"], 0.99), "100 ms", "ms")
    return max(held)


async def run():
    pick, (usual,) = random.Random(1), (await played("Uprising")).values()
    alone = await report_time(usual, "Uprising")
    with TemporaryDirectory() as folder:
        async with Loopback(SERVERS, clock=True) as discord:
            deadline = skip_the_reminder(template := shutil.copyfile(usual, Path(folder) / "template"))
            (table := Table(discord, Path(folder))).multiply(template, range(1, SERVERS + 1))
            began = time.perf_counter()
            await table.start()
            await table.slash(10, "campaign status", server=SERVERS)
            headline(
                "2,500 servers: from the start to a first answer", time.perf_counter() - began, "5 s", "s"
            )
            await asyncio.sleep(12)
            headline(
                "A report, as a multiple of that with one server", await time_reports(table) / alone, "1.2"
            )
            peaks = megabytes(table.process), await close_every_week(table, deadline, pick)
            headline("Memory: before the weeks close; then, with the deputies", peaks, "100; 300 MB", "MB")
            held = []
            for _ in range(3):
                for _ in range(600):
                    await play_about(table, pick, "soak")
                held.append(megabytes(table.process, "VmRSS"))
            headline("Memory after each 600 more commands", tuple(held), "Flat", "MB")
            await table.stop()
