"""The buttons by which My turn lets a gang mend each step that it has done."""

from rules.core.campaign.battles.my_turn import my_turn
from rules.core.campaign.battles.results import CHECK_COUNTS, recall_battle
from rules.core.campaign.battles.steps import CHANGE_BUTTONS, CHANGE_ON_THE_CARD
from rules.core.campaign.battles.taken.own_dice import dice_of_a_choice
from rules.core.campaign.battles.taken.running import hand_over
from rules.core.campaign.battles.taken.taking import standing_steps, taken_by
from rules.core.campaign.mending.acts import gang_on, undo_act, undo_label, whose_act
from rules.core.campaign.mending.change import change_step, may_be_done, mendable_steps, name_of
from rules.core.campaign.mending.undo_step import undo_step
from rules.core.engine.decisions import DICE_OF_A_CHOICE, decide
from rules.core.engine.points import Rulebook
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import Past, is_undone
from rules.core.ledger.journal import Query, record_tag
from rules.core.ledger.records import Battle, Gang

LOOK_BACK = 20
"""How many of a gang's latest entries are searched for an act to undo. Its receipts lead to any other."""
MOST_CHOICES = 3
"""How many of a gang's latest choices in a battle have Undo in My turn."""


def _offer_latest_act(turn: Turn, battle: Battle, gang: Gang, acts: set[str]) -> None:
    tags = frozenset({record_tag((Gang.kind, gang.id))})
    past = Past(entries := turn.recall(Query(tags, after=battle.report_entry or 0, most=LOOK_BACK)))
    for act in entries:
        is_own = act.action in acts and act.receipt and gang_on(turn, act.receipt).id == gang.id
        if is_own and not is_undone(past, act):
            turn.reply.offer(undo_label(act), undo_act(act.number))
            return


def _offer_choices(turn: Turn, gang: Gang, past: Past) -> None:
    """Undo for the choice that is being made, and for the latest that the gang has made in this battle."""
    is_own_choice = turn.call.action == decide.name and turn.entry.own_gang == gang.id
    if is_own_choice and not turn.entry.overrode:
        turn.reply.offer("Undo", undo_act(turn.state.revision + 1))
    choices = [
        entry
        for _, entry in sorted(past.entries.items())
        if entry.action == decide.name and whose_act(turn, entry) == gang and not is_undone(past, entry)
    ]
    for entry in choices[-MOST_CHOICES:]:
        turn.reply.offer(undo_label(entry), undo_act(entry.number))


def _offer_on_the_card(turn: Turn, battle: Battle, owing: list[Gang]) -> None:
    """My turn opens a form for a gang that owes a step, so the card leads to what such a gang has done."""
    if turn.before.get(Battle, battle.id) is None:
        return
    journal = standing_steps(turn, recall_battle(turn, battle.id))
    for gang in owing:
        taken = taken_by(journal, battle.id, gang.id)
        if any(step.key in taken and may_be_done(turn, step, battle, gang) for step in mendable_steps(turn)):
            turn.reply.offer("Change…", my_turn(battle.id, to_change=True))
            return


def offer_changes(turn: Turn, battle: Battle, gang: Gang) -> None:
    """Change for each step that had a form, and Undo for each that was optional.

    A step with no answers kept has Change too, to say what to do instead.
    """
    steps = [step for step in mendable_steps(turn) if may_be_done(turn, step, battle, gang)]
    past = recall_battle(turn, battle.id)
    journal = standing_steps(turn, past)
    taken = taken_by(journal, battle.id, gang.id)
    entered = {step.name for step in journal if step.battle == battle.id}
    for other in battle.gangs:
        entered -= taken_by(journal, battle.id, other).keys()
    for step in steps:
        note = taken.get(step.key)
        is_unnoted = step.key in entered and step.when == "after" and not (step.optional or step.shared)
        if is_unnoted or (note and note.answers):
            turn.reply.offer(f"Change {name_of(step)}", change_step(step.key, battle.id, gang.id))
        if note and step.optional:
            turn.reply.offer(
                f"Undo {name_of(step)}", undo_step(step.key, battle.id, gang.id, note.earlier_times)
            )
    if acts := {act for step in steps for act in step.acts}:
        _offer_latest_act(turn, battle, gang, acts)
    _offer_choices(turn, gang, past)


def allow_changes(rulebook: Rulebook) -> None:
    """Let a gang mend each of its own steps, in the campaigns that play by a rulebook."""
    rulebook.add(CHANGE_BUTTONS, offer_changes)
    rulebook.add(CHANGE_ON_THE_CARD, _offer_on_the_card)
    rulebook.add(CHECK_COUNTS, hand_over)
    rulebook.set(DICE_OF_A_CHOICE, dice_of_a_choice)
