"""A file's game as a battle, and what makes two of them alike."""

from collections.abc import Hashable
from typing import NamedTuple

from rules.core.campaign.battles.lineup import headline, scenario_key
from rules.core.campaign.moving_in.papers import ListedResult
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle


class Game(NamedTuple):
    listed: ListedResult
    battle: Battle


def who_fought(battle: Battle) -> Hashable:
    return frozenset(frozenset(team.gangs) for team in battle.teams)


def how_it_went(battle: Battle) -> Hashable:
    return who_fought(battle), frozenset(battle.winners)


def in_full(battle: Battle) -> Hashable:
    return how_it_went(battle), battle.week, scenario_key(battle.scenario)


def with_its_setting(turn: Turn, battle: Battle) -> str:
    setting = filter(None, [f"week {battle.week}" if battle.week else None, battle.scenario])
    return ", ".join([headline(turn, battle), *setting])


def joined(first: Battle, second: Battle) -> Battle:
    """The first account of a game, with whatever only the second tells."""
    sides = {frozenset(team.gangs): team.side for team in second.teams}
    teams = tuple(
        team.model_copy(update={"side": team.side or sides.get(frozenset(team.gangs))})
        for team in first.teams
    )
    details = {
        "teams": teams,
        "scenario": first.scenario or second.scenario,
        "took_out": second.took_out | first.took_out,
        "lost": second.lost | first.lost,
    }
    return first.model_copy(update=details)
