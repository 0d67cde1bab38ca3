"""Formatted text inside a line: its Markdown, between two marks. Text without them is plain, whatever signs it has."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rules.core.base.prose.escaping import literally
from rules.core.base.prose.reading import Block, every_line, only_line, read
from rules.core.base.text import CLOSE, MARK, OPEN

_PROSE = re.compile(f"({OPEN}prose:(?:alone)?{CLOSE})(.*?)\\1", re.S)
_AMONG_OTHERS = f"{OPEN}prose:{CLOSE}"
_ALONE = f"{OPEN}prose:alone{CLOSE}"
MAY_BE_MARKUP = re.compile(r"[\\*_~`|<\n]|://|^(?:[-+>#]|[0-9]+[.)])")


class Prose(NamedTuple):
    blocks: list[Block]
    alone: bool
    """It has a message to itself, and so need not be set apart from the bot's lines."""


def alone(source: str) -> str:
    """Markdown as the whole of a message."""
    return f"{_ALONE}{source}{_ALONE}"


def _if_plain(source: str) -> str | None:
    """What Markdown reads as, if that is one line with no formatting."""
    if not MAY_BE_MARKUP.search(source):
        return source
    line = only_line(read(source))
    if line is None or any(span.styles or span.kind != "text" for span in line):
        return None
    return "".join(span.text for span in line)


def formatted(source: str) -> str:
    """Markdown as text to store, and to show among the bot's lines. It has marks only if it needs them."""
    plain = _if_plain(source)
    return f"{_AMONG_OTHERS}{source}{_AMONG_OTHERS}" if plain is None else plain


def source_of(text: str) -> str:
    """The Markdown from which `formatted` makes this text."""
    if found := _PROSE.fullmatch(text):
        return found[2]
    return text if _if_plain(text) == text else literally(text)


def has_prose(line: str) -> bool:
    return bool(_PROSE.search(line))


def parts(line: str) -> Iterator[str | Prose]:
    """A line's plain and formatted parts, in order. A mark inside the latter, as on a rolled number, is dropped."""
    first, *rest = _PROSE.split(line)
    yield first
    for mark, source, plain in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        yield Prose(read(MARK.sub("", source)), mark == _ALONE)
        yield plain


def replacing(line: str, in_text: Callable[[str], str], in_markdown: Callable[[str], str]) -> str:
    """Change a line's plain parts in one way, and its formatted parts in another."""
    pieces = _PROSE.split(line)
    pieces[::3] = map(in_text, pieces[::3])
    pieces[2::3] = [
        in_markdown(source) + mark for mark, source in zip(pieces[1::3], pieces[2::3], strict=True)
    ]
    return "".join(pieces)


def _sentences(prose: Prose) -> Iterator[str]:
    for line in every_line(prose.blocks):
        if words := "".join(span.text for span in line if "s" not in span.styles).strip():
            yield words if words[-1] in ".!?:;," else f"{words}."


def words_of(line: str) -> str:
    """What a line says, with no formatting and nothing that is struck out. Each of its own lines is a sentence."""
    return "".join(part if isinstance(part, str) else " ".join(_sentences(part)) for part in parts(line))


def with_literal(names: Iterable[str], source: str) -> str:
    """Markdown in which each of these names stays text, whatever signs it has."""
    folded = source.casefold()
    risky = {name for name in names if name.casefold() in folded}
    if not risky:
        return source
    any_name = "|".join(map(re.escape, sorted(risky, key=len, reverse=True)))
    return re.sub(rf"(?<!\\)(?:{any_name})", lambda name: literally(name[0]), source, flags=re.I)
