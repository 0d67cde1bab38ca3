"""The clock's action for a rule that ends the phase or the campaign at once."""

from rules.core.campaign.club_rules.outcomes.turning import early_close
from rules.core.campaign.weeks.closing import close_week
from rules.core.engine.actions import action
from rules.core.engine.turn import Turn


@action("close_week_early", arbitrators_only=True)
def close_week_early(turn: Turn) -> None:
    if (at := early_close(turn.state)) and at <= turn.now:
        schedule = turn.campaign.schedule
        close_week(turn, schedule.following(turn.now) if schedule else None)
