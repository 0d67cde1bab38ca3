"""Running a club's rules at a moment. All are judged before any is performed, so none can set off another."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core.base.lines import Line
from rules.core.base.names import fold
from rules.core.base.text import first_few, listed, quiet, strong
from rules.core.campaign.battles.kept_rolls import battle_that_keeps_dice, draw
from rules.core.campaign.calendar import CALENDAR, is_side_week
from rules.core.campaign.club_rules.figures import PLAYED
from rules.core.campaign.club_rules.moments import CLUB, OF_A_BATTLE, Moment, NotKnown
from rules.core.campaign.club_rules.outcomes.outcome import Act
from rules.core.campaign.club_rules.outcomes.verbs import AnyOutcome
from rules.core.campaign.club_rules.rule import ClubRule
from rules.core.engine.showing import DETAILS_BUTTON
from rules.core.ledger.record import Record, ids_of
from rules.core.ledger.records import Gang

MOST_RULES_SHOWN = 6
MOST_NAMED = 6


class RuleUse(Record):
    """A time that a rule ran, if it may run only so many times, or once in a phase."""

    kind = "rule use"
    bookkeeping = True
    refers_to = ids_of(gang="gang")
    rule: int
    author: str = CLUB.key
    gang: int | None
    """None for a rule that runs once for the campaign."""
    occasion: str = ""
    """The battle or the phase that it ran for, if any."""


class Due(NamedTuple):
    """What one rule is to do for one gang or, with none, for the campaign."""

    rule: ClubRule
    gang: Gang | None
    outcomes: dict[int, AnyOutcome]
    """Each is settled, and is under its place in the rule."""


@dataclass
class Verdict:
    rule: ClubRule
    due: list[Due] = field(default_factory=list)
    not_known: list[NotKnown] = field(default_factory=list)


def _occasion(moment: Moment, rule: ClubRule) -> str:
    calendar = moment.turn.rules[CALENDAR]
    if rule.when == "phase opens" and calendar:
        openings = (week for week in range(1, moment.week) if calendar.opens_phase(week))
        return f"{moment.phase} {sum(calendar.phase(week).name == moment.phase for week in openings) + 1}"
    return f"battle {moment.battle.id}" if moment.battle and rule.when in OF_A_BATTLE else ""


def _is_counted(rule: ClubRule, gang: Gang | None) -> bool:
    """Whether a `RuleUse` is kept of this."""
    return (bool(rule.times) or rule.when == "phase opens") and (gang is None) == (rule.who.sort == "once")


def _has_a_use_left(moment: Moment, rule: ClubRule, gang: Gang | None) -> bool:
    if not _is_counted(rule, gang):
        return True
    occasion = _occasion(moment, rule)
    uses = moment.turn.state.where(RuleUse, "gang", gang.id if gang else None)
    occasions = [use.occasion for use in uses if (use.author, use.rule) == (moment.author.key, rule.id)]
    if occasion and occasion in occasions:
        # A battle is judged again after any change to it, and a phase that is put off may open twice.
        return rule.when != "phase opens"
    return not rule.times or len(occasions) < rule.times


def _weeks_so_far(moment: Moment, rule: ClubRule) -> int:
    """Which week this is of the rule's phases, or of the campaign."""
    calendar = moment.turn.rules[CALENDAR]
    if not (calendar and rule.phases):
        return moment.week
    return sum(calendar.phase(week).name in rule.phases for week in range(1, moment.week + 1))


def is_its_time(moment: Moment, rule: ClubRule) -> bool:
    battle = moment.battle
    if rule.phases and moment.phase not in rule.phases:
        return False
    if rule.scenarios and not (battle and fold(battle.scenario or "") in map(fold, rule.scenarios)):
        return False
    if not (battle and (rule.when in OF_A_BATTLE or rule.who.sort == "opponent")):
        return rule.every == 1 or _weeks_so_far(moment, rule) % rule.every == 0
    if is_side_week(moment.turn, battle.week) and not rule.phases:
        return False
    return not battle.unplayed or rule.is_for_unplayed_games


def qualifies(moment: Moment, rule: ClubRule, gang: Gang) -> bool:
    """Raises `NotKnown` only if no other condition rules the gang out."""
    if rule.every > 1 and rule.when in OF_A_BATTLE:
        nth_game = moment.figure(PLAYED, gang, going_in=True) + 1
        if nth_game % rule.every:
            return False
    doubt = None
    for condition in rule.conditions:
        try:
            if not condition.holds(moment, gang):
                return False
        except NotKnown as not_known:
            doubt = not_known
    if doubt:
        raise doubt
    return _has_a_use_left(moment, rule, gang)


def _pick_at_random(moment: Moment, rule: ClubRule, gangs: list[Gang]) -> list[Gang]:
    turn = moment.turn
    count = min(rule.who.count, len(gangs))
    if moment.battle is None:
        return turn.dice.pick(gangs, count)
    keeper = battle_that_keeps_dice(turn, moment.battle, min(moment.battle.gangs))
    left = {gang.id: gang for gang in gangs}
    purpose = f"{moment.author.key} {rule.id} pick"
    return [left.pop(draw(turn, keeper, f"{purpose} {n}", sorted(left))) for n in range(count)]


