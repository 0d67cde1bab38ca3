"""Making text stay text wherever Markdown is read."""

import re

_SPECIAL = re.compile(r"[\\*_~`|\[<]|:(?=//)|@(?=everyone|here)")
_BLOCK = re.compile(r"^(?:[>#]|[-+](?=[ #])|[0-9]+(?=\. ))", re.M)


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def escape_starts(lines: str) -> str:
    """Stop each line from beginning a heading, a quote or a list."""
    return _BLOCK.sub(lambda m: f"{m[0]}\\" if m[0][0].isdigit() else f"\\{m[0]}", lines)


def literally(text: str) -> str:
    """Markdown that reads as this very text."""
    return escape_starts(escape(text))
