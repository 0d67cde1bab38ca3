"""A photo's record, which says what it is of. The picture is a file, so the journal and the cache never hold it.

The file goes for good with its record, unless that is only taken back. It may also go without its record, as in an
erasure. So read photos through `still_kept`.
"""

from collections.abc import Iterable

from pydantic import Field

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import counted, who
from rules.core.engine.forms import Answers
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import LEFTOVERS
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.journal import Entry
from rules.core.ledger.record import KINDS, Key, Lookup, Record, WeekNumber, ids_of
from rules.core.ledger.state import State

DAYS_ASIDE = 30
"""How long the picture of a photo that was undone or voided is kept, in case that was a mistake."""
PHOTO_BOX = Question(key="photo", label="Photo (optional)", upload=True)
NO_LONGER_ATTACHED = "I no longer have the picture that you attached. Nothing was changed: attach it again."


class Photo(Record):
    kind = "photo"
    refers_to = ids_of(gang="gang", battle="battle")
    bookkeeping = True
    may_be_replaced = True

    key: str = Field(pattern="^[0-9a-f]{16}$")
    """What its file is named by."""
    on: str = Field(max_length=60)
    """What it is of, as a journal tag, such as "battle 3"."""
    player: int
    """Who posted it."""
    week: WeekNumber
    gang: int | None = None
    battle: int | None = None

    @property
    def pictured(self) -> Key | None:
        """The record that it is of, if it is of one."""
        kind, _, number = self.on.rpartition(" ")
        return (kind, int(number)) if kind in KINDS and number.isdecimal() else None

    def links(self) -> Iterable[Key]:
        return [*super().links(), *filter(None, [self.pictured])]

    def label(self, records: Lookup) -> str:
        return f"the photo from {who(self.player)}"


def still_kept(turn: Turn, photos: Iterable[Photo]) -> list[Photo]:
    """Those that have a picture, or are given one in this turn."""
    return [
        photo
        for photo in photos
        if photo.key in turn.orders.photos or turn.library.photo_path(turn.campaign.id, photo.key)
    ]


def photos_on(turn: Turn, on: str) -> list[Photo]:
    return still_kept(turn, turn.state.where(Photo, "on", on))


def keep_photo(turn: Turn, upload: str, on: str, gang: int | None = None, battle: int | None = None) -> Photo:
    """Keep an attached picture in place of any earlier one of that thing and gang.

    `upload` is the token that a command or a form gave. The picture is fetched only if the action goes through.
    """
    if upload not in turn.around.uploads:
        raise Refusal(NO_LONGER_ATTACHED)
    for earlier in turn.state.where(Photo, "on", on):
        if earlier.gang == gang:
            turn.remove(earlier)
    turn.orders.photos.append(upload)
    player = turn.asker.enrol()
    week = turn.campaign.week
    return turn.add(Photo(id=0, key=upload, on=on, player=player, week=week, gang=gang, battle=battle))


def photo_in_the_form(turn: Turn) -> str:
    """The token of the picture in `PHOTO_BOX`, if this turn answers a form that has one."""
    return Answers([PHOTO_BOX], turn.call.answers or {}).text(PHOTO_BOX.key)


def drop_photos(turn: Turn, on: str) -> None:
    for photo in turn.state.where(Photo, "on", on):
        turn.remove(photo)


def photos_removed(state: State) -> list[Photo]:
    """The photos whose records have gone since this state was forked."""
    return [old for key, old in state.replaced.items() if isinstance(old, Photo) and state.at(key) is None]


def photos_taken_back(state: State, entry: Entry) -> list[Photo]:
    """Those of `photos_removed` that an undo or a void has taken, where nobody asked for them to be deleted."""
    if not (removed := photos_removed(state)):
        return []
    reversals = (step for step in entry.steps if step.origin or step.name == LEFTOVERS)
    reversed_keys = {effect.key for step in reversals for effect in step.effects}
    return [photo for photo in removed if (Photo.kind, photo.id) in reversed_keys]


def tell_of_lost_photos(turn: Turn, rewind: Rewind) -> None:
    """Say which photos a reversal takes down, and which it cannot bring back."""
    if going := still_kept(turn, photos_removed(turn.state)):
        turn.reply.say(f"Taken down, and deleted after {DAYS_ASIDE} days: {counted(len(going), 'photo')}.")
    back = [photo for photo in turn.state.changed(Photo) if not turn.before.get(Photo, photo.id)]
    if lost := len(back) - len(still_kept(turn, back)):
        turn.reply.say(f"Not brought back, since the picture has been deleted: {counted(lost, 'photo')}.")
