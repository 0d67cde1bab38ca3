"""The ending of a button's id, which says which history of its campaign it was drawn from.

A file that is put back from a copy gives out the same ids again, to other things. So a button names the journal's
last entry, and a press is refused unless the file has that very entry. A button that names nothing but its campaign,
or that has no room, ends in the mark of the server's last restore instead.
"""

import re
from dataclasses import dataclass

from rules.core.engine.screens import FINGERPRINT_LENGTH, fingerprint

HISTORY_MARK = rf"\.[0-9a-f]+[\w-]{{{FINGERPRINT_LENGTH}}}"
_AFTER_A_CALL = re.compile(rf"(?<=\}}){HISTORY_MARK}")


@dataclass(frozen=True)
class Mark:
    text: str
    entry: tuple[int, int] | None = None
    """The campaign and the number of the entry that it names, if any."""


def history_mark(restore: str, number: int, entry_mark: str) -> str:
    return f".{number:x}{fingerprint(restore, entry_mark)}"


def read_mark(text: str, campaign: int) -> Mark:
    if not text.startswith("."):
        return Mark(text)
    return Mark(text, (campaign, int(text[1:-FINGERPRINT_LENGTH], 16)))


def without_history_marks(ids: str) -> str:
    """Buttons' ids without their history marks, for comparing: a button still works when later entries are made."""
    return _AFTER_A_CALL.sub("", ids)
