"""Ctrl+C and a service's stop reach every process of the bot, and an import still finishes."""

import asyncio
import gzip
import os
import signal
import time
from functools import partial
from pathlib import Path

import pytest

from bot import processes
from bot.discord import client
from bot.files import formats, worker
from rules.core.base.refusals import Refusal
from tests.support.documents import cells_of, xlsx
from tests.support.loopback import stopped, text


def children_of(process):
    listings = Path(f"/proc/{process.pid}/task").glob("*/children")
    return [int(child) for listing in listings for child in listing.read_text().split()]


def signalling(monkeypatch, *numbers):
    """Each process that reads a file gets these signals as soon as it has been started."""

    class Signalled(set):
        def add(self, process):
            super().add(process)
            for number in numbers:
                process.send_signal(number)

    monkeypatch.setattr(processes, "_reading", Signalled())


async def test_an_import_finishes_when_every_process_is_told_to_stop(hive):
    await hive.found(1)
    (export,) = (await hive.does(1, "campaign export", format="json"))["files"]
    reply = asyncio.create_task(hive.slash(1, "campaign import", file=gzip.compress(export), server=2))
    await hive.until(lambda: children_of(hive.process))
    for process in (hive.process.pid, *children_of(hive.process)):
        os.kill(process, signal.SIGINT)
        os.kill(process, signal.SIGTERM)
    assert not stopped(await reply), text(await reply)
    assert (await hive.ending(hive.process))[0] == 0
    assert hive.sql(2, "SELECT count(*) FROM records WHERE kind = 'gang'") == [(2,)]


async def test_a_stop_waits_for_as_long_as_a_file_is_being_read(server, monkeypatch):
    monkeypatch.setattr(client, "GRACE_SECONDS", 0.2)
    bot = server.env.bot

    async def command():
        with bot.busy():
            await worker.run(partial(time.sleep, 0.5), large=True)

    reading = asyncio.create_task(command())
    await asyncio.sleep(0)
    await bot.close()
    assert reading.done()


async def test_a_workbook_is_read_through_a_stop(monkeypatch):
    signalling(monkeypatch, *processes.STOP_SIGNALS)
    assert formats.text_of_upload(xlsx(Gang=cells_of([["Tam", "Juve"]]))).split() == ["Tam", "Juve"]


async def test_a_killed_reader_blames_neither_memory_nor_the_file(monkeypatch):
    signalling(monkeypatch, signal.SIGKILL)
    readers = (
        partial(worker.run, partial(len, bytes(1_000_000)), large=True),
        partial(asyncio.to_thread, formats.text_of_upload, xlsx(Gang=cells_of([["Tam"]]))),
    )
    for read in readers:
        with pytest.raises(Refusal) as refusal:
            await read()
        said = " ".join(refusal.value.report.lines)
        assert "Send it again" in said and "memory" not in said and "damaged" not in said
