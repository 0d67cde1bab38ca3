"""A player's own account of a battle. Its words are the reason of a journal entry, so erasure finds them."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import strong
from rules.core.campaign.battles.lineup import fighting_gang, find_battle, refuse_if_void
from rules.core.campaign.battles.results import NOTE_STEP, card_of, recall_battle
from rules.core.campaign.battles.steps import latest_battle
from rules.core.campaign.gangs import Name
from rules.core.engine.actions import action
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Lookup, Record, ids_of
from rules.core.ledger.records import Battle

LONGEST_NOTE = 600
MOST_ON_A_CARD = 3


class Note(Record):
    kind = "note"
    refers_to = ids_of(battle="battle", gang="gang")

    battle: int
    gang: int
    entry: int

    def label(self, records: Lookup) -> str:
        return f"A note on {self.battle}"


@action("note_battle", "any")
def note_battle(turn: Turn, text: str, battle: int | None = None, gang: Name | None = None) -> None:
    """A second note by one gang takes the place of its first."""
    fought = latest_battle(turn, gang) if battle is None else find_battle(turn, battle)
    writer = fighting_gang(turn, fought, gang, f"For which {turn.words.gang}?")
    refuse_if_void(turn, fought)
    if not 0 < len(text) <= LONGEST_NOTE:
        raise Refusal(f"A note has from 1 to {LONGEST_NOTE} characters, and that has {len(text):,}.")
    with turn.step(NOTE_STEP, fought.id):
        for earlier in turn.state.where(Note, "battle", fought.id):
            if earlier.gang == writer.id:
                turn.remove(earlier)
        turn.add(Note(id=0, battle=fought.id, gang=writer.id, entry=turn.state.revision + 1))
    turn.entry.reason = text
    turn.entry.reason_shown = True
    turn.reply.private = True
    turn.reply.title = f"{turn.words.numbered(fought.id)}: a note from {writer.name}"
    turn.reply.show(f"“{text}”", "It is on the card.")
    turn.orders.live.append(card_of(fought))


def show_notes(turn: Turn, battle: Battle) -> None:
    for note in turn.state.where(Note, "battle", battle.id)[-MOST_ON_A_CARD:]:
        entry = recall_battle(turn, battle.id).entries.get(note.entry)
        if entry and entry.reason:
            turn.reply.show("", f"{strong(turn.gang(note.gang).name)}: “{entry.reason}”")
