"""A player's Undo of a private act, which is any entry on their gang's receipt, or a choice in a battle."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules.core.base.refusals import Refusal
from rules.core.base.report import Offer
from rules.core.base.text import capital, command, first_few, listed, quoted, shortened, strong
from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.gangs import require_active, require_control, show_holdings
from rules.core.campaign.income import RESOURCES, signed
from rules.core.campaign.mending.leave import Why, is_too_late, needs_leave
from rules.core.campaign.mending.reliance import RELIANCES, Reliance, built_upon, crowding, debts
from rules.core.campaign.undo import finish_undoing, steps_to_undo, take_back_entry
from rules.core.engine.actions import action
from rules.core.engine.decisions import DEFAULT_DICE, TOPICS, Decision, decide, present
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import OverLimit
from rules.core.engine.undoing.past import Past, find_entry
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.effects import Add, Count, Effect, Remove
from rules.core.ledger.journal import Entry, StepId
from rules.core.ledger.records import Gang

LONGEST_LABEL = 60
MOST_ROLLS_SHOWN = 6


def is_private_act(entry: Entry) -> bool:
    """Whether an entry is listed on a receipt. An undo has its receipt's tag too."""
    return entry.receipt is not None and not any(step.origin for step in entry.steps)


def gang_on(turn: Turn, receipt: str) -> Gang:
    """The gang whose receipt has this tag."""
    return turn.gang(int(receipt.split()[1]))


def _choice_made(entry: Entry) -> Decision | None:
    """The decision that an entry settled, if a battle raised it and it was one gang's own affair."""
    effects = (effect for step in entry.steps for effect in step.effects)
    settled = (e.data for e in effects if isinstance(e, Remove) and e.kind == Decision.kind)
    if entry.action != decide.name or entry.overrode or (data := next(settled, None)) is None:
        return None
    decision = Decision.model_validate(data)
    is_private = not (decision.until_result or TOPICS[decision.topic].public)
    return decision if decision.battle and is_private else None


def whose_act(turn: Turn, entry: Entry) -> Gang | None:
    """The gang whose player may undo an entry. A choice in a battle is told on its card, and on no receipt."""
    if entry.receipt and is_private_act(entry):
        return gang_on(turn, entry.receipt)
    choice = _choice_made(entry)
    gang = turn.state.get(Gang, choice.gang) if choice else None
    return gang if gang and gang.player == entry.player else None


def undo_label(act: Entry) -> str:
    return shortened(f"Undo {act.number}: {capital(act.deed or act.title)}", LONGEST_LABEL)


def resources_moved(turn: Turn, gang: Gang, effects: Iterable[Effect]) -> str:
    """What some effects add to a gang's resources, as in “−40 credits and +1 Meat”."""
    moved: Counter[str | None] = Counter()
    for effect in effects:
        if isinstance(effect, Count) and effect.key == (Gang.kind, gang.id):
            moved[effect.entry] += effect.amount
    return listed(signed(known, moved[known.key]) for known in turn.rules[RESOURCES] if moved[known.key])


def _refusal(turn: Turn, gang: Gang, act: Entry, goal: int, reliance: Reliance) -> Refusal:
    """Name what relies on an act, and offer to undo it if it is another of the gang's own."""
    later = reliance.entry
    lines = [f"{quoted(act.title)} cannot be undone yet. {reliance.what}"]
    if later:
        lines.append(f"That is entry {later.number}: {later.title}.")
    if later and (owner := whose_act(turn, later)) and owner.id == gang.id:
        first = Offer(label=undo_label(later), call=undo_act(later.number, goal), weight="main")
        return Refusal(*lines, "Undo that first.", offers=[first])
    return Refusal(*lines, f"Ask an Arbitrator, who can use {command('arbitrator undo')}.")


def _refuse_if_relied_on(turn: Turn, gang: Gang, act: Entry, goal: int, found: Iterable[Reliance]) -> None:
    """What no Undo can clear is named first, so that the player does not undo other acts in vain."""
    if reliance := min(found, key=lambda each: each.entry is not None, default=None):
        raise _refusal(turn, gang, act, goal, reliance)


