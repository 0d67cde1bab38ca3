"""A phone's photo: how long it takes, what it costs another server, and what 200 of them cost a campaign."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing

from bot.store.photos import index
from bot.store.photos.album import Album
from tests.benchmarks.parts.sizes import ELSEWHERE, Neighbour
from tests.benchmarks.table import ARBITRATOR, BETWEEN_COMMANDS, headline, ms, new_table, show
from tests.support.loopback import payloads
from tests.support.photos import phone_photo, snap

PHOTOS, REPORTS, TRIES = 200, 60, 5
PICTURED, PLAIN, DESTINATION = 1, 3, 4


async def found(table, server):
    await table.slash(ARBITRATOR, "campaign create", name="Bench", system="uprising", server=server)
    for player, side in ((10, "order"), (11, "chaos")):
        await table.slash(player, "gang join", name=f"Gang {player}", allegiance=side, server=server)
    await table.slash(ARBITRATOR, "campaign start", timezone="UTC", server=server)


async def report(table, server, label=None):
    await table.slash(
        10, "battle report", label, opponent="Gang 11", result="win", rematch=True, server=server
    )


async def fill_with_photos(table):
    """Both campaigns get the same battles and notes. Small photos are quick to post, and are then made full-size."""
    album, server = Album(table.folder), payloads.server_id(PICTURED)
    (full_size,) = album.folder(server).iterdir()
    for number in range(PHOTOS // 2):
        for where in (PICTURED, PLAIN):
            await report(table, where)
            for player in (10, 11):
                photo = {"photo": snap(number)[1]} if where == PICTURED else {}
                await table.slash(player, "battle note", text="A close game.", server=where, **photo)
    with closing(sqlite3.connect(table.file(PICTURED))) as db:
        names = index.names_in(db) - {full_size.name}
    assert len(names) == PHOTOS
    for name in names:
        shutil.copyfile(full_size, album.folder(server) / name)
    os.sync()


async def run():
    _, photo = phone_photo()
    async with new_table(4) as table:
        for server in (PICTURED, ELSEWHERE, PLAIN):
            await found(table, server)
        during = (neighbour := Neighbour(table)).during
        async with during("Nothing"):
            await asyncio.sleep(1)
        for _ in range(TRIES):
            async with during(f"A 12-megapixel JPEG of {len(photo) / 1e6:.1f} MB"):
                assert (await table.slash(10, "gang edit", photo=photo))["files"]
        _, seconds, waits, held = zip(*neighbour.rows[1:], strict=True)
        headline("A 12-megapixel photo, from the command to its reply", ms(seconds), "1,000 ms", "ms")
        headline("Meanwhile: another server's slowest command", max(waits), "50 ms", "ms")
        headline("Meanwhile: peak memory, the worker included", max(held), "300 MB", "MB")

        await fill_with_photos(table)
        for _ in range(REPORTS):
            for server, label in ((PICTURED, "with"), (PLAIN, "without")):
                await asyncio.sleep(BETWEEN_COMMANDS)
                await report(table, server, label)
        reports = (ms(table.times["with"]), ms(table.times["without"]))
        headline(f"A report: with {PHOTOS} photos; with none", reports, "The same", "ms")

        for format in ("html", "json"):
            async with during(f"`/campaign export {format}`, with {PHOTOS} photos"):
                (data,) = (await table.slash(ARBITRATOR, "campaign export", format=format))["files"]
            assert len(data) <= 10 << 20
        async with during("`/campaign import` of that"):
            await table.slash(ARBITRATOR, "campaign import", file=data, server=DESTINATION)
        show("Photos", ("Work", "Seconds", "Another server's slowest, ms", "Peak MB"), neighbour.rows)
