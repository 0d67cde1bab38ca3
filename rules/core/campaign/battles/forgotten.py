"""Forgotten games: those played before a late start, and reported after it. They count, but pay and roll nothing."""

from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import recall_tagged
from rules.core.ledger.journal import record_tag
from rules.core.ledger.records import Battle, Week


def was_played_elsewhere(turn: Turn, week: int) -> bool:
    """Whether a week was over before the campaign moved here, which is so if `start_campaign` closed it."""
    if not 0 < week < turn.campaign.week or turn.state.one(Week, week).opening:
        return False
    past = recall_tagged(turn, [record_tag((Week.kind, week))])
    touched = (
        at for at in past.standing() if any(e.key == (Week.kind, week) for e in past.steps[at].effects)
    )
    last_entry, _ = max(touched)
    return past.entries[last_entry].action == "start_campaign"


def is_forgotten(battle: Battle) -> bool:
    """Whether a battle is a forgotten game. Its `report_week` is later than its week, unlike an imported result's."""
    return battle.moved_in and (battle.report_week or 0) > battle.week


def as_reported(turn: Turn, battle: Battle) -> Battle:
    """A copy of a battle, marked as reported by this turn. A forgotten game, which never pays, gets no entry."""
    entry = None if was_played_elsewhere(turn, battle.week) else turn.state.revision + 1
    return battle.model_copy(update={"report_entry": entry, "report_week": turn.campaign.week})


def in_its_new_week(turn: Turn, stored: Battle, moved: Battle) -> Battle:
    """A moved battle, marked to pay or only to count as its new week requires. Imported ones never pay."""
    if stored.moved_in and not is_forgotten(stored):
        return moved.model_copy(update={"report_week": moved.week})
    if stored.moved_in == was_played_elsewhere(turn, moved.week):
        return moved
    return as_reported(turn, moved).model_copy(update={"stake": None})
