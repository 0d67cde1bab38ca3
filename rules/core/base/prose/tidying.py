"""Writing blocks as Discord's Markdown afresh. Every style ends on its own line, and all else is escaped."""

import re
from collections.abc import Sequence

from rules.core.base.prose.escaping import escape, escape_starts
from rules.core.base.prose.reading import STYLES, Block, Span, hides_its_address, runs

_SIGNS = {"spoiler": "||", "s": "~~", "u": "__", "strong": "**", "em": "*"}
_IN_AN_ADDRESS = str.maketrans({"(": "%28", ")": "%29", "*": "%2A"})
_UNSEEN = "\u200b"
BREAK = " "
"""A blank line that ends a list or a quote. The renderer would fill an empty one, and so run it on."""


def _joined(pieces: Sequence[str]) -> str:
    """Signs that would run together, as those of two neighbouring emphases would, are kept apart."""
    joined: list[str] = []
    for piece in filter(None, pieces):
        touches = joined and piece[0] == joined[-1][-1] and piece[0] in "*_`"
        joined.append(_UNSEEN + piece if touches else piece)
    return "".join(joined)


def _bare(span: Span) -> str:
    if span.kind == "text":
        return escape(span.text).replace("]", "\\]") if "link" in span.styles else escape(span.text)
    return f"`{span.text}`" if span.kind == "code" else span.text


def inline(spans: Sequence[Span], styles: Sequence[str] = STYLES) -> str:
    if not styles:
        return _joined([*map(_bare, spans)])
    style, *inner = styles
    pieces = []
    for value, run in runs(spans, style):
        text = inline(run, inner)
        if value and style == "link":
            address = value.translate(_IN_AN_ADDRESS)
            text = f"[{text}]({address})" if hides_its_address(run) else f"<{address}>"
        elif value and (words := text.strip()):
            before, _, after = text.partition(words)
            text = f"{before}{_SIGNS[style]}{words}{_SIGNS[style]}{after}"
        pieces.append(text)
    return _joined(pieces)


def _line(spans: Sequence[Span]) -> str:
    """A line of dashes is escaped too, which elsewhere would underline a heading."""
    return re.sub(r"^(?=[-=]+$)", r"\\", escape_starts(inline(spans).strip())) or _UNSEEN


def _items(block: Block) -> list[str]:
    lines = []
    for number, item in enumerate(block.blocks, block.number):
        bullet = f"{number}. " if block.kind == "ordered_list" else "- "
        first, *rest = tidy(item.blocks) or [_UNSEEN]
        lines += [bullet + first, *(" " * len(bullet) + line for line in rest if line.strip())]
    return lines


def _block(block: Block, quote: str) -> list[str]:
    if block.kind == "blockquote":
        return [quote + line for line in tidy(block.blocks)]
    if block.kind == "fence":
        return ["```", *(span.text for (span,) in block.lines), "```"]
    if block.blocks:
        return _items(block)
    lead = {"heading": f"{'#' * block.number} ", "subtext": "-# "}.get(block.kind, "")
    return [lead + _line(spans) for spans in block.lines]


def tidy(blocks: list[Block], quote: str = "> ") -> list[str]:
    """`quote` begins each line of a quote."""
    lines: list[str] = []
    after_a_list_or_quote = False
    for block in blocks:
        if after_a_list_or_quote:
            lines.append(BREAK)
        elif lines and block.spaced:
            lines.append("")
        lines += _block(block, quote)
        after_a_list_or_quote = bool(block.blocks)
    return lines


def set_apart(blocks: list[Block]) -> list[str]:
    """As one quote, so that none of it can pass for the bot's own lines. A quote inside that gets a drawn bar."""
    return [f"> {line}" for line in tidy(blocks, quote="▎ ")]
