"""Defaults that a battle forces on its gangs. They come back if it turns out that the gang did not fight then."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from rules.core.base.refusals import Refusal
from rules.core.base.text import strong
from rules.core.engine.decisions import Decision, decide, take_default, take_defaults
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import Past, recall_tagged
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.effects import Add, Remove
from rules.core.ledger.journal import Forced, Step, StepId, entry_tag, record_tag
from rules.core.ledger.records import Battle, Gang


@contextmanager
def forced_by(turn: Turn, battle: int, gang: int) -> Iterator[None]:
    """File what happens inside as a default that a battle has forced on a gang."""
    first = len(turn.entry.steps)
    with turn.outside_any_battle():
        yield
    for step in turn.entry.steps[first:-1]:
        step.forced = Forced(battle, gang, first)


def force_defaults(
    turn: Turn, battle: Battle, due: Callable[[Decision], bool], flagged: str | None = None
) -> None:
    """Take the defaults that are due of a battle's gangs. A game of an earlier week is nobody's next battle."""

    def take(turn: Turn, decision: Decision) -> None:
        with forced_by(turn, battle.id, decision.gang):
            take_default(turn, decision)

    if battle.week >= turn.campaign.week:
        take_defaults(turn, lambda decision: decision.gang in battle.gangs and due(decision), flagged, take)


def _fighting(battle: Battle, since_week: int) -> set[int]:
    """A battle's gangs, if it counts as a game of this week or a later one."""
    counts = battle.status != "void" and not battle.only_counts and battle.week >= since_week
    return set(battle.gangs) if counts else set()


def review_defaults(turn: Turn, was: Battle, battle: Battle) -> None:
    """Bring a battle's defaults into line, after a void or a change to its week or its gangs."""
    for gang in sorted(_fighting(was, was.week) - _fighting(battle, was.week)):
        _bring_back(turn, battle, turn.gang(gang))
    if newcomers := _fighting(battle, turn.campaign.week) - _fighting(was, turn.campaign.week):
        reported = battle.report_entry or 0
        force_defaults(turn, battle, lambda d: d.gang in newcomers and d.entry < reported, "before_battle")


def _recent_battles(turn: Turn, changed: Battle, gang: Gang) -> list[Battle]:
    """The changed battle and the gang's others, back to one that stands or is too old to have forced anything open."""
    week = turn.campaign.week
    recent = [changed]
    for other in turn.state.latest_first(Battle, (Gang.kind, gang.id)):
        is_old = max(other.week, other.report_week or 0) < week - 1
        if other.id < changed.id and (is_old or _fighting(other, week)):
            break
        recent.append(other)
    return recent


def _recall_forced(turn: Turn, battles: list[Battle]) -> Past:
    """The entries in which these battles forced defaults, and all that reverse them, such as another battle's void."""
    about = recall_tagged(turn, [record_tag((Battle.kind, battle.id)) for battle in battles])
    forcing = {entry_tag(entry) for (entry, _), step in about.steps.items() if step.forced}
    return recall_tagged(turn, forcing) if forcing else about


def _bring_back(turn: Turn, changed: Battle, gang: Gang) -> None:
    """Reverse the defaults that nothing forces on a gang any more.

    One that a later battle would have forced anyway waits until that is taken back too.
    """
    if turn.campaign.ended or gang.retired:
        return
    recent = _recent_battles(turn, changed, gang)
    past = _recall_forced(turn, recent)
    defaults: dict[tuple[int, Forced], list[StepId]] = {}
    for at in past.standing():
        forced = past.steps[at].forced
        if forced and forced.gang == gang.id and not turn.entry.has_reversed(at):
            defaults.setdefault((at[0], forced), []).append(at)
    for (entry, forced), steps in sorted(defaults.items(), reverse=True):
        week = past.entries[entry].week
        since = [battle for battle in recent if battle.id >= forced.battle]
        is_forced = any(gang.id in _fighting(battle, week) for battle in since)
        is_recent = any(battle.id == forced.battle for battle in since)
        if is_recent and not (is_forced or _has_run_out(turn, past.steps[steps[0]], week)):
            _reverse(turn, gang, past, steps)


def _has_run_out(turn: Turn, first: Step, week: int) -> bool:
    """Whether a week's close or a deadline would by now have taken a default, given its first step and its week."""
    match first.effects:
        case [Remove(kind=Decision.kind, data=data), *_]:
            decision = Decision.model_validate(data)
            is_overdue = decision.deadline is not None and decision.deadline <= turn.now
            return is_overdue or decision.last_week < turn.campaign.week
    return week < turn.campaign.week


def _with_choices(turn: Turn, past: Past, steps: list[StepId]) -> tuple[Past, list[StepId]]:
    """A default's steps, and those of the choices that it led to, such as of an heir, unless they rolled dice."""
    effects = (effect for at in steps for effect in past.steps[at].effects)
    raised = [record_tag(e.key) for e in effects if isinstance(e, Add) and e.kind == Decision.kind]
    if not raised:
        return past, steps
    since = recall_tagged(turn, raised, after=steps[0][0])
    choices = {
        number
        for number, entry in since.entries.items()
        if entry.action == decide.name and not any(step.rolls for step in entry.steps)
    }
    chosen = [at for at in since.standing() if at[0] in choices and not turn.entry.has_reversed(at)]
    return Past([*past.entries.values(), *since.entries.values()]), steps + chosen


def _comes_back_whole(turn: Turn, past: Past, steps: list[StepId]) -> bool:
    """Try the reversal on a copy of the turn. It must leave nothing behind, and nobody owing what they have spent."""
    trial = replace(turn, state=turn.state, dice=turn.dice.for_a_trial())
    trial.entry.steps[:0] = turn.entry.steps
    try:
        rewind = Rewind(trial).reverse(past, steps)
        if rewind.conflicts or rewind.blocked:
            return False
        rewind.settle()
    except Refusal:
        return False
    return not any(
        amount < min(0, turn.gang(gang.id).resources.get(key, 0))
        for gang in trial.state.changed(Gang)
        for key, amount in gang.resources.items()
    )


def _reverse(turn: Turn, gang: Gang, past: Past, steps: list[StepId]) -> None:
    past, steps = _with_choices(turn, past, steps)
    if not _comes_back_whole(turn, past, steps):
        turn.reply.tell(gang, f"has built on what I chose for it in entry {steps[0][0]}, so that stands.")
        return
    rewind = Rewind(turn).reverse(past, steps)
    rewind.settle()
    turn.reply.say(f"What I chose for {strong(gang.name)} is taken back.", *rewind.changes())
