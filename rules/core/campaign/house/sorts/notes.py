"""House rules that players apply themselves. The bot only shows them."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import command
from rules.core.campaign.house.adopting import adopt, or_none
from rules.core.campaign.house.rule import HouseRule
from rules.core.campaign.house.rules_file import run_for_each
from rules.core.engine.actions import action
from rules.core.engine.turn import Turn


class NoteRule(HouseRule):
    what: str = "note"
    file_key = "notes"

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        run_for_each(turn, adopt_note, value)


@action("adopt_note", "open", arbitrators_only=True)
def adopt_note(turn: Turn, name: str, text: str | None = None) -> None:
    if not (text and or_none(text)):
        raise Refusal("A note needs its text.")
    adopt(turn, NoteRule, name, text)
    turn.reply.show(f"Anyone can look it up with {command('rule')}.")
