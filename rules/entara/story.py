"""Story rules: who they are for, from which mission, and a note, a roll or an exemption.

A campaign starts with Entara's own. They are records, so a group can replace them with its story.
"""

import re
from itertools import takewhile
from typing import Any, Literal

from rules.core.base.names import choose, fold, new_name
from rules.core.base.notation import parse_dice
from rules.core.base.refusals import Refusal
from rules.core.base.tables import DICE_IN_TEXT, Article, load_toml, with_dice
from rules.core.base.text import command, counted, listed, quiet, strong
from rules.core.campaign.battles.unplayed.results import unplayed_battles
from rules.core.campaign.gangs import KNOWN_HOUSES, Name, acting_gang
from rules.core.campaign.people.joining import read_house
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import limit
from rules.core.ledger.record import Record
from rules.core.ledger.records import Battle, Gang
from rules.entara.characters import Character, in_play
from rules.entara.tables import ENTARA

MOST_RULES = 60
LONGEST_TEXT = 400
EVERYONE = "everyone"
EXEMPTIONS = {
    "none": None,
    "curse": "the Curse of Defeat",
    "boons": "Boons",
    "both": "Boons and the Curse of Defeat",
}


class StoryRule(Record):
    kind = "story rule"
    name: str
    """Rules of one name share one roll, each with its own target."""
    who: str
    """Words to look for in an army's faction, or in a character's name or relic; or an army's name."""
    from_mission: int = 1
    text: str
    needs: int | None = None
    """The lowest D6 roll that passes. With 1 the rule always applies, and nothing is rolled."""
    each_unit: bool = False
    passed: str = ""
    failed: str = ""
    exempt: Literal["none", "curse", "boons", "both"] = "none"

    def mentions(self, *texts: str | None) -> bool:
        """Whether any of these texts names who the rule is for: by whole words, with or without a final s."""
        for phrase in filter(None, map(_words, self.who.split(","))):
            for words in (_words(text) for text in texts if text):
                if any(words[at : at + len(phrase)] == phrase for at in range(len(words))):
                    return True
        return fold(self.who) == EVERYONE


def _words(text: str) -> list[str]:
    return [fold(word).removesuffix("s") for word in re.split(r"[\s,;:/()-]+", text) if word]


PRESET = tuple(StoryRule(id=n, **rule) for n, rule in enumerate(load_toml(__package__, "story")["rules"], 1))


def show_differences(turn: Turn) -> None:
    told = list(turn.state.all(StoryRule))
    own = [rule.name for rule in told if rule not in PRESET]
    dropped = [rule.name for rule in PRESET if turn.state.get(StoryRule, rule.id) is None]
    for heading, names in (("Story rules added or changed", own), ("Story rules removed", dropped)):
        if names:
            turn.reply.show(strong(heading), listed(dict.fromkeys(names)), "")


def begin_story(turn: Turn) -> None:
    if turn.state.next_id(StoryRule) > 1:
        turn.reply.show(f"It has the story rules of its file. {command('story list')} shows them.")
        return
    for rule in PRESET:
        turn.add(rule)
    turn.reply.show(
        f"It comes with Entara's story rules. {command('story list')} shows them, and an Arbitrator can change them."
    )


def mission_number(turn: Turn, mission: Battle | None) -> int:
    """A mission's place in the story, where void and unplayed ones do not count. For None, the next mission's."""
    voided = {*turn.state.ids(Battle, "status", "void"), *unplayed_battles(turn)}
    if mission is None:
        return turn.state.count(Battle) - len(voided) + 1
    later = takewhile(lambda other: other.id > mission.id, turn.state.latest_first(Battle))
    so_far = turn.state.count(Battle) - len(list(later))
    return so_far - sum(other < mission.id for other in voided)


def _begun(turn: Turn, mission: Battle | None) -> list[StoryRule]:
    number = mission_number(turn, mission)
    return [rule for rule in turn.state.all(StoryRule) if rule.from_mission <= number]


def show_place(turn: Turn, mission: Battle) -> None:
    if (number := mission_number(turn, mission)) != mission.id:
        turn.reply.show(
            quiet(f"For story rules this is mission {number}: void and unplayed ones do not count.")
        )


def in_force(turn: Turn, army: Gang, mission: Battle | None) -> list[StoryRule]:
    """The story rules that apply to an army in a mission, or in its next one.

    A rule may name its faction, a character or a relic. If the army has a faction, its own name must match in
    full: Bane of Chaos is not Chaos.
    """
    names = [text for character in in_play(turn, army.id) for text in (character.name, character.relic)]

    def for_the_army(rule: StoryRule) -> bool:
        return rule.mentions(army.house or army.name) or fold(army.name) in map(fold, rule.who.split(","))

    begun = _begun(turn, mission)
    return [rule for rule in begun if rule.mentions(*names) or (rule.exempt == "none" and for_the_army(rule))]


def offer_factions(turn: Turn, army: Gang) -> None:
    if not army.house:
        how = command("army faction")
        turn.reply.show("", f"Story rules go by faction. Press yours, or name another with {how}.")
        for faction in turn.rules[KNOWN_HOUSES]:
            turn.reply.offer(faction, set_faction(faction, army.id), "main")


@action("set_faction", "open", of=ENTARA)
def set_faction(turn: Turn, faction: str, army: Name | None = None) -> None:
    owner = acting_gang(turn, army)
    house = read_house(turn, faction)
    if owner.house == house:
        raise Refusal(f"The faction of {owner.name} is {house} already.")
    turn.reply.title = f"{owner.name} is {house}"
    show_in_force(turn, turn.set(owner, house=house))


