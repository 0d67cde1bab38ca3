"""Taking Discord's ids out of stored JSON, such as the one in a mention that someone typed."""

import json
import re
import sqlite3
from itertools import count
from typing import Any

from rules.core.base.names import fold
from rules.core.base.text import CLOSE
from rules.core.ledger.records import NOBODY

_ID = re.compile(f"([0-9](?<![0-9][0-9])[0-9]{{16,19}})(?![0-9])({CLOSE}?)")
"""A Discord id of 17 to 20 digits, and then the end of its mark if it is a channel's or a role's.

It looks behind only after a digit, since a search can then skip over everything else.
"""


class IdRemover:
    """Replaces each id with its own word, such as "someone1", so a journal still adds up and names stay distinct."""

    def __init__(self, db: sqlite3.Connection, only: int | None = None) -> None:
        self._only = only
        self._words: dict[str, str] = {}
        names = db.execute("SELECT json_extract(data, '$.name') FROM records WHERE data IS NOT NULL")
        taken = " ".join(fold(name) for (name,) in names if name)
        self._unused = (word for number in count(1) if (word := f"someone{number}") not in taken)

    def remove(self, data: str) -> str:
        if not _ID.search(data):
            return data
        return json.dumps(self._cleared(json.loads(data)), ensure_ascii=False, separators=(",", ":"))

    def _cleared(self, value: Any) -> Any:
        match value:
            case dict():
                return {self._cleared(key): self._cleared(part) for key, part in value.items()}
            case list():
                return [self._cleared(part) for part in value]
            case str():
                return _ID.sub(self._stand_in, value)
            case int() if _ID.fullmatch(str(value)) and self._only in (None, value):
                return NOBODY
        return value

    def _stand_in(self, found: re.Match[str]) -> str:
        digits, end_of_mark = found.groups()
        if self._only not in (None, int(digits)):
            return found[0]
        if end_of_mark:
            return f"{NOBODY}{end_of_mark}"
        if digits not in self._words:
            self._words[digits] = next(self._unused)
        return self._words[digits]
