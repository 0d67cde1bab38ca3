"""`make bench-red`: a whole `/battle report`, against Red-DiscordBot only storing the same battle."""

import asyncio
import json
import sqlite3
import statistics
import subprocess
import sys
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.table import Table
from tests.benchmarks.uprising import BATTLES, play_opening_weeks
from tests.loopback import Loopback


async def play():
    """Our median, and the campaign's records by kind. Red is not given the journal to store."""
    with TemporaryDirectory() as folder:
        async with Loopback() as discord:
            process, table = await discord.launch(folder, ASCENDANCY_LOG_LEVEL="ERROR"), Table(discord)
            await discord.ready()
            await play_opening_weeks(table, 1)
            process.terminate()
            await process.communicate()
        campaign = defaultdict(list)
        with closing(sqlite3.connect(next(Path(folder).rglob("*.sqlite3")))) as db:
            for kind, data in db.execute("SELECT kind, data FROM records WHERE data IS NOT NULL"):
                campaign[kind].append(json.loads(data))
    del campaign["battle"][BATTLES:]
    return statistics.median(table.times["`/battle report`"]), campaign


ours, campaign = asyncio.run(play())
print(f"Median ms. A campaign is {len(json.dumps(campaign)) // 1000} kB of JSON.")
print(f"/battle report: {ours * 1000:.1f}")
for servers in (1, 100):
    command = [sys.argv[1], "-P", Path(__file__).with_name("red_write.py"), str(servers)]
    red = float(subprocess.check_output(command, input=json.dumps(campaign), text=True))
    print(f"Red, servers: {servers}: {red * 1000:.1f}. Ours is {ours / red:.3f} times that.")
