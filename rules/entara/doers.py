"""Characters, as those for whom a club's deed is claimed. They have no XP, so the deed goes in their story."""

from rules.core.campaign.deeds.doers import DOERS, Doers
from rules.core.engine.turn import Turn
from rules.entara.characters import Character, add_chapter, in_play
from rules.entara.tables import ENTARA


def _reward(turn: Turn, number: int, deed: str, xp: int) -> str:
    add_chapter(turn, turn.state.one(Character, number), f"{deed} ({xp:+} XP)." if xp else f"{deed}.")
    return f"{xp:+} XP, noted in their story" if xp else ""


ENTARA.set(DOERS, Doers(Character, in_play, _reward))
