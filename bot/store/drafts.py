"""Drafts of files, and finding the unfinished ones that a kill has left. Any of them may hold people's data."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

LOG = "-wal"
JOURNAL = "-journal"
_COMPANIONS = (LOG, "-shm", JOURNAL)
"""The suffixes of the files that SQLite keeps beside a database: its log, that log's index and a rollback journal."""
_UNFINISHED = re.compile(rf".+\.(draft-\d+|fresh|new|scratch)({'|'.join(_COMPANIONS)})?")
"""A draft, an erasure's copy, a file that release 0.2.0 was making, or an import's folder."""


def companions(path: Path) -> list[Path]:
    return [Path(f"{path}{ending}") for ending in _COMPANIONS]


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A temporary path that is renamed to `path` if the block succeeds, so that `path` is never half written."""
    draft = path.with_suffix(f".draft-{os.getpid()}")
    remove(draft, *companions(draft))
    try:
        yield draft
        draft.replace(path)
    finally:
        remove(draft, *companions(draft))


def _is_leftover(path: Path) -> bool:
    if _UNFINISHED.fullmatch(path.name):
        return True
    # A companion is needed for as long as its file is there.
    return path.name.endswith(_COMPANIONS) and not path.with_name(path.name.rpartition("-")[0]).exists()


def leftovers(folder: Path, pattern: str = "*") -> list[Path]:
    """The unfinished files in a folder. The caller must make sure that no process is still writing them."""
    return list(filter(_is_leftover, folder.glob(pattern)))


def remove(*paths: Path) -> None:
    for path in paths:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
