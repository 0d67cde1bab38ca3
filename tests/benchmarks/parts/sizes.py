"""Large campaigns and crowded servers: what they cost when nothing is cached, and what they cost the neighbours."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing

from bot.store import staging
from bot.store.connections import MOST_IDLE
from tests.benchmarks.disks import DISKS
from tests.benchmarks.parts.moving_in import SIZES, sheets_of
from tests.benchmarks.plays.campaigns import played
from tests.benchmarks.plays.dominion import a_stake
from tests.benchmarks.table import (
    ARBITRATOR,
    BETWEEN_COMMANDS,
    headline,
    megabytes,
    ms,
    new_table,
    show,
    with_workers,
)
from tests.support.loopback import payloads

COPIES, CAMPAIGNS = 9, 200
LARGEST, LONGEST = "Uprising, 250 gangs of 100", "Dominion, 3,000 battles"
ELSEWHERE, DESTINATION, STRANGER = 2, 3, 10**17
LONG_ROSTER = "\n".join(
    ["Name,Type,Cost,Kit", *(f"F{n},Ganger,60,{'Axe; ' * 23}" for n in range(29_000))]
).encode()


async def first_and_second(template, system):
    """The medians of the first report on each of several copies, and of the second, which finds it cached."""
    async with new_table(1 + COPIES + MOST_IDLE, template, 1 + COPIES) as table:
        await asyncio.sleep(2.5)
        for server in range(2 + COPIES, 2 + COPIES + MOST_IDLE):
            # These take the place of the connections that the look at each file, on starting, has left open.
            await table.slash(ARBITRATOR, "campaign create", name="Other", system="uprising", server=server)
        # The first copy warms the process up, and says what can be staked in the others.
        reports = {}
        for label in ("first", "second"):
            reports[label] = result = {"opponent": "Gang 11", "result": "win", "rematch": True}
            if system == "Dominion":
                result["stake"] = await a_stake(table, 10, **result)
            await table.slash(10, "battle report", **result)
        for server in range(2, 2 + COPIES):
            for label, result in reports.items():
                await asyncio.sleep(10 * BETWEEN_COMMANDS)
                await table.slash(10, "battle report", label, server=server, **result)
        return [ms(table.times[label]) for label in reports]


async def cold_commands(files):
    for system, sizes, goal in (("Uprising", LARGEST, "1.5; 3"), ("Dominion", LONGEST, "1.5; 2")):
        usual, cached = await first_and_second(files[system], system)
        large, _ = await first_and_second(files[sizes], system)
        about = f"A report with nothing cached: {system}, usual; {sizes.partition(', ')[2]}"
        headline(about, (usual, large), unit="ms")
        headline(
            f"As multiples of a cached one at the usual size, of {cached:.1f} ms",
            (usual / cached, large / cached),
            goal,
        )


class Neighbour:
    """Another server, which writes all the time, and a watch on the memory."""

    def __init__(self, table):
        self.table, self.rows = table, []

    async def _keep_asking(self, waits, held):
        adjustment = {"resource": "meat", "amount": 1, "reason": "bench", "server": ELSEWHERE}
        while True:
            waits.append((await self.table.slash(10, "gang adjust", **adjustment))["seconds"])
            held.append(with_workers(self.table.process))
            await asyncio.sleep(0.005)

    @asynccontextmanager
    async def during(self, label):
        waits, held, clock = [], [], asyncio.get_running_loop().time
        asking, began = asyncio.create_task(self._keep_asking(waits, held)), clock()
        yield
        took = clock() - began
        # What a command leaves behind may be cleared up after its reply.
        await asyncio.sleep(0.2)
        assert asking.cancel(), asking.exception()
        self.rows.append((label, took, ms(waits, 1), max(held)))


async def at_the_limits(template, disk):
    async with new_table(3, template) as table:
        slash, during = table.slash, (neighbour := Neighbour(table)).during
        await slash(ARBITRATOR, "campaign create", name="Other", system="uprising", server=ELSEWHERE)
        await slash(10, "gang join", name="Other", server=ELSEWHERE)
        await slash(10, "gang adjust", resource="meat", amount=1, reason="bench", server=ELSEWHERE)
        async with during("Nothing"):
            await asyncio.sleep(1)
        for command in ("campaign status", "campaign standings", "gang show", "todo", "privacy show"):
            async with during(f"`/{command}`"):
                await slash(10, command)
        async with during("`/campaign export csv`, rosters"):
            await slash(10, "campaign export", format="csv", sheet="rosters")
        async with during("`/gang import`, of 4 MB"):
            await slash(10, "gang import", asks=True, file=LONG_ROSTER)
        for week in range(1, 5):
            async with during(f"Closing week {week}"):
                await table.confirm(ARBITRATOR, "arbitrator advance")
        async with during("Undoing that"):
            await table.confirm(ARBITRATOR, "arbitrator undo", reason="bench")
        async with during("`/campaign export html`"):
            assert (await slash(10, "campaign export", format="html"))["files"]
        async with during("`/campaign export json`"):
            (data,) = (await slash(ARBITRATOR, "campaign export", format="json"))["files"]
        # A gzipped file ends with its size unpacked.
        async with during(f"`/campaign import`, of {int.from_bytes(data[-4:], 'little') / (1 << 20):.0f} MB"):
            await slash(ARBITRATOR, "campaign import", file=data, server=DESTINATION)
        async with during("`/privacy forget`"):
            await table.confirm(11, "privacy forget")
        async with during("`/arbitrator delete`"):
            await table.confirm(ARBITRATOR, "arbitrator delete", server=DESTINATION)
        await slash(ARBITRATOR, "campaign create", name="Moved", system="dominion", server=DESTINATION)
        for kind, file in sheets_of(*SIZES[-1]).items():
            async with during(f"Moving in the most {kind}"):
                await table.confirm(ARBITRATOR, "campaign import", file=file, server=DESTINATION)
        columns = ("During", "It takes, s", "Another server's slowest command, ms", "Memory with workers, MB")
        show(f"{disk}: at the limits", columns, neighbour.rows)
        _, _, waits, held = zip(*neighbour.rows, strict=True)
        headline(
            f"{disk}: another server's slowest command, behind any work at the limits",
            max(waits),
            "50 ms",
            "ms",
        )
        headline(
            f"{disk}: peak memory meanwhile, workers included",
            max(*held, megabytes(table.process)),
            "300 MB",
            "MB",
        )


def with_many_campaigns(template, path):
    """Copies of one campaign, each in a channel of its own. Gives those channels."""
    homes = [payloads.channel_id(1) + 1000 + number for number in range(2, CAMPAIGNS + 1)]
    with closing(sqlite3.connect(shutil.copyfile(template, path))) as db, db:
        for number, home in enumerate(homes, 2):
            for table in staging.TABLES:
                names = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})")]
                columns = ", ".join({"campaign": str(number), "interaction": "NULL"}.get(n, n) for n in names)
                db.execute(f"INSERT INTO {table} SELECT {columns} FROM {table} WHERE campaign = 1")
            db.execute(
                "UPDATE records SET id = ?1, data = json_set(data, '$.id', ?1, '$.name', 'Saga ' || ?1, "
                "'$.channel', ?2) WHERE kind = 'campaign' AND campaign = ?1",
                (number, home),
            )
    return homes


async def among_many_campaigns(template):
    async with new_table(template=template) as table:
        await table.stop()
        homes = with_many_campaigns(template, table.file())
        os.sync()
        await table.start()
        for home in homes:
            await table.discord.gateway.dispatch(1, "CHANNEL_CREATE", payloads.channel(1) | {"id": str(home)})
        await asyncio.sleep(3)
        for number in range(7):
            # An erasure empties the server's cache, so each of these reads its campaigns afresh.
            await table.confirm(STRANGER + number, "privacy forget")
            await table.slash(10 + number, "todo")
        times = tuple(ms(table.times[label]) for label in ("`/todo`", "`/privacy forget` confirmed"))
        headline(
            "`/todo` for someone in 200 campaigns; a stranger's `/privacy forget` there", times, "50 ms", "ms"
        )


async def run():
    files = await played(LARGEST, LONGEST, "Uprising", "Dominion")
    await cold_commands(files)
    for disk, using in DISKS.items():
        with using():
            await at_the_limits(files[LARGEST], disk)
    await among_many_campaigns(files["Uprising"])
