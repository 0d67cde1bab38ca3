"""From a roster's text, in any format, to what it lists."""

from rules.core.base.documents import is_json
from rules.necromunda.imports.builders import read_export
from rules.necromunda.imports.gyrinx.page import read_gyrinx
from rules.necromunda.imports.lines import read_lines
from rules.necromunda.imports.listing import Listing


def read_listings(text: str) -> list[Listing]:
    if is_json(text):
        return read_export(text)
    return [page] if (page := read_gyrinx(text)) else read_lines(text)
