"""A typed table is read without its markup. This finds a row's text again, with the formatting that it had."""

import re
from itertools import islice

from rules.core.base.inline_markup import as_text
from rules.core.base.prose.marks import MAY_BE_MARKUP, formatted
from rules.core.base.prose.reading import every_line, read
from rules.core.base.text import clean_lines

_BEFORE_A_TEXT = re.compile(r"(?<!\|)\|(?!\|)|[,;\t]|[:.!]\** | [-–—·] |  ")
_HTML_OR_CELLS = re.compile(r"<(?!https?:)[a-z/!]|&#?\w{1,10};|\[/|(?<!\|)\|(?!\|)|\t", re.I)
MOST_TRIES = 8


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _has_formatting(source: str) -> bool:
    """Line breaks alone do not count: a table from a page is wrapped wherever its column ended."""
    blocks = read(source)
    spans = (span for line in every_line(blocks) for span in line)
    return any(block.kind != "paragraph" for block in blocks) or any(span.styles for span in spans)


def as_formatted(text: str, typed: str) -> str:
    """`text` was read from the end of the row `typed`. Text from HTML or several cells stays plain."""
    if not (text and MAY_BE_MARKUP.search(typed.replace(" | ", " "))):
        return text
    for start in islice(_BEFORE_A_TEXT.finditer(typed), MOST_TRIES):
        rest = re.sub(r"(?<!\|)\|$", "", typed[start.end() :].strip()).strip()
        if rest.startswith('"') and rest.endswith('"'):
            rest = rest[1:-1].replace('""', '"')
        if _letters(as_text(rest)) == _letters(text) and not _HTML_OR_CELLS.search(rest):
            return formatted(source) if _has_formatting(source := clean_lines(rest)) else text
    return text
