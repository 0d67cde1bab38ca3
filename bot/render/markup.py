"""Marked plain text as Discord Markdown. Everything but the marks is escaped, so users' text stays text."""

import re

from rules.core.base.text import LINK, MARK
from rules.core.ledger.records import FORGOTTEN, Player
from rules.core.ledger.state import State

_SPECIAL = re.compile(r"[\\*_~`|\[<]|:(?=//)|@(?=everyone|here)")
_BLOCK = re.compile(r"^(?:[>#]|[-+](?=[ #])|[0-9]+(?=\. ))")
_ID = re.compile("[0-9]{1,20}")
_NOTHING = re.compile("")
_MARKDOWN = {
    "strong": (_NOTHING, "**"),
    "quiet": (_NOTHING, "*"),
    "command": (re.compile("[a-z -]{1,100}"), "`/{}`"),
    "link": (re.compile(LINK), "<{}>"),
    "card": (re.compile("[0-9/]{5,62}"), "[Go to the card](https://discord.com/channels/{})"),
    "channel": (_ID, "<#{}>"),
    "role": (_ID, "<@&{}>"),
    "time": (_ID, "<t:{}:F>"),
    "ago": (_ID, "<t:{}:R>"),
}


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def _marked(kind: str, value: str, state: State) -> str:
    """One mark as Markdown. An imported campaign can hold any mark, so one that no rule could make is dropped."""
    if kind == "player" and _ID.fullmatch(value):
        player = state.get(Player, int(value))
        return escape(player.name if player else FORGOTTEN)
    fitting, form = _MARKDOWN.get(kind, (_NOTHING, ""))
    return form.format(value) if fitting.fullmatch(value) else ""


def markdown(line: str, state: State) -> str:
    pieces = MARK.split(line)
    texts = pieces[::3]
    kinds = pieces[1::3]
    values = pieces[2::3]
    out = [escape(texts[0])]
    for kind, value, text in zip(kinds, values, texts[1:], strict=True):
        out += _marked(kind, value, state), escape(text)
    return _BLOCK.sub(lambda m: f"{m[0]}\\" if m[0][0].isdigit() else f"\\{m[0]}", "".join(out))
