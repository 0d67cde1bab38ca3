"""Change: a step of My turn is opened again as it was answered, and only what differs is redone."""

from collections.abc import Callable, Iterator

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import command, listed, quoted
from rules.core.campaign.battles.lineup import fighting_gang, find_battle, headline, refuse_if_void
from rules.core.campaign.battles.my_turn import AFTER_MY_TURN, questions_of
from rules.core.campaign.battles.results import CHECK_COUNTS, card_of, recall_battle
from rules.core.campaign.battles.steps import BATTLE_STEPS, CHANGE_BUTTONS, BattleStep, carry_on
from rules.core.campaign.battles.taken.parts import drop_parts, take_back
from rules.core.campaign.battles.taken.running import hand_over, run_noted
from rules.core.campaign.battles.taken.taking import Taken, Taking, holding, note_taken, taken_by
from rules.core.campaign.mending.leave import Why, is_too_late, needs_leave
from rules.core.engine.actions import STALE, action
from rules.core.engine.decisions import Decision
from rules.core.engine.forms import FACES, Answers, Given, answers_to
from rules.core.engine.points import Filters, Hooks, Rulebook
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import Past
from rules.core.ledger.journal import Step
from rules.core.ledger.records import Battle, Gang

REOPENED = Filters[[Turn, Battle, Taken], Battle](
    "the battle as a step that is being changed should find it: without what that step said of it"
)
STEP_CHANGED = Hooks[[Turn, Battle, Gang, Taking]]("what follows a change to one of a gang's steps")


def _standing(turn: Turn, past: Past) -> list[Step]:
    return [*(past.steps[at] for at in past.standing()), *turn.entry.steps]


def _is_done(turn: Turn, step: BattleStep, battle: Battle, gang: Gang) -> bool:
    """Whether a step is behind a gang, and of this stage. After the result, Casualties says who fought."""
    stage = "before" if battle.status == "started" else "after"
    return step.changeable and step.when in (stage, "either") and not step.left(turn, battle, gang)


def offer_changes(turn: Turn, battle: Battle, gang: Gang) -> None:
    """A button for each step that is done. One with no answers kept has it too, to say what to do instead."""
    if not (done := [step for step in turn.rules[BATTLE_STEPS] if _is_done(turn, step, battle, gang)]):
        return
    journal = _standing(turn, recall_battle(turn, battle.id))
    taken = taken_by(journal, battle.id, gang.id)
    entered = {step.name for step in journal if step.battle == battle.id}
    for other in battle.gangs:
        entered -= taken_by(journal, battle.id, other).keys()
    for step in done:
        if step.key in taken or (step.when == "after" and step.key in entered):
            turn.reply.offer(f"Change {step.label}", change_step(step.key, battle.id, gang.id))


def allow_changes(rulebook: Rulebook) -> None:
    """Give Change to each of a gang's own steps, in the campaigns that play by a rulebook."""
    rulebook.add(CHANGE_BUTTONS, offer_changes)
    rulebook.add(CHECK_COUNTS, hand_over)


def _differences(questions: list[Question], was: Given, now: Given) -> Iterator[str]:
    """A line for each answer that differs."""
    before = Answers(questions, was)
    after = Answers(questions, now)
    for question in questions:
        key = question.key
        if question.options:
            old = [question.options[value] for value in before.lines(key) if value in question.options]
            new = [question.options[value] for value in after.picks(key)]
            if set(before.lines(key)) != set(after.picks(key)):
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


