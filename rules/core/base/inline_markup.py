"""A table's cell as plain text. Markdown has no lists inside a cell, so pages and wikis put HTML there."""

import html
import re
from itertools import count

from rules.core.base.text import clean

_LONGEST = 10_000
"""A longer cell is left as it is, since the table's reader will refuse it anyway."""
_ATTRIBUTES = r"(?:\s+[\w-]++=[^<>]*+)?\s*+/?>"
_STRUCK_OUT = re.compile(r"<(s|del|strike)>[^<]*+</\1>|~~[^~]++~~", re.I)
_COMMENT = re.compile(r"<!--[^<>]*-->")
_LIST = re.compile(rf"</?[uo]l{_ATTRIBUTES}|</?li{_ATTRIBUTES}", re.I)
_BREAK = re.compile(rf"</?(?:br|p|div|hr|h[1-6]|blockquote|sup|img){_ATTRIBUTES}", re.I)
_STYLE = re.compile(
    rf"</?(?:a|b|i|u|em|strong|span|font|small|big|code|mark|sub|ins|center|nobr){_ATTRIBUTES}", re.I
)
_EMPHASIS = re.compile(r"(?<![\w*)}])(\*|__?|`)(?=\S)([^*_`]++)(?<=\S)\1(?![\w*])")
_LINK = re.compile(r"\[([^\[\]]++)\]\((https?://[^()\s]++)\)")
_ENTITY = re.compile(r"&#?\w{1,10};")
_ITEM = "\n"


def _with_items(cell: str) -> str:
    """A list's items with dots between. Those of a numbered list keep their numbers, since it may be rolled on."""
    numbers = None

    def mark(tag: re.Match[str]) -> str:
        nonlocal numbers
        name = tag[0][:3].lower()
        if name in ("<ol", "<ul"):
            numbers = count(1) if name == "<ol" else None
        return f"{_ITEM}{next(numbers)}. " if name == "<li" and numbers else _ITEM

    text = ""
    for item in filter(None, map(str.strip, _LIST.sub(mark, cell).split(_ITEM))):
        text += item if not text else f" {item}" if text.endswith((":", ".")) else f" · {item}"
    return text


def as_text(cell: str) -> str:
    """A cell without its HTML and Markdown. Only known tags go, so “<your gang>” and “Strength < 4” stay."""
    if len(cell) > _LONGEST:
        return cell
    cell = _STYLE.sub("", _BREAK.sub(" ", _STRUCK_OUT.sub("", _COMMENT.sub("", cell))))
    cell = _EMPHASIS.sub(r"\2", _LINK.sub(r"\1 (\2)", _with_items(cell)))
    return clean(_ENTITY.sub(lambda entity: html.unescape(entity[0]), cell))
