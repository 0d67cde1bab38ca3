"""A house rule as it is stored."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from rules.core.base.names import as_key, lookup
from rules.core.base.notation import parse
from rules.core.base.refusals import Refusal
from rules.core.base.table_rows import MOST_ROWS, totals_of
from rules.core.base.tables import Row, Table
from rules.core.ledger.record import Key, Lookup, Record, Title
from rules.core.ledger.state import State

MOST_PHASES = 24
LONGEST_PHASE = 104
MOST_IN_A_POOL = 200
MOST_DEALT = 10
DROPPED = "dropped Triumph"
ONE_OF_A_SORT = ("calendar", "event", "words", "budget", "pool")
"""A campaign has at most one rule of each of these sorts, and the bot names it."""


class Prize(BaseModel, frozen=True):
    result: Literal["win", "loss", "draw", "held"]
    resource: str
    amount: str


class OwnPhase(BaseModel, frozen=True):
    name: Title
    weeks: int = Field(ge=1, le=LONGEST_PHASE)
    like: str = ""
    text: str = ""
    planned: int = Field(default=0, ge=0, le=LONGEST_PHASE)
    """How many weeks it was to last, if it has ended early."""


class OwnWords(BaseModel, frozen=True):
    gang: Title
    gangs: Title
    battle: Title
    battles: Title
    house: Title
    territory: Title = "Territory"
    territories: Title = "Territories"


class Pool(BaseModel, frozen=True):
    """How a pool of Territories is made."""

    deck: tuple[Title, ...] = Field(default=(), max_length=MOST_IN_A_POOL)
    """What is drawn from, if not the book's."""
    add: tuple[Title, ...] = Field(default=(), max_length=MOST_IN_A_POOL)
    remove: tuple[Title, ...] = Field(default=(), max_length=MOST_IN_A_POOL)
    whole_deck_for: int = Field(default=0, ge=0)
    """The whole deck goes in, once for every so many gangs. With 0, it is drawn from as the book says."""
    dealt: int = Field(default=0, ge=0, le=MOST_DEALT)
    settlements: bool = True
    ends_phase: str = ""
    """A phase that ends with the week in which the pool runs out."""


class HouseRule(Record):
    """A house rule of any sort. Each sort uses only the fields that it needs."""

    kind = "house rule"
    changes_rules = True
    what: str
    """Its sort: table, resource, side, calendar and so on."""
    name: Title
    text: str = ""
    dice: str = ""
    """What a table is rolled with, or what another sort pays."""
    rows: tuple[Row, ...] = Field(default=(), max_length=MOST_ROWS)
    other_dice: str = ""
    """What it pays in its second state, for a sort that has two."""
    reputation: int = 0
    crew: int = 0
    prizes: tuple[Prize, ...] = ()
    resource: str = ""
    """The figure that a Triumph goes by, if it is not awarded; or the book's resource or Territory that is changed."""
    fewest: bool = False
    holders: tuple[int, ...] = ()
    needs: tuple[int, ...] = ()
    """The other house rules that it names."""
    replaces: bool = False
    """A reworded row takes the place of the book's, whose effect is not applied."""
    table: str = ""
    """The table that a side or an event is rolled on."""
    amount: int | None = None
    """What a gang starts with, of a resource or as its budget."""
    negative: bool = False
    phases: tuple[OwnPhase, ...] = Field(default=(), max_length=MOST_PHASES)
    words: OwnWords | None = None
    pool: Pool | None = None

    @model_validator(mode="after")
    def _rollable(self) -> Self:
        """Its dice are read whenever the campaign's rules are, so they must not fail there."""
        try:
            if self.what == "table":
                totals_of(self.dice)
                table_of(self)
            if self.what == "calendar" and not self.phases:
                raise ValueError("a calendar needs a phase")
            for dice in filter(None, (self.dice, self.other_dice)):
                parse(dice)
            for row in self.rows:
                for _, amount in row.pays or ():
                    parse(amount.removeprefix("-"))
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None
        return self

    @property
    def key(self) -> str:
        """A resource's column in an export."""
        return as_key(self.name) or f"resource_{self.id}"

    @property
    def adds_to_the_book(self) -> bool:
        """The book has something of its name, which still holds."""
        return self.what == "boon" or (bool(self.resource) and self.what != "Triumph")

    def heading(self, fate: str = "") -> str:
        """The title of a reply that adds it, or that says it is changed or removed."""
        if self.what in ONE_OF_A_SORT:
            return f"{self.name} {fate or 'set'}"
        if self.what == DROPPED:
            return f"{self.name} is {'back in' if fate else 'left out'}"
        return f"House {self.what} {fate}".rstrip() + f": {self.name}"

    def label(self, records: Lookup) -> str:
        return self.name if self.what in ONE_OF_A_SORT else f"House {self.what} {self.name}"

    def links(self) -> Iterable[Key]:
        return [*((self.kind, number) for number in self.needs), *(("gang", gang) for gang in self.holders)]

    def describe(self, field: str, records: Lookup) -> str | None:
        return "held as before" if field == "holders" else "as it was"


def house_rules(state: State, what: str) -> list[HouseRule]:
    return state.where(HouseRule, "what", what)


def house_rule(state: State, what: str, name: str) -> HouseRule | None:
    return lookup(name, house_rules(state, what))


@lru_cache(maxsize=256)
def table_of(rule: HouseRule) -> Table:
    return Table(name=rule.name, dice=rule.dice, about=rule.text, rows=rule.rows)
