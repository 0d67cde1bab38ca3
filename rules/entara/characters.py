"""An army's characters: their Boons, wounds and story. Changes are kept as modifiers, so a profile is optional."""

from collections import Counter
from typing import Annotated, Any

from pydantic import Field

from rules.core.base.names import choose, fold, new_name
from rules.core.base.profiles import Characteristic, Profile
from rules.core.base.refusals import Refusal
from rules.core.base.text import command, counted, strong
from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.gangs import Name, acting_gang
from rules.core.campaign.members import (
    MEMBER_DIED,
    MEMBER_HIRED,
    Member,
    check_told_apart,
    find_member,
    new_member_name,
)
from rules.core.campaign.uses import last_result
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import limit
from rules.core.ledger.record import Lookup, Record, id_of, ids_of, one_of
from rules.core.ledger.records import Battle, Gang
from rules.core.ledger.state import State
from rules.entara.tables import ENTARA
from rules.entara.wounds import HEALTH, PENALTIES, Chapter, Health, health_of, story_of

MOST_CHARACTERS = 50
ETERNAL_WARRIOR = "Eternal Warrior"
TYPES = ("Warlord", "Character")
PROFILE = Profile(
    Characteristic("WS", "Weapon Skill", 0, 10),
    Characteristic("BS", "Ballistic Skill", 0, 10),
    Characteristic("S", "Strength", 1, 10),
    Characteristic("T", "Toughness", 1, 10),
    Characteristic("W", "Wounds", 1, 10),
    Characteristic("I", "Initiative", 1, 10),
    Characteristic("A", "Attacks", 0, 10),
    Characteristic("Ld", "Leadership", 1, 10),
)


class Character(Member):
    kind = "character"
    refers_to = ids_of(gang="gang")
    since: int = 0
    """The army's latest mission when they were added. They had no part in earlier ones."""
    warlord: bool = False
    eternal_warrior: bool = False
    mastery: int | None = None
    relic: str | None = None
    profile: dict[Annotated[str, one_of(PROFILE, "characteristic")], int] = Field(default_factory=dict)
    """The characteristics in the codex, before any Boon or wound.

    `eternal_warrior` and `mastery` are the codex's too.
    """

    @property
    def type(self) -> str:
        return TYPES[0] if self.warlord else TYPES[1]

    def present(self, state: State) -> bool:
        return health_of(state, self.id) not in ("removed", "dead")


class Boon(Record):
    kind = "boon"
    refers_to = ids_of(character="character")
    character: int
    name: str
    raises: tuple[str, ...] = ()
    """The characteristics that the Boon raises by 1. ML stands for Mastery Level."""
    rule: str | None = None
    after: int = 0
    """The army's latest reported mission when the Boon was bought. The Boon counts only in later missions."""

    def label(self, records: Lookup) -> str:
        character = records.get(Character, self.character)
        return f"{self.name} ({character.name})" if character else self.name

    def describe(self, field: str, records: Lookup) -> str | None:
        return "chosen" if getattr(self, field) else "not yet chosen"


def characters_of(turn: Turn, army: int) -> list[Character]:
    return turn.state.where(Character, "gang", army)


def in_play(turn: Turn, army: int) -> list[Character]:
    return [character for character in characters_of(turn, army) if character.present(turn.state)]


def boons_of(turn: Turn, character: Character, mission: Battle | None = None) -> list[Boon]:
    """A character's Boons, or only those that they had in a mission."""
    boons = turn.state.where(Boon, "character", character.id)
    return [boon for boon in boons if mission is None or boon.after < mission.id]


def special_rules(turn: Turn, character: Character, mission: Battle | None = None) -> list[str]:
    from_boons = [boon.rule for boon in boons_of(turn, character, mission) if boon.rule]
    return [ETERNAL_WARRIOR, *from_boons] if character.eternal_warrior else from_boons


def modifiers(turn: Turn, character: Character) -> Counter[str]:
    net = Counter(key for boon in boons_of(turn, character) for key in boon.raises)
    net.subtract(PENALTIES.get(health_of(turn.state, character.id), ()))
    return net


def latest_mission(turn: Turn, army: int) -> int | None:
    return id_of(next(battles_of(turn, army), None))


