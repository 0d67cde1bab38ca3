"""A ruleset with a campaign's house rules in it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache

from rules.core.base.names import fold
from rules.core.base.tables import Table
from rules.core.campaign.house.rule import HouseRule, in_order
from rules.core.campaign.income import RESOURCES
from rules.core.engine.catalogue import Catalogue
from rules.core.engine.points import Items, Rulebook, Ruleset
from rules.core.engine.turn import Turn
from rules.core.engine.words import WORDS
from rules.core.ledger.state import State

ROLL_TABLES = Items[Table]("the tables that are rolled on")
WITH_SHARED_SORTS = Items[Callable[[Rulebook, State], None]](
    "how a system applies the sorts of house rule that several systems share"
)
COLUMN_NAMES = Items[Callable[[Ruleset], Mapping[str, str]]](
    "the names of further columns of the standings, by their keys"
)


@cache
def book_tables(catalogue: Catalogue) -> tuple[Table, ...]:
    """The roll tables of every system and variant."""
    plain_first = sorted(catalogue.rulesets, key=lambda rules: len(rules.campaign.variants))
    return tuple({table.name: table for rules in plain_first for table in rules[ROLL_TABLES]}.values())


def full_book(turn: Turn) -> Ruleset:
    """The rules of the campaign's system and variants, with those that Results only leaves to the players."""
    return turn.catalogue.by_default(turn.campaign.system, *turn.campaign.variants)


def table_meant(turn: Turn, typed: str) -> str:
    """The name of the table that a typed name means in this campaign, where a variant may have replaced it."""
    tables = turn.book[ROLL_TABLES] if turn.in_campaign and typed else ()
    return next((t.name for t in tables if t.in_place_of and fold(t.in_place_of) == fold(typed)), typed)


def figure_name(rules: Ruleset, key: str) -> str:
    """A column of the standings, as it reads after “most”."""
    names = {"played": f"{rules[WORDS].battles} fought", "won": "wins", "drawn": "draws", "lost": "losses"}
    names |= {"territories": rules[WORDS].territories, "wealth": "Wealth", "gang_rating": "Gang Rating"}
    for further in rules[COLUMN_NAMES]:
        names |= further(rules)
    names |= {resource.key: resource.name for resource in rules[RESOURCES]}
    return names.get(key) or key.replace("_", " ")


@dataclass(frozen=True)
class _Makings:
    """The key by which assembled rulesets are cached. It compares house rules by identity, which is quick."""

    book: Ruleset
    identities: tuple[int, ...]
    """The `id()` of each of `own`, by which the cache tells them apart."""
    own: tuple[HouseRule, ...] = field(compare=False)


@lru_cache(maxsize=32)
def _assembled(makings: _Makings) -> Ruleset:
    book = makings.book
    state = State(makings.own)
    house = Rulebook("House rules")
    for rule in in_order(makings.own):
        rule.apply(house, book, state)
    for contribute in book[WITH_SHARED_SORTS]:
        contribute(house, state)
    brought = dict.fromkeys(rulebook for rule in makings.own for rulebook in rule.brings(book))
    return book.following(house, *brought)


def with_house_rules(book: Ruleset, state: State) -> Ruleset:
    own = tuple(state.all(HouseRule))
    return _assembled(_Makings(book, tuple(map(id, own)), own)) if own else book
