"""Marked plain text as HTML. Everything but emphasis and formatted text is escaped, and Discord's ids are taken out."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, tzinfo

from markupsafe import Markup, escape

from bot.chronicle.prose import ProseWriter
from rules.core.base.prose.marks import parts
from rules.core.base.prose.reading import Span, only_line
from rules.core.base.text import MARK
from rules.core.ledger.records import FORGOTTEN, Player

_TAGS = {"strong": "strong", "quiet": "small"}
_MENTION = re.compile(r"<(@[!&]?|#|a?:\w{1,32}:|/[\w -]{1,100}:)([0-9]{17,20})>|[0-9]{17,}")
_TIME = re.compile(r"<t:([0-9]+)(?::(.))?>")
_IN_DISCORD = re.compile(r"https?://[^/]*discord(?:app)?\.(?:com|net)/.*[0-9]{17}", re.I)
_TIME_STYLES = {"t": "{0:%H:%M}", "T": "{0:%H:%M:%S}", "d": "{0.day} {0:%B %Y}", "D": "{0.day} {0:%B %Y}"}
_DAY_AND_TIME = "{0.day} {0:%B %Y, %H:%M}"


class Wording:
    """How one campaign's text is put on a page."""

    def __init__(self, players: Sequence[Player], zone: tzinfo = UTC) -> None:
        self._zone = zone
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

    def _words(self, span: Span) -> str:
        if span.kind == "tag" and (time := _TIME.fullmatch(span.text)):
            moment = datetime.fromtimestamp(int(time[1]), self._zone)
            return _TIME_STYLES.get(time[2], _DAY_AND_TIME).format(moment)
        return self.without_ids(span.text)

    def _may_link(self, address: str) -> bool:
        """Not if the address holds an id of Discord's. Other sites have long numbers of their own."""
        numbers = re.findall("[0-9]{17,}", address)
        return not (_IN_DISCORD.match(address) or any(number in self._by_user for number in numbers))

    def html(self, value: object) -> object:
        """Every value in the template passes through this."""
        if not isinstance(value, str) or isinstance(value, Markup):
            return value
        out: list[Markup] = []
        writer = ProseWriter(self._words, self._may_link)
        for part in parts(value):
            if isinstance(part, str):
                out.append(self._plain(part))
            elif any(out) and (spans := only_line(part.blocks)):
                out.append(Markup('<span class="prose">{}</span>').format(writer.inline(spans)))
            else:
                out.append(Markup('<div class="prose">{}</div>').format(writer.blocks(part.blocks)))
        return Markup().join(out)

    def _plain(self, value: str) -> Markup:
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
