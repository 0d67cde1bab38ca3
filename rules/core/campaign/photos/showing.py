"""Photos on a reply, and the private list from which their poster or an Arbitrator removes them."""

from collections.abc import Sequence

from rules.core.base.refusals import Refusal
from rules.core.base.report import ShownPhoto
from rules.core.base.text import capital, quiet, who
from rules.core.campaign.photos.keeping import Photo, photos_on, still_kept
from rules.core.engine.actions import action
from rules.core.engine.asker import presides
from rules.core.engine.secrets import veil_of
from rules.core.engine.showing import paged
from rules.core.engine.turn import Turn
from rules.core.ledger.record import KINDS
from rules.core.ledger.records import Battle, Gang

MOST_SHOWN = 4
"""How many photos one message shows."""
NOT_YOURS = "Only whoever posted a photo, or an Arbitrator, can remove it."


def caption_of(turn: Turn, photo: Photo) -> str:
    """What a photo is of, as in "Iron Saints, battle 3"."""
    pictured = turn.state.at(photo.pictured) if photo.pictured else None
    if pictured and not isinstance(pictured, Gang | Battle):
        return veil_of(turn)(pictured.label(turn.state))
    gang = turn.state.get(Gang, photo.gang)
    parts = [gang.name if gang else "", f"{turn.words.battle} {photo.battle}" if photo.battle else ""]
    return ", ".join(filter(None, parts)) or capital(photo.on)


def show_photo(turn: Turn, photo: Photo, caption: str = "") -> None:
    if len(turn.reply.photos) < MOST_SHOWN:
        turn.reply.photos.append(ShownPhoto(key=photo.key, caption=caption or caption_of(turn, photo)))


def offer_removal(turn: Turn, on: str) -> None:
    turn.reply.offer("Remove photo", list_photos(on))


def show_photos(turn: Turn, on: str) -> None:
    """Put a thing's latest photos on the reply, with a button that leads to removing one."""
    for photo in photos_on(turn, on)[-MOST_SHOWN:]:
        show_photo(turn, photo)
        offer_removal(turn, on)


def _may_remove(turn: Turn, photo: Photo) -> bool:
    return photo.player == turn.asker.player or presides(turn.person, turn.state, turn.server)


def all_photos_of(turn: Turn, on: str) -> Sequence[Photo]:
    """A thing's photos. A gang's include those of its battles and deeds. Given only a kind, those of all of it."""
    if on in KINDS:
        return still_kept(turn, (photo for photo in turn.state.all(Photo) if photo.on.startswith(on)))
    kind, _, number = on.rpartition(" ")
    if kind == Gang.kind:
        numbers = {*turn.state.ids(Photo, "gang", int(number)), *turn.state.ids(Photo, "on", on)}
        return still_kept(turn, turn.state.several(Photo, sorted(numbers)))
    return photos_on(turn, on)


@action("list_photos", "any")
def list_photos(turn: Turn, on: str, page: int | None = None) -> None:
    """Shows each photo beside its button, so it is also the preview of a removal."""
    if not (photos := all_photos_of(turn, on)):
        raise Refusal("That photo has been removed already.")
    if not (own := [photo for photo in reversed(photos) if _may_remove(turn, photo)]):
        raise Refusal(NOT_YOURS)
    turn.reply.private = True
    turn.reply.title = "Remove this photo?" if len(own) == 1 else "Remove which photo?"
    for photo in paged(turn, own, page, MOST_SHOWN):
        number = f" {photo.id}" if len(own) > 1 else ""
        caption = f"Photo{number}: {caption_of(turn, photo)}"
        turn.reply.show(f"{caption}, from {who(photo.player)}")
        show_photo(turn, photo, caption)
        turn.reply.offer(f"Delete photo{number}", remove_photo(photo.id), "grave")
    turn.reply.show(
        "", quiet("It goes from my messages, the chronicle and the backups. That cannot be undone.")
    )


@action("remove_photo", "any")
def remove_photo(turn: Turn, photo: int) -> None:
    if (removed := turn.state.get(Photo, photo)) is None:
        raise Refusal("That photo has been removed already.")
    if not _may_remove(turn, removed):
        raise Refusal(NOT_YOURS)
    turn.remove(removed)
    turn.reply.private = True
    turn.reply.in_place = True
    turn.reply.title = "A photo is removed"
    turn.reply.say(f"It was from {who(removed.player)}.")
