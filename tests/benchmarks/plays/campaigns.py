"""The campaigns that several parts measure. Each is played once, through the installed process, and then copied."""

import asyncio
import shutil
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.plays.dominion import open_2026, open_dominion
from tests.benchmarks.plays.entara import open_entara
from tests.benchmarks.plays.outlander import open_outlander
from tests.benchmarks.plays.uprising import play_opening_weeks
from tests.benchmarks.table import ARBITRATOR, new_table
from tests.support.files import ganger, yaktribe

GANGS, FIGHTERS, BATTLES = 250, 100, 3000
_FOLDER = TemporaryDirectory()


def roster(name, size, items=6):
    kit = [{"name": f"Item {n}", "qty": "1"} for n in range(items)]
    gangers = [ganger(n, f"Fighter {n}", "Gang Sister", 60, equipment=kit) for n in range(size)]
    return yaktribe(gangers, gang_name=name, gang_id=name)[1]


async def open_the_largest(table):
    """An Uprising of 250 gangs of 100, each from a builder's file, with a battle each. It is nearly full."""
    await table.slash(ARBITRATOR, "campaign create", name="Hive Fall", system="uprising")
    for gang in range(GANGS):
        await table.slash(
            10 + gang, "gang join", name=f"Gang {gang}", allegiance=("order", "chaos")[gang % 2]
        )
        await table.confirm(10 + gang, "gang import", file=roster(f"Gang {gang}", FIGHTERS, items=45))
    await table.slash(ARBITRATOR, "campaign start")
    for gang in range(0, GANGS, 2):
        await table.slash(10 + gang, "battle report", opponent=f"Gang {gang + 1}", result="win")


OPENINGS = {
    "Uprising": partial(play_opening_weeks, scale=1),
    "Outlander": partial(open_outlander, scale=1),
    "Dominion": partial(open_dominion, scale=1),
    "Dominion 2026": partial(open_2026, scale=1),
    "Entara": partial(open_entara, scale=1),
    "Uprising, ten times": partial(play_opening_weeks, scale=10),
    "Dominion, ten times": partial(open_dominion, scale=10),
    "Dominion, 3,000 battles": partial(open_dominion, scale=1, battles=BATTLES),
    "Uprising, 250 gangs of 100": open_the_largest,
}


async def _played(name):
    if not (path := Path(_FOLDER.name) / name).exists():
        async with new_table() as table:
            await OPENINGS[name](table)
            await table.stop()
            shutil.copyfile(table.file(), path)
    return path


async def played(*names):
    """Each one's file, by name. Nothing is timed meanwhile, so they are played side by side."""
    return dict(zip(names, await asyncio.gather(*map(_played, names)), strict=True))
