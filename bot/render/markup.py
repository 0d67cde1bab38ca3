"""Marked plain text as Discord Markdown. All but marks and an Arbitrator's formatted text is escaped."""

import re

from rules.core.base.prose.escaping import escape, escape_starts
from rules.core.base.prose.marks import parts
from rules.core.base.prose.reading import only_line
from rules.core.base.prose.tidying import BREAK, inline, set_apart, tidy
from rules.core.base.text import LINK, MARK
from rules.core.ledger.records import FORGOTTEN, Player
from rules.core.ledger.state import State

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


def _marked(kind: str, value: str, state: State) -> str:
    """One mark as Markdown. An imported campaign can hold any mark, so one that no rule could make is dropped."""
    if kind == "player" and _ID.fullmatch(value):
        player = state.get(Player, int(value))
        return escape(player.name if player else FORGOTTEN)
    fitting, form = _MARKDOWN.get(kind, (_NOTHING, ""))
    return form.format(value) if fitting.fullmatch(value) else ""


def _plain(line: str, state: State) -> str:
    pieces = MARK.split(line)
    texts = pieces[::3]
    kinds = pieces[1::3]
    values = pieces[2::3]
    out = [escape(texts[0])]
    for kind, value, text in zip(kinds, values, texts[1:], strict=True):
        out += _marked(kind, value, state), escape(text)
    return "".join(out)


def markdown(line: str, state: State) -> str:
    """One line, which becomes several if it has an Arbitrator's formatted text in it."""
    done: list[str] = []
    last = ""
    for part in parts(line):
        if isinstance(part, str):
            plain = _plain(part, state)
            last += plain if last else escape_starts(plain.lstrip() if done else plain)
        elif part.alone:
            done += [*filter(None, [last]), *tidy(part.blocks)]
            last = ""
        elif last and (spans := only_line(part.blocks)):
            last += inline(spans)
        else:
            done += [*filter(None, [last.rstrip()]), *set_apart(part.blocks), BREAK]
            last = ""
    return "\n".join([*done, *filter(None, [last])])
