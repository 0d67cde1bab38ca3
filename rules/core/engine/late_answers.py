"""An answer to a private question counts only if the question would still be put in the same words."""

from dataclasses import replace

from rules.core.base.refusals import Interruption
from rules.core.base.report import Asked, Call
from rules.core.engine.actions import play
from rules.core.engine.screens import fingerprint, no_longer_asked, out_of_date
from rules.core.engine.turn import Turn


def _means_the_same(offered: Call | None, chosen: Call) -> bool:
    return offered is not None and (offered.action, offered.args) == (chosen.action, chosen.args)


def check_answer(turn: Turn, asked: Asked) -> None:
    """Check an answer before it is played. If the campaign has changed, try the call that asked the question again.

    If that call now asks something else, or is refused, the player is shown the new question or the refusal.
    """
    # If the call carries a form's answers, they were checked before the question was asked.
    turn.form.was_read = True
    only_opens_a_form = turn.call.draft is not None
    if asked.revision == turn.before.revision or asked.seen is None or only_opens_a_form:
        return
    dice = turn.dice.afresh(asked.call.faces, asked.call.rolled)
    try:
        play(replace(turn, state=turn.before, call=asked.call, dice=dice))
    except Interruption as stop:
        present = stop.report
        still_offered = any(_means_the_same(offer.call, turn.call) for offer in present.offers)
        if still_offered and fingerprint(present.lines) == asked.seen:
            return
        present.lines[:0] = [out_of_date("question"), ""]
        raise
    raise no_longer_asked("question", asked.call)
