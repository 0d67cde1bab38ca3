"""Plain text with a few marks in it.

Rules write ordinary strings, and the renderer escapes all of them but the marks. A mark sits between
two Unicode noncharacters, which `clean` strips from whatever a user typed, so nobody can forge one.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import datetime

from rules.core.base.lines import Line, Role

OPEN = "\ufdd0"
CLOSE = "\ufdd1"
LINK = r"(?i:https?)://[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+(?::[0-9]+)?(?:[/?#][A-Za-z0-9_.~%/:?#=&+,;@!$-]*)?"
MARK = re.compile(f"{OPEN}([a-z]++):?([^{OPEN}{CLOSE}]*){CLOSE}")
COUNTING = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
"""The numbers that people write out in words, in order from 1."""
_PIECE = 200
_POINTERS = {"command", "time", "channel", "role"}
_UNSEEN = re.compile(
    "[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufdd0-\ufdef\ufeff]"
)


def _composed(text: str) -> str:
    """Join accents to their letters, a piece at a time, because a long run of accents takes quadratic time."""
    if len(text) <= _PIECE:
        return unicodedata.normalize("NFC", text)
    return "".join(_composed(text[at : at + _PIECE]) for at in range(0, len(text), _PIECE))


def clean(typed: str) -> str:
    """One line of a user's text, without control characters or stray spaces."""
    if not (typed.isascii() and typed.isprintable()):
        typed = _UNSEEN.sub("", " ".join(_composed(typed).split()))
    return " ".join(typed.split())


def clean_lines(typed: str) -> str:
    """The same for several lines. They keep their indents, and one blank line between paragraphs."""
    lines: list[str] = []
    for line in typed.splitlines():
        if words := clean(line):
            lines.append(" " * len(line[: len(line) - len(line.lstrip())].expandtabs(4)) + words)
        elif lines and lines[-1]:
            lines.append("")
    return "\n".join(lines).strip()


def _mark(kind: str, value: object = "") -> str:
    return f"{OPEN}{kind}:{value}{CLOSE}"


def strong(text: object) -> str:
    return f"{_mark('strong')}{text}{_mark('strong')}"


def quiet(text: str) -> str:
    """Mark text as less important. As a whole line, it has the role `working`: dice, sums or a side note."""
    return Line(f"{_mark('quiet')}{text}{_mark('quiet')}", "working")


def labelled(label: str, text: str, role: Role = "account") -> Line:
    return Line(f"{strong(f'{label}:')} {text}", role)


def as_line(text: str) -> Line:
    """Text with no role is news, unless it has the mark of a command, a time, a channel or a Discord role."""
    if isinstance(text, Line):
        return text
    return Line(text, "instruction" if any(mark[1] in _POINTERS for mark in MARK.finditer(text)) else "news")


def command(name: str) -> str:
    return _mark("command", name)


def card_link(server: int, channel: int, message: int) -> str:
    return _mark("card", f"{server}/{channel}/{message}")


def link(address: str) -> str:
    return _mark("link", address)


def who(player: int) -> str:
    """A person, by player record: their name is looked up when shown and is never in the journal."""
    return _mark("player", player)


def channel(channel_id: int) -> str:
    return _mark("channel", channel_id)


def role(role_id: int) -> str:
    return _mark("role", role_id)


def ago(moment: datetime) -> str:
    return _mark("ago", int(moment.timestamp()))


def when(moment: datetime) -> str:
    return f"{_mark('time', int(moment.timestamp()))} ({ago(moment)})"


def length(text: str) -> int:
    """A text's length in UTF-16 units, the strictest way to count it: an emoji is two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def shortened(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text[:most].encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def quoted(typed: str) -> str:
    return f"“{shortened(typed, 60)}”"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def first_few(items: Sequence[str], most: int) -> list[str]:
    return [*items] if len(items) <= most + 1 else [*items[:most], f"and {len(items) - most:,} more"]


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def aside(working: object) -> str:
    """The dice or sums behind a number, in quiet brackets to go after it."""
    return quiet(f"({working})")
