"""A pytest plugin: whatever form or question a test answers is also answered late, on a copy of its turn.

A run of the whole suite fails unless that has been done for every place in the source that opens a form.
"""

import ast
import traceback
from dataclasses import replace
from pathlib import Path

import pytest

from bot import clerk
from rules.core.base.refusals import Interruption, NeedsForm
from rules.core.engine.actions import play
from rules.core.engine.late_answers import check_answer
from rules.core.engine.screens import out_of_date
from tests.support import exercised

RULES = Path(__file__).parents[2] / "rules"
OPENERS = ("fill", "answers_to")
_tried = set()


def _form_in(path, function):
    return f"the form in {Path(path).relative_to(RULES).as_posix()}:{function}, sent late"


def every_form():
    for path in RULES.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        if "engine.forms import" not in source:
            continue
        for function in ast.parse(source).body:
            calls = (node.func for node in ast.walk(function) if isinstance(node, ast.Call))
            if any(getattr(called, "id", None) in OPENERS for called in calls):
                yield _form_in(path, function.name)


def _copy(turn, call):
    dice = turn.dice.for_a_trial().afresh(call.faces, call.rolled)
    return replace(turn, state=turn.before, call=call, dice=dice)


def _stop(work, *args):
    with pytest.raises(Interruption) as stopped:
        work(*args)
    return stopped.value


def _send_form_late(turn):
    """It is refused, and opens again with its answers."""
    answers = turn.call.answers
    refusal = _stop(play, _copy(turn, turn.call.model_copy(update={"seen": "past"})))
    if refusal.report.lines[0] != out_of_date("form"):
        return
    frames = [frame for frame in traceback.extract_tb(refusal.__traceback__) if frame.name not in OPENERS]
    exercised.note("used", _form_in(frames[-1].filename, frames[-1].name))
    (back,) = refusal.report.offers
    if isinstance(again := _stop(play, _copy(turn, back.call)), NeedsForm):
        for question in again.form.questions:
            given = answers.get(question.key)
            assert given is None or set(given) <= set(question.picked) or question.text == given, question


def _answer_late(turn, asked):
    """It counts if the campaign has moved on and the question has not, and otherwise is out of date."""
    earlier = asked.model_copy(update={"revision": -1})
    check_answer(_copy(turn, turn.call), earlier)
    refusal = _stop(check_answer, _copy(turn, turn.call), earlier.model_copy(update={"seen": "past"}))
    assert refusal.report.lines[0] == out_of_date("question") and refusal.report.offers


def _is_new(*sort):
    is_new = sort not in _tried
    _tried.add(sort)
    return is_new


@pytest.fixture(autouse=True)
def also_answered_late(monkeypatch, request):
    """Each sort of form and question once in a process. A failure is logged by the bot, which fails the test."""
    if request.node.get_closest_marker("sweep"):
        return
    played = clerk._played

    def also_late(turn, asked):
        call = turn.call
        if asked and asked.revision == turn.before.revision and call.draft is None:
            if _is_new(asked.call.action, call.action, call.override, *call.args):
                _answer_late(turn, asked)
        elif call.answers is not None and call.seen and not asked:
            if _is_new(call.action, call.args.get("step"), call.args.get("choice"), *call.answers):
                _send_form_late(turn)
        return played(turn, asked)

    monkeypatch.setattr(clerk, "_played", also_late)
