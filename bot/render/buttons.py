"""Buttons and their ids. An id says all that a press means, so buttons hold no state and outlive restarts.

An id is the button's call, then a mark (see `bot/marks.py`), then any fingerprint of what the button was about.
"""

import json
import re
import secrets
from collections.abc import Sequence
from itertools import pairwise

import discord

from bot.marks import HISTORY_MARK, Mark, history_mark, read_mark
from rules.core.base.refusals import Refusal
from rules.core.base.report import Answer, Call, Form, Offer
from rules.core.base.text import length, shortened
from rules.core.engine.actions import STALE
from rules.core.engine.screens import FINGERPRINT_LENGTH
from rules.core.ledger.records import Campaign
from rules.core.ledger.state import State

LONGEST_ID = 100
_FINGERPRINT = rf"[\w-]{{{FINGERPRINT_LENGTH}}}"
_CALL = re.compile(
    rf"(do|override):([0-9]+):(\w+):(\{{.*\}})({HISTORY_MARK}|[\w-]*)(?:~({_FINGERPRINT})?[\w-]*)?"
)
_ANSWER = re.compile(rf"answer:([0-9]+):([0-9]+)([\w-]*)(?:~({_FINGERPRINT})[\w-]*)?")
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "main": discord.ButtonStyle.primary,
    "good": discord.ButtonStyle.success,
    "grave": discord.ButtonStyle.danger,
}


def campaign_of(state: State) -> int:
    """The id of a state's campaign, or 0 if it has none."""
    return next((campaign.id for campaign in state.all(Campaign)), 0)


def marks_of(state: State, restore: str) -> list[str]:
    """The marks that a button drawn from a state may have, best first."""
    return (
        [history_mark(restore, state.revision, state.entry_mark), restore] if state.entry_mark else [restore]
    )


def call_id(campaign: int, call: Call, marks: Sequence[str]) -> str:
    """The id of a button that makes a call. Whether an override is allowed is checked when it is pressed."""
    verb = "override" if call.override else "do"
    start = f"{verb}:{campaign}:{call.action}:{call.args_in_an_id}"
    end = f"~{call.seen}" if call.seen else ""
    fitting = (mark for mark in marks if length(start + mark + end) <= LONGEST_ID)
    return start + next(fitting, marks[-1]) + end


def _answer_id(prompt: int | None, choice: int, marks: Sequence[str]) -> str:
    return f"answer:{prompt}:{choice}{marks[-1]}"


def form_id(campaign: int, form: Form, prompt: int, marks: Sequence[str]) -> str:
    """A new id for each opening of a form. Phones cache a form by its id, and would show an earlier one's contents."""
    call = form.call
    start = f"{_answer_id(prompt, 0, marks)}~{call.seen}" if form.stored else call_id(campaign, call, marks)
    return (start + secrets.token_urlsafe(6))[:LONGEST_ID]


def read_id(custom_id: str) -> tuple[int | None, Call | Answer, Mark]:
    """The campaign that a press is for, what it asks, and its mark."""
    if match := _CALL.fullmatch(custom_id):
        verb, campaign, action, args, mark, seen = match.groups()
        call = Call(action=action, args=json.loads(args), override=verb == "override", seen=seen)
        return int(campaign), call, read_mark(mark, int(campaign))
    if match := _ANSWER.fullmatch(custom_id):
        return None, Answer(int(match[1]), int(match[2]), seen=match[4]), Mark(match[3])
    raise Refusal(STALE)


def _rows(offers: Sequence[tuple[int, Offer]]) -> list[int | None]:
    """Each button's row. A run of highlighted buttons opens a new row, unless that would take too many."""
    rows = [0]
    for (_, previous), (_, offer) in pairwise(offers):
        opens_a_run = offer.weight in ("main", "good") and offer.weight != previous.weight
        row_is_full = rows.count(rows[-1]) == 5
        rows.append(rows[-1] + 1 if opens_a_run or row_is_full else rows[-1])
    return [*rows] if rows[-1] < 5 else [None] * len(offers)


def view_of(
    offers: Sequence[tuple[int, Offer]], campaign: int, prompt: int | None, marks: Sequence[str]
) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for (index, offer), row in zip(offers, _rows(offers), strict=True):
        if offer.once or offer.call is None:
            custom_id = _answer_id(prompt, index, marks)
        elif offer.campaign in (None, campaign):
            custom_id = call_id(campaign, offer.call, marks)
        else:
            custom_id = call_id(offer.campaign, offer.call, marks[-1:])
        label = shortened(offer.label, 80)
        style = _STYLES[offer.weight]
        view.add_item(discord.ui.Button(label=label, style=style, custom_id=custom_id, row=row))
    # discord.py keeps every live view in memory. Presses reach us through on_interaction instead.
    view.stop()
    return view
