"""The hall of fame, on a server with one finished campaign and on one with fifty."""

import shutil
import sqlite3
from contextlib import closing

from bot.store.staging import TABLES
from tests.benchmarks.plays.dominion import open_dominion
from tests.benchmarks.table import ARBITRATOR, headline, megabytes, ms, new_table, show

BATTLES = 300
CAMPAIGNS = 50
BUTTONS = ("My record", "v", "Hall of fame", "Players")


def repeat_the_campaign(path, copies):
    with closing(sqlite3.connect(path)) as db, db:
        for table in TABLES:
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            values = ", ".join({"campaign": "?", "interaction": "NULL"}.get(name, name) for name in columns)
            for number in range(2, copies + 1):
                db.execute(f"INSERT INTO {table} SELECT {values} FROM {table} WHERE campaign = 1", (number,))
        renamed = "json_set(data, '$.id', campaign, '$.name', 'Season ' || campaign)"
        db.execute(f"UPDATE records SET id = campaign, data = {renamed} WHERE kind = 'campaign'")


async def browse(table):
    """From the winners to a record, a head to head, and the players."""
    reply = await table.slash(10, "campaign fame", "Winners")
    for wanted in BUTTONS:
        labels = (button["label"] for row in reply["components"] for button in row["components"])
        label = next(label for label in labels if label.startswith(wanted))
        reply = await table.press(10, reply, label, "Head to head" if wanted == "v" else wanted)


async def run():
    rows = []
    async with new_table() as table:
        await open_dominion(table, 1, BATTLES)
        await table.confirm(ARBITRATOR, "arbitrator end")
        await table.stop()
        template = shutil.copyfile(table.file(), table.folder / "template")
        for copies in (1, CAMPAIGNS):
            repeat_the_campaign(many := shutil.copyfile(template, table.folder / "many"), copies)
            async with new_table(template=many) as fresh:
                for _ in range(8):
                    await browse(fresh)
                timed = {
                    label: fresh.times[label] for label in ("Winners", "My record", "Head to head", "Players")
                }
                rows += [(label, copies, ms(times[:1]), ms(times[1:])) for label, times in timed.items()]
                memory = megabytes(fresh.process)
                await fresh.stop()
    show("The hall of fame", ("Screen", "Campaigns", "First (ms)", "Again (ms)"), rows)
    slowest = tuple(max(row[at] for row in rows) for at in (2, 3))
    headline(f"The hall of fame of {CAMPAIGNS} campaigns: first; again", slowest, unit="ms")
    headline("Meanwhile: peak memory", memory, "160 MB", "MB")
