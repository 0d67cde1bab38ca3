"""Reading what people send, away from the event loop. Anything large gets a process, with caps on memory and time.

A thread is not enough for that: a parser or a pattern holds the interpreter's lock until it is done.
"""

import asyncio
import logging
import pickle
import re
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from math import ceil
from typing import TypeVar

from bot.files import capped
from bot.files.text import MEGABYTE
from bot.processes import cut_short, file_reader
from rules.core.base.refusals import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")
FOR_TEXT = 150 * MEGABYTE
"""The cap on memory for reading a roster, a sheet or a rules file."""
FOR_A_CAMPAIGN = 256 * MEGABYTE
"""The cap on memory for replaying an export."""
LONGEST_WAIT = 300
_ONE_AT_A_TIME = ThreadPoolExecutor(1, "worker")
_OUT_OF_MEMORY = re.compile(rb"MemoryError|memory allocation of|Cannot allocate memory")
"""How Python, a library in Rust and the operating system each say that the cap was reached."""


def _in_a_process(work: Callable[[], T], memory: int, seconds: int) -> T:
    with file_reader(["-m", capped.__name__, str(memory), str(ceil(LONGEST_WAIT))]) as process:
        assert process.stdin
        try:
            with suppress(BrokenPipeError):
                pickle.dump(work, process.stdin, protocol=5)
            answer, complaint = process.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            raise Refusal(f"That file takes over {seconds} seconds to read, which is the limit.") from None
    if process.returncode:
        log.warning(
            "A worker ended with %s: %s", process.returncode, complaint[-2000:].decode(errors="replace")
        )
        if not _OUT_OF_MEMORY.search(complaint):
            raise cut_short()
        raise Refusal(
            f"I could not read that file in {memory // MEGABYTE} MB of memory, which is the limit.",
            "Nothing was changed.",
        )
    result: T
    result, error = pickle.loads(answer)
    if error:
        raise error
    return result


async def run(
    work: Callable[[], T],
    *,
    large: bool,
    memory: int = FOR_TEXT,
    seconds: int | None = None,
    queue: ThreadPoolExecutor = _ONE_AT_A_TIME,
) -> T:
    """Do some work in a thread or, if `large`, in a process. Both the work and its result must be fit to pickle."""
    if large:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(queue, _in_a_process, work, memory, seconds or LONGEST_WAIT)
    return await asyncio.to_thread(work)
