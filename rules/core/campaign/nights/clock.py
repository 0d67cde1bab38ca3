"""What the clock does for nights: it ends each, and calls the next of a weekly one."""

from datetime import datetime

from rules.core.base.report import Call
from rules.core.base.timing.schedule import GAME_NIGHT
from rules.core.campaign.nights.records import Night, timed_nights
from rules.core.engine.actions import action
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import TIDYING
from rules.core.ledger.state import State


def night_alarms(state: State) -> list[tuple[datetime, Call]]:
    """When each night next needs the clock, and for what. No night is called while the campaign is paused."""
    campaign = state.campaign
    return [
        (night.ends, end_night(night.id) if night.status == "open" else repeat_night(night.id))
        for night in timed_nights(state)
        if not campaign.ended and (night.status == "open" or not campaign.paused)
    ]


@action("end_night", "open", arbitrators_only=True)
def end_night(turn: Turn, night: int) -> None:
    with turn.step(TIDYING):
        turn.set(turn.state.one(Night, night), status="over")
    turn.reply.title = "A club night is over"


def call_next(turn: Turn, last: Night) -> Night:
    """Add the next weekly night. Any that were missed altogether, in an outage or a pause, are skipped."""
    usual = last.repeats
    assert usual is not None
    starts = usual.after(max(turn.now - GAME_NIGHT, usual.deadline(0), last.starts))
    repeats = usual.model_copy(update={"first": usual.local_day(starts)})
    return turn.add(Night(id=0, starts=starts, places=last.places, repeats=repeats))


@action("repeat_night", "open", arbitrators_only=True)
def repeat_night(turn: Turn, night: int) -> None:
    with turn.step(TIDYING):
        last = turn.set(turn.state.one(Night, night), followed=True)
    call_next(turn, last)
    turn.reply.title = "The next club night is called"