def add_chapter(turn: Turn, character: Character, text: str, **details: Any) -> None:
    """Add a chapter to a character's story. By default it follows the army's latest mission."""
    details = {"mission": latest_mission(turn, character.gang), **details}
    turn.add(Chapter(id=0, character=character.id, text=text, **details))


def condition(turn: Turn, character: Character) -> str:
    return HEALTH[health_of(turn.state, character.id)]


def describe_modifiers(turn: Turn, character: Character) -> str:
    net = modifiers(turn, character)
    return ", ".join(f"{net[key]:+} {key}" for key in (*PROFILE, "ML") if net[key]) or "none"


def summary(turn: Turn, character: Character) -> str:
    parts = ["Warlord"] if character.warlord else []
    parts.append(condition(turn, character))
    if boons := boons_of(turn, character):
        parts.append(counted(len(boons), "Boon"))
    return " · ".join(parts)


def own_character(turn: Turn, name: Name, army: Name | None = None) -> tuple[Character, Gang]:
    character = find_member(turn, Character, name, army)
    owner = acting_gang(turn, character.gang)
    if not character.present(turn.state):
        raise Refusal(f"{character.name} is {condition(turn, character).lower()}, and their story is over.")
    return character, owner


def _read_codex(
    mastery: int | None, profile: str | None, relic: str | None, known: dict[str, int]
) -> dict[str, object]:
    if mastery is not None and not 0 <= mastery <= 9:
        raise Refusal("A Mastery Level is from 0, for a non-Psyker, to 9.")
    given: dict[str, object] = {} if mastery is None else {"mastery": mastery}
    if profile:
        given["profile"] = known | PROFILE.read(profile)
    if relic:
        given["relic"] = None if fold(relic) == "none" else new_name(relic, (), "relic")
    return given


@action("add_character", "open", of=ENTARA, shown="receipt")
def add_character(
    turn: Turn,
    name: str,
    warlord: bool = False,
    eternal_warrior: bool = False,
    mastery: int | None = None,
    profile: str | None = None,
    relic: str | None = None,
    army: Name | None = None,
    distinct: bool = False,
) -> None:
    owner = acting_gang(turn, army)
    if len(in_play(turn, owner.id)) >= MOST_CHARACTERS:
        raise Refusal(f"An army has up to {MOST_CHARACTERS} characters.")
    name = new_member_name(name, in_play(turn, owner.id), "character")
    since = latest_mission(turn, owner.id) or 0
    character = turn.add(
        Character(
            id=0, gang=owner.id, since=since, name=name, warlord=warlord, eternal_warrior=eternal_warrior
        )
    )
    if not distinct:
        check_told_apart(turn, character)
    turn.reply.title = f"{name} joins {owner.name}"
    _show_card(turn, turn.set(character, **_read_codex(mastery, profile, relic, {})))
    if last_result(turn, owner.id):
        MEMBER_HIRED(turn, owner, character.type)


@action("edit_character", "open", of=ENTARA, shown="receipt")
def edit_character(
    turn: Turn,
    character: Name,
    name: str | None = None,
    warlord: bool | None = None,
    eternal_warrior: bool | None = None,
    mastery: int | None = None,
    profile: str | None = None,
    relic: str | None = None,
    health: str | None = None,
    army: Name | None = None,
    distinct: bool = False,
) -> None:
    old = find_member(turn, Character, character, army)
    owner = acting_gang(turn, old.gang)
    changes = _read_codex(mastery, profile, relic, old.profile)
    if health and not turn.asker.arbitrates:
        raise Refusal("Wounds come from the Curse of Defeat. Only an Arbitrator can set them.")
    others = (other for other in in_play(turn, owner.id) if other.id != old.id)
    name = name and new_member_name(name, others, "character")
    given = {"name": name, "warlord": warlord, "eternal_warrior": eternal_warrior}
    new = turn.set(old, **changes, **{field: v for field, v in given.items() if v not in (None, "")})
    if new.name != old.name and not distinct:
        check_told_apart(turn, new)
    ruled = health and choose(health, HEALTH, "state of health")
    if ruled and ruled != health_of(turn.state, old.id):
        add_chapter(turn, new, "The Arbitrator rules on their wounds.", ruled=ruled)
        if ruled == "dead":
            MEMBER_DIED(turn, owner, new.type, (), new.id)
    elif new == old:
        raise Refusal(f"That changes nothing about {old.name}.")
    turn.reply.title = f"{new.name} is updated"
    _show_card(turn, new)


