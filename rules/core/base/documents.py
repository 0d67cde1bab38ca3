"""Text that people paste or upload, as JSON or as rows: CSV and its kin, Markdown, or lines from a forum."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from pydantic import ValidationError

from rules.core.base.refusals import Refusal
from rules.core.base.text import clean, first_few, quoted

MOST_LINES = 30_000
MOST_COLUMNS = 200
MOST_VALUES = 750_000
"""The limit on a sheet's cells, or on the values in JSON. Even a short one takes up to 100 bytes of memory."""
DASH = " - "
_ANY_DASH = re.compile(" [-–—] ")
SEPARATORS = ("\t", ";", "|", ",", DASH, " · ", "  ")
SAMPLE = 60
"""How many rows decide the separator."""
MOST_TOLD = 30
"""How many unused lines or columns are named."""
SEND_INSTEAD = "Send lines of text, or a spreadsheet as CSV, XLSX or ODS."
BATTLESCRIBE = "a BattleScribe or New Recruit roster"
FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
"""A spreadsheet runs a cell that opens with one of these, so an export puts an apostrophe before it."""
_GUARDED = re.compile(f"^'(?=[{re.escape(''.join(FORMULA_SIGNS))}])")
_FILLED_LINE = re.compile(r"[^\s,;|\"][^\n]*")
_MARKDOWN_RULE = re.compile(r"^ *+\|?+(?: *+:?-++:? *+\|)++(?: *+:?-++:?)? *+$", re.M)
_LAYOUT = re.compile(
    r"^([ \t]*+)(?:[-*•–>]|#{1,6}) (?=[\w*\[\"“])"  # a bullet or a heading
    r"|\*\*([^*\n]++)\*\*"  # bold
    r"|\[([^\[\]\n]++)\]\([/#.][^()\[\s]*+\)"  # a link within a site
    r"|\[/?(?:[biu*]|size|colou?r|list|center|quote|spoiler)(?:=[^\[\]\n]*+)?\]"  # a forum's tags
    r"|^[-=_]{3,}+ *+$",  # a line across
    re.M | re.I,
)
WEB_PAGE = re.compile(r"\s*+<(?:!doctype html|!--|html|head|body|meta|div|table)", re.I)


class Line(NamedTuple):
    number: int
    cells: list[str]
    """Its cells, less any empty ones at the end."""
    indent: int = 0

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def refusal(self, cause: str, *more: str) -> Refusal:
        return Refusal(f"Line {self.number}: {cause}", *more)

    def __str__(self) -> str:
        return f"line {self.number}, {quoted(' '.join(filter(None, self.cells)))}"


def unused_lines(lines: Sequence[Line], lacking: str) -> list[str]:
    return first_few([f"No {lacking} on {line}" for line in lines], MOST_TOLD)


def not_read(what: str, instead: str = SEND_INSTEAD) -> Refusal:
    return Refusal(f"That is {what}, which I do not read.", instead)


def _refuse_other_formats(text: str) -> None:
    start = text.lstrip()[:1000]
    if WEB_PAGE.match(start):
        raise not_read("a web page", f"Copy its text and paste that. Or: {SEND_INSTEAD}")
    if start.startswith(("<?xml", "<roster")):
        if "<campaign_data" in start:
            raise not_read("Munda Manager's XML", "Export the campaign as JSON instead.")
        raise not_read(BATTLESCRIBE if "<roster" in start else "XML")
    if start.startswith("{\\rtf"):
        raise not_read("rich text (RTF)")
    if is_json(start):
        raise not_read("JSON")


def _unfenced(text: str) -> str:
    """The text without a Discord code block around it. Line numbers stay as they were."""
    return re.sub(r"\A(\s*)```\w*(?=[\r\n])", r"\1", text).rstrip().removesuffix("```")


def _require_few(values: int, what: str) -> None:
    if values > MOST_VALUES:
        raise Refusal(f"That has more than {MOST_VALUES:,} {what}, which is the limit.")


