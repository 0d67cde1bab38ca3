"""A program of its own: a workbook on standard input, and its first filled sheet as tabbed text on output.

With --all, the output is JSON: each visible, filled sheet as tabbed text, by its name.
"""

import csv
import io
import json
import sys
from collections.abc import Iterator
from typing import Any

from python_calamine import CalamineSheet, CellError, SheetTypeEnum, SheetVisibleEnum, load_workbook

MOST_MEMORY = 150 << 20
LONGEST_TEXT = 4 << 20


def written(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def filled_sheets(data: bytes, *, hidden_too: bool) -> Iterator[CalamineSheet]:
    """The worksheets that are not empty, the visible ones first."""
    book = load_workbook(io.BytesIO(data))
    for about in sorted(book.sheets_metadata, key=lambda about: about.visible != SheetVisibleEnum.Visible):
        if about.typ == SheetTypeEnum.WorkSheet and (hidden_too or about.visible == SheetVisibleEnum.Visible):
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            if sheet.start:
                yield sheet


def tabbed(rows: list[list[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows(map(written, row) for row in rows)
    return text.getvalue()


def whole(sheet: CalamineSheet) -> str:
    return tabbed(sheet.to_python(skip_empty_area=False, preserve_errors=True))


def as_text(data: bytes) -> str:
    """The first filled sheet as text. A line at the end names each other one, which a preview lists as unused."""
    sheets = filled_sheets(data, hidden_too=True)
    if (first := next(sheets, None)) is None or first.start is None:
        return ""
    margin = [""] * first.start[1]
    others = (
        tabbed([[], [*margin, f"Sheet {sheet.name} is not read: only the first is"]]) for sheet in sheets
    )
    return whole(first) + "".join(others)


def as_json(data: bytes) -> str:
    return json.dumps(
        {sheet.name: whole(sheet) for sheet in filled_sheets(data, hidden_too=False)}, ensure_ascii=False
    )


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    convert = as_json if "--all" in sys.argv else as_text
    if len(output := convert(sys.stdin.buffer.read()).encode()) > LONGEST_TEXT:
        sys.exit("The sheet is too large")
    sys.stdout.buffer.write(output)
