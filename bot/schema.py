"""Bringing a server's file to this release's format, without ever putting what it holds at risk."""

import sqlite3
from contextlib import closing
from functools import cache
from importlib.resources import files
from pathlib import Path


class NewerFile(Exception):
    pass


@cache
def migrations() -> tuple[str, ...]:
    scripts = sorted(
        (f for f in files("migrations").iterdir() if f.name.endswith(".sql")), key=lambda f: f.name
    )
    return tuple(script.read_text(encoding="utf-8") for script in scripts)


def create(path: Path) -> None:
    """The file appears whole or not at all, so an empty one can only be a damaged one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".new")
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft)) as db:
        for script in migrations():
            db.executescript(script)
    draft.replace(path)


def upgrade(path: Path, version: int) -> None:
    """Copy the file, then apply each migration that it lacks in a transaction of its own."""
    if version > len(migrations()):
        raise NewerFile(f"{path} has format {version}, and this release reads up to {len(migrations())}")
    if version < 1:
        raise sqlite3.DatabaseError(f"{path} holds no Ascendancy data")
    with closing(sqlite3.connect(path)) as db:
        with closing(sqlite3.connect(path.with_name(f"{path.name}.format-{version}"))) as copy:
            db.backup(copy)
        for script in migrations()[version:]:
            db.executescript(script)
