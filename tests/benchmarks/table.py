"""Players at a stand-in Discord, with a stopwatch."""

import os
import shutil
import sqlite3
import statistics
from collections import defaultdict
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.render.messages import COLOURS
from tests.support.loopback import Loopback, payloads

HEADLINES = []
BETWEEN_COMMANDS = 0.006
ARBITRATOR, WARNING = 1, COLOURS["warning"]


def ms(times, share=0.5):
    """The median, or another quantile, in milliseconds."""
    return 1000 * (
        statistics.median(times) if share == 0.5 else sorted(times)[int(share * (len(times) - 1) + 0.5)]
    )


def _megabytes(pid, measure):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return sum(int(line.split()[1]) * 1024 / 1e6 for line in lines if line.startswith(measure))


def megabytes(process, measure="VmHWM"):
    """Its peak, or with VmRSS what it holds now."""
    return _megabytes(process.pid, measure)


def with_workers(process):
    """The megabytes that it holds now, and the peak of each worker that it has now."""
    total = megabytes(process, "VmRSS")
    for listing in Path(f"/proc/{process.pid}/task").glob("*/children"):
        with suppress(OSError):
            # Between being forked and becoming a worker, a child shows its parent's memory.
            workers = [
                pid
                for pid in listing.read_text().split()
                if b"-P" in Path(f"/proc/{pid}/cmdline").read_bytes()
            ]
            total += sum(_megabytes(pid, "VmHWM") for pid in workers)
    return total


def _cell(value):
    if not isinstance(value, float):
        return str(value)
    return f"{value:,.{0 if value >= 100 else 1 if value >= 3 else 2 if value >= 0.1 else 3}f}"


def show(title, columns, rows):
    print(f"\n{title}\n\n| {' | '.join(columns)} |\n|---|{'--:|' * (len(columns) - 1)}")
    for row in rows:
        print(f"| {' | '.join(map(_cell, row))} |", flush=True)


def headline(measure, values, goal="", unit=""):
    """Add a row to the table that ends the run. A list is shown as its range, and a tuple value by value."""
    if isinstance(values, list):
        shown = f"{_cell(min(values))} to {_cell(max(values))}"
    else:
        shown = "; ".join(map(_cell, values if isinstance(values, tuple) else [values]))
    HEADLINES.append((measure, f"{shown} {unit}".strip(), goal))


class Table:
    def __init__(self, discord, folder):
        self.discord, self.folder, self.times, self.timing = discord, folder, defaultdict(list), True
        self.process = None

    async def start(self):
        """Afresh, with nothing cached."""
        await self.stop()
        self.process = await self.discord.start(self.folder, ASCENDANCY_LOG_LEVEL="ERROR")
        await self.discord.slash(ARBITRATOR, "roll dice", expression="D6")

    async def stop(self):
        if self.process:
            self.process.terminate()
            assert await self.discord.ending(self.process) == (0, ""), await self.process.output
        self.process = None

    def _timed(self, reply, label, asks):
        """A refusal is quick, and must not pass for the work that it refused. `asks` expects a question."""
        warns = any(embed.get("color") == WARNING for embed in reply["embeds"])
        assert (reply["private"] and warns) == asks, (label, reply["embeds"])
        if self.timing:
            self.times[label].append(reply["seconds"])
        return reply

    async def slash(self, user, command, /, label=None, asks=False, **options):
        return self._timed(await self.discord.slash(user, command, **options), label or f"`/{command}`", asks)

    async def press(self, user, on, button, label=None, asks=False):
        return self._timed(await self.discord.press(user, on, button), label or f"button: {button}", asks)

    async def fill(self, user, form, label, /, asks=False, **answers):
        return self._timed(await self.discord.fill(user, form, **answers), label, asks)

    async def take_turn(self, user, card, /, **answers):
        """Press My turn, and send the form if one opens. What else it needs is answered with 1, or its first option."""
        if "custom_id" in (reply := await self.press(user, card, "My turn")):
            controls = (label["component"] for label in reply["components"])
            for control in (c for c in controls if c.get("required") or c["custom_id"] == "chosen"):
                if not (control.get("value") or any(o.get("default") for o in control.get("options", ()))):
                    first = [control["options"][0]["label"]] if "options" in control else 1
                    answers.setdefault(control["custom_id"], first)
            reply = await self.fill(user, reply, "My turn's form, sent", **answers)
        return reply

    async def confirm(self, user, command, /, server=1, **options):
        preview = await self.slash(
            user, command, f"`/{command}` preview", asks=True, server=server, **options
        )
        reply = await self.press(user, preview, "Confirm", f"`/{command}` confirmed")
        await self.posted(server)
        return reply

    async def posted(self, server=1):
        """An announcement goes on being posted after the reply."""
        with closing(sqlite3.connect(self.file(server), timeout=60)) as db:
            await self.discord.until(lambda: not db.execute("SELECT 1 FROM outbox").fetchall(), 120)

    def file(self, server=1):
        return self.folder / "servers" / f"{payloads.server_id(server)}.sqlite3"

    def multiply(self, template, servers):
        """Give each server the template's campaign in its own channel, with its board up."""
        self.file().parent.mkdir(exist_ok=True)
        for server in servers:
            shutil.copyfile(template, self.file(server))
            with closing(sqlite3.connect(self.file(server))) as db, db:
                db.execute("PRAGMA synchronous = OFF")
                sql = "UPDATE records SET data = json_set(data, '$.channel', ?) WHERE kind = 'campaign'"
                db.execute(sql, (place := payloads.channel_id(server),))
                db.execute("DELETE FROM live")
                sql = "INSERT INTO live (campaign, subject, channel, message) VALUES (1, 'board', ?, 7)"
                db.execute(sql, (place,))
            self.discord.rest.messages[place][7] = payloads.message({"embeds": [{}]}, 7, place)
        # Otherwise the bot's first commit to a copy would have to write all of it to disk.
        os.sync()

    async def suggest(self, user, command, option, typed):
        """As it is typed, a letter at a time."""
        for letters in list(range(len(typed) + 1)) * 3:
            await self.slash(
                user, command, f"autocomplete: {option}", focused=option, **{option: typed[:letters]}
            )


@asynccontextmanager
async def new_table(servers=1, template=None, copies=1):
    """A running bot with no data, or with a copy of a file on each of its first few servers."""
    with TemporaryDirectory() as folder:
        async with Loopback(servers) as discord:
            table = Table(discord, Path(folder))
            if template:
                table.multiply(template, range(1, copies + 1))
            await table.start()
            yield table
