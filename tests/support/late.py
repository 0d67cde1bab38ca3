"""A pytest plugin: whatever form, question or button a test answers is also answered late, on a copy of its turn.

A run of the whole suite fails unless that has been done for every place in the source that opens a form.
"""

import ast
import traceback
from dataclasses import replace
from pathlib import Path

import pytest

from bot import clerk
from rules.core.base.refusals import Interruption, NeedsForm
from rules.core.engine.actions import ACTIONS, play
from rules.core.engine.late_answers import check_answer
from rules.core.engine.screens import SCREENS, out_of_date
from tests.support import exercised

RULES = Path(__file__).parents[2] / "rules"
OPENERS = ("fill", "answers_to")
PLAIN = {
    "accept_challenge", "adopt_table", "advance_fighter", "announce", "approve_claims", "ask_a_favour",
    "bottle_out", "bring_veterans", "build_structure", "butcher_fighter", "cancel_battle", "change_ruling",
    "choose_advancements", "claim_gang", "create_by_form", "declare_allegiance", "decline_challenge",
    "dispose_of_captive", "edit_rewards", "enter_escapes", "extend_week", "fight_challenge", "finish_battle",
    "forfeit_challenge", "found_settlement", "free_door_code", "free_escapes", "free_reinforcements",
    "give_leave", "go_shopping", "grant_boon", "hire_guns", "import_roster", "join_by_form", "keep_tactics",
    "list_links", "list_todos", "mark_done", "mend_counts", "mend_score", "move_battle", "my_turn", "name_a_suit",
    "name_recruit", "name_scenario", "order_ruin", "pay_opening_week", "pay_the_toll", "ration_gang",
    "refresh_roster", "report_by_form", "reroll_credits", "resume_clock", "say_what_rows_pay", "scavenge",
    "scrap_structure", "sell_captive", "set_faction", "set_reminders", "settle_claim", "show_post_cycle",
    "show_todo", "spend_patronage", "splinter_gang", "staff_structure", "start_campaign", "take_step",
    "declare_outlaw", "tap_in_xp", "withdraw_challenge", "change_step", "change_escapes",
    "answer_night", "answer_for_others", "call_off_night", "change_night", "look_at_night", "manage_night",
    "my_night_game", "make_three_way", "reschedule_fixture", "propose_date", "postpone_fixture",
    "list_deeds", "withdraw_deed", "review_deeds", "approve_deed", "refuse_deed", "approve_all_deeds",
    "explain_refusal", "adopt_deed", "refine_deed", "withdraw_gift",
    "answer_date", "note_battle", "write_phase_text", "list_posts", "show_post", "edit_post", "withdraw_post",
    "edit_waiting_post", "send_waiting_post", "cancel_waiting_post", "list_photos", "remove_photo",
    "adopt_map", "edit_links",
    "my_fixture", "stake_fixture", "pay_territories", "pair_gangs",
    "forfeit_fixture", "choose_forfeit", "answer_request", "undo_act", "list_acts", "undo_step",
}  # fmt: skip
"""The actions of buttons that need no screen: the arguments say all that one does, or it goes on to ask."""
_tried = set()


def _form_in(path, function):
    return f"the form in {Path(path).relative_to(RULES).as_posix()}:{function}, sent late"


def every_form():
    for path in RULES.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        if "engine.forms import" not in source:
            continue
        top = ast.parse(source).body
        for function in (
            f for node in top for f in (node.body if isinstance(node, ast.ClassDef) else [node])
        ):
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


def _press_late(turn):
    """It is refused with the screen as it is now, whose own button then counts."""
    refusal = _stop(play, _copy(turn, turn.call.model_copy(update={"seen": "past"})))
    assert refusal.report.lines[0] == out_of_date("button")
    assert turn.call in [offer.call for offer in refusal.report.offers]


def _check_buttons(report):
    for call in (offer.call for offer in report.offers if offer.call and not offer.once):
        action = ACTIONS[call.action]
        is_planted = not action.run.__module__.startswith("rules.")
        known = call.action in SCREENS or call.action in PLAIN or action.shown == "lookup" or is_planted
        assert known, (
            f"can what {call.action} is about change under its button? Use screen_of, or list it in PLAIN"
        )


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
        outcome = _, entry, stopped = played(turn, asked)
        _check_buttons(stopped or turn.reply)
        sort = call.action, call.args.get("step"), call.args.get("choice"), *(call.answers or ())
        turn.call, ended_as = call, turn.call
        if asked:
            is_plain_answer = asked.seen and asked.revision == turn.before.revision and call.draft is None
            if is_plain_answer and _is_new(asked.call.action, *sort, call.override, *call.args):
                _answer_late(turn, asked)
        elif call.seen and call.answers is not None and _is_new(*sort):
            _send_form_late(turn)
        elif call.seen and call.answers is None and call.action in SCREENS and entry and _is_new(*sort):
            _press_late(turn)
        turn.call = ended_as
        return outcome

    monkeypatch.setattr(clerk, "_played", also_late)
