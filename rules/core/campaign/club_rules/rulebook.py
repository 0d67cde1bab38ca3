"""Where a club's rules meet the campaign: a hook for each `when`. It is in force only once there is a rule."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from rules.core.base.refusals import Refusal
from rules.core.campaign import gangs, members
from rules.core.campaign.battles.card import BATTLE_CARD, STORY
from rules.core.campaign.battles.results import BATTLE_OPENED
from rules.core.campaign.battles.steps import BATTLE_STARTED
from rules.core.campaign.calendar import PHASE_CHANGED, calendar_of
from rules.core.campaign.club_rules import figures, in_battles, marks, notices
from rules.core.campaign.club_rules.moments import Moment, When
from rules.core.campaign.club_rules.outcomes.turning import (
    Turning,
    hold_early_close,
    is_called_for,
    show_early_close,
)
from rules.core.campaign.club_rules.rule import CLUB_RULES, ClubRule
from rules.core.campaign.club_rules.running import judge, run
from rules.core.campaign.fixtures.challenges.issuing import CHECK_CHALLENGER
from rules.core.campaign.house.rule import HouseRule
from rules.core.campaign.house.sorts.phases import end_phase_with_this_week
from rules.core.campaign.sides.allegiances import FIRST_SIDE_CHOSEN
from rules.core.campaign.table.competing import competing_gangs
from rules.core.campaign.uses import times_used, use
from rules.core.campaign.weeks import closing
from rules.core.campaign.weeks.clock import STARTED
from rules.core.campaign.weeks.ending import CALLED_TO_END
from rules.core.campaign.weeks.late_start import PAST_WEEK_START
from rules.core.engine.actions import AFTER_ACTION
from rules.core.engine.asking import BEFORE_A_PREVIEW
from rules.core.engine.points import Rulebook
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang, Week

DEATH = "the club's rules for a fighter's death"
RUNNING = rulebook = Rulebook("A club's rules")
rulebook.change(closing.WEEK_START, lambda hooks, _: (figures.note_opening, *hooks))
rulebook.add(PAST_WEEK_START, figures.note_opening)
rulebook.add(AFTER_ACTION, hold_early_close)
rulebook.add(BATTLE_STARTED, in_battles.at_the_start)
rulebook.add(BATTLE_CARD, marks.show_on_card)
rulebook.add(STORY, in_battles.name_on_card)
rulebook.add(closing.STATUS, show_early_close, marks.show_everyones)
rulebook.add(gangs.GANG_CARD, marks.show_own, notices.show_own)


def _rules_for(turn: Turn, *whens: When) -> list[ClubRule]:
    return [rule for rule in turn.rules[CLUB_RULES] if rule.when in whens]


def _run_for_everyone(turn: Turn, *whens: When) -> None:
    if rules := _rules_for(turn, *whens):
        run(Moment(turn, whens[0], competing_gangs(turn)), rules)


def _run_for_a_newcomer(turn: Turn, gang: Gang, rules: Iterable[ClubRule]) -> None:
    has_a_pool = turn.campaign.stage != "founding"
    run(Moment(turn, "gang joins", [gang]), [r for r in rules if has_a_pool or not r.deals_territories])


@rulebook.on(FIRST_SIDE_CHOSEN)
def _gang_joins_a_side(turn: Turn, gang: Gang) -> None:
    _run_for_a_newcomer(
        turn, gang, (rule for rule in _rules_for(turn, "gang joins") if rule.is_only_for_a_side)
    )


@rulebook.on(gangs.JOINED)
def _gang_joins(turn: Turn, gang: Gang) -> None:
    _run_for_a_newcomer(turn, gang, _rules_for(turn, "gang joins"))
    # What it brings with it, from a sheet or a roster, is no rise.
    turn.afterwards.append(partial(figures.note_arrival, turn, gang))


@rulebook.on(STARTED)
def _deal_to_founders(turn: Turn) -> None:
    """There was no pool as they joined. Gangs that move in at a later week have had their deal."""
    rules = [rule for rule in _rules_for(turn, "gang joins") if rule.deals_territories]
    if rules and (turn.call.args.get("week") or 1) == 1:
        run(Moment(turn, "gang joins", competing_gangs(turn)), rules)


@rulebook.on(closing.WEEK_START)
def _week_opens(turn: Turn) -> None:
    if calendar_of(turn).opens_phase(turn.campaign.week):
        _run_for_everyone(turn, "week opens", "phase opens")
    else:
        _run_for_everyone(turn, "week opens")


@rulebook.on(PHASE_CHANGED)
def _phase_opens_at_once(turn: Turn) -> None:
    if calendar_of(turn).opens_phase(turn.campaign.week):
        _run_for_everyone(turn, "phase opens")


def _week_closes(turn: Turn) -> None:
    _run_for_everyone(turn, "week closes")
    if is_called_for(turn, "next_phase"):
        end_phase_with_this_week(turn)


rulebook.change(closing.WEEK_CLOSED, lambda hooks, _: (_week_closes, *hooks))


@rulebook.on(CALLED_TO_END)
def _rule_ends_it(turn: Turn) -> list[bool]:
    """Whether a rule has ended the campaign with this week, or would if the week closed now."""
    ending = Turning(verb="end")
    rules = [rule for rule in _rules_for(turn, "week closes") if ending in rule.outcomes]
    week = turn.state.get(Week, turn.campaign.week)
    if not rules or not week or week.closed or is_called_for(turn, "end"):
        return [is_called_for(turn, "end")]
    moment = Moment(replace(turn, dice=turn.dice.for_a_trial()), "week closes", competing_gangs(turn))
    return [bool(judge(moment, rule).due) for rule in rules]


@rulebook.on(BATTLE_OPENED)
def _starts_with_own_dice(turn: Turn, battle: Battle) -> None:
    """A battle whose players roll their own dice may get to its result without `BATTLE_STARTED`."""
    if battle.status == "started" and battle.rolling == "own dice":
        in_battles.at_the_start(turn, battle)


@rulebook.on(CHECK_CHALLENGER)
def _gang_challenges(turn: Turn, gang: Gang) -> None:
    run(Moment(turn, "challenge", [gang]), _rules_for(turn, "challenge"))


@rulebook.on(members.MEMBER_HIRED)
def _fighter_hired(turn: Turn, gang: Gang, fighter_type: str | None) -> None:
    run(Moment(turn, "fighter hired", [gang], None, fighter_type), _rules_for(turn, "fighter hired"))


@rulebook.on(members.MEMBER_DIED)
def _fighter_dies(
    turn: Turn, gang: Gang, fighter_type: str | None, by: Iterable[int], member: int | None
) -> None:
    """A fighter who is brought back, as by the import of an older roster, sets off no rule by dying again."""
    rules = _rules_for(turn, "fighter dies")
    if not rules or (member and times_used(turn, gang.id, DEATH, member)):
        return
    if member:
        use(turn, gang.id, DEATH, member)
    battle = turn.state.get(Battle, turn.current_step.battle)
    fought_in = battle if battle and gang.id in battle.gangs else None
    killers = tuple(killer for killer in by if killer != gang.id)
    moment = Moment(turn, "fighter dies", [gang], fought_in, fighter_type, killers)
    run(moment, rules)


def _faults(turn: Turn) -> Iterator[tuple[str, str]]:
    """For each house rule that names something which is not there: its sort, and what that is."""
    for rule in turn.state.all(HouseRule):
        try:
            rule.check_what_it_names(turn)
        except Refusal as refusal:
            yield rule.what, f"{rule.name} › {refusal.report.lines[0]}"


def _keep_what_is_named(turn: Turn) -> None:
    """Refuse any change to the house rules or rulings that takes away something which a rule or a deed names."""
    if not (turn.before.revision and turn.person):
        return
    changed = any(kind == HouseRule.kind for kind, _ in turn.state.touched)
    if not (changed or turn.campaign.rulings != turn.before.campaign.rulings):
        return
    if (found := set(_faults(turn))) and (new := found - set(_faults(replace(turn, state=turn.before)))):
        sort, fault = min(new)
        raise Refusal(
            f"A {sort} of the club needs that as it is. {fault}", f"Change or remove that {sort} first."
        )


rulebook.add(BEFORE_A_PREVIEW, _keep_what_is_named)
rulebook.add(AFTER_ACTION, _keep_what_is_named)
