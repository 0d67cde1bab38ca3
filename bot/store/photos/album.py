"""Photos' files. They are beside the servers' files and never change, so one copy serves all of a server's backups.

A file is written before the commit that names it, and deleted after the one that drops it. So a kill can leave only a
file that nothing names, which the hourly round deletes. Callers hold the server's lock, and are off the event loop.
"""

import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from bot.files.text import MEGABYTE
from bot.store import drafts
from rules.core.base.refusals import Refusal

USUAL_ALLOWANCE = 200
"""In megabytes, for each server."""


def name_of(campaign: int, key: str) -> str:
    return f"{campaign}-{key}.photo"


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with drafts.draft_of(path) as draft, draft.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file)


def names_in(folder: Path) -> set[str]:
    return {path.name for path in folder.glob("*.photo")}


def _copy_missing(source: Path, to: Path) -> None:
    for name in names_in(source) - names_in(to):
        try:
            _write(to / name, (source / name).read_bytes())
        except FileNotFoundError:
            if (source / name).exists():
                raise
        if not (source / name).exists():
            # `ascendancy backup` runs beside the bot, which has removed this one meanwhile.
            drafts.remove(to / name)


def delete_all_but(folder: Path, names: Collection[str]) -> None:
    drafts.remove(*(path for path in folder.glob("*.photo") if path.name not in names))


class Album:
    def __init__(self, data_dir: Path, allowance: int = USUAL_ALLOWANCE) -> None:
        self._data_dir = data_dir
        self.allowance = allowance * MEGABYTE

    def folder(self, server: int) -> Path:
        return self._data_dir / "photos" / str(server)

    def backup_folder(self, server: int) -> Path:
        return self._data_dir / "backups" / str(server) / "photos"

    def path(self, server: int, campaign: int, key: str) -> Path:
        return self.folder(server) / name_of(campaign, key)

    def found(self, server: int, campaign: int, key: str) -> Path | None:
        path = self.path(server, campaign, key)
        return path if path.exists() else None

    def room(self, server: int) -> int:
        """How many bytes of a server's allowance are left."""
        return self.allowance - sum(path.stat().st_size for path in self.folder(server).glob("*.photo"))

    def require_room(self, server: int, size: int, replaced: Iterable[Path] = ()) -> None:
        if not self.allowance:
            raise Refusal("Whoever hosts the bot has turned photos off. Try again without one.")
        if size > self.room(server) + sum(path.stat().st_size for path in replaced if path.exists()):
            raise Refusal(
                f"This server has used its {self.allowance // MEGABYTE:,} MB for photos. Nothing was changed.",
                "Try again without one, remove some older ones, or ask whoever hosts the bot for more room.",
            )

    def add(self, server: int, campaign: int, pictures: Mapping[str, bytes]) -> None:
        for key, data in pictures.items():
            _write(self.path(server, campaign, key), data)

    def delete(self, server: int, patterns: Iterable[str]) -> None:
        """Delete the photos whose names match, and their backups."""
        for pattern in patterns:
            for folder in (self.folder(server), self.backup_folder(server)):
                drafts.remove(*folder.glob(pattern))

    def back_up(self, server: int) -> None:
        _copy_missing(self.folder(server), self.backup_folder(server))

    def restore(self, server: int) -> None:
        """Put back any that are missing. Those that the restored file does not name stay in the backups."""
        self.back_up(server)
        _copy_missing(self.backup_folder(server), self.folder(server))
