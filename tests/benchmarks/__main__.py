"""`make bench`: the real process, timed from a stand-in on loopback.

A time runs from sending the interaction to receiving the reply, so it includes the commit and both hops.
"""

import asyncio
import platform
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.dominion import play_dominion, play_hive_empires
from tests.benchmarks.entara import play_entara
from tests.benchmarks.outlander import play_outlander
from tests.benchmarks.table import Table
from tests.benchmarks.uprising import play_uprising
from tests.loopback import Loopback

SIZES = {"usual": 1, "ten times": 10}
PLAYS = (play_uprising, play_outlander, play_dominion, play_hive_empires, play_entara)


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return next(
        (f"{int(line.split()[1]) / 1024:.0f}" for line in lines if line.startswith("VmHWM")), "not measured"
    )


async def measure(play, scale):
    with TemporaryDirectory() as folder:
        async with Loopback() as discord:

            async def launch():
                process = await discord.launch(folder, ASCENDANCY_LOG_LEVEL="ERROR")
                await discord.ready()
                await discord.slash(1, "roll dice", expression="D6")
                return process

            process, table = await launch(), Table(discord)
            await play(table, scale)
            memory = peak_megabytes(process)
            for _ in range(3):
                process.terminate()
                assert not (log := (await process.communicate())[1]), log.decode()
                process = await launch()
                await table.slash(1, "campaign standings", label="first command after a start")
            return table.times, memory


async def main():
    print(f"Median ms. Python {platform.python_version()}, {platform.system()} {platform.machine()}.")
    for play in (play for play in PLAYS if sys.argv[-1] in play.__name__ or len(sys.argv) == 1):
        results = [await measure(play, scale) for scale in SIZES.values()]
        print(f"\n{play.__doc__}\n\n| Action | {' | '.join(SIZES)} |\n|---|{'--:|' * len(SIZES)}")
        for label in results[0][0]:
            print(
                f"| {label} | {' | '.join(f'{statistics.median(times[label]) * 1000:.1f}' for times, _ in results)} |"
            )
        print(f"| peak memory, MB | {' | '.join(memory for _, memory in results)} |")


asyncio.run(main())
