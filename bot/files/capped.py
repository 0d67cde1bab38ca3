"""The program that a worker's process runs: it caps itself, then does the work that it is sent.

It imports nothing of the bot's, so it starts as quickly as the work's own imports allow.
"""

import gc
import pickle
import sys


def _work(memory: int, seconds: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    outcome: tuple[object, Exception | None]
    try:
        outcome = pickle.load(sys.stdin.buffer)(), None
    except MemoryError:
        raise
    except Exception as error:
        outcome = None, error
    pickle.dump(outcome, sys.stdout.buffer)
    # The bot waits for this process to end, which the collector's last passes would delay.
    gc.freeze()


if __name__ == "__main__":
    _work(*map(int, sys.argv[1:]))
