"""Before a mission: each army's story rules, with their rolls made once."""

import re

from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.tables import with_dice
from rules.core.base.text import aside, listed, quoted, strong
from rules.core.campaign.battles.steps import BattleStep
from rules.core.campaign.battles.taken.own_dice import own_dice
from rules.core.engine.forms import MOST_QUESTIONS, fill, read_number
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import limit
from rules.core.ledger.record import Record, ids_of
from rules.core.ledger.records import Battle, Gang
from rules.entara.characters import describe_modifiers, in_play, modifiers, special_rules
from rules.entara.story import StoryRule, in_force

MOST_UNITS = 60
_SEVERAL_UNITS = re.compile(
    r"^(?:[0-9]+ ?x?|two|three|four|five|six|all|both)\b|(?:\bx|×) ?[0-9]|\([0-9]+\)|[+&]|\band\b", re.I
)
"""Matches a unit's name that may stand for several: it has a count, or joins two names with no comma."""


class Briefing(Record):
    kind = "briefing"
    bookkeeping = True
    refers_to = ids_of(mission="battle", army="gang")
    mission: int
    army: int
    lines: tuple[str, ...]
    unrolled: tuple[int, ...]
    """The ids of story rules that roll for each unit, until the player says how many units there are."""


def _briefing(turn: Turn, mission: Battle, army: int) -> Briefing | None:
    return next((b for b in turn.state.where(Briefing, "mission", mission.id) if b.army == army), None)


def _roll_once(turn: Turn, name: str, rules: list[StoryRule]) -> list[str]:
    """Roll one D6 for the army, and say how it fares against each story rule of that name."""
    roll = turn.dice.roll("D6") if any(rule.needs != 1 for rule in rules) else None
    lines = [strong(name) + (f" {aside(roll)}" if roll else "")]
    outcomes: dict[str, None] = {}
    for rule in rules:
        passes = roll is None or roll.total >= (rule.needs or 1)
        target = "automatic" if rule.needs == 1 else f"{rule.needs}+"
        lines.append(f"{with_dice([rule.text], None)[0]} ({target}): {strong('yes' if passes else 'no')}.")
        outcomes[rule.passed if passes else rule.failed] = None
    return lines + [line for text in outcomes if text for line in with_dice([text], turn.dice)]


def brief(turn: Turn, mission: Battle) -> None:
    for army in map(turn.gang, mission.gangs):
        if _briefing(turn, mission, army.id):
            continue
        rules = in_force(turn, army, mission)
        lines = []
        rolled = [rule for rule in rules if rule.needs and not rule.each_unit]
        with turn.step("briefing", mission.id):
            for rule in rules:
                if rule not in rolled:
                    lines += with_dice([rule.text], turn.dice, prefix=f"{strong(f'{rule.name}:')} ")
                elif rule == (alike := [other for other in rolled if other.name == rule.name])[0]:
                    lines += _roll_once(turn, rule.name, alike)
            unrolled = tuple(rule.id for rule in rules if rule.needs and rule.each_unit)
            turn.add(Briefing(id=0, mission=mission.id, army=army.id, lines=tuple(lines), unrolled=unrolled))


def show_briefings(turn: Turn, mission: Battle) -> None:
    for army in (turn.gang(number) for number in mission.gangs if mission.status == "started"):
        briefing = _briefing(turn, mission, army.id)
        changed = []
        for character in in_play(turn, army.id):
            notes = special_rules(turn, character)
            if any(modifiers(turn, character).values()):
                notes.insert(0, describe_modifiers(turn, character))
            if notes:
                changed.append(f"{character.name}: {', '.join(notes)}")
        lines = [*briefing.lines, *changed] if briefing else changed
        turn.reply.show("", strong(f"Briefing for {army.name}"), *(lines or ["Nothing special."]))


def _waiting(turn: Turn, mission: Battle, army: Gang) -> list[StoryRule]:
    briefing = _briefing(turn, mission, army.id)
    unrolled = briefing.unrolled if briefing else ()
    return [rule for number in unrolled if (rule := turn.state.get(StoryRule, number))]


def _units(typed: str) -> list[str]:
    """Read a number of units, or a list of their names, and return a name for each unit."""
    number = (
        0 if fold(typed) in ("none", "no", "-") else read_number(re.sub(r"(?i) (?:unit|squad)s?$", "", typed))
    )
    units = [name.strip() for name in typed.replace(";", ",").split(",") if name.strip()]
    if number is None and (unclear := next(filter(_SEVERAL_UNITS.search, units), None)):
        raise Refusal(
            f"I cannot tell how many units {quoted(unclear)} is.",
            "Give one number, or each unit's name with commas between.",
        )
    count = len(units) if number is None else number
    if not 0 <= count <= MOST_UNITS or any(len(unit) > 60 for unit in units):
        raise Refusal(f"Give a number of units up to {MOST_UNITS}, or their short names with commas between.")
    return units if number is None else [f"Unit {index}" for index in range(1, number + 1)]


def _roll_for_units(turn: Turn, mission: Battle, army: Gang) -> None:
    rules = _waiting(turn, mission, army)[: MOST_QUESTIONS - 1]
    briefing = _briefing(turn, mission, army.id)
    assert briefing is not None
    hint = "How many units roll, or their names with commas between."
    questions = (
        Question(key=f"units{n}", label=r.name, hint=hint, required=True) for n, r in enumerate(rules)
    )
    answers = fill(
        turn,
        f"Units of {army.name}",
        turn.call,
        *questions,
        dice="For each unit in order: its D6, then any dice in its outcome.",
    )
    lines = []
    for n, rule in enumerate(rules):
        units = _units(answers.text(f"units{n}"))
        for place, unit in enumerate(units):
            namesakes = sum(fold(other) == fold(unit) for other in units[:place])
            with own_dice(turn, mission.id, f"rule {rule.id}, army {army.id}, {namesakes} {fold(unit)}"):
                roll = turn.dice.roll("D6")
                passes = roll.total >= (rule.needs or 1)
                outcome = (rule.passed or "passes") if passes else (rule.failed or "fails")
                lines += with_dice([f"{outcome} {aside(roll)}"], turn.dice, prefix=f"{unit}: ")
    unrolled = tuple(number for number in briefing.unrolled if number not in (rule.id for rule in rules))
    turn.set(briefing, lines=(*briefing.lines, *lines), unrolled=unrolled)
    turn.reply.title = f"Mission {mission.id}: {army.name} rolls for {listed(rule.name for rule in rules)}"
    turn.reply.say(*(lines or ["It has no such units."]))


def _units_left(turn: Turn, mission: Battle, army: Gang) -> bool:
    return bool(_waiting(turn, mission, army))


UNITS = BattleStep("units", "Roll for units", _roll_for_units, _units_left, "before")

limit(Briefing, lambda _, own: (own.mission, own.army), lambda _, own: f"mission {own.mission} briefed twice")
