"""Looking up a rule, a table or one of its rows, or a ruling, by a rough name."""

from collections.abc import Iterable
from functools import cache

from rules.core.base.names import find, fold, likeliest, unknown
from rules.core.base.refusals import Refusal
from rules.core.base.tables import Article, Table
from rules.core.base.text import command, first_few, quiet, quoted, strong
from rules.core.campaign.house.applying import (
    ROLL_TABLES,
    book_tables,
    known_tables,
    table_meant,
    tables_in_play,
)
from rules.core.campaign.house.editing import house_articles
from rules.core.campaign.house.records import HouseRule
from rules.core.campaign.rulings import RULINGS, Ruling
from rules.core.campaign.sides.ascendancy import SIDES_WIN_BY
from rules.core.campaign.triumphs import TRIUMPHS, goal_of
from rules.core.engine.actions import action
from rules.core.engine.catalogue import Catalogue
from rules.core.engine.points import Ruleset, Sources, Value
from rules.core.engine.turn import Turn
from rules.core.views.standing_rulings import ARTICLES as STANDING_RULINGS
from rules.core.views.standing_rulings import rulings_about

OWN_ARTICLES = Sources[[Turn], Article]("the rules to look up that are a campaign's own")
STANDS_APART = Value("whether look-ups leave out other systems, whose rules would pass for its own", False)
MOST_MENTIONS = 8
Index = dict[str, list[Table | Article]]
"""By folded name. One name can be a rule in more than one system."""


def _ruling(ruling: Ruling, now: str | None = None) -> Article:
    values = (f"{strong(v)}{' (here)' if v == now else ''}: {text}" for v, text in ruling.values.items())
    how = f"An Arbitrator changes it with {command('arbitrator ruling')}."
    changing = f"{quiet('The first is the default.')} {how}"
    return Article(ruling.name, (strong(f"A ruling: {ruling.about}"), *values, changing))


def _index(tables: Iterable[Table], articles: Iterable[Article]) -> Index:
    index: Index = {}
    rules: list[Table | Article] = [*tables, *articles]
    for rule in rules:
        index.setdefault(fold(rule.name), []).append(rule)
    for row in (row for table in tables for row in table.row_articles):
        index.setdefault(fold(row.name), [row])
    return index


def _triumphs(rules: Ruleset) -> list[Article]:
    heading = strong(f"A Triumph in {rules.name}")
    return [Article(triumph.name, (heading, f"For the {goal_of(triumph)}.")) for triumph in rules[TRIUMPHS]]


@cache
def _the_books(catalogue: Catalogue) -> Index:
    plain = [
        catalogue.by_default(system) for system, known in catalogue.systems.items() if not known.rules_file
    ]
    rulings = {ruling.name: ruling for rules in catalogue.rulesets for ruling in rules[RULINGS]}
    # Only a house rule brings this one into force.
    rulings[SIDES_WIN_BY.name] = SIDES_WIN_BY
    triumphs = (triumph for rules in plain for triumph in _triumphs(rules))
    articles = dict.fromkeys(article for system in catalogue.systems.values() for article in system.articles)
    heading = strong("A campaign variant")
    variants = (Article(v.name, (heading, *v.summary)) for v in catalogue.variants.values())
    settings = map(_ruling, rulings.values())
    standing = STANDING_RULINGS.values()
    return _index(book_tables(catalogue), (*articles, *standing, *variants, *triumphs, *settings))


@cache
def _books_for(catalogue: Catalogue, system: str) -> Index:
    """Where several systems have a rule of one name, and this is one of them, the others' are left out."""
    by_system = {
        key: {*known.articles, *_triumphs(catalogue.by_default(key))}
        for key, known in catalogue.systems.items()
    }
    own, books = by_system[system], dict(_the_books(catalogue))
    others = set[Article]().union(*by_system.values()) - own
    for name in (fold(article.name) for article in own):
        books[name] = [rule for rule in books[name] if isinstance(rule, Table) or rule not in others]
    return books


def _stands_apart(turn: Turn) -> bool:
    return turn.in_campaign and turn.rules[STANDS_APART]


def tables_to_roll(turn: Turn) -> list[Table]:
    return tables_in_play(turn) if _stands_apart(turn) else known_tables(turn)


