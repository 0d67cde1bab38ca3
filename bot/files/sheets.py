"""Tables as CSV files that open correctly in a spreadsheet."""

import csv
import io

from rules.core.base.documents import FORMULA_SIGNS
from rules.core.base.report import Download, Sheet


def _cell(value: str | int) -> str | int:
    """An apostrophe keeps a name such as =1+1 from being run as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_SIGNS) else value


def csv_file(sheet: Sheet) -> Download:
    text = io.StringIO()
    # Quoting keeps a name whole in a spreadsheet that would split it at a semicolon.
    header, *rows = sheet.rows
    csv.writer(text).writerow(header)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([_cell(value) for value in row] for row in rows)
    # Excel reads a file as UTF-8 only if it opens with a byte-order mark.
    return Download(name=sheet.name, suffix="csv", data=text.getvalue().encode("utf-8-sig"))
