"""Change: a step of My turn is opened again as it was answered, and only what differs is redone."""

from collections.abc import Callable, Iterator

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import command, listed, quoted
from rules.core.campaign.battles.lineup import fighting_gang, find_battle, headline, refuse_if_void
from rules.core.campaign.battles.my_turn import AFTER_MY_TURN, questions_of
from rules.core.campaign.battles.results import card_of, is_left_in_debt, recall_battle
from rules.core.campaign.battles.steps import BATTLE_STEPS, BattleStep, carry_on
from rules.core.campaign.battles.taken.parts import drop_parts, take_back
from rules.core.campaign.battles.taken.running import run_noted
from rules.core.campaign.battles.taken.taking import (
    Taken,
    Taking,
    holding,
    note_taken,
    reading,
    standing_steps,
    taken_by,
)
from rules.core.campaign.mending.leave import Why, is_too_late, needs_leave
from rules.core.engine.actions import STALE, action
from rules.core.engine.decisions import Decision
from rules.core.engine.forms import FACES, Answers, Given, answers_to
from rules.core.engine.points import Filters, Hooks, Items
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang

REOPENED = Filters[[Turn, Battle, Taken], Battle](
    "the battle as a step that is being changed should find it: without what that step said of it"
)
STEPS_BY_BUTTON = Items[BattleStep](
    "a gang's own steps that have their own button, and are mended as others are"
)
STEP_CHANGED = Hooks[[Turn, Battle, Gang, Taking]]("what follows a change to one of a gang's steps")


def mendable_steps(turn: Turn) -> list[BattleStep]:
    return [step for step in (*turn.rules[BATTLE_STEPS], *turn.rules[STEPS_BY_BUTTON]) if step.changeable]


def name_of(step: BattleStep) -> str:
    return step.called or step.label


def may_be_done(turn: Turn, step: BattleStep, battle: Battle, gang: Gang) -> bool:
    """Whether a step is of this stage, and no longer owed. After the result, Casualties says who fought."""
    stage = "before" if battle.status == "started" else "after"
    return step.when in (stage, "either") and (step.optional or not step.left(turn, battle, gang))


def _differences(questions: list[Question], was: Given, now: Given) -> Iterator[str]:
    """A line for each answer that differs."""
    before = Answers(questions, was)
    after = Answers(questions, now)
    for question in questions:
        key = question.key
        if question.options:
            ticked = [value for value in before.lines(key) if value in question.options]
            old = [question.options[value] for value in ticked]
            new = [question.options[value] for value in after.picks(key)]
            if set(ticked) != set(after.picks(key)):
                yield f"{question.label}: {listed(new) or 'none'}, and no longer {listed(old) or 'none'}."
        elif key != FACES.key and before.lines(key) != after.lines(key):
            typed = "; ".join(line for line in after.lines(key) if line not in before.lines(key))
            gone = "; ".join(line for line in before.lines(key) if line not in after.lines(key))
            shown = [quoted(text) if text else "nothing" for text in (typed, gone)]
            yield f"{question.label}: {shown[0]} in place of {shown[1]}."


def _alters_other_books(turn: Turn, gang: Gang, taking: Taking) -> bool:
    """Whether another player's gang is changed, other than by a new part: a first entry needs no leave for those."""
    steps = (step for place, step in enumerate(turn.entry.steps) if place not in taking.in_parts)
    owners = set()
    for key in {effect.key for step in steps for effect in step.effects}:
        was = turn.before.at(key)
        now = turn.state.at(key)
        for record in (was, now) if was != now else ():
            if isinstance(record, Gang):
                owners.add(record.id)
            elif record and not record.bookkeeping and not isinstance(record, Battle | Decision):
                owners.update(number for kind, number in record.links() if kind == Gang.kind)
    old = turn.before.one(Battle, taking.battle)
    new = turn.latest(old)
    owners.update(other for other in new.gangs if old.lost.get(other) != new.lost.get(other))
    return any(turn.gang(owner).player != gang.player for owner in owners)


def step_to_mend(turn: Turn, step: str, battle: int, gang: int) -> tuple[BattleStep, Battle, Gang]:
    """The step that a button names, with its battle and gang, if the asker may mend it."""
    fought = find_battle(turn, battle)
    own = fighting_gang(turn, fought, gang, f"For which {turn.words.gang}?")
    refuse_if_void(turn, fought)
    if own.retired:
        raise Refusal(f"{own.name} has retired, so its books are closed.")
    if (chosen := next((known for known in mendable_steps(turn) if known.key == step), None)) is None:
        raise Refusal(STALE)
    return chosen, fought, own


