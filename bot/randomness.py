"""The operating system's randomness, fetched in blocks: a system call for each die is most of a roll's cost."""

import secrets
from itertools import chain, count
from threading import Lock

_WORDS = chain.from_iterable(memoryview(secrets.token_bytes(4096)).cast("Q") for _ in count())
_DRAWING = Lock()
"""Turns run in threads, and a generator that two of them enter at once ends for good."""


def randbelow(sides: int) -> int:
    """A random number from 0 to below `sides`. It uses 64 bits, so the bias is under one part in a million million."""
    with _DRAWING:
        return next(_WORDS) % sides


def new_restore_mark() -> str:
    """A random ending for buttons' ids. It is short, as an id has at most 100 characters, and opens with no digit."""
    return "-" + secrets.token_urlsafe(3)
