"""A post that is out, and one that waits for its week."""

from typing import Literal

from rules.core.base.prose.escaping import literally
from rules.core.base.prose.marks import alone, words_of
from rules.core.base.text import quoted
from rules.core.base.timing.schedule import Moment
from rules.core.engine.undoing.limits import limit
from rules.core.ledger.record import Lookup, Record, WeekNumber

MOST_POSTS = 500
MOST_WAITING = 100


class Post(Record):
    kind = "post"
    at: Moment
    stage: Literal["founding", "running", "ended"]
    week: WeekNumber
    headline: str
    text: str = ""
    """Markdown."""
    paragraphs: tuple[str, ...] = ()
    """In place of `text`, the plain text of a post from before posts had formatting."""
    edited: Moment | None = None

    @property
    def source(self) -> str:
        return self.text or "\n\n".join(map(literally, self.paragraphs))

    def label(self, records: Lookup) -> str:
        return f"The announcement {quoted(self.headline)}" if self.headline else f"Announcement {self.id}"

    def describe(self, field: str, records: Lookup) -> str | None:
        if field == "text":
            return f"text {quoted(words_of(alone(self.source)))}"
        return super().describe(field, records) if field == "headline" else None


class WaitingPost(Record):
    """Only Arbitrators may read one, so no reply in public, entry's title or label has its words.

    A player's export has each field that begins with `sealed_` emptied. So one is replaced whole, and never set.
    """

    kind = "waiting post"
    week: WeekNumber
    """It goes out as this week, or any later one, opens."""
    sealed_headline: str
    sealed_text: str

    def label(self, records: Lookup) -> str:
        return f"A post that is waiting for week {self.week}"


limit(Post, lambda *_: True, lambda *_: f"more than {MOST_POSTS} announcements", most=MOST_POSTS)
