"""A whole `/battle report` against Red-DiscordBot only storing the same battle, and dice against d20."""

import asyncio
import json
import sqlite3
import subprocess
import timeit
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from bot.randomness import randbelow
from rules.core.base.dice import Dice
from tests.benchmarks.disks import DISKS, THIS_DISK
from tests.benchmarks.plays.campaigns import played
from tests.benchmarks.plays.dominion import report_naming_the_stake, report_staked
from tests.benchmarks.plays.entara import report_mission
from tests.benchmarks.plays.outlander import report_raid
from tests.benchmarks.plays.uprising import report
from tests.benchmarks.table import BETWEEN_COMMANDS, headline, ms, new_table, show

PYTHON, DICE, ROLLS = ".venv/peers/bin/python", ("1d6", "2d6", "3d6+2", "100d6"), 2000
WARMING, TIMED = 24, 72

SYSTEMS = {
    "Uprising": (report, "`/battle report`"),
    "Outlander": (report_raid, "`/battle report`"),
    "Dominion": (report_staked, "`/battle report`, staked"),
    "Dominion 2026": (report_staked, "`/battle report`, staked"),
    "Entara": (report_mission, "`/mission report`"),
}


NAMING_THE_STAKE = (report_naming_the_stake, "`/battle report`, with its stake")


async def time_reports(table, system="Uprising", way=None):
    """Each comes once the bot has noted where the last one's card is, as it would between people's commands."""
    reporting, label = way or SYSTEMS[system]
    for number in range(WARMING + TIMED):
        if number == WARMING:
            table.times.clear()
        await asyncio.sleep(BETWEEN_COMMANDS)
        await reporting(table, number)
    return ms(table.times[label])


async def report_time(template, system, way=None):
    async with new_table(template=template) as table:
        return await time_reports(table, system, way)


def records_in(path):
    """By kind. Red is not given the journal to store."""
    campaign = defaultdict(list)
    with closing(sqlite3.connect(path)) as db:
        for kind, data in db.execute("SELECT kind, data FROM records WHERE data IS NOT NULL"):
            campaign[kind].append(json.loads(data))
    return campaign


def lean(campaign):
    """Only its people, its 180 fighters and its 100 battles, and none of their empty fields."""
    kinds = ("campaign", "player", "gang", "fighter", "battle")
    return {
        kind: [{name: value for name, value in row.items() if value} for row in campaign[kind]]
        for kind in kinds
    }


def red(campaign, servers):
    command = [PYTHON, "-P", Path(__file__).with_name("red_write.py"), str(servers)]
    return 1000 * float(subprocess.check_output(command, input=json.dumps(campaign), text=True))


def microseconds(expression):
    """Each side's best of five, with its cache of parsed expressions on."""
    ours = min(timeit.repeat(lambda: Dice(randbelow).roll(expression), number=ROLLS))
    script = (
        f"import d20, timeit; print(min(timeit.repeat(lambda: d20.roll({expression!r}), number={ROLLS})))"
    )
    return [
        1e6 * seconds / ROLLS for seconds in (ours, float(subprocess.check_output([PYTHON, "-c", script])))
    ]


async def against_red(files, disk):
    ours = {system: await report_time(path, system) for system, path in files.items()}
    headline(f"{disk}: a report: {'; '.join(SYSTEMS)}", tuple(ours.values()), unit="ms")
    dominions = [system for system in SYSTEMS if "Dominion" in system]
    named = [await report_time(files[system], system, NAMING_THE_STAKE) for system in dominions]
    headline(f"{disk}: with the stake named in the command: {'; '.join(dominions)}", tuple(named), unit="ms")

    def compare(holding, theirs, times, goal):
        ratios = tuple(time / theirs for time in times)
        headline(f"{disk}: against Red's write with {holding}, of {theirs:.1f} ms", ratios, goal)

    campaign = records_in(files["Uprising"])
    compare("the usual campaign", red(campaign, 1), ours.values(), "0.5")
    compare("a lean Uprising", red(lean(campaign), 1), [ours["Uprising"]], "0.5")
    if disk == THIS_DISK:
        compare("100 servers", red(campaign, 100), ours.values(), "0.01")


async def run():
    files = await played(*SYSTEMS)
    for disk, using in DISKS.items():
        with using():
            await against_red(files, disk)
    rolls = {expression: microseconds(expression) for expression in DICE}
    rows = [(f"`{expression}`", ours, theirs, theirs / ours) for expression, (ours, theirs) in rolls.items()]
    show("Parsing and rolling", ("µs", "Ours", "d20", "Times as fast"), rows)
    headline("Dice, times as fast as d20", [row[-1] for row in rows], "2")
