"""The two disks on which writes are measured: this one as it is, and the same with a host's slower syncs."""

import os
import subprocess
import sys
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

SYNC_MS = 5
TIMING_A_SYNC = """
import os, tempfile, timeit
with tempfile.TemporaryFile() as file:
    print(1000 * min(timeit.repeat(lambda: os.fsync(file), number=1)))
"""


@contextmanager
def slow_syncs():
    """Every process that is started inside waits longer for each sync, whether it is the bot or Red."""
    with TemporaryDirectory() as folder:
        library = f"{folder}/slow_syncs.so"
        source = Path(__file__).with_name("slow_syncs.c")
        subprocess.check_call(["cc", "-shared", "-fPIC", f"-DDELAY_MS={SYNC_MS}", "-o", library, source])
        with patch.dict(os.environ, LD_PRELOAD=library):
            took = float(subprocess.check_output([sys.executable, "-c", TIMING_A_SYNC]))
            assert took >= SYNC_MS, f"A sync that should be slow took {took:.1f} ms."
            yield


THIS_DISK = "This disk"
DISKS = {THIS_DISK: nullcontext, f"{SYNC_MS} ms syncs": slow_syncs}
"""By name, the context in which to measure on each."""
