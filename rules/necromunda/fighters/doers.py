"""Fighters, as those for whom a club's deed is claimed."""

from rules.core.campaign.deeds.doers import DOERS, Doers
from rules.core.campaign.rulings import without_books
from rules.core.engine.turn import Turn
from rules.necromunda.basics import NECROMUNDA
from rules.necromunda.fighters.records import Fighter, gains_xp, give_xp, roster


def _reward(turn: Turn, number: int, deed: str, xp: int) -> str:
    fighter = turn.state.one(Fighter, number)
    if not xp:
        return ""
    change = max(xp, -max(0, fighter.xp))
    return f"{change:+} XP" if give_xp(turn, fighter, change) else f"no XP, as {fighter.name} cannot earn any"


NECROMUNDA.set(
    DOERS,
    Doers(
        Fighter,
        of=lambda turn, gang: [] if without_books(turn.campaign) else roster(turn, gang),
        reward=_reward,
        type_of=lambda turn, number: turn.state.one(Fighter, number).type,
        earns_xp=lambda turn, number: gains_xp(turn, turn.state.one(Fighter, number)),
    ),
)
