"""A page as lines of text: as it was pasted, or as a browser would show it if it was saved."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.core.base.documents import MOST_LINES, WEB_PAGE
from rules.core.base.refusals import Refusal
from rules.core.base.text import clean

_LONGEST_LINE = 2000
_NAME_MARK = "\x00"
"""Opens a line of a saved page that holds a name. No uploaded text has this character."""
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"|<(?P<code>script|style|svg|title)\b.*?(?:</(?P=code)>|\Z)"
    r"""|<(?P<closes>/?)(?P<tag>[a-z!][\w-]*+)(?P<attributes>(?:[^>=]++|= ?"[^"]*+"?|= ?'[^']*+'?|=)*+)>?"""
    r"|(?P<text><?[^<]*+)",
    re.S | re.I,
)
_HIDDEN = re.compile(r' role="(?:tooltip|menu)"| class="dropdown-menu|display: ?none')
_NAME = re.compile(r' class="(?:font-semibold|n26-print-card-title)"')
_IN_A_LINE = ("a", "b", "i", "em", "span", "strong", "small", "sup")
_NEVER_CLOSED = ("br", "hr", "img", "input", "link", "meta")


class Page(NamedTuple):
    lines: list[str]
    """The lines that are not blank, with one space between words and between a table's cells."""
    names: set[int]
    """The lines that a saved page marks as headings or names."""
    padded: set[int]
    """The lines that ended in a space, as one does where an icon followed it."""


def _visible(page: str) -> Iterator[re.Match[str]]:
    """A saved page's tags and runs of text, without menus and tooltips."""
    hidden = ""
    depth = 0
    for part in _MARKUP.finditer(" ".join(page.split())):
        tag = (part["tag"] or "").lower()
        opens = tag and not part["closes"] and tag not in _NEVER_CLOSED
        if depth:
            if tag == hidden:
                depth += -1 if part["closes"] else 1
        elif opens and (tag == "template" or _HIDDEN.search(part["attributes"])):
            hidden = tag
            depth = 1
        else:
            yield part


def _as_shown(page: str) -> str:
    shown = []
    in_a_cell = False
    for part in _visible(page):
        tag = (part["tag"] or "").lower()
        if tag in ("td", "th", "tr", "table"):
            in_a_cell = tag in ("td", "th") and not part["closes"]
        if not tag:
            shown.append(part["text"] or "")
        elif tag in _IN_A_LINE:
            continue
        elif in_a_cell or tag in ("td", "th"):
            shown.append(" ")
        elif not part["closes"] and (tag == "h3" or _NAME.search(part["attributes"])):
            shown.append(f"\n{_NAME_MARK}")
        else:
            shown.append("\n")
    # Python refuses to read a number of thousands of digits.
    return html.unescape(re.sub(r"(&#[0-9]{8})[0-9]++", r"\1", "".join(shown)))


def read_page(text: str) -> Page:
    saved = bool(WEB_PAGE.match(text))
    written = list(filter(str.strip, (_as_shown(text) if saved else text).splitlines()))
    if len(written) > MOST_LINES:
        raise Refusal(f"That has more than {MOST_LINES:,} lines, which is the limit.")
    page = Page([], set(), set())
    for line in written:
        if cleaned := clean(line.strip()[:_LONGEST_LINE]):
            if line.startswith(_NAME_MARK):
                page.names.add(len(page.lines))
            if line.endswith((" ", "\xa0")) and not saved:
                page.padded.add(len(page.lines))
            page.lines.append(cleaned)
    return page
