"""A club's rules at a battle's start and result, kept in line with every later change to that battle.

The figures that the rules saw are noted in the journal. A correction is judged by those, and by the rules as they
were then, so only what depended on the change is redone.
"""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from typing import Any

from rules.core.base.text import quiet
from rules.core.campaign.battles.results import recall_battle, unfollow
from rules.core.campaign.club_rules.figures import PLAYED
from rules.core.campaign.club_rules.moments import OF_A_BATTLE, Moment, Noted, NotKnown, When
from rules.core.campaign.club_rules.outcomes.balances import (
    Balances,
    add_up,
    as_they_were,
    at_the_moment,
    depends_on_a_balance,
    depends_on_deals,
    resources_named,
)
from rules.core.campaign.club_rules.outcomes.paying import Levelling
from rules.core.campaign.club_rules.outcomes.territories import TERRITORY, deals_in
from rules.core.campaign.club_rules.rule import CLUB_RULES, ClubRule
from rules.core.campaign.club_rules.running import Due, few_of, judge, perform, tell
from rules.core.campaign.house.earlier import records_as_of
from rules.core.campaign.house.rule import HouseRule, house_rules
from rules.core.engine.points import Ruleset
from rules.core.engine.turn import Turn
from rules.core.ledger.effects import Effect
from rules.core.ledger.journal import Step
from rules.core.ledger.records import Battle, Gang

NOTED = "club figures"
"""How the name of the step that notes a moment's figures begins."""
DONE = "club rule"
"""How the name of each step that a rule caused begins."""


class _Plan:
    """The rules of one of a battle's moments, and what they need of it."""

    def __init__(self, rules: list[ClubRule]) -> None:
        self.rules = rules
        conditions = [condition for rule in rules for condition in rule.conditions]
        levellings = (each for rule in rules for each in rule.outcomes if isinstance(each, Levelling))
        compared = {condition.names[0] for condition in conditions if condition.needs_an_opponent}
        compared |= {rule.who.figure or PLAYED for rule in rules if rule.who.figure or rule.every > 1}
        averaged = {c.names[0] for c in conditions if any(bound == "average" for _, bound in c.bounds)}
        averaged |= {outcome.figure for outcome in levellings if outcome.to == "average"}
        self.figures = dict.fromkeys(figure for rule in rules for figure in rule.figures_read())
        self.compared = sorted(compared)
        self.averaged = sorted(averaged)
        self.tests = dict.fromkeys(c for c in conditions if c.gangs or c.subject == "mark")
        self.balanced = {r.id: resources_named(r.outcomes) for r in rules if depends_on_a_balance(r.outcomes)}
        """By its id, each rule that depends on a balance, with any resources to which that is confined."""


def _plans(rules: Sequence[ClubRule]) -> dict[When, _Plan]:
    """A plan for each of a battle's moments that has a rule."""
    by_moment = {when: [rule for rule in rules if rule.when == when] for when in OF_A_BATTLE}
    return {when: _Plan(own) for when, own in by_moment.items() if own}


def _present_plans(rules: Ruleset) -> dict[When, _Plan]:
    return _plans(rules[CLUB_RULES])


def _steps_in_force(turn: Turn, battle: Battle) -> Iterator[tuple[int, Step]]:
    """A battle's own steps, each with its entry's number, from the journal and then from this turn."""
    if turn.before.get(Battle, battle.id):
        past = recall_battle(turn, battle.id)
        own = (at for at in past.standing() if past.steps[at].battle == battle.id)
        yield from ((at[0], past.steps[at]) for at in own if not turn.entry.has_reversed(at))
    in_hand = (step for step in turn.entry.steps if step.battle == battle.id and step.origin is None)
    yield from ((turn.before.revision + 1, step) for step in in_hand)


def _plans_as_of(turn: Turn, entry: int) -> dict[When, _Plan]:
    then = records_as_of(turn, HouseRule, entry)
    return turn.rules.derived(_present_plans) if then is None else _plans(house_rules(then, ClubRule))


def _note_all_that_may_be_needed(moment: Moment, plan: _Plan) -> None:
    """Read the figures and marks that any other result would need, since they cannot be read later."""
    for gang in moment.gangs:
        for figure in plan.figures:
            moment.figure_if_kept(figure, gang)
        for figure in plan.compared:
            moment.figure_if_kept(figure, gang, going_in=True)
        for figure in plan.averaged:
            with suppress(NotKnown):
                moment.average(figure, gang)
        for condition in plan.tests:
            with suppress(NotKnown):
                condition.holds(moment, gang)


def _result_of(battle: Battle) -> list[Any]:
    """The facts that the standings' figures follow from."""
    return [
        battle.week,
        battle.stake,
        battle.scenario,
        [[r.gang, r.outcome, r.scores] for r in battle.results],
    ]


def _step_name(when: When, due: Due) -> str:
    return f"{DONE} {when} {due.rule.id} {due.gang.id if due.gang else 'once'}"


def _inputs(due: Due) -> dict[str, Any]:
    """What a rule's step is redone for. Only an outcome that reads a figure can differ from one time to the next."""
    varying = {
        str(at): o.model_dump(mode="json", exclude_defaults=True)
        for at, o in due.outcomes.items()
        if o is not due.rule.outcomes[at]
    }
    return {"rule": due.rule.name, **varying}


