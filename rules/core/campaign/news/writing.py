"""Writing, editing and withdrawing posts. Every reply is private: what the channel sees is the post's own message."""

from typing import NamedTuple

from rules.core.base.prose.marks import alone
from rules.core.base.prose.reading import every_line, read
from rules.core.base.prose.tidying import tidy
from rules.core.base.refusals import Refusal
from rules.core.base.report import Call, Question
from rules.core.base.text import ago, channel, clean_lines, command, length, quiet, quoted, strong
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.house.quoted_names import with_names_as_text
from rules.core.campaign.news.records import MOST_POSTS, MOST_WAITING, Post, WaitingPost
from rules.core.campaign.news.showing import name_of, subject_of, title_of, waiting_posts, when_due
from rules.core.campaign.photos.keeping import PHOTO_BOX, Photo, drop_photos, keep_photo, photos_on
from rules.core.campaign.photos.showing import show_photos
from rules.core.campaign.weeks.late_start import LAST_WEEK
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm
from rules.core.engine.forms import fill
from rules.core.engine.screens import fingerprint
from rules.core.engine.showing import paged
from rules.core.engine.turn import Turn

LONGEST_POST = 3000
LONGEST_WRITTEN_OUT = 3900
"""With its escapes. A post is one message, so that it can be edited."""
LONGEST_HEADLINE = 100
POSTS_ON_A_PAGE = 8
FORMATTING = "As in Discord: # Heading, **bold**, *italic*, - list, > quote, [words](https://…)"


class Copy(NamedTuple):
    """What an Arbitrator has written."""

    headline: str
    text: str
    week: int | None = None
    """The week that it is to wait for."""
    photo: str | None = None
    """The token of a picture that has just been attached."""


def _filled_in(turn: Turn, call: Call, copy: Copy, *, may_wait: bool) -> Copy:
    has_weeks_to_come = turn.rules[CALENDAR] and not turn.campaign.ended
    week = Question(
        key="week",
        label="Hold until week (optional)",
        hint="It goes out with that week's announcement. Left empty, it goes out now.",
        text=str(copy.week or ""),
    )
    answers = fill(
        turn,
        title_of(turn, ""),
        call,
        Question(key="headline", label="Headline (optional)", text=copy.headline[:LONGEST_POST]),
        Question(key="text", label="Text", hint=FORMATTING, text=copy.text, long=True, required=True),
        week if may_wait and (has_weeks_to_come or copy.week) else None,
        None if copy.photo else PHOTO_BOX,
        stored=bool(copy.photo),
    )
    text = clean_lines(answers.raw("text"))
    photo = copy.photo or answers.text(PHOTO_BOX.key) or None
    return Copy(answers.text("headline"), text, answers.number("week", LAST_WEEK, least=1), photo)


def _checked(turn: Turn, copy: Copy) -> Copy:
    for what, size, most in (
        ("characters in its headline", len(copy.headline), LONGEST_HEADLINE),
        ("characters", len(copy.text.replace("\n", "")), LONGEST_POST),
    ):
        if size > most:
            raise Refusal(f"That has {size:,} {what}, and the limit is {most:,}.")
    text = with_names_as_text(turn, copy.text)
    blocks = read(text)
    if not any(span.text.strip() for line in every_line(blocks) for span in line):
        raise Refusal("There is nothing to announce. Give some text.")
    if (size := sum(max(1, length(line)) + 1 for line in tidy(blocks))) > LONGEST_WRITTEN_OUT:
        raise Refusal(
            f"With its signs and emoji, that takes {size:,} characters in Discord, "
            f"and the limit is {LONGEST_WRITTEN_OUT:,}. Make two posts of it."
        )
    return copy._replace(text=text)


def _check_week(turn: Turn, week: int) -> None:
    campaign = turn.campaign
    calendar = turn.rules[CALENDAR]
    now = "Leave the week out to post it now."
    if calendar is None or campaign.ended:
        raise Refusal(f"{campaign.name} has no weeks to come. {now}")
    if week <= campaign.week:
        raise Refusal(f"The next week to open is week {campaign.week + 1}. {now}")
    if week > (last := calendar.weeks if calendar.then == "end" else LAST_WEEK):
        raise Refusal(f"There is no week {week:,}: the last is week {last}.")


def _put_out(turn: Turn, headline: str, text: str) -> Post:
    when = {"at": turn.now, "stage": turn.campaign.stage, "week": turn.campaign.week}
    return turn.add(Post(id=0, headline=headline, text=text, **when))


