"""Bringing a server's file to this release's format, without ever putting what it holds at risk."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any


class NewerFile(Exception):
    pass


class Durable(sqlite3.Connection):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # FULL, and the folder is synced too: otherwise a power cut could bring back a commit's rollback journal.
        self.executescript("PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON")


def connect(path: Path, timeout: float = 2) -> sqlite3.Connection:
    """Never makes the file."""
    return sqlite3.connect(
        f"{path.as_uri()}?mode=rw", timeout, uri=True, isolation_level="IMMEDIATE", factory=Durable
    )


@cache
def migrations() -> tuple[str, ...]:
    scripts = sorted(
        (f for f in files("migrations").iterdir() if f.name.endswith(".sql")), key=lambda f: f.name
    )
    return tuple(script.read_text(encoding="utf-8") for script in scripts)


def lacking(version: int) -> tuple[str, ...]:
    """The migrations that a file of this format has yet to have."""
    if version > len(migrations()):
        raise NewerFile(
            f"it has format {version}, from a newer release: this one reads up to {len(migrations())}"
        )
    if version < 1:
        raise sqlite3.DatabaseError("it holds no Ascendancy data")
    return migrations()[version:]


def create(path: Path) -> None:
    """The file appears whole or not at all, so an empty one can only be a damaged one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".new")
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft)) as db:
        for script in migrations():
            db.executescript(script)
    draft.replace(path)


def upgrade(path: Path, version: int, copy_to: Callable[[], Path]) -> None:
    """Copy the file, then apply each migration that it lacks in a transaction of its own."""
    first, *rest = lacking(version)
    with closing(connect(path)) as db:
        aside = copy_to()
        try:
            with closing(sqlite3.connect(aside)) as copy:
                db.backup(copy)
            db.executescript(first)
        except sqlite3.Error:
            # The file is as it was, and each attempt would leave another copy.
            aside.unlink(missing_ok=True)
            raise
        for script in rest:
            db.executescript(script)