def reopen(turn: Turn, step: BattleStep, battle: Battle, gang: Gang) -> tuple[Taking, list[str]]:
    """Take back what a step did outside its parts, so that it can be taken again, and say what that changed."""
    name = turn.words.numbered(battle.id)
    what = name_of(step)
    if step.when == "before" and battle.status != "started":
        raise Refusal(f"{name} has its result, so {what} can no longer be changed. Use My turn again.")
    past = recall_battle(turn, battle.id)
    earlier = taken_by(standing_steps(turn, past), battle.id, gang.id).get(step.key)
    is_done = may_be_done(turn, step, battle, gang)
    if earlier and not is_done:
        raise Refusal(
            f"{name} has changed since, so My turn asks for {what} again. You can change it after that."
        )
    if not is_done or (step.optional and earlier is None):
        raise Refusal(f"{gang.name} has not entered {what} for {name}, or it has been undone. Use My turn.")
    if earlier is None:
        raise Refusal(
            f"I have no answers kept for {what}, so I cannot tell what would differ. "
            "It was entered by a command, or with an older version of the bot.",
            f"An Arbitrator can take it back with {command('arbitrator undo')}, and then you can enter it again.",
        )
    taken = earlier.model_copy(update={"answers": {}, "steps": [], "parts": {}, "changed": what})
    taking = Taking(battle.id, taken, past, earlier)
    undone = take_back(turn, taking, earlier.steps)
    return taking, undone


def refuse_if_moved_on(turn: Turn, step: BattleStep, battle: Battle, gang: Gang) -> None:
    """Refuse to mend a step that has been reopened, if the time to take it is past."""
    if _has_its_moment(step) and not step.left(turn, turn.latest(battle), turn.latest(gang)):
        name = turn.words.numbered(battle.id)
        raise Refusal(
            f"{gang.name} has moved on since, so {name_of(step)} for {name} can no longer be changed."
        )


def _has_its_moment(step: BattleStep) -> bool:
    """Whether a step is a choice that is made at one time, and not a report of what happened at the table."""
    return step.optional or step.when != "after"


def finish_mending(turn: Turn, step: BattleStep, taking: Taking, verb: str, changes: list[str]) -> bool:
    """Bring the rest into line with a step that has been changed or undone, and ask for any leave that it needs.

    Returns whether it has been done now.
    """
    battle = turn.before.one(Battle, taking.battle)
    gang = turn.gang(taking.taken.gang)
    earlier = taking.earlier
    assert earlier is not None
    unasked = (parts for kind, parts in earlier.parts.items() if kind not in taking.taken.parts)
    drop_parts(turn, taking, [part for parts in unasked for part in parts.values()])
    STEP_CHANGED(turn, turn.latest(battle), turn.latest(gang), taking)
    AFTER_MY_TURN(turn, turn.latest(battle), turn.latest(gang))
    if step.optional and is_left_in_debt(turn, turn.latest(gang)):
        raise Refusal(f"{gang.name} has spent what that gave. Undo the spending first, from its receipt.")
    reasons = {
        Why.HARM: taking.takes_away_harm,
        # Whoever has seen the dice could now choose to suit them.
        Why.SEEN_ROLL: taking.undoes_a_roll or (earlier.rolled and _has_its_moment(step)),
        Why.OTHER_BOOKS: _alters_other_books(turn, gang, taking),
        Why.LATE: is_too_late(turn, gang, battle),
    }
    why = [reason for reason, holds in reasons.items() if holds]
    title = f"{verb} {name_of(step)} in {turn.words.numbered(battle.id)}"
    if needs_leave(turn, gang, battle, why, title, changes):
        return False
    if turn.asker.with_leave is None:
        carry_on(turn, battle, gang)
    else:
        turn.orders.live.append(card_of(battle))
    return True


def revisit(turn: Turn, changing: Taking, step: str, do_parts: Callable[[Given], None]) -> None:
    """Bring the parts of another of the gang's steps into line with a change, by the answers that it was given."""
    journal = standing_steps(turn, changing.past)
    if earlier := taken_by(journal, changing.battle, changing.taken.gang).get(step):
        taking = Taking(changing.battle, earlier.model_copy(deep=True), changing.past, earlier)
        with reading(changing.past), holding(taking), turn.step(step, changing.battle):
            do_parts(earlier.answers)
        if taking.taken != earlier:
            note_taken(turn, taking, earlier.answers)


@action("change_step")
def change_step(turn: Turn, step: str, battle: int, gang: int) -> None:
    chosen, fought, own = step_to_mend(turn, step, battle, gang)
    what = name_of(chosen)
    taking, _ = reopen(turn, chosen, fought, own)
    refuse_if_moved_on(turn, chosen, fought, own)
    earlier = taking.earlier
    assert earlier is not None
    as_found = REOPENED(turn, turn.latest(fought), earlier)
    with holding(taking):
        questions = questions_of(turn, chosen, as_found, turn.latest(own))
    if not questions:
        raise Refusal(f"{what} no longer has anything to ask of {own.name}.")
    turn.form.about = [headline(turn, fought)]
    if turn.call.answers is None and turn.call.draft is None:
        turn.call = turn.call.model_copy(update={"draft": earlier.answers})
    answers = answers_to(turn, f"Change {what}", turn.call, questions)
    if not (changes := list(_differences(questions, earlier.answers, answers))):
        raise Refusal("Those are the answers that you gave before, so nothing was changed.")
    turn.reply.say(*changes)
    turn.form.part = answers
    dice = run_noted(turn, taking, lambda: chosen.run(turn, as_found, turn.latest(own)))
    turn.form.part = None
    taking.undoes_a_roll |= bool(dice.unused)
    if finish_mending(turn, chosen, taking, "change", changes):
        turn.reply.title = f"{turn.words.numbered(fought.id)}, {own.name}: {what} changed"
