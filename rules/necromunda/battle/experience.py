"""XP for a whole crew at once, from a line per fighter that says what they did."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from rules.core.base.names import LONGEST_NAME, fold, lookup, unknown
from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import aside, command, quiet, quoted, strong
from rules.core.campaign.amounts.amount import Quantity
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.lineup import find_battle
from rules.core.campaign.battles.results import follow
from rules.core.campaign.battles.steps import BattleStep, carry_on
from rules.core.campaign.battles.taken.parts import do_parts, earlier_parts
from rules.core.campaign.battles.taken.taking import being_changed
from rules.core.campaign.gangs import acting_gang
from rules.core.campaign.uses import last_result
from rules.core.engine.actions import action
from rules.core.engine.forms import Answers, fill
from rules.core.engine.points import Hooks, Slot, Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.basics import BOOKKEEPING
from rules.necromunda.battle.crews import crew_of, taking_part, update_crew
from rules.necromunda.battle.deeds import DEEDS, TAKEDOWNS, WAYS, UnclearError, read_deeds
from rules.necromunda.battle.scenarios import role_of, scenario_of
from rules.necromunda.fighters.advancements import show_advancements_due
from rules.necromunda.fighters.harm import BATTLE_CONDITIONS
from rules.necromunda.fighters.records import (
    CHAMPION,
    FATES,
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
DEEDS_DONE = Hooks[[Turn, Battle, Fighter, Counter[str]]](
    "what else follows from a fighter's deeds in a battle"
)
WORTHY_FOES = Value("the foes who are worth extra XP to take Out of Action, in words", "a Leader or Champion")
WORTHY_TYPES = Value[tuple[str, ...]](
    "the types of fighter that are worth extra XP to take Out of Action", (LEADER, CHAMPION)
)
PER_ENEMY = "Prison Break defender XP"
MOST_PER_FIGHTER = 99
EXAMPLES = "melee kill, 2 ranged kills, melee kill on a Leader, serious injury, 1 XP"


def earners_in(turn: Turn, battle: Battle, gang: Gang) -> list[Fighter]:
    return [fighter for fighter in taking_part(turn, battle, gang.id) if gains_xp(turn, fighter)]


def xp_question(turn: Turn, battle: Battle, gang: Gang) -> Question | None:
    earners = earners_in(turn, battle, gang)
    earlier = being_changed()
    is_done = "xp" not in earlier.answers if earlier else crew_of(turn, battle, gang.id).xp_done
    if is_done or not (earners or earlier):
        return None
    return Question(
        key="xp",
        label="More XP (or leave it, and tap it in after)",
        hint=f"Such as: {EXAMPLES}. Or m, r, l, s.",
        text="\n".join(f"{fighter.name}: " for fighter in earners),
        long=True,
    )


def _fighter_and_deeds(line: str, fighters: dict[str, list[Fighter]]) -> tuple[Fighter, str]:
    """Split a line into its fighter and the rest. The longest name that fits wins, and it may hold a colon."""
    colon = line.rfind(":")
    # A name ignores punctuation, so it must not end in the minus of a number.
    ends = (match.end() for match in re.finditer(r"\w+|[^\w\s−–-]|[−–-](?![0-9])", line[: 2 * LONGEST_NAME]))
    for cut in [colon] * (colon > 0) + [end for end in ends if end > colon][::-1]:
        if fighter := lookup(line[:cut], fighters.get(fold(line[:cut]), ())):
            return fighter, line[cut:].lstrip(": ")
    if lookup(first := line.partition(":")[0], fighters.get(fold(first), ())):
        raise Refusal(
            f"I cannot read {quoted(line)}. Give each fighter a line, with one colon after the name."
        )
    known = (namesakes[0].name for namesakes in fighters.values())
    raise unknown(line.rpartition(":")[0] or line, known, "fighter in this gang")


def _deeds(turn: Turn, battle: Battle, fighter: Fighter, typed: str) -> Counter[str]:
    unreadable = f"I cannot read {quoted(typed)} as XP for {fighter.name}."
    usage = f"Write it as in: {EXAMPLES}. Dice such as D3 will do, or a number up to {MOST_PER_FIGHTER}."
    try:
        deeds, dice = read_deeds(typed, turn.rules[WORTHY_TYPES])
    except UnclearError as unclear:
        raise Refusal(unreadable, str(unclear) or usage) from None
    conditions = BATTLE_CONDITIONS(turn, battle)
    if deeds["out"] and conditions.bonus_xp_for in WAYS:
        reason = f"{conditions.name} gives more for a {DEEDS[conditions.bonus_xp_for].name}"
        raise Refusal(unreadable, f"{reason}, so say whether each kill was melee or ranged.")
    for notation in dice:
        roll = turn.dice.roll(notation)
        turn.reply.say(quiet(f"{fighter.name}, {roll}"))
        deeds["other"] += roll.total
    if deeds.total() > MOST_PER_FIGHTER:
        raise Refusal(unreadable, usage)
    return deeds


def _xp_for(turn: Turn, deed: str) -> int:
    return number_of(turn, amount) if (amount := DEEDS[deed].amount) else 1


def _working(turn: Turn, deeds: Counter[str], bonuses: dict[str, int]) -> str:
    parts = []
    for key, deed in DEEDS.items():
        if not (times := deeds[key]):
            continue
        if key == "other":
            parts.append(f"{times} other")
        else:
            name = turn.rules[WORTHY_FOES] if key == "leader" else deed.name
            parts.append(f"{_xp_for(turn, key) * times} for {name}" + (f" ×{times}" if times > 1 else ""))
    extra = ", ".join(f"{bonus} for {why}" for why, bonus in bonuses.items() if bonus)
    return " + ".join(parts) + (f", with {extra}" if extra else "")


def _give(turn: Turn, battle: Battle, fighter: Fighter, deeds: Counter[str]) -> None:
    scenario = scenario_of(turn, battle)
    conditions = BATTLE_CONDITIONS(turn, battle)
    per_enemy = scenario and scenario.xp_per_enemy and scenario.xp_per_enemy == role_of(battle, fighter.gang)
    bonuses = {
        conditions.name: deeds[conditions.bonus_xp_for or ""] * conditions.bonus_xp,
        "a mutation": sum(BONUS_XP(turn, fighter, deed) * times for deed, times in deeds.items()),
        "the scenario": sum(deeds[deed] for deed in TAKEDOWNS) * number_of(turn, PER_ENEMY)
        if per_enemy
        else 0,
    }
    if not (
        earned := sum(_xp_for(turn, deed) * times for deed, times in deeds.items()) + sum(bonuses.values())
    ):
        return
    if give_xp(turn, fighter, earned):
        DEEDS_DONE(turn, battle, fighter, deeds)
        total = f"{strong(fighter.name)} +{earned} XP, now {turn.latest(fighter).xp}."
        turn.reply.say(f"{total} {aside(_working(turn, deeds, bonuses))}")
    else:
        fate = turn.latest(fighter).fate
        state = f"of the type {fighter.type}" if fate == "alive" else FATES[fate]
        turn.reply.say(f"{fighter.name} is {state}, and gains no XP.")


@contextmanager
def _awarding(turn: Turn, battle: Battle, gang: Gang) -> Iterator[None]:
    with turn.step("xp", battle.id):
        update_crew(turn, battle, gang.id, xp_done=True)
        yield
    show_advancements_due(turn, gang)


def award(turn: Turn, battle: Battle, gang: Gang, answers: Answers) -> None:
    with _awarding(turn, battle, gang):
        give_as_typed(turn, battle, gang, answers)


def give_as_typed(turn: Turn, battle: Battle, gang: Gang, answers: Answers) -> None:
    """Give the XP that was typed on the form. A shared name means the fighter who took part, or else the newest."""
    took_part = {fighter.id for fighter in taking_part(turn, battle, gang.id)}
    fighters: dict[str, list[Fighter]] = {}
    for fighter in sorted(everyone(turn, gang.id), key=lambda f: (f.id not in took_part, -f.id)):
        fighters.setdefault(fold(fighter.name), []).append(fighter)
    due: dict[int, dict[str, Any]] = {}
    for fighter, rest in (_fighter_and_deeds(line, fighters) for line in answers.lines("xp")):
        if rest:
            due.setdefault(fighter.id, {"earns": gains_xp(turn, fighter), "typed": []})["typed"].append(rest)

    def give(number: int) -> None:
        fighter = turn.state.one(Fighter, number)
        for typed in due[number]["typed"]:
            _give(turn, battle, fighter, _deeds(turn, battle, fighter, typed))

    do_parts(turn, "xp", due, give)


def _reward_leader(turn: Turn, battle: Battle, gang: Gang, amount: Quantity) -> None:
    leader = next((fighter for fighter in roster(turn, gang.id) if fighter.type == LEADER), None)
    if leader is None and has_roster(turn, gang.id):
        return
    with turn.dice.own_rolls():
        xp, dice = amount.roll_once(turn, battle, "winning Leader")
    if leader:
        give_xp(turn, leader, xp)
    turn.reply.tell(gang, f"{leader.name if leader else 'its Leader'} gains {xp} XP for the win{dice}.")


def reward_winning_leaders(turn: Turn, battle: Battle) -> None:
    scenario = scenario_of(turn, battle)
    amount = scenario.leader_xp if scenario else None
    for gang in map(turn.gang, battle.gangs):
        due = {"xp": amount} if amount and gang.id in battle.winners else None
        reward = partial(_reward_leader, turn, battle, gang, amount or Quantity(0))
        follow(turn, battle, f"Leader's XP {gang.id}", due, reward)


TAPPED = {
    "melee": "Took an enemy out in melee",
    "ranged": "Took an enemy out at range",
    "leader": "And that was {}",
    "serious": "Seriously Injured an enemy",
    "xp": "Earned 1 XP some other way",
}
"""The label of each list of names on the Tap in XP form, by its deed. "xp" stands for any other deed."""


def _may_tap_in(turn: Turn, battle: Battle, gang: Gang) -> list[Fighter]:
    return earners_in(turn, battle, gang) if last_result(turn, gang.id) == battle.id else []


def offer_tapping(turn: Turn, battle: Battle, gang: Gang) -> None:
    if _may_tap_in(turn, battle, gang):
        turn.reply.offer("Tap in XP", tap_in_xp(battle.id, gang.id))


def _tap_in(turn: Turn, battle: Battle, gang: Gang) -> None:
    earners = earners_in(turn, battle, gang)
    again = "For two of one deed, use this again."
    questions = (
        Question(
            key=word, label=label.format(turn.rules[WORTHY_FOES]), hint=again, options=as_options(earners)
        )
        for word, label in TAPPED.items()
    )
    picked = fill(turn, f"XP of {gang.name}", turn.call, *questions)
    ticks = {fighter.id: [word for word in TAPPED if fighter.id in picked.ids(word)] for fighter in earners}
    if not any(ticks.values()):
        way_out = " To take it all back, press Undo tapped XP." if being_changed() else ""
        raise Refusal(f"Nobody was picked, so nothing was changed.{way_out}")
    # One who has left the gang since is not on the form, and keeps what they were given.
    due = {number: part.facts for number, part in earlier_parts("xp").items()} | ticks

    def give(number: int) -> None:
        deeds = Counter(word if word in DEEDS else "other" for word in due[number])
        _give(turn, battle, turn.state.one(Fighter, number), deeds)

    turn.reply.title = f"Battle {battle.id}: XP for {gang.name}"
    with _awarding(turn, battle, gang):
        do_parts(turn, "xp", {number: words for number, words in due.items() if words}, give)


TAPPING = BattleStep(
    "tapped xp",
    "Tap in XP",
    _tap_in,
    lambda turn, battle, gang: bool(earners_in(turn, battle, gang)),
    "after",
    optional=True,
    called="tapped XP",
)


@action("tap_in_xp", of=BOOKKEEPING)
def tap_in_xp(turn: Turn, battle: int, gang: int) -> None:
    """Give XP by picking fighters from a list for each deed. Each use adds to the XP that was entered before."""
    fought = find_battle(turn, battle)
    own = acting_gang(turn, gang)
    if not _may_tap_in(turn, fought, own):
        raise Refusal(f"Battle {battle} is not the latest of {own.name}. Use {command('fighter xp')}.")
    TAPPING.take(turn, fought, own)
    carry_on(turn, fought, own)
