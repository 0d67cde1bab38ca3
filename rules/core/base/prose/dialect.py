"""markdown-it, taught where Discord differs from CommonMark."""

import re
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline

_WEB_ADDRESS = re.compile(r"https?://[^\s/?#]", re.I)
_TAG = re.compile(r"<(?:(?:@[!&]?|#|a?:\w{2,32}:)[0-9]{17,20}|t:[0-9]{1,11}(?::[tTdDfFR])?)>", re.A)
_SUBTEXT = "-# "


def _is_on_the_web(url: str) -> bool:
    return bool(_WEB_ADDRESS.match(url))


def _subtext(state: "StateBlock", line: int, end: int, silent: bool) -> bool:
    text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
    if not text.startswith(_SUBTEXT):
        return False
    if not silent:
        state.line = line + 1
        state.push("subtext_open", "p", 1).map = [line, state.line]
        inline = state.push("inline", "", 0)
        inline.content = text.removeprefix(_SUBTEXT).strip()
        inline.children = []
        state.push("subtext_close", "p", -1)
    return True


def _unmarked_line(state: "StateBlock", line: int, end: int, silent: bool) -> bool:
    """A line with no `>` ends a quote, and one with no indent ends a list. CommonMark would run them on."""
    return silent and (state.parentType == "blockquote" or state.sCount[line] < state.blkIndent)


def _bars(state: "StateInline", silent: bool) -> bool:
    """Either end of a spoiler."""
    if not state.src.startswith("||", state.pos, state.posMax):
        return False
    if not silent:
        state.push("bars", "", 0).content = "||"
    state.pos += 2
    return True


def _stars(state: "StateInline", silent: bool) -> bool:
    """In Discord only a space beside them stops stars from opening or closing, so “**Note:**this” is bold."""
    start = state.pos
    if state.src[start] != "*" or not import_module("markdown_it.rules_inline.emphasis").tokenize(
        state, silent
    ):
        return False
    for star in state.delimiters[start - state.pos :]:
        star.open = bool(state.src[state.pos : state.pos + 1].strip())
        star.close = bool(state.src[start - 1 : start].strip())
    return True


def _tag(state: "StateInline", silent: bool) -> bool:
    """A mention, a server's emoji or a time."""
    if not (found := _TAG.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("tag", "", 0).content = found[0]
    state.pos = found.end()
    return True


@cache
def discord_parser() -> "MarkdownIt":
    """Only the rules that are named are on. So there is no raw HTML, picture, table or entity.

    The library is imported only now, as many servers never need its memory.
    """
    parser = import_module("markdown_it").MarkdownIt("zero", {"html": False, "linkify": True})
    parser.validateLink = _is_on_the_web
    parser.enable(["heading", "list", "blockquote", "fence", "newline", "escape", "backticks"])
    parser.enable(["emphasis", "strikethrough", "link", "autolink", "linkify"])
    parser.linkify.set({"fuzzy_link": False, "fuzzy_email": False})
    parser.block.ruler.before("list", "subtext", _subtext, {"alt": ["paragraph"]})
    parser.block.ruler.before("list", "unmarked", _unmarked_line, {"alt": ["paragraph", "blockquote"]})
    parser.inline.add_terminator_char("|")
    parser.inline.ruler.before("emphasis", "stars", _stars)
    parser.inline.ruler.before("autolink", "bars", _bars)
    parser.inline.ruler.before("autolink", "tag", _tag)
    return cast("MarkdownIt", parser)
