"""My turn: one button that takes a player, in private, through whatever is theirs to do in a battle."""

from dataclasses import replace

from rules.core.base.refusals import NeedsAnswer, NeedsConfirming, NeedsForm, Refusal
from rules.core.base.report import Question
from rules.core.campaign.battles.lineup import fighting_gang, find_battle, headline, refuse_if_void
from rules.core.campaign.battles.steps import BattleStep, carry_on, choices_in, steps_due
from rules.core.campaign.gangs import is_fielded_by_asker
from rules.core.engine.actions import action
from rules.core.engine.decisions import Decision
from rules.core.engine.forms import FACES, Given, answers_to, way_back
from rules.core.engine.packing import asks_for_dice, pack, repack, unpack
from rules.core.engine.points import Hooks
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang

AFTER_MY_TURN = Hooks[[Turn, Battle, Gang]]("what the bot settles by itself after a gang's steps in My turn")


def questions_of(turn: Turn, step: BattleStep, battle: Battle, gang: Gang) -> list[Question]:
    """The questions that a step would ask, found by trying it on a copy of the turn. A refusal is passed on."""
    call = turn.call.model_copy(update={"answers": None, "draft": None})
    trial = replace(turn, state=turn.state, call=call, dice=turn.dice.for_a_trial())
    try:
        with trial.step(step.key, battle.id):
            step.run(trial, battle, gang)
    except NeedsForm as needed:
        return needed.form.questions
    except (NeedsAnswer, NeedsConfirming):
        pass
    return []


def _one_form(
    turn: Turn, battle: Battle, gang: Gang, with_dice: bool
) -> tuple[dict[BattleStep, list[Question]], list[Question]]:
    """The gang's next steps that fit in one form, each with its questions, and the questions of that packed form."""
    due: dict[BattleStep, list[Question]] = {}
    form: list[Question] = []
    for step in steps_due(turn, battle, gang):
        try:
            questions = questions_of(turn, step, battle, gang)
        except Refusal:
            if due:
                break
            raise
        packed = pack(
            [*(question for asked in due.values() for question in asked), *questions], with_dice=with_dice
        )
        if packed is None or (battle.rolling == "own dice" and form and questions):
            break
        due[step] = questions
        form = packed
    return due, form


def _holding_up(turn: Turn, battle: Battle) -> list[Decision]:
    """The open decisions on how the battle is fought. They come before a form, as they may change its questions."""
    return choices_in(turn, battle) if battle.status == "started" else []


@action("my_turn")
def my_turn(
    turn: Turn,
    battle: int,
    gang: int | None = None,
    with_dice: bool | None = None,
    to_change: bool | None = None,
) -> None:
    """`with_dice` puts fewer steps in the form, if it would otherwise have no room for real dice.

    `to_change` takes no step, and only shows the buttons for what is done and what is left.
    """
    fought = find_battle(turn, battle)
    fielded = [number for number in fought.gangs if is_fielded_by_asker(turn, turn.gang(number))]
    if gang is None and len(fielded) == 1:
        gang = fielded[0]
    own = fighting_gang(turn, fought, gang, f"For which {turn.words.gang}?")
    refuse_if_void(turn, fought)
    turn.call = turn.call.given(gang=own.id)
    if choices := _holding_up(turn, fought):
        raise Refusal(choices[0].question, "That is on the card, and your turn comes after it.")
    turn.form.about = [headline(turn, fought)]
    if not to_change:
        _take_steps(turn, fought, own, bool(with_dice))
    carry_on(turn, fought, own)


def _answers(turn: Turn, title: str, questions: list[Question], form: list[Question]) -> Given:
    """The answers to the one form. A draft of them may come from a form that was packed in another way."""
    if not form:
        if turn.call.answers is not None:
            raise Refusal("That has been entered already. Nothing more was changed.")
        return {}
    if turn.call.draft is not None:
        turn.call = turn.call.model_copy(update={"draft": repack(questions, form, turn.call.draft)})
    return dict(answers_to(turn, title, turn.call, form))


def _asks_more(turn: Turn, step: BattleStep, battle: Battle, gang: Gang, shown: list[Question]) -> bool:
    """Whether earlier steps have given this step a question that the form lacked, so that it needs another form."""
    asked = {question.key for question in questions_of(turn, step, battle, gang)}
    return not asked <= {FACES.key, *(question.key for question in shown)}


def _take_steps(turn: Turn, battle: Battle, gang: Gang, with_dice: bool) -> None:
    due, form = _one_form(turn, battle, gang, with_dice)
    labels = ", ".join(step.label for step in due)
    title = labels if gang.player == turn.asker.player else f"{gang.name}: {labels}"
    given = _answers(turn, title, [question for asked in due.values() for question in asked], form)
    if asks_for_dice(given):
        onward = way_back(my_turn(battle.id, gang.id, with_dice=True), given)
        raise Refusal(
            "Nothing is entered yet. That form had no room for real dice, so it comes a part at a time.",
            "The first part opens as you answered it, with their box. My turn then asks for the rest.",
            offers=[onward.model_copy(update={"label": "Type the dice", "weight": "main"})],
        )
    turn.dice.type_in(str(given.pop(FACES.key, "")))
    for step, questions in due.items():
        battle = turn.latest(battle)
        gang = turn.latest(gang)
        if not step.left(turn, battle, gang):
            continue
        if turn.state.touched and _asks_more(turn, step, battle, gang, questions):
            break
        turn.form.part = unpack(questions, given)
        step.take(turn, battle, gang)
    turn.form.part = None
    if due:
        AFTER_MY_TURN(turn, turn.latest(battle), gang)
        turn.reply.title = f"{turn.words.numbered(battle.id)}, {gang.name}: {labels}"


def offer_my_turn(turn: Turn, battle: Battle) -> None:
    if not _holding_up(turn, battle):
        turn.reply.offer("My turn", my_turn(battle.id), "main", on_notice=True)
