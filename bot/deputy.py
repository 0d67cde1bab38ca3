"""A further process that keeps time while a crowd of weeks is due: one interpreter cannot close and post them all.

It writes only to a server whose lock the bot holds for it, in the same transactions as the bot would. It ends
the moment its input does, so it never outlives the bot.
"""

import asyncio
import gc
import logging
import os
import sys
from datetime import datetime
from pathlib import Path

from bot.clerk import Clerk
from bot.processes import deaf_to_stops
from bot.randomness import randbelow
from bot.store.cache import Cache
from bot.store.queries import Store
from bot.timekeeping import Kept, keep_time

log = logging.getLogger(__name__)

GIVES_WAY_BY = 10
"""Its `nice` value. Commands and posts come first, and it takes the time that they leave."""


class Deputy:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self._asked: dict[int, asyncio.Future[Kept]] = {}
        self._listening = asyncio.create_task(self._listen())

    @classmethod
    async def start(cls, data_dir: Path) -> "Deputy":
        program = (sys.executable, "-P", "-m", __name__, data_dir)
        pipe = asyncio.subprocess.PIPE
        with deaf_to_stops() as flags:
            process = await asyncio.create_subprocess_exec(
                *program, stdin=pipe, stdout=pipe, creationflags=flags
            )
        assert process.stdout
        await process.stdout.readline()
        return cls(process)

    @property
    def is_alive(self) -> bool:
        return not self._listening.done()

    @property
    def workload(self) -> int:
        return len(self._asked)

    async def keep_time(self, server: int, now: datetime) -> Kept:
        """The caller holds the server's lock, and has forgotten what it had cached of it."""
        assert self._process.stdin and self.is_alive
        answer = self._asked[server] = asyncio.Future[Kept]()
        self._process.stdin.write(f"{server} {now.isoformat()}\n".encode())
        return await answer

    async def _listen(self) -> None:
        assert self._process.stdout
        async for line in self._process.stdout:
            kept = Kept.model_validate_json(line)
            self._asked.pop(kept.server).set_result(kept)
        if code := await self._process.wait():
            log.warning("A deputy process ended with %s, so the bot keeps time without it", code)
        for server, answer in self._asked.items():
            answer.set_result(Kept(server=server, failed=True))

    async def dismiss(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        await self._listening


async def _serve(data_dir: Path) -> None:
    clerk = Clerk(Cache(Store(data_dir)), randbelow, wake=lambda *_: None)
    under_way: set[asyncio.Task[None]] = set()

    async def answer(server: str, now: str) -> None:
        kept = await keep_time(clerk, int(server), datetime.fromisoformat(now))
        print(kept.model_dump_json(), flush=True)

    gc.freeze()
    gc.set_threshold(10_000)
    print("Ready", flush=True)
    while line := await asyncio.to_thread(sys.stdin.readline):
        under_way.add(task := asyncio.create_task(answer(*line.split())))
        task.add_done_callback(under_way.discard)
    # A transaction that is cut short is rolled back, as after a kill.
    os._exit(0)


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s %(message)s")
    if sys.platform != "win32":
        os.nice(GIVES_WAY_BY)
    asyncio.run(_serve(Path(sys.argv[1])))
