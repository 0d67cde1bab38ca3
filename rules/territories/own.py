"""A club's own Territories. What one can give, and when, is for each system to say."""

from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import quoted
from rules.core.campaign.house.editing import in_own_words
from rules.core.campaign.house.records import HouseRule
from rules.core.campaign.house.sections import Named, as_typed, written_prizes
from rules.core.engine.actions import action
from rules.core.engine.points import Rulebook, Slot
from rules.core.engine.turn import Turn
from rules.territories.stakes import NOTHING
from rules.territories.territories import (
    DECK_OF_TERRITORIES,
    OTHER_TERRITORIES,
    WITH_TERRITORIES,
    Territory,
)


class OwnTerritory(Named):
    """As it was typed, or written in a rules file."""

    income: str | None = None
    reputation: int | None = None
    ruined: str | None = None


KEEP_TERRITORY = Slot[[Turn, OwnTerritory], None]("how a club's Territory is checked and kept", None)


@action("adopt_territory", "open", of=WITH_TERRITORIES, arbitrators_only=True)
def adopt_territory(
    turn: Turn,
    name: str,
    income: str | None = None,
    reputation: int | None = None,
    ruined: str | None = None,
    text: str | None = None,
) -> None:
    if fold(name) in (fold(NOTHING), "none"):
        raise Refusal(f"As a stake, {quoted(name)} means that there is none. Give it another name.")
    KEEP_TERRITORY(
        turn, OwnTerritory(name=name, text=text, income=income, reputation=reputation, ruined=ruined)
    )
    turn.reply.title = in_own_words(turn, turn.reply.title)


def take_up(house: Rulebook, rule: HouseRule) -> None:
    if rule.what == "Territory" and not rule.resource:
        house.add(DECK_OF_TERRITORIES, rule.name)
        house.add(OTHER_TERRITORIES, rule.name)


def orphans(turn: Turn) -> list[str]:
    """The Territories in play that the rules no longer know."""
    known = {*turn.rules[DECK_OF_TERRITORIES], *turn.rules[OTHER_TERRITORIES]}
    in_play = (territory for territory in turn.state.all(Territory) if not territory.discarded)
    return [f"{territory.name} would be in play" for territory in in_play if territory.name not in known]


SECTION = as_typed(
    "territories",
    "Territory",
    OwnTerritory,
    adopt_territory,
    income=lambda rule: None if rule.resource else rule.dice or written_prizes(rule, "held") or "none",
    reputation=lambda rule: rule.reputation or None,
    ruined=lambda rule: rule.other_dice,
)