@action("remove_character", "open", of=ENTARA)
def remove_character(turn: Turn, character: Name, army: Name | None = None) -> None:
    """Take a character out of play.

    One with a story or a Boon stays in the army's history, and any other is deleted.
    """
    leaving, owner = own_character(turn, character, army)
    turn.reply.title = f"{leaving.name} leaves {owner.name}"
    if turn.state.relying_on((leaving.kind, leaving.id)):
        add_chapter(turn, leaving, "They leave the army.", ruled="removed")
        turn.reply.say("They are out of play, and their story stays. Points spent on Boons do not come back.")
    else:
        turn.remove(leaving)
        turn.reply.say("They have no story yet, so nothing of them is kept.")
    confirm(turn, f"Remove {leaving.name}?")


def _show_card(turn: Turn, character: Character) -> None:
    net = modifiers(turn, character)
    known = character.profile
    level = (character.mastery or 0) + net["ML"]
    mastery = f"Mastery Level {level}"
    if character.mastery is None:
        mastery += f", or +{level} if already a Psyker"
    sections = {
        "Modifiers": describe_modifiers(turn, character),
        "Profile": PROFILE.describe(known, {key: net[key] for key in known}),
        "Psyker": mastery if level else "",
        "Special rules": ", ".join(special_rules(turn, character)),
        "Relic": character.relic,
        "Boons": ", ".join(boon.name for boon in boons_of(turn, character)),
    }
    turn.reply.show(summary(turn, character))
    turn.reply.show(*(f"{strong(f'{heading}:')} {text}" for heading, text in sections.items() if text))


@action("show_character", "any", of=ENTARA, shown="lookup")
def show_character(turn: Turn, character: Name, army: Name | None = None) -> None:
    shown = find_member(turn, Character, character, army)
    turn.reply.title = f"{shown.name} of {turn.gang(shown.gang).name}"
    _show_card(turn, shown)
    if story := list(story_of(turn.state, shown.id)):
        turn.reply.show("", strong("The story so far"))
    was: Health = "healthy"
    for chapter, health in story:
        mission = turn.state.get(Battle, chapter.mission)
        when = f"Mission {mission.id}: " if mission and mission.status != "void" else ""
        change = f" Now: {HEALTH[health]}." if health != was else ""
        turn.reply.show(when + chapter.text + change)
        was = health


def show_characters(turn: Turn, army: Gang) -> None:
    living_first = sorted(characters_of(turn, army.id), key=lambda c: not c.present(turn.state))
    lines = [f"{strong(character.name)} · {summary(turn, character)}" for character in living_first]
    turn.reply.show("", *(lines or [f"No characters yet. Add your Warlord with {command('character add')}."]))


def roster_rows(turn: Turn) -> list[list[str | int]]:
    rows: list[list[str | int]] = [
        ["army", "name", "warlord", "condition", "modifiers", "boons", "special_rules", "relic"]
    ]
    for army in turn.state.all(Gang):
        for one in characters_of(turn, army.id):
            boons = ", ".join(boon.name for boon in boons_of(turn, one))
            rules = ", ".join(special_rules(turn, one))
            told = (condition(turn, one), describe_modifiers(turn, one), boons, rules, one.relic or "")
            rows.append([army.name, one.name, "yes" if one.warlord else "", *told])
    return rows


limit(
    Character,
    lambda state, character: character.present(state) and (character.gang, fold(character.name)),
    lambda _, character: f"an army with two characters called {character.name}",
    depends_on=Chapter,
    per="gang",
)
limit(
    Character,
    lambda state, character: character.present(state) and character.gang,
    lambda *_: f"an army with more than {MOST_CHARACTERS} characters",
    most=MOST_CHARACTERS,
    depends_on=Chapter,
    per="gang",
)
limit(
    Chapter,
    lambda _, chapter: chapter.fate and (chapter.character, chapter.mission),
    lambda turn, chapter: f"two fates for {turn.state.one(Character, chapter.character).name} in one mission",
    overridable=True,
)
