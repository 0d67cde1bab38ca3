"""Which gangs compete. One that the Arbitrator runs for the story's sake stands outside, unless the club asks."""

from rules.core.campaign.gangs import active_gangs
from rules.core.campaign.rulings import Ruling
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang, Player

NON_PLAYER_GANGS = Ruling(
    "non-players",
    "Do those that the Arbitrator runs with no player compete?",
    {
        "outside": "Non-players have no place in the standings, are not paired, and win no Triumph.",
        "compete": "Non-players are ranked and paired, and can win Triumphs.",
    },
)


def outsiders(turn: Turn) -> set[int]:
    """The ids of the gangs that stand outside the ranking, the pairing and the Triumphs."""
    if NON_PLAYER_GANGS.of(turn.campaign) == "compete":
        return set()
    players = turn.state.where(Player, "run_by_arbitrator", True)
    nobody = [player.id for player in players if player.is_non_player]
    return {gang for player in nobody for gang in turn.state.ids(Gang, "player", player)}


def competing_gangs(turn: Turn) -> list[Gang]:
    """The gangs that have not retired, and do not stand outside."""
    outside = outsiders(turn)
    return [gang for gang in active_gangs(turn) if gang.id not in outside]
