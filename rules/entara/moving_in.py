"""The characters that an army brings as its campaign moves in, each as “Cato (Minor Wounds, Battle Lust)”."""

import re
from collections import Counter

from rules.core.base.names import lookup
from rules.core.base.refusals import Refusal
from rules.core.campaign.members import new_member_name
from rules.core.campaign.moving_in.arrivals import GangRow
from rules.core.campaign.moving_in.cells import short_name
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.entara.boons import CHOICES, RAISES, SPECIAL_RULES
from rules.entara.characters import MOST_CHARACTERS, Boon, Character, add_chapter, boons_of, characters_of
from rules.entara.wounds import HEALTH, health_of

WARLORD = "Warlord"
_WOUNDS = {words: health for health, words in HEALTH.items()}
_BOONS = {
    **{name: Boon(id=0, character=0, name=name, raises=raises) for name, raises in RAISES.items()},
    **{
        choice: Boon(id=0, character=0, name=name, raises=(key,))
        for name, choices in CHOICES.items()
        for key, choice in choices.items()
    },
    **{rule: Boon(id=0, character=0, name="Wisdom of Battle", rule=rule) for rule in SPECIAL_RULES},
}
"""Each Boon by its name in a sheet. A Boon that offers a choice goes by what was chosen, such as Stealth."""
_HINT = (
    "In brackets go Warlord, wounds, and each Boon or what was chosen for it, such as +1 Strength or Stealth."
)


def _bring(turn: Turn, army: Gang, name: str, notes: list[str]) -> Character:
    """Add a character from a sheet. If the army has them already, add only the wounds and Boons that are new."""
    others = characters_of(turn, army.id)
    if (character := lookup(name, others)) is None:
        if len(others) >= MOST_CHARACTERS:
            raise Refusal(f"An army has up to {MOST_CHARACTERS} characters.")
        character = turn.add(Character(id=0, gang=army.id, name=new_member_name(name, (), "character")))
    health = next((_WOUNDS[note] for note in notes if note in _WOUNDS), "healthy")
    if health != health_of(turn.state, character.id):
        add_chapter(turn, character, "They bear the marks of earlier missions.", ruled=health)
    had = [boon.model_copy(update={"id": 0, "character": 0}) for boon in boons_of(turn, character)]
    for note, times in Counter(note for note in notes if note in _BOONS).items():
        for _ in range(times - had.count(_BOONS[note])):
            turn.add(_BOONS[note].model_copy(update={"character": character.id}))
    return turn.set(character, warlord=character.warlord or WARLORD in notes)


def move_in(turn: Turn, army: Gang, row: GangRow) -> None:
    """Read an army's characters from its row.

    A cell that has a semicolon is split only at semicolons, so that a name can have a comma.
    """
    listed: dict[str, list[str]] = {}
    for title, always in (("warlord", [WARLORD]), ("characters", [])):
        cell = row.take_list("characters", title) or ""
        between = ";" if ";" in cell or always else ";,"
        for name, brackets in re.findall(rf"([^{between}()]+)(?:\(([^()]*)\))?", cell):
            typed = filter(None, (part.strip() for part in re.split("[,;]", brackets)))
            notes = (
                row.meant(turn, "wound or Boon", part, [WARLORD, *_WOUNDS, *_BOONS], _HINT) for part in typed
            )
            listed.setdefault(short_name(name.strip()), []).extend([*always, *filter(None, notes)])
    for name, notes_on_them in listed.items():
        if name:
            brought = _bring(turn, army, name, notes_on_them).name
            row.told.append(f"{brought} ({', '.join(notes_on_them)})" if notes_on_them else brought)
