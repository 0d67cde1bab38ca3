"""One process per server's file. The operating system drops the locks however the process ends."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from math import gcd

from filelock import FileLock, Timeout

from bot.settings import Settings


class AlreadyRunning(Exception):
    pass


def backup_lock(settings: Settings, timeout: float = -1) -> FileLock:
    """The lock that `ascendancy backup` holds, so that the bot does not delete its drafts as leftovers."""
    return FileLock(settings.data_dir / "locks" / "backup.lock", timeout=timeout)


@contextmanager
def sole_instance(settings: Settings) -> Iterator[None]:
    """Hold this process's shards. Two shards share servers if their ids agree modulo the counts' gcd."""
    folder = settings.data_dir / "locks"
    folder.mkdir(parents=True, exist_ok=True)
    ids, count = (settings.shard_ids, settings.shard_count or 1) if settings.shard_ids else ([0], 1)
    with ExitStack() as held:
        with FileLock(folder / "starting.lock"):
            try:
                for path in folder.glob("*-of-*.lock"):
                    their_id, their_count = map(int, path.stem.split("-of-"))
                    if any((shard - their_id) % gcd(count, their_count) == 0 for shard in ids):
                        with FileLock(path, timeout=0):
                            pass
                for shard in set(ids):
                    held.enter_context(FileLock(folder / f"{shard}-of-{count}.lock", timeout=0))
            except Timeout:
                raise AlreadyRunning(
                    f"Another Ascendancy is already serving these shards from {settings.data_dir}."
                ) from None
        yield
