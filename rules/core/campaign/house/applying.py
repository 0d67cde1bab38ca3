"""A ruleset with a campaign's house rules in it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial

from rules.core.base.names import fold, lookup
from rules.core.base.tables import Table
from rules.core.base.text import strong
from rules.core.campaign.allegiances import SIDES, UNALIGNED, Side
from rules.core.campaign.battles.card import BATTLE_CARD
from rules.core.campaign.battles.lineup import KNOWN_SCENARIOS
from rules.core.campaign.calendar import CALENDAR, Calendar, Phase, known_phases
from rules.core.campaign.gangs import KNOWN_ALLEGIANCES
from rules.core.campaign.house.records import DROPPED, HouseRule, OwnPhase, house_rule, house_rules, table_of
from rules.core.campaign.income import NO_FLOOR, RESOURCES, Resource
from rules.core.campaign.scores import figures
from rules.core.campaign.triumphs import DROPPED_TRIUMPHS, TRIUMPHS, Triumph
from rules.core.engine.actions import NEEDS_START
from rules.core.engine.catalogue import Catalogue
from rules.core.engine.points import Items, Rulebook, Ruleset
from rules.core.engine.turn import Turn
from rules.core.engine.words import WORDS
from rules.core.ledger.records import Battle
from rules.core.ledger.state import State

ROLL_TABLES = Items[Table]("the tables that are rolled on")
HOUSE_RULE_HANDLERS = Items[Callable[[Rulebook, HouseRule], None]](
    "what only some systems make of a house rule"
)
BROUGHT_WITH_SIDES = Items[Rulebook]("what a club's sides bring into force, where the book has none")


@cache
def book_tables(catalogue: Catalogue) -> tuple[Table, ...]:
    """The roll tables of every system and variant."""
    plain_first = sorted(catalogue.rulesets, key=lambda rules: len(rules.campaign.variants))
    return tuple({table.name: table for rules in plain_first for table in rules[ROLL_TABLES]}.values())


def full_book(turn: Turn) -> Ruleset:
    """The campaign's system and variants. Under Results only, players still play by all of that."""
    return turn.catalogue.by_default(turn.campaign.system, *turn.campaign.variants)


def known_tables(turn: Turn) -> list[Table]:
    """A house table stands in for the book's of that name."""
    own = (table_of(rule) for rule in house_rules(turn.state, "table"))
    return list({table.name: table for table in (*book_tables(turn.catalogue), *own)}.values())


def table_meant(turn: Turn, typed: str) -> str:
    """The name as typed, unless the campaign has a table in place of the one that it names."""
    tables = turn.book[ROLL_TABLES] if turn.in_campaign and typed else ()
    return next((t.name for t in tables if t.in_place_of and fold(t.in_place_of) == fold(typed)), typed)


def tables_in_play(turn: Turn) -> list[Table]:
    """The campaign's own tables, and those of its system."""
    names = {table.name for table in turn.rules[ROLL_TABLES]}
    return [table for table in known_tables(turn) if table.name in names]


def figure_name(rules: Ruleset, key: str) -> str:
    """A column of the standings, as it reads after “most”."""
    names = {"played": f"{rules[WORDS].battles} fought", "won": "wins", "drawn": "draws", "lost": "losses"}
    names |= {"territories": rules[WORDS].territories, "wealth": "Wealth", "gang_rating": "Gang Rating"}
    names |= {side.column: f"wins for {side.name}" for side in rules[SIDES]}
    names |= {resource.key: resource.name for resource in rules[RESOURCES]}
    return names.get(key) or key.replace("_", " ")


def is_awarded(rule: HouseRule, turn: Turn) -> bool:
    """Whether an Arbitrator gives a club's Triumph: it has no figure, or one that is not kept here."""
    return not rule.resource or rule.resource not in turn.remembered(figures)


def _scores(rule: HouseRule, turn: Turn) -> Mapping[int, int]:
    return (
        dict.fromkeys(rule.holders, 1) if is_awarded(rule, turn) else turn.remembered(figures)[rule.resource]
    )


def _triumphs(own: Sequence[HouseRule], book: Iterable[Triumph], rules: Ruleset) -> tuple[Triumph, ...]:
    added = (
        Triumph(r.name, figure_name(rules, r.resource), partial(_scores, r), r.fewest, partial(is_awarded, r))
        for r in own
    )
    return (*(triumph for triumph in book if triumph.name not in rules[DROPPED_TRIUMPHS]), *added)


