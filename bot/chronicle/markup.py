"""Marked plain text as HTML. Everything but emphasis is escaped, and Discord's ids are taken out."""

import re
from collections.abc import Sequence

from markupsafe import Markup, escape

from rules.core.base.text import MARK
from rules.core.ledger.records import FORGOTTEN, Player

_TAGS = {"strong": "strong", "quiet": "small"}
_MENTION = re.compile(r"<(@[!&]?|#|a?:\w{1,32}:|/[\w -]{1,100}:)([0-9]{17,20})>|[0-9]{17,}")


class Wording:
    """How one campaign's text is put on a page."""

    def __init__(self, players: Sequence[Player]) -> None:
        self._by_player = {str(player.id): player.name for player in players}
        self._by_user = {str(player.user): player.name for player in players}

    def without_ids(self, text: str) -> str:
        """A mention that someone typed becomes what it stands for, and a bare id an ellipsis."""
        return _MENTION.sub("…", _MENTION.sub(self._mentioned, text))

    def _mentioned(self, mention: re.Match[str]) -> str:
        kind = mention[1] or "…"
        if kind in ("@", "@!"):
            return self._by_user.get(mention[2], "someone")
        return {"@&": "a role", "#": "a channel"}.get(kind, kind.removeprefix("a"))

    def html(self, value: object) -> object:
        """Every value in the template passes through this."""
        if not isinstance(value, str) or isinstance(value, Markup):
            return value
        first, *pieces = MARK.split(value)
        out = [escape(self.without_ids(first))]
        opened = list[str]()
        for kind, argument, text in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
            if kind == "player":
                text = self._by_player.get(argument, FORGOTTEN) + text
            elif (tag := _TAGS.get(kind)) and opened[-1:] == [tag]:
                out.append(Markup("</{}>").format(opened.pop()))
            elif tag:
                opened.append(tag)
                out.append(Markup("<{}>").format(tag))
            out.append(escape(self.without_ids(text)))
        return Markup().join([*out, *(Markup("</{}>").format(tag) for tag in reversed(opened))])
