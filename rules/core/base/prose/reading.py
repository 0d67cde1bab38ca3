"""Reading Markdown into blocks and spans. Discord's message and the chronicle are both written from these."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING, Literal, NamedTuple

from rules.core.base.prose.dialect import discord_parser

if TYPE_CHECKING:
    from markdown_it.token import Token

STYLES = ("spoiler", "link", "s", "u", "strong", "em")
"""From the outermost to the innermost."""
_REST_QUOTED = re.compile(r"^>>> (.*)", re.M | re.S)
_UNDER_A_NUMBER = re.compile(r"^([0-9]{1,2}[.)] .*+)(\n  \S.*+(?:\n  .*+)*+)", re.M)
"""Discord nests what is indented by two spaces, where CommonMark wants it in line with the item's words."""
_HARMLESS_TICK = "ˋ"
"""Stands for a backtick inside code, where Discord has no way to escape one."""


class Span(NamedTuple):
    text: str
    kind: Literal["text", "code", "tag"]
    """A tag is one of Discord's: a mention, a server's emoji or a time."""
    styles: dict[str, str]
    """Each of its `STYLES`. A link's value is its address."""


@dataclass
class Block:
    kind: str
    """A paragraph, heading, subtext or fence has lines. A blockquote, either list or a list_item has blocks."""
    number: int = 0
    """A heading's level, from 1 to 3, or the number at which a list starts."""
    spaced: bool = False
    """A blank line comes before it."""
    lines: list[list[Span]] = field(default_factory=list)
    blocks: list["Block"] = field(default_factory=list)


def _lines(tokens: Sequence["Token"]) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    opened: dict[str, list[str]] = {style: [] for style in STYLES}
    bars_left = sum(token.type == "bars" for token in tokens)
    for token in tokens:
        style = "u" if token.markup == "__" else token.type.rpartition("_")[0]
        bars_left -= token.type == "bars"
        if token.type == "bars" and (bars_left or opened["spoiler"]):
            opened["spoiler"] = [] if opened["spoiler"] else ["on"]
        elif token.nesting > 0:
            opened[style].append(str(token.attrs.get("href", "on")))
        elif token.nesting < 0:
            opened[style].pop()
        elif token.type.endswith("break"):
            lines.append([])
        elif token.content:
            styles = {name: values[-1] for name, values in opened.items() if values}
            if token.type == "code_inline":
                lines[-1].append(Span(token.content.replace("`", _HARMLESS_TICK), "code", styles))
            else:
                lines[-1].append(Span(token.content, "tag" if token.type == "tag" else "text", styles))
    return lines


def read(source: str) -> list[Block]:
    """A quote inside a quote or a list is no quote, since Discord has none."""
    source = _REST_QUOTED.sub(lambda rest: "> " + rest[1].replace("\n", "\n> "), source)
    source = _UNDER_A_NUMBER.sub(lambda item: item[1] + item[2].replace("\n", "\n  "), source)
    typed = source.split("\n")
    path = [Block("")]
    for token in discord_parser().parse(source):
        block = Block(token.type.removesuffix("_open"))
        block.spaced = bool(token.map and token.map[0] and not typed[token.map[0] - 1].strip("> "))
        if token.nesting < 0:
            path.pop()
        elif token.type == "inline":
            path[-1].lines = _lines(token.children or ())
        elif token.type == "fence":
            code = token.content.replace("`", _HARMLESS_TICK).removesuffix("\n")
            block.lines = [[Span(line, "text", {})] for line in code.split("\n")]
            path[-1].blocks.append(block)
        elif block.kind == "blockquote" and len(path) > 1:
            path.append(path[-1])
        else:
            is_heading = block.kind == "heading"
            block.number = min(len(token.markup), 3) if is_heading else int(token.attrs.get("start", 1))
            path[-1].blocks.append(block)
            path.append(block)
    return path[0].blocks


def only_line(blocks: list[Block]) -> list[Span] | None:
    """The text's one line, if it has no more and that is no heading, quote or list."""
    is_one_line = len(blocks) == 1 and blocks[0].kind == "paragraph" and len(blocks[0].lines) == 1
    return blocks[0].lines[0] if is_one_line else None


def every_line(blocks: list[Block]) -> Iterator[list[Span]]:
    for block in blocks:
        yield from block.lines
        yield from every_line(block.blocks)


def runs(spans: Sequence[Span], style: str) -> list[tuple[str, list[Span]]]:
    """Neighbouring spans that are alike in one style, each run with that style's value, which is empty if off."""
    return [(value, list(run)) for value, run in groupby(spans, lambda span: span.styles.get(style, ""))]


def hides_its_address(run: Sequence[Span]) -> bool:
    """Whether a link has words of its own. Words that look like an address do not count, since they could mislead."""
    return "://" not in "".join(span.text for span in run)
