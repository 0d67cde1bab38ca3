"""Byes: the result of a gang that was left with no opponent."""

from rules.core.campaign.battles.forgotten import as_reported
from rules.core.campaign.battles.results import write
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang, Team


def give_bye(turn: Turn, gang: Gang, week: int) -> Battle:
    """Record a bye. It says nothing in the reply, which is left to the caller."""
    teams = (Team(gangs=(gang.id,), unplayed="bye"),)
    bye = Battle(id=0, week=week, begun=turn.now, teams=teams, status="reported", winner=0, reporter=gang.id)
    return write(turn, as_reported(turn, bye))
