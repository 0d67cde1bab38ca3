"""Strings that carry their role in a message, so that no code has to parse the bot's own words.

Each is a string, and goes wherever one does. Building a longer string from one gives plain text again.
"""

from typing import Literal, Self

Role = Literal["news", "event", "heading", "week", "account", "deadline", "instruction", "working"]
"""`week` is the heading that names a week. An `account` is an item, such as what one gang was paid."""
Section = Literal["closing", "opening", "ending"]
"""The parts of an announcement: the week that closes, and then the week that opens or the campaign's end."""


class Line(str):
    __slots__ = ("role", "whose")
    role: Role
    whose: str
    """The name of the gang that the line is about, if any."""

    def __new__(cls, text: str, role: Role = "news", whose: str = "") -> Self:
        line = super().__new__(cls, text)
        line.role = role
        line.whose = whose
        return line


class Deed(str):
    """A title that says who did what. A list of one gang's deeds shows only what."""

    __slots__ = ("what",)
    what: str


def deed(who: str, what: str, between: str = " ") -> Deed:
    title = Deed(f"{who}{between}{what}")
    title.what = what
    return title


def what_was_done(title: str) -> str:
    return title.what if isinstance(title, Deed) else title
