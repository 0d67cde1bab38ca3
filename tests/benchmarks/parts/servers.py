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

from tests.benchmarks.disks import DISKS, THIS_DISK
from tests.benchmarks.parts.peers import report_time, time_reports
from tests.benchmarks.plays.campaigns import played
from tests.benchmarks.plays.uprising import report
from tests.benchmarks.table import Table, headline, megabytes, ms
from tests.support.loopback import Loopback

SERVERS = 2500
NOTICE = 12
SOAKING = 600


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


async def close_every_week(table, deadline, pick, disk):
    discord = table.discord
    servers = range(1, SERVERS + 1)
    discord.jump(deadline - NOTICE - discord.rest.now())
    await asyncio.sleep(NOTICE)
    began = time.perf_counter()
    heard = len(discord.rest.log)

    async def meanwhile():
        while True:
            await play_about(table, pick, "meanwhile", 0.1)

    playing = asyncio.create_task(meanwhile())
    for server in servers:
        await discord.until(lambda server=server: discord.closes(server), 300)
    seconds = time.perf_counter() - began
    requests = [status for _, line, status in discord.rest.log[heard:] if " channels/" in line]
    assert playing.cancel() and all(discord.closes(server) == ["Week 3 is over"] for server in servers)
    headline(f"{disk}: {SERVERS:,} weeks at once, closed and announced", seconds, "70 s", "s")
    pace = len(requests) / seconds, requests.count(429)
    headline("Meanwhile: requests a second; those refused as too many", pace, "50; 0")
    headline("Meanwhile: commands, p99", ms(table.times["meanwhile"], 0.99), "100 ms", "ms")
    headline("Meanwhile: peak memory", megabytes(table.process), "160 MB", "MB")


async def soak(table, pick):
    held = []
    for _ in range(3):
        for _ in range(SOAKING):
            await play_about(table, pick, "soak")
        held.append(megabytes(table.process, "VmRSS"))
    headline(f"Memory after each {SOAKING} more commands", tuple(held), "Flat", "MB")


async def measure(usual, disk):
    """Only the weeks are measured on both disks."""
    pick = random.Random(1)
    alone = await report_time(usual, "Uprising") if disk == THIS_DISK else None
    with TemporaryDirectory() as folder:
        async with Loopback(SERVERS, clock=True) as discord:
            deadline = skip_the_reminder(template := shutil.copyfile(usual, Path(folder) / "template"))
            (table := Table(discord, Path(folder))).multiply(template, range(1, SERVERS + 1))
            began = time.perf_counter()
            await table.start()
            await table.slash(10, "campaign status", server=SERVERS)
            starting = time.perf_counter() - began
            # The bot looks at every file when it starts.
            await asyncio.sleep(NOTICE)
            if disk == THIS_DISK:
                headline(f"{SERVERS:,} servers: from the start to a first answer", starting, "5 s", "s")
                among_many = await time_reports(table)
                headline("A report, as a multiple of that with one server", among_many / alone, "1.2")
                headline("Memory before the weeks close", megabytes(table.process), unit="MB")
            await close_every_week(table, deadline, pick, disk)
            if disk == THIS_DISK:
                await soak(table, pick)
            await table.stop()


async def run():
    (usual,) = (await played("Uprising")).values()
    for disk, using in DISKS.items():
        with using():
            await measure(usual, disk)
