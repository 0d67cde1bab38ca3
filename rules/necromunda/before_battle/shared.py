"""What the steps before a battle share."""

from rules.core.base.refusals import Refusal
from rules.core.campaign.battles.lineup import fighting_gang, find_battle
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang


def about_to_fight(turn: Turn, battle: int, gang: int) -> tuple[Battle, Gang]:
    """A battle that has no result yet, and a gang in it that the asker may act for."""
    started = find_battle(turn, battle)
    own = fighting_gang(turn, started, gang, "For which gang?")
    if started.status != "started":
        raise Refusal(f"That comes before a battle, and battle {battle} is over.")
    return started, own