def _other_gangs(rewind: Rewind, gang: Gang) -> set[int]:
    """The other players' gangs whose books a reversal has changed."""
    turn = rewind.turn
    keys = {effect.key for effect in rewind.applied}
    records = [record for key in keys for state in (turn.before, turn.state) if (record := state.at(key))]
    keys |= {link for record in records if not record.bookkeeping for link in record.links()}
    return {number for kind, number in keys if kind == Gang.kind and turn.gang(number).player != gang.player}


def _rolls_seen(past: Past, steps: list[StepId]) -> Iterator[str]:
    """What an act and its choices rolled. A week's close that took a default has others' dice in it too."""
    numbers = {at[0] for at in steps}
    effects = (effect for at in steps for effect in past.steps[at].effects)
    decisions = {effect.id for effect in effects if effect.kind == Decision.kind}
    for entry in (past.entries[number] for number in sorted(numbers)):
        for step in entry.steps:
            if entry.receipt or entry.action == decide.name or step.follows in numbers:
                yield from map(str, step.rolls)
            elif step.name == DEFAULT_DICE and step.inputs.get("decision") in decisions:
                yield "a choice made at random"


def _asks_leave(rewind: Rewind, gang: Gang, act: Entry, past: Past, steps: list[StepId]) -> bool:
    """Put the undo to the gang's last opponent if it needs leave, and return whether that was done."""
    turn = rewind.turn
    others = _other_gangs(rewind, gang)
    rolls = list(_rolls_seen(past, steps))
    reasons = {
        Why.SEEN_ROLL: bool(rolls),
        Why.OTHER_BOOKS: bool(others),
        Why.LATE: is_too_late(turn, gang, act),
    }
    why = [reason for reason, holds in reasons.items() if holds]
    # An opponent cannot give leave for a third gang.
    battles = (b for b in battles_of(turn, gang.id) if not others or others == set(b.enemies_of(gang.id)))
    battle = next(battles, None) if why else None
    changes = [*turn.reply.said]
    if rolls:
        changes.append(
            f"Rolled: {'; '.join(first_few(rolls, MOST_ROLLS_SHOWN))}. Those dice are kept for next time."
        )
    return needs_leave(turn, gang, battle, why, f"undo entry {act.number}", changes)


@action("undo_act", "open")
def undo_act(turn: Turn, entry: int, goal: int | None = None) -> None:
    """`goal` is the act that the player set out to undo, if this one was in its way."""
    act = find_entry(turn, entry)
    if (gang := whose_act(turn, act)) is None:
        raise Refusal(f"Only an Arbitrator can undo entry {entry}, with {command('arbitrator undo')}.")
    require_control(turn, gang)
    require_active(turn, gang)
    past, steps = steps_to_undo(turn, act)
    _refuse_if_relied_on(turn, gang, act, goal or entry, built_upon(turn, act, past, steps))
    rewind = Rewind(turn, tells_holdings=False)
    take_back_entry(rewind, act, past, steps)
    _refuse_if_relied_on(
        turn, gang, act, goal or entry, [*debts(rewind, act), *RELIANCES(turn, rewind, gang, act)]
    )
    try:
        finish_undoing(rewind, act, past, steps)
    except OverLimit as over:
        raise _refusal(turn, gang, act, goal or entry, crowding(turn, act, over)) from None
    if moved := resources_moved(turn, gang, rewind.applied):
        turn.reply.say(f"{strong(gang.name)}: {moved}")
    if _asks_leave(rewind, gang, act, past, steps):
        return
    turn.reply.private = turn.entry.own_gang is not None
    show_holdings(turn, turn.latest(gang))
    for effect in rewind.applied:
        is_back = isinstance(effect, Add) and effect.kind == Decision.kind
        if is_back and (choice := turn.state.get(Decision, effect.id)) and choice.gang == gang.id:
            present(turn, choice)
    if goal:
        turn.reply.offer(undo_label(find_entry(turn, goal)), undo_act(goal), "main")
