"""Starting at a later week. Nothing is paid or rolled for the weeks before it, nor for that one until asked."""

from dataclasses import replace

from rules.core.base.refusals import Refusal
from rules.core.base.text import counted, quiet, strong
from rules.core.campaign.calendar import calendar_of
from rules.core.campaign.table.scores import reported_battles
from rules.core.campaign.weeks.closing import WEEK_START, open_week
from rules.core.engine.actions import action
from rules.core.engine.asking import ask
from rules.core.engine.decisions import TODO_BUTTON
from rules.core.engine.points import Hooks
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Week

PAST_WEEK_START = Hooks[[Turn]](
    "what is recorded, with nothing paid, for a week that opened before a late start"
)
PAST_WEEK_END = Hooks[[Turn]](
    "what is recorded, with nothing paid, for a week that closed before a late start"
)
LAST_WEEK = 500
MOST_OFFERED = 10


def is_moving_in(turn: Turn) -> bool:
    """Whether this turn starts a campaign that was under way elsewhere."""
    is_starting = turn.before.campaign.stage == "founding" and turn.campaign.stage == "running"
    return is_starting and bool(turn.call.args.get("week", 1) > 1 or reported_battles(turn))


def opening_week(turn: Turn, week: int | None) -> int:
    """The week to start at. With results moved in and none given, that is asked."""
    calendar = calendar_of(turn)
    battles = reported_battles(turn)
    reached = max((battle.week for battle in battles), default=0)
    if calendar.ends_with(reached - 1):
        raise Refusal(
            f"There are results for week {reached}, and the calendar has only {calendar.weeks} weeks."
        )
    if week is None and battles:
        weeks = [reached + 1, reached] if reached else range(1, MOST_OFFERED + 1)
        answers = {
            f"Week {number}{' is still on' if number == reached else ''}": {"week": number}
            for number in weeks
            if not calendar.ends_with(number - 1)
        }
        so_far = f"The results go up to week {reached}. " if reached else ""
        ask(turn, f"{so_far}Which week do we open at?", answers=answers)
    week = 1 if week is None else week
    last = calendar.weeks if calendar.then == "end" else LAST_WEEK
    if not 1 <= week <= last:
        raise Refusal(f"The week to open at is from 1 to {last}.")
    if week < reached:
        raise Refusal(f"There are results for week {reached}, so open at that week or a later one.")
    return week


def _pass_week(turn: Turn, number: int) -> None:
    week = turn.state.get(Week, number) or turn.add(Week(id=number, opened=turn.now))
    turn.set(week, closed=turn.now)
    turn.set(turn.campaign, week=number)
    PAST_WEEK_START(turn)
    PAST_WEEK_END(turn)


def open_at(turn: Turn, week: int) -> None:
    for unused in [later for later in turn.state.latest_first(Week) if later.id > week]:
        turn.remove(unused)
    if not is_moving_in(turn):
        open_week(turn, week, turn.campaign.deadline)
        return
    # The earlier weeks are recorded, but not announced.
    with turn.unheard():
        for number in range(1, week):
            _pass_week(turn, number)
    results = len(reported_battles(turn))
    so_far = f", with {counted(results, 'result')} so far" if results else ""
    turn.reply.say(quiet(f"It opens at week {week}{so_far}. Nothing is paid for what has been played."))
    open_week(turn, week, turn.campaign.deadline, _open_without_paying)


def _finish_opening(turn: Turn) -> None:
    """Run the hooks of a week's opening, except those that `PAST_WEEK_START` has already run for this week."""
    for hook in turn.rules[WEEK_START]:
        if hook not in turn.rules[PAST_WEEK_START]:
            hook(turn)


def _open_without_paying(turn: Turn) -> None:
    """Open the first week of a campaign that moved in. Anything to pay or roll waits for an Arbitrator's button.

    The club's imported figures may include this week's payout already.
    """
    PAST_WEEK_START(turn)
    _finish_opening(trial := replace(turn, dice=turn.dice.for_a_trial()))
    if any(step.effects for step in trial.entry.steps):
        turn.set(turn.state.one(Week, turn.campaign.week), unpaid=True)
        offer_paying(turn)
    else:
        _finish_opening(turn)


def offer_paying(turn: Turn) -> None:
    if (week := turn.state.get(Week, turn.campaign.week)) and week.unpaid:
        label = f"Pay and roll week {week.id}"
        turn.reply.show(
            "",
            f"I have paid and rolled nothing as week {week.id} opens. "
            f"Unless the club has done that already, an Arbitrator presses {strong(label)}.",
        )
        turn.reply.offer(label, pay_opening_week(week.id), "main")


@action("pay_opening_week", arbitrators_only=True)
def pay_opening_week(turn: Turn, week: int) -> None:
    if week != turn.campaign.week or not turn.state.one(Week, week).unpaid:
        raise Refusal(f"Week {week} has been paid for already, or is over.")
    turn.set(turn.state.one(Week, week), unpaid=False)
    turn.reply.title = f"Week {week} is paid and rolled"
    turn.last_week_to_choose = week
    turn.reply.begin("opening")
    _finish_opening(turn)
    TODO_BUTTON(turn)
