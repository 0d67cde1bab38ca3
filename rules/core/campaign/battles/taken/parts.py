"""The parts of a step: one for each fighter or reward. A change redoes only those whose facts differ."""

from collections.abc import Callable, Mapping
from typing import Any

from rules.core.base.refusals import Refusal
from rules.core.campaign.battles.taken.own_dice import OWN_DICE, own_dice
from rules.core.campaign.battles.taken.taking import Part, Taking, holding, in_hand, stored_ids
from rules.core.engine.decisions import Decision
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import Past
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.effects import Add, Remove
from rules.core.ledger.journal import Step, StepId


def _decisions(step: Step, effect_type: type[Add | Remove]) -> set[int]:
    return {e.id for e in step.effects if isinstance(e, effect_type) and e.kind == Decision.kind}


def _with_choices(past: Past, steps: list[StepId]) -> list[StepId]:
    """Those of the steps that stand, with the steps that settled their decisions, and so on down."""
    own = set(steps)
    found = []
    raised: set[int] = set()
    settling = None
    for at in past.standing():
        step = past.steps[at]
        if step.follows and (settled := _decisions(step, Remove)):
            settling = (at[0], step.follows) if settled & raised else None
        if at in own or (settling == (at[0], step.follows) and step.battle and step.name != OWN_DICE):
            found.append(at)
            raised |= _decisions(step, Add)
    return [at for at in found if past.steps[at].matters]


def take_back(turn: Turn, taking: Taking, steps: list[StepId]) -> list[str]:
    """Reverse some of what the step did before, and say what that changed. It is refused if anything must stay."""
    standing = [at for at in _with_choices(taking.past, steps) if not turn.entry.has_reversed(at)]
    if not standing:
        return []
    rewind = Rewind(turn).reverse(taking.past, standing)
    if rewind.blocked:
        raise Refusal(f"Something later relies on that: {rewind.obstacles()}", "Undo that first.")
    rewind.settle()
    return [*rewind.changes(), *rewind.notes()]


def drop_parts(turn: Turn, taking: Taking, parts: list[Part]) -> None:
    taking.takes_away_harm |= any(part.harm for part in parts)
    taking.undoes_a_roll |= any(part.rolled and not part.harm for part in parts)
    turn.reply.say(*take_back(turn, taking, [at for part in parts for at in part.steps]))


def earlier_parts(kind: str) -> dict[int, Part]:
    """The parts of one kind that stood before this change, less any that an Arbitrator has undone."""
    taking = in_hand()
    if taking is None or taking.earlier is None:
        return {}
    past = taking.past
    return {
        int(subject): part
        for subject, part in taking.earlier.parts.get(kind, {}).items()
        if all(at in past.steps and past.in_force(at) for at in part.steps)
    }


def do_parts(
    turn: Turn, kind: str, due: Mapping[int, Any], apply: Callable[[int], object], *, harm: bool = False
) -> list[int]:
    """Apply something to each subject, with its own dice, and return the ids of those to which that was done now.

    `due` gives each subject's facts, as plain JSON. In a change, a part whose facts are the same stands, with any
    choice that followed from it, and the rest are taken back first.
    """
    if (taking := in_hand()) is None:
        for subject in due:
            apply(subject)
        return list(due)
    earlier = earlier_parts(kind)
    parts = {
        subject: part for subject, part in earlier.items() if subject in due and due[subject] == part.facts
    }
    drop_parts(turn, taking, [part for subject, part in earlier.items() if subject not in parts])
    new = [subject for subject in due if subject not in parts]
    for subject in new:
        start = len(turn.entry.steps)
        with (
            own_dice(turn, taking.battle, f"{kind} {subject}") as dice,
            holding(None),
            turn.step(turn.current_step.name, taking.battle),
        ):
            apply(subject)
            places = set(range(start, len(turn.entry.steps)))
        taking.in_parts |= places
        steps = stored_ids(turn, taking.battle, places)
        parts[subject] = Part(facts=due[subject], steps=steps, harm=harm, rolled=bool(dice.used))
    taking.taken.parts[kind] = {str(subject): part for subject, part in parts.items()}
    return new
