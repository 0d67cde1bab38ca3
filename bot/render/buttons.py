"""Buttons and their ids. An id says all that a press means, so buttons hold no state and outlive restarts.

On a server that has been restored from a backup, an id ends in the mark of that restore.
"""

import json
import re
import secrets
from collections.abc import Sequence
from itertools import pairwise

import discord

from rules.core.base.refusals import Refusal
from rules.core.base.report import Answer, Call, Offer
from rules.core.base.text import shortened
from rules.core.engine.actions import STALE
from rules.core.ledger.records import Campaign
from rules.core.ledger.state import State

LONGEST_ID = 100
_CALL = re.compile(r"(do|override):([0-9]+):(\w+):(\{.*\})([\w-]*)(?:~[\w-]*)?")
_ANSWER = re.compile(r"answer:([0-9]+):([0-9]+)([\w-]*)")
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "main": discord.ButtonStyle.primary,
    "good": discord.ButtonStyle.success,
    "grave": discord.ButtonStyle.danger,
}


def campaign_of(state: State) -> int:
    """The id of a state's campaign, or 0 if it has none."""
    return next((campaign.id for campaign in state.all(Campaign)), 0)


def call_id(campaign: int, call: Call) -> str:
    """The id of a button that makes a call. Whether an override is allowed is checked when it is pressed."""
    verb = "override" if call.override else "do"
    return f"{verb}:{campaign}:{call.action}:{json.dumps(call.args, separators=(',', ':'))}"


def form_id(campaign: int, call: Call, mark: str) -> str:
    """A new id for each opening of a form. Phones cache a form by its id, and would show an earlier one's contents."""
    return f"{call_id(campaign, call)}{mark}~{secrets.token_urlsafe(6)}"[:LONGEST_ID]


def read_id(custom_id: str) -> tuple[int | None, Call | Answer, str]:
    """The campaign that a press is for, what it asks, and its restore mark."""
    if match := _CALL.fullmatch(custom_id):
        call = Call(action=match[3], args=json.loads(match[4]), override=match[1] == "override")
        return int(match[2]), call, match[5]
    if match := _ANSWER.fullmatch(custom_id):
        return None, Answer(int(match[1]), int(match[2])), match[3]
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
    offers: Sequence[tuple[int, Offer]], campaign: int, prompt: int | None, mark: str
) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for (index, offer), row in zip(offers, _rows(offers), strict=True):
        lasting = None if offer.once else offer.call
        custom_id = call_id(offer.campaign or campaign, lasting) if lasting else f"answer:{prompt}:{index}"
        label, style = shortened(offer.label, 80), _STYLES[offer.weight]
        view.add_item(discord.ui.Button(label=label, style=style, custom_id=custom_id + mark, row=row))
    # discord.py keeps every live view in memory. Presses reach us through on_interaction instead.
    view.stop()
    return view
