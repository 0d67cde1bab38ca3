"""XP for a whole crew at once, from a line per fighter that says what they did."""

import re
from collections import Counter
from functools import partial

from rules.core.base.names import LONGEST_NAME, fold, lookup, unknown
from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import aside, command, quiet, quoted, strong
from rules.core.campaign.battles.kept_rolls import number_or_roll
from rules.core.campaign.battles.lineup import find_battle
from rules.core.campaign.battles.results import follow
from rules.core.campaign.battles.steps import carry_on
from rules.core.campaign.gangs import acting_gang
from rules.core.campaign.uses import last_result
from rules.core.engine.actions import action
from rules.core.engine.forms import Answers, fill
from rules.core.engine.points import Slot, Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.basics import BOOKKEEPING
from rules.necromunda.battle.crews import crew_of, taking_part, update_crew
from rules.necromunda.battle.scenarios import role_of, scenario_of
from rules.necromunda.fighters.advancements import show_advancements_due
from rules.necromunda.fighters.harm import BATTLE_CONDITIONS
from rules.necromunda.fighters.records import (
    LEADER,
    Fighter,
    as_options,
    everyone,
    gains_xp,
    give_xp,
    has_roster,
    roster,
)

BONUS_XP = Slot[[Turn, Fighter, str], int]("a fighter's own extra XP for a deed", 0)
WORTHY_FOES = Value("who is worth 1 more XP to take out", "a Leader or Champion")
DEEDS = {
    "melee": (2, "m melee cc"),
    "ranged": (2, "r ranged shot shooting"),
    "out": (2, "o out ooa kill kills"),
    "leader": (1, "l c leader champion champ"),
    "serious": (1, "s si serious injured"),
    "other": (1, "xp rally rallied assist assisted death"),
    "wreck": (2, "w wreck wrecked"),
}
"""The XP that each deed is worth, and the words that a player may type for it."""
TAKEDOWNS = ("melee", "ranged", "out")
MOST_PER_FIGHTER = 99
_WORDS = {word: deed for deed, (_, words) in DEEDS.items() for word in words.split()}
_DEED = re.compile(
    r"(?P<dice>[1-9]?d[36])\b|(?:(?P<count>[0-9]{1,3})\s*(?:[x×](?!p))?\s*(?!d[36]\b))?(?P<word>[^\W\d_]+)(?:\s*[x×](?P<times>[0-9]{1,2}))?|(?P<xp>[0-9]{1,3})"
)


def earners_in(turn: Turn, battle: Battle, gang: Gang) -> list[Fighter]:
    return [fighter for fighter in taking_part(turn, battle, gang.id) if gains_xp(turn, fighter)]


def xp_question(turn: Turn, battle: Battle, gang: Gang) -> Question | None:
    earners = earners_in(turn, battle, gang)
    if crew_of(turn, battle, gang.id).xp_done or not earners:
        return None
    return Question(
        key="xp",
        label="More XP (or leave it, and tap it in after)",
        hint=f"m, r: melee or ranged kill. l: {turn.rules[WORTHY_FOES]}. s: Serious Injury. Or XP.",
        text="\n".join(f"{fighter.name}: " for fighter in earners),
        long=True,
    )


def _fighter_and_deeds(line: str, fighters: dict[str, list[Fighter]]) -> tuple[Fighter, str]:
    """Split a line into its fighter and the rest. The name ends at a colon, or is the longest that fits."""
    cuts = [line.rindex(":")] if ":" in line else []
    ends = [match.end() for match in re.finditer(r"\w+|[^\w\s]", line) if match.end() <= 2 * LONGEST_NAME]
    for cut in cuts + ends[::-1]:
        if fighter := lookup(line[:cut], fighters.get(fold(line[:cut]), ())):
            return fighter, line[cut:]
    known = (namesakes[0].name for namesakes in fighters.values())
    raise unknown(line.rpartition(":")[0] or line, known, "fighter in this gang")


def _deeds(turn: Turn, fighter: Fighter, typed: str) -> Counter[str]:
    deeds: Counter[str] = Counter()
    readable = not re.search(r"-[0-9]|[0-9]\.[0-9]", typed)
    for match in _DEED.finditer(typed.lower()):
        if match["dice"]:
            roll = turn.dice.roll(match["dice"])
            turn.reply.say(quiet(f"{fighter.name}, {roll}"))
            deeds["other"] += roll.total
        elif match["xp"]:
            deeds["other"] += int(match["xp"])
        else:
            # Letters may be run together, as in "mml".
            words = [match["word"]] if match["word"] in _WORDS else list(match["word"])
            readable = readable and all(word in _WORDS for word in words)
            for word in words:
                deeds[_WORDS.get(word, "")] += int(match["count"] or match["times"] or 1)
    if not readable or deeds.total() > MOST_PER_FIGHTER:
        raise Refusal(
            f"I cannot read {quoted(typed.strip(': '))} as XP for {fighter.name}.",
            f"Use m, r, l and s, dice such as D3, or a number up to {MOST_PER_FIGHTER}.",
        )
    return deeds


