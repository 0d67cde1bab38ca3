"""Cutting an export into its records and entries, each left as unparsed JSON.

Parsed JSON can take twenty times its size in memory. So a file is never parsed whole, and no value is
parsed past the size of the largest entry.
"""

import codecs
import io
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import IO, Any

from bot.files.text import MEGABYTE
from rules.core.base.refusals import Refusal

LARGEST_ROW = 8 * MEGABYTE
MOST_ROW_VALUES = 1_000_000
MOST_ROWS = 500_000
MOST_KEYS = 200
LONGEST_HEADING = 1000
CUT_OFF = "the file stops short. It may have been cut off"
_DECODER = json.JSONDecoder()


def values_in(data: bytes | bytearray) -> int:
    """An upper bound on the number of values in some JSON. Each takes memory, however short it is."""
    return data.count(b",") + data.count(b"[") + data.count(b"{")


def _read(file: IO[bytes], start: int, length: int) -> bytes:
    file.seek(start)
    return file.read(length)


@dataclass(frozen=True)
class Rows:
    """A list's values, each read from the file when it is wanted."""

    file: IO[bytes] = field(default_factory=io.BytesIO)
    spans: Sequence[tuple[int, int]] = ()
    """Where each starts, and its length."""

    def __iter__(self) -> Iterator[bytes]:
        return (_read(self.file, *span) for span in self.spans)


@dataclass
class Outline:
    headings: dict[str, Any] = field(default_factory=dict)
    """The short values at the top, such as the format."""
    records: dict[str, Rows] = field(default_factory=dict)
    journal: Rows = Rows()
    photos: Rows = Rows()


class _Scanner:
    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        self.end = file.seek(0, io.SEEK_END)
        self.at = 0
        self.rows = 0

    def _ahead(self, length: int) -> bytes:
        return _read(self.file, self.at, length)

    def _refusal(self, cause: str) -> Refusal:
        passed = (_read(self.file, at, min(MEGABYTE, self.at - at)) for at in range(0, self.at, MEGABYTE))
        line = 1 + sum(piece.count(b"\n") for piece in passed)
        return Refusal(f"Line {line}: {cause}.")

    def _skip_space(self) -> None:
        while spaces := len(ahead := self._ahead(256)) - len(ahead.lstrip(b" \t\r\n")):
            self.at += spaces

    def _takes(self, sign: bytes) -> bool:
        self._skip_space()
        if found := self._ahead(len(sign)) == sign:
            self.at += len(sign)
        return found

    def _expect(self, sign: bytes) -> None:
        if not self._takes(sign):
            raise self._refusal(CUT_OFF if self.at == self.end else f"I expected {sign.decode()} here")

    def _check_size(self, value: bytes) -> None:
        if len(value) > LARGEST_ROW or values_in(value) > MOST_ROW_VALUES:
            raise self._refusal("this record or entry is larger than any that I write")

    def _length_in(self, window: bytes) -> int | None:
        """The length of the value that opens a window, or None if it runs on past the window's end."""
        try:
            # As Latin-1, so that a character is a byte. No byte of a wider one looks like JSON's own signs.
            return _DECODER.raw_decode(window.decode("latin-1"))[1]
        except json.JSONDecodeError as error:
            if error.msg.startswith("Unterminated") or error.pos > len(window) - len("-Infinity"):
                return None
            self.at += error.pos
            raise self._refusal(f"this is not JSON ({error.msg})") from None
        except RecursionError:
            raise self._refusal("this is nested too deeply to be an export") from None
        except ValueError:
            raise self._refusal("this has a number that is far too long") from None

    def _value(self) -> bytes:
        self._skip_space()
        size = 2048
        while (length := self._length_in(window := self._ahead(size + 1))) is None:
            if len(window) <= size:
                self.at = self.end
                raise self._refusal(CUT_OFF)
            self._check_size(window)
            size *= 2
        self._check_size(value := window[:length])
        self.at += length
        return value

    def _heading(self) -> Any:
        """Parse the next value. A long one, which no export has at the top, gives None."""
        value = self._value()
        return json.loads(value.decode(errors="replace")) if len(value) <= LONGEST_HEADING else None

    def _items(self, opening: bytes, closing: bytes) -> Iterator[None]:
        """Stops at each item of a list or an object, for the caller to read it."""
        self._expect(opening)
        if not self._takes(closing):
            yield
            while self._takes(b","):
                yield
            self._expect(closing)

    def _keys(self) -> Iterator[str]:
        for number, _ in enumerate(self._items(b"{", b"}"), 1):
            if number > MOST_KEYS:
                raise self._refusal("this has more keys than any export")
            if not isinstance(key := self._heading(), str):
                raise self._refusal("I expected a short key in quotation marks here")
            self._expect(b":")
            yield key

    def _spans(self) -> Iterator[tuple[int, int]]:
        for _ in self._items(b"[", b"]"):
            self.rows += 1
            if self.rows > MOST_ROWS:
                raise self._refusal(
                    f"there are more than {MOST_ROWS:,} records and entries, which is the limit"
                )
            if not ((row := self._value()).startswith(b"{") and b"," in row):
                raise self._refusal("I expected a record or an entry here")
            yield self.at - len(row), len(row)

    def _rows(self) -> Rows:
        return Rows(self.file, list(self._spans()))

    def outline(self) -> Outline:
        outline = Outline()
        self._takes(codecs.BOM_UTF8)
        self._skip_space()
        if self._ahead(1) != b"{":
            return outline
        for key in self._keys():
            if key == "records":
                outline.records = {kind: self._rows() for kind in self._keys()}
            elif key == "journal":
                outline.journal = self._rows()
            elif key == "photos":
                outline.photos = self._rows()
            else:
                outline.headings[key] = self._heading()
        self._skip_space()
        if self.at < self.end:
            raise self._refusal("there is more after the end of the export")
        return outline


def outline_of(file: IO[bytes]) -> Outline:
    """Cut up an export in UTF-8. The outline is empty if the file does not open as a JSON object."""
    return _Scanner(file).outline()
