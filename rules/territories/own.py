"""A club's own Territories. What one can give, and when, is for each system to say."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rules.core.base.refusals import Refusal
from rules.core.base.text import quoted
from rules.core.campaign.amounts.amount import Quantity
from rules.core.campaign.house.applying import figure_name
from rules.core.campaign.house.rule import HouseRule
from rules.core.campaign.house.rules_file import run_for_each
from rules.core.campaign.house.sorts.words import in_own_words
from rules.core.campaign.house.stored_amounts import StoredAmounts, for_a_file
from rules.core.engine.actions import action
from rules.core.engine.points import Rulebook, Ruleset, Slot
from rules.core.engine.turn import Turn
from rules.core.ledger.state import State
from rules.territories.stakes import means_no_stake
from rules.territories.territories import (
    DECK_OF_TERRITORIES,
    OTHER_TERRITORIES,
    WITH_TERRITORIES,
    Territory,
)


class TerritoryRule(HouseRule):
    what: str = "Territory"
    file_key = "territories"
    resource: str = ""
    """The name of the book's Territory that this rule adds its text to. Empty for a new Territory."""
    dice: Quantity | Literal[""] = ""
    """Its income in credits, in Necromunda."""
    ruined_income: Quantity | Literal[""] = ""
    """The Meat that it pays when Ruined, in the Uprising."""
    reputation: int = 0
    pays: StoredAmounts = ()
    """Its income as each week opens, in a custom campaign."""

    @property
    def adds_to_the_book(self) -> bool:
        return bool(self.resource)

    def details(self, turn: Turn) -> Iterator[str]:
        for key, quantity in self.pays:
            yield f"{quantity} {figure_name(turn.rules, key)} as each week opens."
        if self.dice:
            yield f"Pays {self.dice} credits."
        if self.ruined_income:
            yield f"Ruined, it pays {self.ruined_income} Meat."
        if self.reputation:
            yield f"+{self.reputation} Reputation while held."

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        if keeps_territories(book) and not self.resource:
            house.add(DECK_OF_TERRITORIES, self.name)
            house.add(OTHER_TERRITORIES, self.name)

    @classmethod
    def orphans(cls, turn: Turn, before: Turn) -> list[str]:
        known = {*turn.rules[DECK_OF_TERRITORIES], *turn.rules[OTHER_TERRITORIES]}
        kept = turn.state.all(Territory) if keeps_territories(turn.book) else ()
        return [f"{t.name} would be in play" for t in kept if not t.discarded and t.name not in known]

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        run_for_each(turn, adopt_territory, value)

    def entry(self) -> dict[str, object]:
        income = None if self.resource else self.dice or for_a_file(self.pays) or "none"
        return super().entry() | {
            "income": income,
            "reputation": self.reputation or None,
            "ruined": self.ruined_income,
        }


def keeps_territories(book: Ruleset) -> bool:
    """Whether the bot tracks Territories here. Under Results only, a club's own are listed but not in force."""
    return WITH_TERRITORIES in book.rulebooks and not WITH_TERRITORIES.why_not(book.campaign)


class OwnTerritory(NamedTuple):
    """A Territory as it was typed, or written in a rules file."""

    name: str
    text: str | None
    income: str | None
    reputation: int | None
    ruined: str | None


KEEP_TERRITORY = Slot[[Turn, OwnTerritory], None](
    "checking a club's own Territory, and storing it as a house rule", None
)


@action("adopt_territory", "open", of=WITH_TERRITORIES, arbitrators_only=True)
def adopt_territory(
    turn: Turn,
    name: str,
    income: str | None = None,
    reputation: int | None = None,
    ruined: str | None = None,
    text: str | None = None,
) -> None:
    if means_no_stake(name):
        raise Refusal(f"As a stake, {quoted(name)} means that there is none. Give it another name.")
    KEEP_TERRITORY(turn, OwnTerritory(name, text, income, reputation, ruined))
    turn.reply.title = in_own_words(turn, turn.reply.title)
