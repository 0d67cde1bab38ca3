"""Games of the weeks before a late start that are reported after it. Like results that moved in, they only count."""

from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import recall_tagged
from rules.core.ledger.journal import record_tag
from rules.core.ledger.records import Battle, Week


def was_played_elsewhere(turn: Turn, week: int) -> bool:
    """Whether a week was over before the campaign moved here, so that it was the start that closed it."""
    if not 0 < week < turn.campaign.week or turn.state.one(Week, week).opening:
        return False
    past = recall_tagged(turn, [record_tag((Week.kind, week))])
    touched = (
        at for at in past.standing() if any(e.key == (Week.kind, week) for e in past.steps[at].effects)
    )
    last_entry, _ = max(touched)
    return past.entries[last_entry].action == "start_campaign"


def is_forgotten(battle: Battle) -> bool:
    """A result from a file is on record as reported in its own week, and a forgotten game in a later one."""
    return battle.moved_in and (battle.report_week or 0) > battle.week


def as_reported(turn: Turn, battle: Battle) -> Battle:
    """A copy of a battle whose result is reported by this turn. With no entry for the report, it only counts."""
    entry = None if was_played_elsewhere(turn, battle.week) else turn.state.revision + 1
    return battle.model_copy(update={"report_entry": entry, "report_week": turn.campaign.week})


def in_its_new_week(turn: Turn, stored: Battle, moved: Battle) -> Battle:
    """A report pays or only counts by the week that it is moved to. A result from a file never pays."""
    if stored.moved_in and not is_forgotten(stored):
        return moved.model_copy(update={"report_week": moved.week})
    if stored.moved_in == was_played_elsewhere(turn, moved.week):
        return moved
    return as_reported(turn, moved).model_copy(update={"stake": None})
