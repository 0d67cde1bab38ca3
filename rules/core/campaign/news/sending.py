"""After every action: sending the posts whose week has opened, and giving each new post its message."""

from rules.core.base.text import command, counted
from rules.core.campaign.news.records import Post
from rules.core.campaign.news.showing import subject_of, waiting_posts
from rules.core.campaign.news.writing import release
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import BEYOND_RECALL


def _send_those_due(turn: Turn) -> None:
    """Undoing the week's opening leaves them out, since they have been read. So they never go out twice."""
    if due := [post for post in waiting_posts(turn) if post.week <= turn.campaign.week]:
        with turn.step(BEYOND_RECALL):
            for post in due:
                release(turn, post)


def _tell_of_those_left(turn: Turn) -> None:
    if left := waiting_posts(turn):
        posts = counted(len(left), "post")
        turn.reply.show(
            "", f"{posts} did not go out before the end: Arbitrators, see {command('arbitrator posts')}."
        )
        turn.reply.ping(*turn.campaign.arbitrators)


def see_to_posts(turn: Turn) -> None:
    if not (turn.before.revision and turn.state.touched):
        return
    was = turn.before.campaign
    if turn.campaign.week > was.week:
        _send_those_due(turn)
    if turn.campaign.ended and not was.ended:
        _tell_of_those_left(turn)
    new = (post for post in turn.state.changed(Post) if not turn.before.get(Post, post.id))
    # A plain post's message was never tracked, so it is still there when a withdrawal is undone.
    turn.orders.live += [subject_of(post) for post in new if not post.paragraphs]
