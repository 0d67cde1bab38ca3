"""My turn: one button that takes a player, in private, through whatever is theirs to do in a battle."""

from dataclasses import replace

from rules.core.base.refusals import NeedsAnswer, NeedsConfirming, NeedsForm, Refusal
from rules.core.base.report import Question
from rules.core.campaign.battles.lineup import fighting_gang, find_battle, refuse_if_void
from rules.core.campaign.battles.steps import BattleStep, carry_on, choices_in, steps_due
from rules.core.campaign.gangs import is_fielded_by_asker
from rules.core.engine.actions import action
from rules.core.engine.decisions import Decision
from rules.core.engine.forms import FACES, fill, way_back
from rules.core.engine.packing import pack, unpack
from rules.core.engine.points import Hooks
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang

AFTER_MY_TURN = Hooks[[Turn, Battle, Gang]]("what is settled unasked once a gang has answered its forms")


def _questions(turn: Turn, step: BattleStep, battle: Battle, gang: Gang) -> list[Question]:
    """What a step would ask, found by trying it on a copy of the turn. One that must wait is refused."""
    call = turn.call.model_copy(update={"answers": None, "draft": None})
    trial = replace(turn, state=turn.before, call=call, dice=turn.dice.for_a_trial())
    try:
        with trial.step(step.key, battle.id):
            step.run(trial, battle, gang)
    except NeedsForm as needed:
        return needed.form.questions
    except (NeedsAnswer, NeedsConfirming):
        pass
    return []


def _one_form(
    turn: Turn, battle: Battle, gang: Gang
) -> tuple[dict[BattleStep, list[Question]], list[Question]]:
    """As many of the gang's steps as fit in one form, each with its questions; and that form's."""
    due: dict[BattleStep, list[Question]] = {}
    form: list[Question] = []
    for step in steps_due(turn, battle, gang):
        try:
            questions = _questions(turn, step, battle, gang)
        except Refusal:
            if due:
                break
            raise
        packed = pack([*(question for asked in due.values() for question in asked), *questions])
        if packed is None or (battle.rolling == "own dice" and form and questions):
            break
        due[step], form = questions, packed
    return due, form


def _holding_up(turn: Turn, battle: Battle) -> list[Decision]:
    """Choices about how the battle is fought come before any form, since they may change what it asks."""
    return choices_in(turn, battle) if battle.status == "started" else []


@action("my_turn")
def my_turn(turn: Turn, battle: int, gang: int | None = None) -> None:
    fought = find_battle(turn, battle)
    fielded = [number for number in fought.gangs if is_fielded_by_asker(turn, turn.gang(number))]
    if gang is None and len(fielded) == 1:
        gang = fielded[0]
    own = fighting_gang(turn, fought, gang, f"For which {turn.words.gang}?")
    refuse_if_void(turn, fought)
    turn.call = turn.call.given(gang=own.id)
    if choices := _holding_up(turn, fought):
        raise Refusal(choices[0].question, "That is on the card, and your turn comes after it.")
    _take_steps(turn, fought, own)
    carry_on(turn, fought, own)


def _take_steps(turn: Turn, battle: Battle, gang: Gang) -> None:
    due, form = _one_form(turn, battle, gang)
    call, labels = turn.call, ", ".join(step.label for step in due)
    if form and call.answers is None:
        fill(turn, labels if gang.player == turn.asker.player else f"{gang.name}: {labels}", call, *form)
    if call.answers is not None and not form:
        raise Refusal("That has been entered already. Nothing more was changed.")
    given = dict(call.answers or {})
    turn.dice.type_in(str(given.pop(FACES.key, "")))
    try:
        for step, questions in due.items():
            turn.call = call.model_copy(update={"answers": unpack(questions, given) if questions else None})
            if step.left(turn, turn.latest(battle), gang):
                with turn.step(step.key, battle.id):
                    step.run(turn, turn.latest(battle), turn.latest(gang))
    finally:
        turn.call = call
        turn.reply.if_refused = way_back(call, call.answers) if form else None
    if due:
        AFTER_MY_TURN(turn, turn.latest(battle), gang)
        turn.reply.title = f"{turn.words.numbered(battle.id)}, {gang.name}: {labels}"


def offer_my_turn(turn: Turn, battle: Battle) -> None:
    if not _holding_up(turn, battle):
        turn.reply.offer("My turn", my_turn(battle.id), "main")