def keep_in_line(turn: Turn, battle: Battle, when: When, measured: Noted) -> None:
    """Run the rules of a battle's moment. If they have run before, redo only what now comes out otherwise."""
    before = turn.before.get(Battle, battle.id)
    may_have_lost_one = before and turn.state.next_id(HouseRule) - 1 > len(turn.state.all(HouseRule))
    if not (may_have_lost_one or when in turn.rules.derived(_present_plans)):
        return
    battle = turn.latest(battle)
    steps = list(_steps_in_force(turn, battle))
    notes = [(entry, step.inputs) for entry, step in steps if step.name == f"{NOTED} {when}"]
    if notes:
        since = notes[0][0]
    elif before and when == "battle starts":
        since = min(recall_battle(turn, battle.id).entries)
    else:
        since = (battle.report_entry if before else None) or turn.before.revision + 1
    if (plan := _plans_as_of(turn, since).get(when)) is None:
        return
    note = notes[-1][1] if notes else {}
    result = _result_of(battle) if when == "result" else None
    moment = Moment(turn, when, [*map(turn.gang, battle.gangs)], battle, earlier=note.get("figures"))
    moment.measured = measured
    moment.may_be_redone = True
    if when == "result":
        at_start = (step for _, step in steps if step.name.startswith(f"{DONE} battle starts "))
        moment.dealt = deals_in(effect for step in at_start for effect in step.effects)
    moment.is_corrected = bool(note) and note["result"] != result
    _note_all_that_may_be_needed(moment, plan)
    had = at_the_moment(moment) if plan.balanced else Balances()
    if when == "result":
        moment.gangs = [gang for gang in moment.gangs if gang.id not in battle.unscored]
    verdicts = [judge(moment, rule) for rule in plan.rules]
    if (noted := {"result": result, "figures": moment.noted}) != note:
        with turn.step(f"{NOTED} {when}", battle.id, inputs=noted):
            pass
    dues = [due for verdict in verdicts for due in verdict.due]
    earlier = note.get("figures", {})
    moved = {gang for gang, key in had if earlier.get(f"{gang} {key}") != moment.noted.get(f"{gang} {key}")}
    own = [step for _, step in steps if step.name.startswith(f"{DONE} {when} ")]
    tell(moment, _redo(moment, plan, dues, own, had, moved), [] if note else verdicts)


def _unmoved_by_territories(
    turn: Turn, right: dict[str, Due], new: list[Due], effects: dict[str, list[Effect]]
) -> dict[str, Due]:
    """Of the steps that are due as before, those that no change of a deal or of the stake can have made wrong.

    A Territory that was dealt stays. A gang that was dealt nothing tries again, since one may be open to it now.
    """
    dealt_otherwise = {
        gang for name in effects.keys() - right.keys() for gang in deals_in(effects[name]).values()
    }
    is_pool_changed = dealt_otherwise or any(kind == TERRITORY for kind, _ in turn.state.touched)
    dealt_otherwise |= {due.gang.id for due in new if due.gang and due.rule.deals_territories}
    unmoved = {}
    for name, due in right.items():
        gang = due.gang.id if due.gang else 0
        if is_pool_changed and gang and due.rule.deals_territories and not deals_in(effects[name]):
            dealt_otherwise.add(gang)
        elif not (gang in dealt_otherwise and depends_on_deals(due.rule.outcomes)):
            unmoved[name] = due
    return unmoved


def _redo(
    moment: Moment, plan: _Plan, dues: list[Due], steps: list[Step], had: Balances, moved: set[int]
) -> list[tuple[Due, str]]:
    """Make the steps in force match what is due. `moved` has the gangs whose balances a correction has changed."""
    turn = moment.turn
    battle = moment.battle
    assert battle
    wanted = {_step_name(moment.when, due): (due, _inputs(due)) for due in dues}
    standing = {step.name: step.inputs for step in steps if step.inputs}
    effects: dict[str, list[Effect]] = {}
    for step in steps:
        # Keeping its dice cuts a step in two.
        effects.setdefault(step.name, []).extend(step.effects)
    right = {name: due for name, (due, inputs) in wanted.items() if standing.get(name) == inputs}
    if right:
        new = [due for name, (due, _) in wanted.items() if name not in right]
        right = _unmoved_by_territories(turn, right, new, effects)
    for name in standing.keys() - right.keys():
        moved |= {effect.id for effect in effects[name] if effect.kind == Gang.kind}
    for due in (due for name, (due, _) in wanted.items() if name not in right):
        moved |= {due.gang.id} if due.gang else set(battle.gangs)
    for name, due in list(right.items()):
        if (due.gang.id in moved if due.gang else moved) and due.rule.id in plan.balanced:
            del right[name]
    for name in (name for name in reversed(standing) if name not in right):
        unfollow(turn, battle, name)
    done = []
    for name, (due, inputs) in wanted.items():
        if name not in right:
            first = len(turn.entry.steps)
            keys = plan.balanced.get(due.rule.id)
            as_then = (
                as_they_were(turn, had, due.gang, keys) if due.rule.id in plan.balanced else nullcontext()
            )
            with turn.step(name, battle.id, inputs=inputs), as_then:
                done.append((due, perform(moment, due)))
            effects[name] = [effect for step in turn.entry.steps[first:] for effect in step.effects]
        add_up(had, effects[name])
        moment.dealt |= deals_in(effects[name])
    return done


def name_on_card(turn: Turn, battle: Battle) -> None:
    """A card that is redrawn has only each gang's totals, so say which rules are in those."""
    steps = (step for _, step in _steps_in_force(turn, battle) if step.name.startswith(f"{DONE} "))
    if rules := {step.inputs["rule"]: None for step in steps if step.inputs and step.effects}:
        turn.reply.show(quiet(f"Club rules: {few_of(rules)}. Details has what each did."))


def at_the_start(turn: Turn, battle: Battle) -> None:
    keep_in_line(turn, battle, "battle starts", {})


def at_the_result(turn: Turn, battle: Battle) -> None:
    """A battle that was reported without being started has its start too."""
    measured: Noted = {}
    if not battle.unplayed:
        keep_in_line(turn, battle, "battle starts", measured)
    keep_in_line(turn, battle, "result", measured)