def _resources(own: Sequence[HouseRule], book: Iterable[Resource], _: Ruleset) -> tuple[Resource, ...]:
    kept = {resource.key: resource for resource in book}
    for rule in own:
        old = kept.get(key := rule.resource or rule.key) or Resource(key, rule.name)
        start = old.start if rule.amount is None else rule.amount
        kept[key] = replace(old, start=start, least=NO_FLOOR if rule.negative else old.least)
    return tuple(kept.values())


def _phase(own: OwnPhase, known: list[Phase]) -> Phase:
    """It keeps the book's meaning for its name. Under another name, the club's text stands for the book's."""
    text = (own.text,) if own.text else ()
    if (book := lookup(own.like or own.name, known)) is None:
        return Phase(own.name, own.weeks, text)
    meaning = text if own.like and text else (*book.meaning, *text)
    return replace(book, name=own.name, weeks=own.weeks, meaning=meaning, like=own.like)


def _calendar(book: Ruleset, own: Sequence[OwnPhase]) -> Calendar:
    """What follows its last week is as in the book, unless that has no phases. A loop keeps its closing phase."""
    known = known_phases(book)
    old = book[CALENDAR]
    phases = tuple(_phase(phase, known) for phase in own)
    if old is None or not old.phases[0].name:
        return Calendar(phases)
    if old.then == "loop" and phases[-1].name != old.phases[-1].name:
        phases += (old.phases[-1],)
    return Calendar(phases, old.then)


def _side(book: Ruleset, state: State, rule: HouseRule) -> Side:
    own = house_rule(state, "table", rule.table)
    return Side(rule.name, table_of(own) if own else lookup(rule.table, book[ROLL_TABLES]))


def _show_scenario_text(turn: Turn, battle: Battle) -> None:
    rule = house_rule(turn.state, "scenario", battle.scenario or "")
    if rule and rule.text and battle.status == "started":
        turn.reply.show("", f"{strong(f'{rule.name}:')} {rule.text}")


def _house_rulebook(book: Ruleset, state: State) -> Rulebook:
    """A reworded table is not among the roll tables: rules act on the book's rows, and then look for it."""
    house = Rulebook("House rules")
    of_sort = partial(house_rules, state)
    tables = (rule for rule in of_sort("table") if not lookup(rule.name, book[ROLL_TABLES]))
    house.add(ROLL_TABLES, *map(table_of, tables))
    house.add(KNOWN_SCENARIOS, *(rule.name for rule in of_sort("scenario")))
    house.add(BATTLE_CARD, _show_scenario_text)
    house.add(DROPPED_TRIUMPHS, *(rule.name for rule in of_sort(DROPPED)))
    house.change(RESOURCES, partial(_resources, of_sort("resource")))
    house.change(TRIUMPHS, partial(_triumphs, of_sort("Triumph")))
    for rule in state.all(HouseRule):
        if rule.what == "side":
            house.add(SIDES, _side(book, state, rule))
            house.add(KNOWN_ALLEGIANCES, rule.name, UNALIGNED)
        elif rule.what == "calendar":
            house.set(CALENDAR, _calendar(book, rule.phases))
            house.set(NEEDS_START, True)
        elif rule.words:
            house.set(WORDS, replace(book[WORDS], **rule.words.model_dump()))
        for take_up in book[HOUSE_RULE_HANDLERS]:
            take_up(house, rule)
    return house


@dataclass(frozen=True)
class _Makings:
    """Records never change, so the same objects make the same rules. Comparing their contents would be slow."""

    book: Ruleset
    identities: tuple[int, ...]
    """The `id()` of each of `own`, by which the cache tells them apart."""
    own: tuple[HouseRule, ...] = field(compare=False)


@lru_cache(maxsize=32)
def _assembled(makings: _Makings) -> Ruleset:
    book = makings.book
    state = State(makings.own)
    brought = book[BROUGHT_WITH_SIDES] if house_rules(state, "side") and not book[SIDES] else ()
    return book.following(_house_rulebook(book, state), *brought)


def with_house_rules(book: Ruleset, state: State) -> Ruleset:
    own = tuple(state.all(HouseRule))
    return _assembled(_Makings(book, tuple(map(id, own)), own)) if own else book