def judge(moment: Moment, rule: ClubRule) -> Verdict:
    if not (is_its_time(moment, rule) and _has_a_use_left(moment, rule, None)):
        return Verdict(rule)
    candidates, not_known = rule.who.among(moment)
    verdict = Verdict(rule, not_known=not_known)
    gangs = []
    for gang in candidates:
        try:
            gangs += [gang] if qualifies(moment, rule, gang) else []
        except NotKnown as doubt:
            verdict.not_known.append(doubt)
    if not gangs and (rule.conditions or rule.who.sort != "once" or moment.battle):
        return verdict
    if rule.who.sort == "random":
        gangs = _pick_at_random(moment, rule, gangs)
    shared = {place: outcome for place, outcome in enumerate(rule.outcomes) if rule.is_done_once(outcome)}
    own = {place: outcome for place, outcome in enumerate(rule.outcomes) if place not in shared}
    if shared or _is_counted(rule, None):
        verdict.due.append(Due(rule, None, shared))
    for gang in moment.gangs if rule.who.sort == "once" else gangs:
        try:
            settled = {place: outcome.settled(moment, gang) for place, outcome in own.items()}
            verdict.due += [Due(rule, gang, settled)] if own or _is_counted(rule, gang) else []
        except NotKnown as doubt:
            verdict.not_known.append(doubt)
    return verdict


def perform(moment: Moment, due: Due) -> str:
    """Do what is due, and say what came of it."""
    rule = due.rule
    gang = due.gang.id if due.gang else None
    author = moment.author
    if _is_counted(rule, due.gang):
        occasion = _occasion(moment, rule)
        moment.turn.add(RuleUse(id=0, author=author.key, rule=rule.id, gang=gang, occasion=occasion))
    told = []
    for place, outcome in due.outcomes.items():
        purpose = author.dice_for(rule.id, place, gang) if moment.battle else ""
        if came_of_it := outcome.perform(Act(moment, rule.name, purpose, due.gang)):
            told.append(came_of_it)
    return "; ".join(told)


def _lines(done: Iterable[tuple[Due, str]]) -> Iterator[tuple[str, str, list[Line]]]:
    """For each rule: its name, a line for everyone, and one for each gang if that line has no room for them all."""
    by_rule: dict[str, dict[str, list[str]]] = {}
    for due, told in done:
        if told:
            by_rule.setdefault(due.rule.name, {}).setdefault(told, []).extend(
                [due.gang.name] if due.gang else []
            )
    for rule, gangs_by_outcome in by_rule.items():
        parts = []
        for told, gangs in gangs_by_outcome.items():
            parts.append(f"{', '.join(first_few(gangs, MOST_NAMED))}: {told}" if gangs else told)
        is_cut = max(len(parts), *map(len, gangs_by_outcome.values())) > MOST_NAMED + 1
        name = strong(rule)
        each = (
            Line(f"{name} · {gang}: {told}", "working", gang)
            for told, gangs in gangs_by_outcome.items()
            for gang in gangs
        )
        yield rule, f"{name} · {' · '.join(first_few(parts, MOST_NAMED))}", [*each] if is_cut else []


def what_is_not_known(doubts: Iterable[NotKnown]) -> str:
    """As in “the Gang Rating of Saints and Dogs”."""
    whose: dict[str, dict[str, None]] = {}
    for doubt in doubts:
        whose.setdefault(doubt.what, {})[doubt.of] = None
    return listed(f"the {what} of {few_of(names)}" for what, names in whose.items())


def few_of(names: Iterable[str], last: str = "and") -> str:
    names = list(names)
    shown = first_few(names, MOST_NAMED)
    return listed(
        shown if len(shown) == len(names) else [*shown[:-1], f"{len(names) - MOST_NAMED:,} more"], last
    )


def tell(moment: Moment, done: Iterable[tuple[Due, str]], verdicts: Sequence[Verdict]) -> None:
    """Say what each rule did, and whom it skipped. Past a few rules or gangs, the rest are under Details."""
    reply = moment.turn.reply
    told = list(_lines(done))
    for verdict in (verdict for verdict in verdicts if verdict.not_known):
        unknown = what_is_not_known(verdict.not_known)
        name = verdict.rule.name
        told.append((name, quiet(f"{name} is skipped where it needs {unknown}, which I do not know."), []))
    for _, line, of_each_gang in told[:MOST_RULES_SHOWN]:
        reply.say(line)
        with reply.in_details():
            reply.say(*of_each_gang)
    with reply.in_details():
        for _, line, of_each_gang in told[MOST_RULES_SHOWN:]:
            reply.say(line, *of_each_gang)
    if cut := {rule: None for at, (rule, _, each) in enumerate(told) if each or at >= MOST_RULES_SHOWN}:
        reply.show(
            quiet(f"{'Details, on the card, has' if moment.battle else 'Details has'} more on {few_of(cut)}.")
        )
        if not moment.battle:
            DETAILS_BUTTON(moment.turn)


def run(moment: Moment, rules: Iterable[ClubRule]) -> None:
    """Run these rules as part of the step in hand, so that they are taken back with it."""
    verdicts = [judge(moment, rule) for rule in rules]
    with moment.turn.dice.own_rolls():
        done = [(due, perform(moment, due)) for verdict in verdicts for due in verdict.due]
    tell(moment, done, verdicts)
