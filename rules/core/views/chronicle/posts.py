"""Announcements that an Arbitrator writes. They are posted and kept in the campaign's name, not the author's."""

from typing import Literal

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import quoted
from rules.core.base.timing.schedule import Moment
from rules.core.engine.actions import action
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import limit
from rules.core.ledger.record import Lookup, Record, WeekNumber

LONGEST_POST = 3000
LONGEST_HEADLINE = 100
MOST_PARAGRAPHS = 40
MOST_POSTS = 500


class Post(Record):
    kind = "post"
    at: Moment
    stage: Literal["founding", "running", "ended"]
    week: WeekNumber
    headline: str
    paragraphs: tuple[str, ...]

    def label(self, records: Lookup) -> str:
        return f"The announcement {quoted(self.headline or ' '.join(self.paragraphs))}"


@action("announce", "any", arbitrators_only=True)
def announce(turn: Turn, text: str | None = None, headline: str | None = None) -> None:
    """Post an announcement and keep it for the chronicle. With no text, open a form that takes paragraphs."""
    campaign = turn.campaign
    headline = headline or ""
    paragraphs = [text or ""]
    if len(turn.state.all(Post)) >= MOST_POSTS:
        raise Refusal(f"A chronicle holds up to {MOST_POSTS} announcements.")
    if text is None:
        answers = fill(
            turn,
            f"News of {campaign.name}",
            announce(),
            Question(key="headline", label="Headline (optional)", text=headline[:LONGEST_POST]),
            Question(key="text", label="Text", hint="It is kept in the chronicle.", long=True, required=True),
        )
        headline = answers.text("headline")
        paragraphs = answers.lines("text")
    if not any(paragraphs):
        raise Refusal("There is nothing to announce. Give some text.")
    for what, size, most in (
        ("characters in its headline", len(headline), LONGEST_HEADLINE),
        ("characters", sum(map(len, paragraphs)), LONGEST_POST),
        ("paragraphs", len(paragraphs), MOST_PARAGRAPHS),
    ):
        if size > most:
            raise Refusal(f"That has {size:,} {what}, and the limit is {most:,}.")
    when = {"at": turn.now, "stage": campaign.stage, "week": campaign.week}
    turn.add(Post(id=0, headline=headline, paragraphs=tuple(paragraphs), **when))
    turn.orders.announce = True
    turn.reply.title = headline or f"News of {campaign.name}"
    turn.reply.say(*(line for paragraph in paragraphs for line in (paragraph, "")))


limit(Post, lambda *_: True, lambda *_: f"more than {MOST_POSTS} announcements", most=MOST_POSTS)