def _refuse_another_systems(turn: Turn, typed: str, known: Index) -> None:
    """Stop at the name of a rule that this campaign lacks, which must not be taken for a near miss."""
    others = _the_books(turn.catalogue).get(fold(typed))
    if others and not any(fold(typed) in name for name in known):
        raise Refusal(
            f"{others[0].name} is from another system or edition. {turn.campaign.name} plays {turn.rules.name}.",
            "To look at other rules, ask me in a direct message.",
        )


def find_table(turn: Turn, typed: str) -> Table:
    tables, name = tables_to_roll(turn), table_meant(turn, typed)
    if _stands_apart(turn):
        _refuse_another_systems(turn, name, known_rules(turn))
    return find(name, tables, "table")


def known_rules(turn: Turn) -> Index:
    """All that can be looked up. A campaign's own rule takes the place of the book's of that name."""
    if not turn.in_campaign:
        return _the_books(turn.catalogue)
    books, rules = _books_for(turn.catalogue, turn.campaign.system), turn.rules
    if _stands_apart(turn):
        books = _index(turn.book[ROLL_TABLES], _triumphs(turn.book))
    tables = []
    if turn.state.all(HouseRule):
        tables = [table for table in known_tables(turn) if table not in book_tables(turn.catalogue)]
    own = _index(tables, (*house_articles(turn), *OWN_ARTICLES(turn)))
    for name in {fold(rule.name) for rule in turn.state.all(HouseRule) if rule.adds_to_the_book}:
        own[name] = [*books.get(name, ()), *own[name]]
    for ruling in rules[RULINGS]:
        others = (rule for rule in books.get(fold(ruling.name), ()) if rule.name != ruling.name)
        own[fold(ruling.name)] = [*others, _ruling(ruling, ruling.of(turn.campaign))]
    return books | own


def rule_names(turn: Turn) -> list[str]:
    return [rules[0].name for rules in known_rules(turn).values()]


def _show_table(turn: Turn, table: Table) -> None:
    turn.reply.title = f"{table.name} ({table.dice})"
    turn.reply.tone = table.tone
    turn.reply.show(table.about)
    for row in table.rows:
        chance = table.chance(row)
        name = strong(f"{row.roll} · {row.name}")
        turn.reply.show("", f"{name} · {float(chance):.1%} ({chance})", *row.meaning(None))


def _mentions(typed: str, known: Index) -> str:
    """The names of the rules that mention a word."""
    word = typed.casefold().removesuffix("s")
    rules = (rule for rules in known.values() for rule in rules if isinstance(rule, Article))
    articles = (rule for rule in rules if rule not in STANDING_RULINGS.values())
    mentions = dict.fromkeys(rule.name for rule in articles if word in " ".join(rule.lines).casefold())
    return ", ".join(first_few([*mentions], MOST_MENTIONS)) if len(word) >= 3 else ""


def _not_found(typed: str, known: Index) -> Refusal:
    """The refusal for a word that names no rule. It lists the rules that mention the word, if any do."""
    if not (places := _mentions(typed, known)) or any(fold(typed) in name for name in known):
        return unknown(typed, [rules[0].name for rules in known.values()], "rule or table")
    return Refusal(f"No rule is called {quoted(typed)}. It comes up in {places}.")


@action("show_rule", "optional", shown="lookup")
def show_rule(turn: Turn, name: str) -> None:
    """Show a rule. As this changes nothing, a name that fits one far better than any other is enough."""
    known, name = known_rules(turn), table_meant(turn, name)
    _refuse_another_systems(turn, name, known)
    headings = [heading for heading, article in STANDING_RULINGS.items() if fold(article.name) in known]
    meant = name if fold(name) in known else likeliest(name, rule_names(turn))
    rulings = rulings_about(name, headings) or rulings_about(meant or "", headings)
    if meant is None and not rulings:
        raise _not_found(name, known)
    for rule in known[fold(meant)] if meant else ():
        if isinstance(rule, Table):
            _show_table(turn, rule)
        else:
            turn.reply.title = turn.reply.title or rule.name
            turn.reply.show("", *rule.lines)
    if rulings := [ruling for ruling in rulings if ruling not in turn.reply.lines]:
        turn.reply.title = turn.reply.title or f"Rulings on {quoted(name)}"
        turn.reply.show("", strong("Where the rules are silent"), *rulings)
    if meant is None:
        turn.reply.show("", *_not_found(name, known).report.lines)