def exemption(turn: Turn, character: Character, what: str, mission: Battle | None) -> StoryRule | None:
    rules = (rule for rule in _begun(turn, mission) if rule.exempt in (what, "both"))
    return next((rule for rule in rules if rule.mentions(character.name, character.relic)), None)


def describe(rule: StoryRule) -> list[str]:
    since = f" · from mission {rule.from_mission}" if rule.from_mission > 1 else ""
    heading = f"{strong(f'{rule.id}. {rule.name}')} {quiet(f'for {rule.who}{since}')}"
    lines = [rule.text]
    if rule.needs:
        target = "Always" if rule.needs == 1 else f"On a {rule.needs}+"
        lines.append(f"{target}: {rule.passed or 'it applies'}")
        if rule.failed:
            lines.append(f"Otherwise: {rule.failed}")
    if rule.exempt != "none":
        lines.append(f"Exempt from {EXEMPTIONS[rule.exempt]}.")
    return [heading, *with_dice(lines, None)]


def articles(turn: Turn) -> list[Article]:
    return [Article(rule.name, tuple(describe(rule))) for rule in turn.state.all(StoryRule)]


def show_in_force(turn: Turn, army: Gang) -> None:
    if names := dict.fromkeys(rule.name for rule in in_force(turn, army, None)):
        how = command("mission start")
        turn.reply.show("", f"{strong('Story rules:')} {listed(names)}. {how} briefs you on them.")


@action("list_story", "any", of=ENTARA, shown="lookup")
def list_story(turn: Turn) -> None:
    turn.reply.title = f"The story rules of {turn.campaign.name}"
    for rule in turn.state.all(StoryRule):
        turn.reply.show("", *describe(rule))
    commands = listed(command(f"story {verb}") for verb in ("add", "edit", "remove"))
    turn.reply.show("", f"An Arbitrator can {commands}.")


def _checked(given: dict[str, Any]) -> dict[str, Any]:
    fields = {field: value for field, value in given.items() if value is not None}
    for field in ("who", "text", "passed", "failed"):
        if len(text := fields.get(field, "")) > LONGEST_TEXT:
            raise Refusal(
                f"The {field} option has {len(text):,} characters, and the limit is {LONGEST_TEXT}."
            )
        if sum(pool.count for dice in DICE_IN_TEXT.findall(text) for pool in parse_dice(dice).pools) > 20:
            raise Refusal(f"The {field} option can roll up to 20 dice.")
    if "" in (fields.get("who"), fields.get("text")):
        raise Refusal(
            f"A rule needs its text, and who it is for: a faction, army, character or relic, or {EVERYONE}."
        )
    if not 0 <= fields.get("needs", 0) <= 6:
        raise Refusal("A roll needs from 2 to 6 on a D6. Give 1 if it always passes, or 0 for no roll.")
    if not 1 <= fields.get("from_mission", 1) <= 9999:
        raise Refusal("Missions are numbered from 1 to 9,999.")
    if "name" in fields:
        new_name(fields["name"], (), "rule")
    if "exempt" in fields:
        fields["exempt"] = choose(fields["exempt"], EXEMPTIONS, "exemption")
    return fields | ({"needs": None} if fields.get("needs") == 0 else {})


def find_rule(turn: Turn, number: int) -> StoryRule:
    if (rule := turn.state.get(StoryRule, number)) is None:
        raise Refusal(f"There is no story rule {number}. See {command('story list')}.")
    return rule


@action("write_rule", "open", of=ENTARA, arbitrators_only=True)
def write_rule(
    turn: Turn,
    rule: int | None = None,
    name: str | None = None,
    who: str | None = None,
    text: str | None = None,
    from_mission: int | None = None,
    needs: int | None = None,
    each_unit: bool | None = None,
    passed: str | None = None,
    failed: str | None = None,
    exempt: str | None = None,
) -> None:
    """Add a story rule or, if `rule` gives a number, change the given fields of that one."""
    given = {"name": name, "who": who, "text": text, "from_mission": from_mission, "needs": needs}
    fields = _checked(given | {"each_unit": each_unit, "passed": passed, "failed": failed, "exempt": exempt})
    if rule is None and None in (name, who, text):
        raise Refusal("A new story rule needs its name, who it is for, and its text.")
    if rule is None and len(turn.state.all(StoryRule)) >= MOST_RULES:
        raise Refusal(f"A story has up to {MOST_RULES} rules.")
    old = None if rule is None else find_rule(turn, rule)
    written = turn.set(old, **fields) if old else turn.add(StoryRule(id=0, **fields))
    if written == old:
        raise Refusal(f"That changes nothing about {written.name}.")
    if not written.needs and (each_unit or passed or failed):
        raise Refusal("That rule has no roll. Say what its D6 needs.")
    turn.reply.title = f"Story rule {'added' if rule is None else 'changed'}: {written.name}"
    turn.reply.say(*describe(written))


@action("remove_rules", "open", of=ENTARA, arbitrators_only=True)
def remove_rules(turn: Turn, rule: int | None = None) -> None:
    """Remove one story rule, or all of them if none is given."""
    rules = list(turn.state.all(StoryRule)) if rule is None else [find_rule(turn, rule)]
    if not rules:
        raise Refusal("There are no story rules.")
    for removed in rules:
        turn.remove(removed)
    turn.reply.title = f"{counted(len(rules), 'story rule')} removed"
    turn.reply.say(listed(dict.fromkeys(removed.name for removed in rules)) + ".")
    if rule is None:
        confirm(turn, "Remove every story rule?")


limit(StoryRule, lambda *_: True, lambda *_: f"more than {MOST_RULES} story rules", most=MOST_RULES)
