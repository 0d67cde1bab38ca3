"""Stopping an action to ask first. Each answer runs it again from the top, with the dice that it has rolled."""

from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from rules.core.base.refusals import Forbidden, NeedsAnswer, NeedsConfirming, Refusal
from rules.core.base.report import Call, Offer, Weight
from rules.core.base.text import quiet, strong
from rules.core.engine.points import Hooks
from rules.core.engine.showing import first_parts
from rules.core.engine.turn import Turn

MESSAGES_IN_A_PREVIEW = 3
BEFORE_A_PREVIEW = Hooks[[Turn]]("checks of what an action has done so far, which would refuse it at Confirm")


def _rerun(turn: Turn, label: str, call: Call, weight: Weight = "main") -> Offer:
    call = call.model_copy(update={"rolled": tuple(turn.dice.rolled)})
    return Offer(label=label, call=call, weight=weight, once=True)


def ask(
    turn: Turn, *lines: str, answers: Mapping[str, Mapping[str, Any]], also: Sequence[Offer] = ()
) -> NoReturn:
    """A private question. Each answer is a button's label, and the further arguments that it gives."""
    offers = [_rerun(turn, label, turn.call.given(**args)) for label, args in answers.items()]
    raise NeedsAnswer(*lines, offers=[*offers, *also])


def forbid(turn: Turn, rule: str) -> None:
    """Refuse by a rule of the game, which an Arbitrator may override."""
    if not turn.asker.arbitrates:
        raise Refusal(rule)
    if not turn.call.override:
        override = _rerun(turn, "Override", turn.call.model_copy(update={"override": True}), "grave")
        raise Forbidden(rule, offers=[override])
    turn.entry.overrode.append(rule)


def confirm(turn: Turn, question: str, *lines: str, also: Sequence[Offer] = (), **pinned: Any) -> None:
    """Go on only once this has been previewed and confirmed, with the campaign unchanged since."""
    if turn.call.confirmed == turn.before.revision:
        return
    if turn.in_campaign:
        BEFORE_A_PREVIEW(turn)
    preview = [
        *first_parts([*(lines or turn.reply.lines)], MESSAGES_IN_A_PREVIEW),
        "",
        quiet("Nothing changes until you confirm."),
    ]
    if turn.call.confirmed is not None:
        preview[:0] = [strong("The campaign has changed since that preview, so nothing was done."), ""]
    call = turn.call.given(**pinned).model_copy(update={"confirmed": turn.before.revision})
    offers = [_rerun(turn, "Confirm", call, "grave"), *also, Offer(label="Cancel", call=None, once=True)]
    raise NeedsConfirming(*preview, title=question, offers=offers)


def preview_again(turn: Turn, label: str, **args: Any) -> Offer:
    """A button on a preview, which previews the action afresh with other arguments."""
    return _rerun(turn, label, turn.call.given(**args).model_copy(update={"confirmed": None}), "plain")
