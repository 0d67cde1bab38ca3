"""The Curse of Defeat, and how wounds worsen and heal from mission to mission."""

from rules.core.actions import action
from rules.core.battles.lineup import battles_of
from rules.core.decisions import drop_decisions
from rules.core.forms import fill
from rules.core.gangs import Name
from rules.core.records import Battle, Gang, id_of
from rules.core.report import Question, Refusal
from rules.core.ruleset import Article, BattleStep
from rules.core.text import aside, listed, strong
from rules.core.turn import Turn
from rules.entara.characters import (
    ETERNAL_WARRIOR,
    HEALTH,
    Boon,
    Chapter,
    Character,
    Health,
    boons_of,
    chronicle,
    describe_modifiers,
    in_play,
    own_character,
    special_rules,
)
from rules.entara.story import exemption
from rules.entara.tables import CURSE_OF_DEFEAT
from rules.entara.victory_points import FALLEN

NEXT: dict[str, dict[Health, Health]] = {
    "Minor Wounds": {"healthy": "minor", "minor": "major", "major": "brink", "brink": "dead"},
    "Major Wounds": {"healthy": "major", "minor": "brink", "major": "removed", "brink": "dead"},
    "Survived": {"healthy": "healthy", "minor": "healthy", "major": "minor", "brink": "major"},
    "Sat out": {"healthy": "healthy", "minor": "healthy", "major": "healthy", "brink": "healthy"},
}
ARTICLE = Article(
    "Wounds in Entara",
    tuple(
        f"{strong(f'{event}:')} {'; '.join(f'{HEALTH[a]} → {HEALTH[b]}' for a, b in row.items() if a != b)}."
        for event, row in NEXT.items()
    ),
)


def _spared(turn: Turn, character: Character, mission: Battle | None, warlord: bool) -> str | None:
    """Why the Curse does not apply, if it does not."""
    if rule := exemption(turn, character, "curse", mission):
        return f"{character.name} never rolls on the Curse of Defeat, by the story rule {rule.name}."
    if not (warlord or boons_of(turn, character)):
        return f"The Curse of Defeat is only for a Warlord or a character with a Boon, and {character.name} is neither."
    return None


def _come_through(
    turn: Turn, character: Character, event: str, told: str, mission: Battle | None
) -> Character:
    after = turn.set(character, health=NEXT.get(event, {}).get(character.health, character.health))
    now = f" Now: {HEALTH[after.health]}." * (after.health != character.health)
    chronicle(turn, character, told + now, id_of(mission), fate=True)
    if not after.present:
        boons = {(Boon.kind, boon.id) for boon in boons_of(turn, after)}
        drop_decisions(turn, lambda decision: decision.about in boons)
    elif now:
        now += f" Modifiers: {describe_modifiers(turn, after)}."
    turn.say(f"{strong(character.name)}: {told}{now}")
    return after


def _curse(turn: Turn, character: Character, mission: Battle | None) -> Character:
    roll, eternal = turn.dice.roll("D6"), ETERNAL_WARRIOR in special_rules(turn, character)
    row = CURSE_OF_DEFEAT.row(min(6, roll.total + eternal))
    return _come_through(
        turn,
        character,
        row.name,
        f"Fell. {row.name} {aside(f'{roll}' + f'; +1 {ETERNAL_WARRIOR}' * eternal)}.",
        mission,
    )


def _unsettled(turn: Turn, mission: Battle, army: int) -> list[Character]:
    settled = {
        chapter.character for chapter in turn.state.where(Chapter, "mission", mission.id) if chapter.fate
    }
    return [
        character
        for character in in_play(turn, army)
        if character.id not in settled and character.since <= mission.id
    ]


@action("open")
def curse_character(turn: Turn, character: Name, army: Name | None = None) -> None:
    """It belongs to the army's latest mission, unless their fate in that has been entered already."""
    fallen, owner = own_character(turn, character, army)
    latest = next(battles_of(turn, owner.id), None)
    mission = latest if latest and fallen in _unsettled(turn, latest, owner.id) else None
    if reason := _spared(turn, fallen, mission, fallen.warlord):
        turn.forbid(reason)
    with turn.step("fates", id_of(mission)):
        after = _curse(turn, fallen, mission)
    turn.title(f"Curse of Defeat for {fallen.name}: {HEALTH[after.health]}")


def _enter_fates(turn: Turn, mission: Battle, army: Gang) -> None:
    characters = _unsettled(turn, mission, army.id)
    options = {str(character.id): character.name for character in characters}
    usual = tuple(str(character.id) for character in characters if character.warlord)
    led = usual if len(usual) == 1 else ()
    answers = fill(
        turn,
        f"Characters of {army.name}",
        turn.call,
        Question(
            key="fell",
            label="Fell",
            hint="Lost their last wound.",
            options=options,
            picked=led * (army.id in mission.feats.get(FALLEN, ())),
        ),
        Question(key="absent", label="Sat out", hint="Everyone else survived.", options=options),
        Question(key="warlord", label="Warlord in this mission", options=options, picked=led, most=1)
        if len(options) > 1
        else None,
        dice=True,
    )
    fell, absent, warlords = (
        answers.ids("fell"),
        answers.ids("absent"),
        answers.ids("warlord") or list(map(int, usual)),
    )
    if both := [
        character.name for character in characters if character.id in fell and character.id in absent
    ]:
        raise Refusal(f"{listed(both)} cannot both fall and sit out. Pick one.")
    turn.title(f"Mission {mission.id}: the characters of {army.name}")
    for character in characters:
        if character.id not in fell:
            event = "Sat out" if character.id in absent else "Survived"
            _come_through(turn, character, event, f"{event}.", mission)
        elif _spared(turn, character, mission, character.id in warlords):
            _come_through(turn, character, "", "Fell, and is spared the Curse.", mission)
        else:
            _curse(turn, character, mission)


def _fates_left(turn: Turn, mission: Battle, army: Gang) -> bool:
    return bool(_unsettled(turn, mission, army.id))


FATES = BattleStep("fates", "Characters", _enter_fates, _fates_left, "after")
