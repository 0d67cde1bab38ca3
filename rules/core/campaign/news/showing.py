"""A post's message, which is a live one, and what is said of a post to the Arbitrators."""

from rules.core.base.prose.marks import alone, words_of
from rules.core.base.text import ago, quiet, shortened
from rules.core.campaign.news.records import Post, WaitingPost
from rules.core.campaign.photos.showing import show_photos
from rules.core.engine.secrets import veil_of
from rules.core.engine.turn import Turn
from rules.core.ledger.journal import record_tag

LONGEST_NAME = 50


def subject_of(post: Post | WaitingPost) -> str:
    """What its message and its photo are known by."""
    return record_tag((post.kind, post.id))


def title_of(turn: Turn, headline: str) -> str:
    return headline or f"News of {turn.campaign.name}"


def name_of(headline: str, source: str) -> str:
    """What a post is called in the Arbitrators' list."""
    return shortened(headline or words_of(alone(source)) or "A post", LONGEST_NAME)


def show_live_post(turn: Turn, subject: str) -> None:
    """A post that is withdrawn or undone has no subject, so its message is taken down."""
    if (post := turn.state.get(Post, int(subject.split()[1]))) is None:
        turn.reply.subject = ""
        return
    # Any other reply is veiled only outside quotation marks.
    veil = veil_of(turn)
    turn.reply.title = veil(title_of(turn, post.headline))
    turn.reply.show(veil(alone(post.source)))
    show_photos(turn, subject)
    if post.edited:
        turn.reply.show("", quiet(f"Edited {ago(post.edited)}"))


def waiting_posts(turn: Turn) -> list[WaitingPost]:
    """In the order in which they go out. One that came in a player's export has no words, and does not count."""
    waiting = (post for post in turn.state.all(WaitingPost) if post.sealed_text)
    return sorted(waiting, key=lambda post: post.week)


def when_due(turn: Turn, post: WaitingPost) -> str:
    if turn.campaign.ended:
        return f"It was for week {post.week}, and the campaign ended first"
    return f"It goes out as week {max(post.week, turn.campaign.week + 1)} opens"
