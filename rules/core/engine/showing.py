"""Who is shown a reply, and how much of it at once. The channel is for news, so looking things up is private."""

from collections.abc import Sequence
from math import ceil
from typing import Any, Literal, TypeVar

from rules.core.base.report import Call
from rules.core.base.text import first_few, length, quiet
from rules.core.engine.points import Hooks
from rules.core.engine.turn import Turn

T = TypeVar("T")
Shown = Literal["public", "lookup", "receipt"]
"""A look-up is private, with Show everyone. A gang's own dealings are private, and go on its public receipt."""
EVERYONE = "_all"
"""An argument that any look-up may carry, and that its action never sees: show it in public."""
PART = "_part"
"""Another argument that any look-up may carry: which part of a long reply to show."""
LONGEST_REPLY = 3600
"""The characters that fit in one message."""
LONGEST_CALL = 80
"""The characters of a call that fit in a button's id."""

ONTO_RECEIPT = Hooks[[Turn]]("what makes a gang's own action private, and lists it on the gang's receipt")
DETAILS_BUTTON = Hooks[[Turn]]("what adds the Details button, which shows this turn's whole journal entry")


def own_arguments(call: Call) -> dict[str, Any]:
    return {name: value for name, value in call.args.items() if name not in (EVERYONE, PART)}


def show_as(turn: Turn, shown: Shown, asked: Call) -> None:
    """Fit a reply to its audience. `asked` is the call as it came in, which the action may have replaced."""
    if shown == "lookup":
        turn.call = turn.call.given(
            **{name: asked.args[name] for name in (EVERYONE, PART) if name in asked.args}
        )
        _show_lookup(turn)
    elif turn.in_campaign and turn.state.touched:
        if shown == "receipt":
            ONTO_RECEIPT(turn)
        _shorten(turn)


def _parts(lines: list[str]) -> list[list[str]]:
    """The lines, divided into as many messages as they need."""
    parts: list[list[str]] = [[]]
    room = LONGEST_REPLY
    for line in lines:
        if parts[-1] and len(line) > room:
            parts.append([])
            room = LONGEST_REPLY
        parts[-1].append(line)
        room -= len(line) + 1
    return parts


def first_parts(lines: list[str], most: int) -> list[str]:
    """As many lines as fit in so many messages, and a count of the rest."""
    return first_few(lines, sum(map(len, _parts(lines)[:most])))


def _fits_a_button(call: Call) -> bool:
    return len(call.action) + length(call.args_in_an_id) <= LONGEST_CALL


def _show_lookup(turn: Turn) -> None:
    reply = turn.reply
    call = Call(action=turn.call.action, args=turn.call.args)
    parts = _parts(reply.lines)
    if len(parts) > 1 and _fits_a_button(call.given(**{PART: len(parts), EVERYONE: 1})):
        part = min(call.args.get(PART, 1), len(parts))
        reply.lines = [*parts[part - 1], "", quiet(f"Part {part} of {len(parts)}")]
        reply.in_place = reply.in_place or PART in call.args
        for label, other in (("Back", part - 1), ("More", part + 1)):
            if 1 <= other <= len(parts):
                reply.offer(label, call.given(**{PART: other}))
    if EVERYONE not in call.args and not reply.private and turn.person:
        reply.private = True
        if _fits_a_button(for_all := call.given(**{EVERYONE: 1})):
            reply.offer("Show everyone", for_all)


def _shorten(turn: Turn) -> None:
    """Cut a reply of more than two messages down to its start and its end. The journal has the rest."""
    if len(parts := _parts(turn.reply.lines)) > 2:
        turn.reply.lines = [*parts[0], "", quiet("There is more under Details."), "", *parts[-1][-3:]]
        DETAILS_BUTTON(turn)


def offer_pages(turn: Turn, page: int, more: bool) -> None:
    """Add Previous and Next buttons. The turn's action must take a `page` argument."""
    turn.reply.in_place = "page" in turn.call.args
    if page > 1:
        turn.reply.offer("Previous", turn.call.given(page=page - 1))
    if more:
        turn.reply.offer("Next", turn.call.given(page=page + 1))


def paged(turn: Turn, rows: Sequence[T], page: int | None, size: int) -> Sequence[T]:
    pages = max(1, ceil(len(rows) / size))
    page = min(page or 1, pages)
    offer_pages(turn, page, page < pages)
    if pages > 1:
        turn.reply.show(quiet(f"Page {page} of {pages}"))
    return rows[(page - 1) * size : page * size]