def release(turn: Turn, waiting: WaitingPost, copy: Copy | None = None) -> Post:
    """Put out a post that was waiting, with its photo: as it is, or with these words."""
    copy = copy or Copy(waiting.sealed_headline, waiting.sealed_text)
    post = _put_out(turn, copy.headline, copy.text)
    for photo in turn.state.where(Photo, "on", subject_of(waiting)):
        turn.set(photo, on=subject_of(post), week=post.week)
    turn.remove(waiting)
    return post


def _keep_its_photo(turn: Turn, post: Post | WaitingPost, copy: Copy) -> None:
    if copy.photo:
        keep_photo(turn, copy.photo, subject_of(post))


def _remove_once_confirmed(turn: Turn, post: Post | WaitingPost, question: str, effect: str) -> None:
    lost = ["Its photo is deleted for good."] if photos_on(turn, subject_of(post)) else []
    confirm(turn, question, effect, *lost)
    drop_photos(turn, subject_of(post))
    turn.remove(post)


def _tell_privately(turn: Turn, title: str, *lines: str) -> None:
    turn.reply.title = title
    turn.reply.private = turn.reply.in_place = True
    turn.reply.lines = list(lines)


def _offer_changes(turn: Turn, post: Post | WaitingPost) -> None:
    if isinstance(post, Post):
        turn.reply.offer("Edit", edit_post(post.id))
        turn.reply.offer("Withdraw", withdraw_post(post.id), "grave")
    else:
        turn.reply.offer("Edit", edit_waiting_post(post.id))
        turn.reply.offer("Send now", send_waiting_post(post.id))
        turn.reply.offer("Cancel the post", cancel_waiting_post(post.id), "grave")
    turn.reply.offer("All posts", list_posts())


def _post_now(turn: Turn, copy: Copy, waiting: WaitingPost | None = None) -> None:
    post = release(turn, waiting, copy) if waiting else _put_out(turn, copy.headline, copy.text)
    _keep_its_photo(turn, post, copy)
    turn.reply.say(alone(post.text))
    home = turn.campaign.channel
    where = "follows" if home == turn.around.channel else f"goes to {channel(home)}"
    _tell_privately(turn, title_of(turn, post.headline), f"The announcement {where}.")
    _offer_changes(turn, post)


def _show_waiting(turn: Turn, post: WaitingPost) -> None:
    turn.reply.footer = f"{when_due(turn, post)}. Only Arbitrators can see it."
    _tell_privately(turn, title_of(turn, post.sealed_headline), alone(post.sealed_text))
    _offer_changes(turn, post)
    show_photos(turn, subject_of(post))


def _keep_waiting(turn: Turn, copy: Copy, week: int, number: int = 0) -> None:
    _check_week(turn, week)
    post = WaitingPost(id=number, week=week, sealed_headline=copy.headline, sealed_text=copy.text)
    turn.entry.title = f"A waiting post is {'edited' if number else 'written'}"
    post = turn.add(post)
    _keep_its_photo(turn, post, copy)
    _show_waiting(turn, post)


@action("announce", "any", arbitrators_only=True)
def announce(
    turn: Turn,
    text: str | None = None,
    headline: str | None = None,
    week: int | None = None,
    photo: str | None = None,
) -> None:
    """Post news, now or as a week opens, and keep it for the chronicle. With no text, open a form."""
    if turn.state.count(Post) + len(waiting_posts(turn)) >= MOST_POSTS:
        raise Refusal(f"A chronicle holds up to {MOST_POSTS} announcements.")
    copy = Copy(headline or "", text or "", week, photo)
    if week is not None:
        _check_week(turn, week)
    if text is None:
        copy = _filled_in(turn, announce(photo=photo), copy, may_wait=True)
    copy = _checked(turn, copy)
    if copy.week is None:
        _post_now(turn, copy)
    elif len(waiting_posts(turn)) >= MOST_WAITING:
        raise Refusal(f"Up to {MOST_WAITING} posts can wait at a time.")
    else:
        _keep_waiting(turn, copy, copy.week)


def _find(turn: Turn, number: int) -> Post:
    if post := turn.state.get(Post, number):
        return post
    raise Refusal(f"That post has been withdrawn. {command('arbitrator posts')} has the others.")


def _find_waiting(turn: Turn, number: int) -> WaitingPost:
    if post := turn.state.get(WaitingPost, number):
        return post
    raise Refusal(f"That post has gone out since, or been cancelled. See {command('arbitrator posts')}.")


