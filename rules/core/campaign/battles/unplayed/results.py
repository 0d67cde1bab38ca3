"""Writing into a battle that its game was not played, or that it was after all."""

from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Team

BOTH_FORFEIT = "both-forfeit"
FORFEITS = ("forfeit", "walkover")
"""We did not play, and they did not."""
UNPLAYED_RESULTS = (*FORFEITS, BOTH_FORFEIT)


def _bare(team: Team) -> Team:
    """A team without what only a game gives it, such as a side."""
    return Team(gangs=team.gangs, stand_in=team.stand_in, player=team.player)


def as_unplayed(battle: Battle) -> Battle:
    """A copy of a battle with nothing of a game in it. Its winner turned up, if it has one, and the rest forfeit."""
    for_the_winner = "walkover" if len(battle.teams) > 1 else "bye"
    teams = tuple(
        _bare(team).model_copy(update={"unplayed": for_the_winner if index == battle.winner else "forfeit"})
        for index, team in enumerate(battle.teams)
    )
    nothing: dict[str, object] = {
        "took_out": {},
        "lost": {},
        "feats": {},
        "attacker": None,
        "stake": None,
        "tied": False,
    }
    return battle.model_copy(update={"teams": teams, **nothing})


def as_played(battle: Battle) -> Battle:
    return battle.model_copy(update={"teams": tuple(map(_bare, battle.teams))}) if battle.unplayed else battle


def as_told_by(battle: Battle, gang: int) -> str:
    """A gang's result in the word that its player would report, or bye."""
    return battle.unplayed_for(gang) or battle.result_for(gang)


def unplayed_battles(turn: Turn) -> set[int]:
    """The ids of the forfeits and byes that stand."""
    return {
        battle for result, battles in turn.state.results().items() if result.unplayed for battle in battles
    }
