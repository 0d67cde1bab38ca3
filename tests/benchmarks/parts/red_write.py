"""Run by Red-DiscordBot's own Python: prints the median seconds for its Config to append one battle.

Reads a campaign as JSON on standard input, and takes the number of servers that hold one like it.
"""

import asyncio
import json
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from redbot.core import Config
from redbot.core._drivers.json import JsonDriver


async def append_battles(folder, campaign, servers):
    stored = {"1": {"GUILD": dict.fromkeys(map(str, range(servers)), campaign)}}
    (folder / "settings.json").write_text(json.dumps(stored))
    config = Config("Campaign", "1", driver=JsonDriver("Campaign", "1", data_path_override=folder))
    config.register_guild(battle=[])
    times = []
    for _ in range(48 if servers == 1 else 3):
        start = time.perf_counter()
        async with config.guild_from_id(0).battle() as battles:
            battles.append(campaign["battle"][-1])
        times.append(time.perf_counter() - start)
    written = json.loads((folder / "settings.json").read_text())["1"]["GUILD"]["0"]["battle"]
    assert len(written) == len(campaign["battle"]) + len(times)
    return statistics.median(times)


with TemporaryDirectory() as scratch:
    print(asyncio.run(append_battles(Path(scratch), json.load(sys.stdin), int(sys.argv[1]))))
