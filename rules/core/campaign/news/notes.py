"""A player's own report of a battle. Its words are the reason of a journal entry, so erasure finds them."""

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import clean_lines, shortened, strong
from rules.core.campaign.battles.lineup import fighting_gang, find_battle, refuse_if_void
from rules.core.campaign.battles.results import NOTE_STEP, card_of, recall_battle
from rules.core.campaign.battles.steps import latest_battle
from rules.core.campaign.gangs import Name
from rules.core.campaign.photos.keeping import PHOTO_BOX, keep_photo, photo_in_the_form
from rules.core.engine.actions import action
from rules.core.engine.forms import EMPTY_FORM, fill
from rules.core.engine.turn import Turn
from rules.core.ledger.journal import Entry
from rules.core.ledger.record import Lookup, Record, ids_of
from rules.core.ledger.records import Battle, Gang

LONGEST_NOTE = 4000
"""As much as a form's box takes."""
LONGEST_SHOWN_WHOLE = 600
LONGEST_OPENING = 300
MOST_ON_A_CARD = 3


class Note(Record):
    kind = "note"
    refers_to = ids_of(battle="battle", gang="gang")

    battle: int
    gang: int
    entry: int

    def label(self, records: Lookup) -> str:
        return f"A note on {self.battle}"


def _written(turn: Turn, battle: int) -> list[tuple[Note, Entry]]:
    """A battle's notes that have not been erased, each with the entry that holds its words."""
    notes = turn.state.where(Note, "battle", battle)
    entries = recall_battle(turn, battle).entries if notes else {}
    return [(note, entry) for note in notes if (entry := entries.get(note.entry)) and entry.reason]


def _opening(text: str) -> str:
    """All of a short note. Of a longer one, its first words, on one line."""
    if len(text) <= LONGEST_SHOWN_WHOLE and "\n" not in text:
        return text
    line = " ".join(text.split())
    if len(line) <= LONGEST_OPENING:
        return line
    return shortened(f"{line[:LONGEST_OPENING].rsplit(' ', 1)[0]}…", LONGEST_OPENING)


def _from_the_form(turn: Turn, battle: Battle, writer: Gang) -> str | None:
    """The new words: empty to remove the old, or None to leave them.

    The form opens with the asker's own words only. Another's, once sent again, would escape their erasure.
    """
    earlier = [entry for note, entry in _written(turn, battle.id) if note.gang == writer.id]
    own = next((entry.reason or "" for entry in earlier if entry.player == turn.asker.player), "")
    hint = "The card shows its opening, and the chronicle all of it."
    if earlier:
        hint = "Empty the box to remove it." if own else "This takes the place of what someone else wrote."
    question = Question(key="text", label=f"As {writer.name} tell it", hint=hint, text=own, long=True)
    title = f"A report of {turn.words.battle} {battle.id}"
    answers = fill(turn, title, note_battle(battle=battle.id, gang=writer.id), question, PHOTO_BOX)
    text = "\n".join(map(str.lstrip, clean_lines(answers.raw("text")).split("\n")))
    if not (text or own or answers.text(PHOTO_BOX.key)):
        raise Refusal(EMPTY_FORM)
    return text if text or own else None


def _replace_words(turn: Turn, battle: Battle, writer: Gang, text: str) -> None:
    for earlier in turn.state.where(Note, "battle", battle.id):
        if earlier.gang == writer.id:
            turn.remove(earlier)
    if not text:
        turn.reply.say("Its words are removed from the card and the chronicle.")
        return
    turn.add(Note(id=0, battle=battle.id, gang=writer.id, entry=turn.state.revision + 1))
    turn.entry.reason = text
    turn.reply.show(f"“{_opening(text)}”", "It is on the card.")
    turn.reply.offer("Change it", note_battle(battle=battle.id, gang=writer.id))


@action("note_battle", "any")
def note_battle(
    turn: Turn,
    text: str | None = None,
    battle: int | None = None,
    gang: Name | None = None,
    photo: str | None = None,
) -> None:
    """With no text or photo, open a form. A gang's new words or photo take the place of its last."""
    fought = latest_battle(turn, gang) if battle is None else find_battle(turn, battle)
    writer = fighting_gang(turn, fought, gang, f"For which {turn.words.gang}?")
    refuse_if_void(turn, fought)
    words = _from_the_form(turn, fought, writer) if text is None and not photo else text
    if text == "" or len(words or "") > LONGEST_NOTE:
        raise Refusal(f"A note has from 1 to {LONGEST_NOTE:,} characters, and that has {len(words or ''):,}.")
    with turn.step(NOTE_STEP, fought.id):
        if words is not None:
            _replace_words(turn, fought, writer, words)
        if upload := photo or photo_in_the_form(turn):
            keep_photo(turn, upload, card_of(fought), writer.id, fought.id)
            turn.reply.show("The photo is on the card.")
    turn.entry.reason_shown = True
    turn.reply.private = True
    turn.reply.title = f"{turn.words.numbered(fought.id)}: a note from {writer.name}"
    turn.orders.live.append(card_of(fought))


@action("read_notes", "any", shown="lookup")
def read_notes(turn: Turn, battle: int) -> None:
    turn.reply.title = f"{turn.words.numbered(find_battle(turn, battle).id)}, as they tell it"
    for note, entry in _written(turn, battle):
        turn.reply.show("", strong(turn.gang(note.gang).name), *(entry.reason or "").split("\n"))
    if not turn.reply.lines:
        turn.reply.show("It has no report now.")


def show_notes(turn: Turn, battle: Battle) -> None:
    written = [(note, entry.reason or "") for note, entry in _written(turn, battle.id)]
    for note, text in written[-MOST_ON_A_CARD:]:
        turn.reply.show("", f"{strong(turn.gang(note.gang).name)}: “{_opening(text)}”")


def offer_notes(turn: Turn, battle: Battle) -> None:
    texts = [entry.reason or "" for _, entry in _written(turn, battle.id)]
    if len(texts) > MOST_ON_A_CARD or any(_opening(text) != text for text in texts):
        turn.reply.offer("Read it all", read_notes(battle.id))
    if battle.status == "reported" and not battle.unplayed:
        turn.reply.offer("Write a report", note_battle(battle=battle.id))
