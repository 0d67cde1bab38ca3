"""What the installed bot syncs, which is what it waits for and what a power cut leaves."""

import asyncio
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from bot.store import wal
from tests.faults.conftest import Hive, weeks

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="It needs a C compiler")


async def test_a_write_waits_for_one_sync_and_a_preview_for_none(tmp_path):
    library = tmp_path / "noted_syncs.so"
    source = Path(__file__).with_name("noted_syncs.c")
    await asyncio.to_thread(subprocess.check_call, ["cc", "-shared", "-fPIC", "-o", library, source])
    notes = tmp_path / "syncs"
    notes.touch()
    noting = {"LD_PRELOAD": str(library), "NOTED_SYNCS": str(notes), "LOOPBACK_FOLD_ON_SIGNAL": "1"}

    async with Hive(tmp_path / "data", 1) as hive:
        log = wal.log_of(hive.path(1)).name

        async def synced():
            """Since this was last asked, and once every message is up to date."""
            waiting = "SELECT id FROM live WHERE behind IS NOT NULL UNION ALL SELECT id FROM outbox"
            await hive.until(lambda: not hive.sql(1, waiting))
            names = [Path(line).name for line in notes.read_text().splitlines()]
            notes.write_text("")
            return names

        async def fold():
            process.send_signal(signal.SIGUSR1)
            await hive.until(lambda: notes.read_text().count("\n") == 3)
            assert await synced() == [log, hive.path(1).name, log]

        async def report():
            await hive.does(2, "battle report", opponent="Harvest", result="win", rematch=True)

        process = await hive.start(hive.folder, **noting)
        await hive.found(1)
        await synced()
        await report()
        assert await synced() == [log]

        await fold()
        await report()
        assert await synced() == [log], "after a quiet spell"

        await fold()
        await hive.press(1, await hive.slash(1, "arbitrator advance"), "Cancel")
        preview = await hive.slash(1, "arbitrator advance")
        await hive.does(2, "campaign standings")
        await hive.does(2, "battle show", battle=1)
        assert await synced() == []

        await hive.press(1, preview, "Confirm")
        await hive.until(lambda: hive.closes() == weeks(1))
        await hive.does(2, "campaign standings")
        assert await synced() == [log] * 3, "the close, then its announcement as tried, and as posted"

        process.terminate()
        assert (await hive.ending(process))[0] == 0
        assert list(hive.path(1).parent.iterdir()) == [hive.path(1)]
        await hive.start(hive.folder, **noting)
        await synced()
        await hive.slash(1, "arbitrator advance")
        assert await synced() == []
        await report()
        assert await synced() == [log, "servers"], "a new log's name must be on disk too"
