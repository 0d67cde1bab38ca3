"""A file's game as a battle, and what makes two of them alike."""

from collections.abc import Collection, Hashable
from typing import NamedTuple

from rules.core.campaign.battles.lineup import headline, scenario_key
from rules.core.campaign.battles.score.asking import score_of
from rules.core.campaign.battles.unplayed.results import as_played, as_unplayed
from rules.core.campaign.moving_in.papers import ListedResult
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle

A_DRAW = "draw"


class Game(NamedTuple):
    listed: ListedResult
    battle: Battle


def with_outcome(battle: Battle, outcome: str) -> Battle:
    """A game that was played. `outcome` is A_DRAW, or the index of the winning team."""
    winner = None if outcome == A_DRAW else int(outcome)
    return as_played(battle).model_copy(update={"winner": winner, "tied": winner is None})


def as_forfeit(battle: Battle, winner: int | None) -> Battle:
    """A game that was not played. Its winner turned up, if it has one."""
    return as_unplayed(battle.model_copy(update={"winner": winner}))


def with_unscored(battle: Battle, gangs: Collection[int]) -> Battle:
    teams = (
        team.model_copy(update={"unscored": tuple(gang for gang in team.gangs if gang in gangs)})
        for team in battle.teams
    )
    return battle.model_copy(update={"teams": tuple(teams)})


def who_fought(battle: Battle) -> Hashable:
    return frozenset(frozenset(team.gangs) for team in battle.teams)


def how_it_went(battle: Battle) -> Hashable:
    nobody_came = battle.unplayed and battle.winner is None
    return who_fought(battle), frozenset(battle.winners), nobody_came


def in_full(battle: Battle) -> Hashable:
    return how_it_went(battle), battle.week, scenario_key(battle.scenario)


def with_its_score(battle: Battle) -> Hashable:
    return in_full(battle), frozenset(battle.figures.items()), battle.unplayed


def with_its_setting(turn: Turn, battle: Battle) -> str:
    setting = filter(None, [f"week {battle.week}" if battle.week else None, battle.scenario])
    return ", ".join([headline(turn, battle), *setting]) + "".join(
        f" · {line}" for line in score_of(turn, battle)
    )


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
    both = first.model_copy(update=details).with_figures(second.figures | first.figures)
    return as_unplayed(both) if first.unplayed else both
