"""Starting the bot's further processes, so that a stop lets them finish.

Ctrl+C, and a service manager's stop, reach every process of the bot. Only the bot itself should act on them.
"""

import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import inf

from rules.core.base.refusals import Refusal

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_reading: set[subprocess.Popen[bytes]] = set()
_last_read = -inf


@contextmanager
def _deaf_to_stops() -> Iterator[int]:
    """A process that is started inside, with these `creationflags`, never hears the signals that stop the bot.

    The process inherits this thread's blocked signals. Its own handler would be set too late, after Python starts.
    """
    if sys.platform == "win32":
        yield subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            yield 0
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def file_reader(arguments: Sequence[str]) -> Iterator[subprocess.Popen[bytes]]:
    """A Python process that reads someone's file, with pipes to and from it. It is killed if it outlasts the block."""
    global _last_read
    pipe = subprocess.PIPE
    with _deaf_to_stops() as flags:
        program = [sys.executable, "-P", *arguments]
        process = subprocess.Popen(program, stdin=pipe, stdout=pipe, stderr=pipe, creationflags=flags)
    _reading.add(process)
    try:
        with process:
            try:
                yield process
            finally:
                process.kill()
    finally:
        _last_read = time.monotonic()
        _reading.remove(process)


def seconds_since_reading() -> float:
    """How long it is since a process was reading a file."""
    return 0 if _reading else time.monotonic() - _last_read


def cut_short() -> Refusal:
    """The refusal to give when a reading process was killed, or failed through no fault of the file."""
    return Refusal(
        "Something on the host stopped me while I was reading that file. Nothing was changed.",
        "Send it again. If this keeps happening, tell whoever hosts the bot.",
    )
