"""A club's own Territories. What one can give, and when, is for each system to say."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rules.core.base.refusals import Refusal
from rules.core.base.text import quoted
from rules.core.campaign.amounts.amount import Quantity
from rules.core.campaign.house.applying import figure_name
from rules.core.campaign.house.rule import HouseRule, house_rules
from rules.core.campaign.house.rules_file import run_for_each
from rules.core.campaign.house.sorts.words import in_own_words
from rules.core.campaign.house.stored_amounts import StoredAmounts, for_a_file
from rules.core.engine.actions import action
from rules.core.engine.points import Hooks, Rulebook, Ruleset, Slot
from rules.core.engine.turn import Turn
from rules.core.ledger.state import State
from rules.territories.rulings.timings import when_it_pays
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
    """The name of the book's Territory that this rule changes. Empty for a new Territory."""
    replaces: tuple[Literal["income", "reputation", "ruined"], ...] = ()
    """What it has in place of the book's. Its text is on top of the book's boons."""
    book_boons: bool = True
    """False if it has nothing of the book's but, unless they are replaced, the income and Reputation."""
    dice: Quantity | Literal[""] = ""
    """Its income in credits, in Necromunda."""
    ruined_income: Quantity | Literal[""] = ""
    """The Meat that it pays when Ruined, in the Uprising."""
    reputation: int = 0
    pays: StoredAmounts = ()
    """Its income, in a custom campaign."""

    @property
    def adds_to_the_book(self) -> bool:
        return bool(self.resource)

    def details(self, turn: Turn) -> Iterator[str]:
        for key, quantity in self.pays:
            yield f"{quantity} {figure_name(turn.rules, key)} {turn.words.reword(when_it_pays(turn.rules))}."
        instead = ", in place of the book's." if self.resource else "."
        if self.dice or "income" in self.replaces:
            yield f"Pays {self.dice or 'no'} credits{instead}"
        if self.ruined_income or "ruined" in self.replaces:
            yield f"Ruined, it pays {self.ruined_income or 'no'} Meat{instead}"
        if self.reputation or "reputation" in self.replaces:
            yield f"{f'+{self.reputation}' if self.reputation else 'No'} Reputation while held{instead}"
        if not self.book_boons:
            yield "It has none of the book's other boons."

    def after_import(self, turn: Turn, old: HouseRule | None) -> None:
        TERMS_CHANGED(turn, self.name)
        if old is None:
            ADDED(turn, self.name)

    def after_removal(self, turn: Turn) -> None:
        TERMS_CHANGED(turn, self.name)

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
        has_income = not self.resource or "income" in self.replaces
        return super().entry() | {
            "income": self.dice or for_a_file(self.pays) or "none" if has_income else None,
            "reputation": self.reputation if "reputation" in self.replaces else self.reputation or None,
            "ruined": self.ruined_income or ("none" if "ruined" in self.replaces else ""),
            "book_boons": None if self.book_boons else False,
        }


ADDED = Hooks[[Turn, str]]("what follows a club's adding a Territory of a name")
TERMS_CHANGED = Hooks[[Turn, str]]("what follows a club's change to what the Territory of a name gives")


def book_rule(state: State, name: str) -> TerritoryRule | None:
    """How the club has changed one of the book's Territories, if it has."""
    return next((rule for rule in house_rules(state, TerritoryRule) if rule.resource == name), None)


def has_book_boons(state: State, name: str) -> bool:
    return (rule := book_rule(state, name)) is None or rule.book_boons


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
    book_boons: bool | None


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
    book_boons: bool | None = None,
) -> None:
    if means_no_stake(name):
        raise Refusal(f"As a stake, {quoted(name)} means that there is none. Give it another name.")
    KEEP_TERRITORY(turn, OwnTerritory(name, text, income, reputation, ruined, book_boons))
    turn.reply.title = in_own_words(turn, turn.reply.title)