def _reopen(turn: Turn, step: BattleStep, battle: Battle, gang: Gang) -> Taking:
    """Take back what a step did outside its parts, so that it can be taken again."""
    name = turn.words.numbered(battle.id)
    if step.when == "before" and battle.status != "started":
        raise Refusal(f"{name} has its result, so {step.label} can no longer be changed. Use My turn again.")
    if not _is_done(turn, step, battle, gang):
        raise Refusal(f"{gang.name} has not entered {step.label} for {name}. Use My turn.")
    past = recall_battle(turn, battle.id)
    if (earlier := taken_by(_standing(turn, past), battle.id, gang.id).get(step.key)) is None:
        raise Refusal(
            f"I have no answers kept for {step.label}, so I cannot tell what would differ. "
            "It was entered by a command, or with an older version of the bot.",
            f"An Arbitrator can take it back with {command('arbitrator undo')}, and then you can enter it again.",
        )
    taken = Taken(step=step.key, gang=gang.id, found=earlier.found, changed=step.label)
    taking = Taking(battle.id, taken, earlier, past)
    take_back(turn, taking, earlier.steps)
    if step.when != "after" and not step.left(turn, turn.latest(battle), turn.latest(gang)):
        raise Refusal(f"{gang.name} has moved on since, so {step.label} for {name} can no longer be changed.")
    return taking


def revisit(turn: Turn, changing: Taking, step: str, do_parts: Callable[[Given], None]) -> None:
    """Bring the parts of another of the gang's steps into line with a change, by the answers that it was given."""
    journal = _standing(turn, changing.past)
    if earlier := taken_by(journal, changing.battle, changing.taken.gang).get(step):
        taking = Taking(changing.battle, earlier.model_copy(deep=True), earlier, changing.past)
        with holding(taking), turn.step(step, changing.battle):
            do_parts(earlier.answers)
        if taking.taken != earlier:
            note_taken(turn, taking, earlier.answers)


@action("change_step")
def change_step(turn: Turn, step: str, battle: int, gang: int) -> None:
    fought = find_battle(turn, battle)
    own = fighting_gang(turn, fought, gang, f"For which {turn.words.gang}?")
    refuse_if_void(turn, fought)
    if own.retired:
        raise Refusal(f"{own.name} has retired, so its books are closed.")
    if (chosen := next((known for known in turn.rules[BATTLE_STEPS] if known.key == step), None)) is None:
        raise Refusal(STALE)
    taking = _reopen(turn, chosen, fought, own)
    earlier = taking.earlier
    assert earlier is not None
    as_found = REOPENED(turn, turn.latest(fought), earlier)
    with holding(taking):
        questions = questions_of(turn, chosen, as_found, turn.latest(own))
    if not questions:
        raise Refusal(f"{chosen.label} no longer has anything to ask of {own.name}.")
    turn.form.about = [headline(turn, fought)]
    if turn.call.answers is None and turn.call.draft is None:
        turn.call = turn.call.model_copy(update={"draft": earlier.answers})
    answers = answers_to(turn, f"Change {chosen.label}", turn.call, questions)
    if not (changes := list(_differences(questions, earlier.answers, answers))):
        raise Refusal("Those are the answers that you gave before, so nothing was changed.")
    turn.reply.say(*changes)
    turn.form.part = answers
    dice = run_noted(turn, taking, lambda: chosen.run(turn, as_found, turn.latest(own)))
    turn.form.part = None
    unasked = (parts for kind, parts in earlier.parts.items() if kind not in taking.taken.parts)
    drop_parts(turn, taking, [part for parts in unasked for part in parts.values()])
    STEP_CHANGED(turn, turn.latest(fought), turn.latest(own), taking)
    AFTER_MY_TURN(turn, turn.latest(fought), turn.latest(own))
    # Dice before a battle go to the crew in its order, so another crew may make something else of them.
    other_dice = dice.unused or (chosen.when == "before" and len(dice.used) > len(dice.new))
    reasons = {
        Why.HARM: taking.takes_away_harm,
        Why.SEEN_ROLL: taking.undoes_a_roll or other_dice,
        Why.OTHER_BOOKS: _alters_other_books(turn, own, taking),
        Why.LATE: is_too_late(turn, own, fought),
    }
    why = [reason for reason, holds in reasons.items() if holds]
    name = turn.words.numbered(fought.id)
    if needs_leave(turn, own, fought, why, f"change its {chosen.label} in {name}", changes):
        return
    turn.reply.title = f"{name}, {own.name}: {chosen.label} changed"
    if turn.asker.with_leave is None:
        carry_on(turn, fought, own)
    else:
        turn.orders.live.append(card_of(fought))