def _edited(turn: Turn, call: Call, old: Copy, *, may_wait: bool) -> Copy:
    """The form is out of date if someone else has edited the post since it was opened."""
    turn.form.about = [f"It has been edited meanwhile, and is now version {fingerprint(old)}."]
    if (new := _checked(turn, _filled_in(turn, call, old, may_wait=may_wait))) == old:
        raise Refusal("That is how it reads already, so nothing was changed.")
    return new


@action("edit_post", "any", arbitrators_only=True)
def edit_post(turn: Turn, post: int) -> None:
    old = _find(turn, post)
    copy = _edited(turn, edit_post(post), Copy(old.headline, old.source), may_wait=False)
    new = turn.set(old, headline=copy.headline, text=copy.text, edited=turn.now)
    _keep_its_photo(turn, new, copy)
    turn.reply.say(alone(new.text))
    done = "Its message and the chronicle follow."
    if old.paragraphs:
        done = "The chronicle follows. Its message is from before I could edit one, and stays as it was."
    _tell_privately(turn, f"Edited: {title_of(turn, new.headline)}", done)
    _offer_changes(turn, new)


@action("withdraw_post", "any", arbitrators_only=True)
def withdraw_post(turn: Turn, post: int) -> None:
    old = _find(turn, post)
    message = (
        "Its message is too old for me to find, and stays" if old.paragraphs else "Its message is deleted"
    )
    effect = f"{message}. It leaves the chronicle, and stays in the history."
    _remove_once_confirmed(turn, old, f"Withdraw {quoted(name_of(old.headline, old.source))}?", effect)
    _tell_privately(turn, f"Withdrawn: {title_of(turn, old.headline)}", effect)


@action("edit_waiting_post", "any", arbitrators_only=True)
def edit_waiting_post(turn: Turn, post: int) -> None:
    old = _find_waiting(turn, post)
    week = max(old.week, turn.campaign.week + 1)
    copy = _edited(
        turn, edit_waiting_post(post), Copy(old.sealed_headline, old.sealed_text, week), may_wait=True
    )
    if copy.week is None:
        _post_now(turn, copy, old)
    else:
        turn.remove(old)
        _keep_waiting(turn, copy, copy.week, post)


@action("send_waiting_post", "any", arbitrators_only=True)
def send_waiting_post(turn: Turn, post: int) -> None:
    old = _find_waiting(turn, post)
    name = name_of(old.sealed_headline, old.sealed_text)
    confirm(turn, f"Send {quoted(name)} now?", "Everyone will see it.")
    _post_now(turn, Copy(old.sealed_headline, old.sealed_text), old)


@action("cancel_waiting_post", "any", arbitrators_only=True)
def cancel_waiting_post(turn: Turn, post: int) -> None:
    old = _find_waiting(turn, post)
    name = name_of(old.sealed_headline, old.sealed_text)
    _remove_once_confirmed(turn, old, f"Cancel {quoted(name)}?", "It will not go out.")
    _tell_privately(turn, "A waiting post is cancelled", "No player has seen it.")


@action("show_post", "any", arbitrators_only=True)
def show_post(turn: Turn, post: int, waiting: bool = False) -> None:
    if waiting:
        _show_waiting(turn, _find_waiting(turn, post))
    else:
        found = _find(turn, post)
        _tell_privately(turn, title_of(turn, found.headline), alone(found.source))
        _offer_changes(turn, found)


@action("list_posts", "any", arbitrators_only=True)
def list_posts(turn: Turn, page: int | None = None) -> None:
    """Those that are waiting, and then those that are out, the latest first. It has no Show everyone."""
    posts: list[WaitingPost | int] = [*waiting_posts(turn), *reversed(turn.state.ids(Post))]
    _tell_privately(turn, f"Posts of {turn.campaign.name}", *([] if posts else ["None yet."]))
    for post in paged(turn, posts, page, POSTS_ON_A_PAGE):
        if isinstance(post, WaitingPost):
            name = name_of(post.sealed_headline, post.sealed_text)
            turn.reply.show(strong(name), quiet(when_due(turn, post)))
            turn.reply.offer(name, show_post(post.id, waiting=True))
        else:
            out = turn.state.one(Post, post)
            name = name_of(out.headline, out.source)
            turn.reply.show(
                strong(name), quiet(f"Posted {ago(out.at)}{', and edited' if out.edited else ''}")
            )
            turn.reply.offer(name, show_post(post))
    turn.reply.offer("Write a post", announce(), "main")
