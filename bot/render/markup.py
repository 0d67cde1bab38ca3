"""Marked plain text as Discord Markdown. Everything but the marks is escaped, so users' text stays text."""

import re

from rules.core.records import Player
from rules.core.state import State
from rules.core.text import MARK

_SPECIAL = re.compile(r"[\\*_~`|\[<]|:(?=//)|@(?=everyone|here)")
_BLOCK = re.compile(r"^(?:[>#]|[-+](?=[ #])|[0-9]+(?=\. ))")
_MARKDOWN = {
    "strong": "**",
    "quiet": "*",
    "command": "`/{}`",
    "channel": "<#{}>",
    "role": "<@&{}>",
    "time": "<t:{}:F>",
    "ago": "<t:{}:R>",
}


def _player(number: str, state: State) -> str:
    player = state.get(Player, int(number))
    return player.name if player else "a former player"


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def markdown(line: str, state: State) -> str:
    pieces = MARK.split(line)
    texts, kinds, values = pieces[::3], pieces[1::3], pieces[2::3]
    out = [escape(texts[0])]
    for kind, value, text in zip(kinds, values, texts[1:], strict=True):
        if kind == "player":
            out.append(escape(_player(value, state)))
        else:
            out.append(_MARKDOWN[kind].format(value))
        out.append(escape(text))
    return _BLOCK.sub(lambda m: f"{m[0]}\\" if m[0][0].isdigit() else f"\\{m[0]}", "".join(out))