def _split(text: str, separator: str, **dialect: Any) -> Iterator[Line]:
    written = io.StringIO(text).readlines()
    if separator == DASH:
        text = _ANY_DASH.sub(DASH, text)
    if len(separator) > 1:
        text = re.sub(f"{separator} *", "\t", text)
        separator = "\t"
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, **dialect)
    number = 1
    values = 0
    try:
        for row in reader:
            row[MOST_COLUMNS:] = ["".join(row[MOST_COLUMNS:])]
            cells = [cell and _GUARDED.sub("", clean(cell)) for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            _require_few(values := values + len(cells), "cells")
            if cells:
                yield Line(number, cells, len(written[number - 1]) - len(written[number - 1].lstrip()))
            number = reader.line_num + 1
    except csv.Error:
        raise Refusal(f"Line {number}: a cell runs on too long. Is a quotation mark left open?") from None


def read_rows(text: str, worth: Callable[[Line], int]) -> tuple[list[Line], str]:
    """The rows, split at the separator whose rows score most by `worth`, and that separator."""
    _refuse_other_formats(text)
    text = _unfenced(text).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    if text.count("\n") > MOST_LINES:
        raise Refusal(f"That has more than {MOST_LINES:,} lines, which is the limit.")
    text = _LAYOUT.sub(r"\1\2\3", re.sub(r"<br ?/?>", " ", text))
    if not (first := _FILLED_LINE.search(text)):
        raise Refusal("There is nothing in that.")
    if _MARKDOWN_RULE.search(text):
        text = re.sub(r"(?m)^ *+\|", "", _MARKDOWN_RULE.sub("", text))
        best = "|"
        rows = list(_split(text, best, quoting=csv.QUOTE_NONE, escapechar="\\"))
    else:
        sample = text[text.rfind("\n", 0, first.start()) + 1 :][:20_000]
        present = [separator for separator in SEPARATORS if separator in sample or separator in ("\t", DASH)]
        best = max(present, key=lambda separator: sum(map(worth, islice(_split(sample, separator), SAMPLE))))
        rows = list(_split(text, best))
    margin = min((next(at for at, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    return [row._replace(cells=row.cells[margin:]) for row in rows], best


def lines_within(longest: int, text: str) -> list[str]:
    """A text's lines. One of over `longest` characters is refused, unless the excess is only empty rows."""
    if _FILLED_LINE.search(text, longest):
        raise Refusal(f"That has more than {longest:,} characters, which is the limit.")
    return text[:longest].splitlines()


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(?:\{(?!\\rtf)|\[\s*[\[{"])', _unfenced(text)))


def read_json(text: str) -> Any:
    text = _unfenced(text)
    _require_few(sum(map(text.count, ",[{")), "values")
    try:
        # The hook is Python, so other threads get their turn while a large file is read.
        return json.loads(text, object_hook=lambda fields: fields)
    except json.JSONDecodeError as error:
        cut = error.msg.startswith("Unterminated") or re.fullmatch(r"[\w.+\\-]{0,9}", text[error.pos :])
        cause = "the file stops short. It may have been cut off" if cut else f"this is not JSON ({error.msg})"
        raise Refusal(f"Line {error.lineno}, column {error.colno}: {cause}.") from None
    except RecursionError:
        raise Refusal("That file is nested too deeply to be an export.") from None
    except ValueError:
        raise Refusal("That file has a number that is far too long.") from None


def fault_in(error: ValidationError) -> str:
    """Where the first fault is, counting from 1, and what it is."""
    fault = error.errors()[0]
    place = " › ".join(
        str(part + 1) if isinstance(part, int) else clean(part)[:40].rstrip("_") for part in fault["loc"]
    )
    cause = clean(fault["msg"].removeprefix("Value error, "))[:200]
    return f"{place}: {cause}" if place else cause
