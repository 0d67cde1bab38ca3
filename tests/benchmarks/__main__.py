"""`make bench`: the installed process, timed from a stand-in on loopback. Name a part to run only that.

A time runs from sending the interaction to receiving the reply, so it includes the commit and both hops.
"""

import asyncio
import gc
import os
import platform
import sys
import time
import traceback
from pathlib import Path

from tests.benchmarks.parts import (
    commands,
    data,
    fame,
    game_night,
    house_rules,
    mending,
    moving_in,
    pairing,
    peers,
    photos,
    readers,
    servers,
    sizes,
)
from tests.benchmarks.table import HEADLINES, show

PARTS = {
    "peers": peers,
    "sizes": sizes,
    "commands": commands,
    "mending": mending,
    "pairing": pairing,
    "club-rules": house_rules,
    "fame": fame,
    "data": data,
    "moving-in": moving_in,
    "photos": photos,
    "servers": servers,
    "readers": readers,
    "game-night": game_night,
}


def stolen_seconds():
    """The CPU time for which a virtual machine has been kept waiting by its host."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


# The stand-in's own pauses are not the bot's.
gc.disable()
print(
    f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores."
)
failed = []
for name in sys.argv[1:2] or PARTS:
    began, stolen = time.perf_counter(), stolen_seconds()
    try:
        asyncio.run(PARTS[name].run(*sys.argv[2:]))
    except Exception:
        traceback.print_exc()
        failed.append(name)
    took, lost = time.perf_counter() - began, stolen_seconds() - stolen
    print(f"\nThe part `{name}` took {took:.0f} s, and lost {lost:.1f} s of CPU to other virtual machines.")
if HEADLINES:
    show("For docs/performance.md", ("Measure", "Measured", "Goal"), HEADLINES)
if failed:
    sys.exit(f"These parts failed: {', '.join(failed)}")