def award(turn: Turn, battle: Battle, gang: Gang, answers: Answers) -> None:
    scenario = scenario_of(turn, battle)
    conditions = BATTLE_CONDITIONS(turn, battle)
    fighters: dict[str, list[Fighter]] = {}
    for fighter in everyone(turn, gang.id):
        fighters.setdefault(fold(fighter.name), []).insert(0, fighter)
    per_enemy = scenario and scenario.xp_per_enemy and scenario.xp_per_enemy == role_of(battle, gang.id)
    with turn.step("xp", battle.id):
        update_crew(turn, battle, gang.id, xp_done=True)
        for line in answers.lines("xp"):
            fighter, rest = _fighter_and_deeds(line, fighters)
            deeds = _deeds(turn, fighter, rest)
            bonuses = {
                conditions.name: deeds[conditions.bonus_xp_for or ""],
                "a mutation": sum(BONUS_XP(turn, fighter, deed) * times for deed, times in deeds.items()),
                "the scenario": sum(deeds[deed] for deed in TAKEDOWNS) if per_enemy else 0,
            }
            earned = sum(DEEDS[deed][0] * times for deed, times in deeds.items()) + sum(bonuses.values())
            if earned and give_xp(turn, fighter, earned):
                extra = ", ".join(f"{bonus} for {why}" for why, bonus in bonuses.items() if bonus)
                total = f"{strong(fighter.name)} +{earned} XP, now {turn.latest(fighter).xp}."
                turn.reply.say(f"{total} {aside(f'with {extra}')}" if extra else total)
    show_advancements_due(turn, gang)


def _reward_leader(turn: Turn, battle: Battle, gang: Gang, amount: str) -> None:
    leader = next((fighter for fighter in roster(turn, gang.id) if fighter.type == LEADER), None)
    if leader is None and has_roster(turn, gang.id):
        return
    with turn.dice.own_rolls():
        xp, dice = number_or_roll(turn, battle, "winning Leader", amount)
    if leader:
        give_xp(turn, leader, xp)
    turn.reply.tell(gang, f"{leader.name if leader else 'its Leader'} gains {xp} XP for the win{dice}.")


def reward_winning_leaders(turn: Turn, battle: Battle) -> None:
    scenario = scenario_of(turn, battle)
    amount = scenario.leader_xp if scenario else ""
    for gang in map(turn.gang, battle.gangs):
        due = {"xp": amount} if amount and gang.id in battle.winners else None
        follow(
            turn, battle, f"Leader's XP {gang.id}", due, partial(_reward_leader, turn, battle, gang, amount)
        )


TAPPED = {
    "melee": "Took an enemy out in melee",
    "ranged": "Took an enemy out at range",
    "leader": "And that was {}",
    "serious": "Seriously Injured an enemy",
    "xp": "Earned 1 XP some other way",
}
"""By the word that a typed line would have."""


def _may_tap_in(turn: Turn, battle: Battle, gang: Gang) -> list[Fighter]:
    return earners_in(turn, battle, gang) if last_result(turn, gang.id) == battle.id else []


def offer_tapping(turn: Turn, battle: Battle, gang: Gang) -> None:
    if _may_tap_in(turn, battle, gang):
        turn.reply.offer("Tap in XP", tap_in_xp(battle.id, gang.id))


@action("tap_in_xp", of=BOOKKEEPING)
def tap_in_xp(turn: Turn, battle: int, gang: int) -> None:
    """XP from lists of names. It adds to what was entered, so a second deed takes a second go."""
    fought, own = find_battle(turn, battle), acting_gang(turn, gang)
    if not (earners := as_options(_may_tap_in(turn, fought, own))):
        raise Refusal(f"Battle {battle} is not the latest of {own.name}. Use {command('fighter xp')}.")
    again = "For two of one deed, use this again."
    questions = (
        Question(key=word, label=label.format(turn.rules[WORTHY_FOES]), hint=again, options=earners)
        for word, label in TAPPED.items()
    )
    picked = fill(turn, f"XP of {own.name}", tap_in_xp(battle, gang), *questions)
    deeds = {
        name: [word for word in TAPPED if number in picked.picks(word)] for number, name in earners.items()
    }
    if not (lines := [f"{name}: {' '.join(words)}" for name, words in deeds.items() if words]):
        raise Refusal("Nobody was picked, so nothing was changed.")
    turn.reply.title = f"Battle {battle}: XP for {own.name}"
    award(turn, fought, own, Answers((), {"xp": lines}))
    carry_on(turn, fought, own)
