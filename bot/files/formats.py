"""An uploaded roster or table as text. A spreadsheet is converted, and any other format is named."""

import json
import subprocess
from pathlib import Path
from threading import Lock

from bot.files.text import text_in
from bot.processes import cut_short, file_reader
from rules.core.base.documents import BATTLESCRIBE, not_read
from rules.core.base.refusals import Refusal

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
LONGEST_WAIT = 10
"""Seconds for reading one spreadsheet."""
_BY_START = {
    (b"%PDF",): "a PDF",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): "a picture",
    (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a"): "a compressed file",
}
_BY_CONTENTS = {
    b"word/document.xml": "a Word document",
    b"opendocument.text": "a Writer document",
    b"Index/Document.iwa": "a Numbers or Pages file",
    b".ros": BATTLESCRIBE,
}
_one_at_a_time = Lock()


def _cannot_open() -> Refusal:
    return Refusal(
        "I cannot open that as a spreadsheet. It is damaged, has a password, or spreads over too many cells.",
        "Copy the rows into a new sheet, or save them as CSV.",
    )


def _workbook_as_text(data: bytes, *options: str) -> str:
    """Convert a spreadsheet to text, in a separate process.

    calamine aborts its process if memory runs out, and a 2 kB file can ask for 500 GB.
    """
    program = str(Path(__file__).with_name("sheet_program.py"))
    with _one_at_a_time, file_reader([program, *options]) as process:
        try:
            text, complaint = process.communicate(data, timeout=LONGEST_WAIT)
        except subprocess.TimeoutExpired:
            raise _cannot_open() from None
    if process.returncode:
        # The program writes its reason to stderr, unless something else killed it.
        raise _cannot_open() if complaint else cut_short()
    return text.decode()


def _is_workbook(data: bytes) -> bool:
    has_sheets = b"xl/workbook." in data or b"opendocument.spreadsheet" in data
    return data.startswith(OLD_OFFICE) or (data.startswith(ZIP) and has_sheets)


def sheets_of_upload(data: bytes) -> dict[str, str]:
    """Each visible, filled sheet as text, by its name. Any other file is one sheet."""
    if _is_workbook(data):
        return dict(json.loads(_workbook_as_text(data, "--all")))
    return {"": text_of_upload(data)}


def text_of_upload(data: bytes) -> str:
    if _is_workbook(data):
        return _workbook_as_text(data)
    if data.startswith(ZIP):
        raise not_read(next((what for part, what in _BY_CONTENTS.items() if part in data), "a ZIP file"))
    for starts, what in _BY_START.items():
        if data.startswith(starts):
            raise not_read(what)
    return text_in(data)
