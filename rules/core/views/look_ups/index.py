"""The rules and tables that can be looked up, by name."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from rules.core.base.names import fold
from rules.core.base.tables import Article, Table
from rules.core.base.text import command, quiet, strong
from rules.core.campaign.amounts.in_tables import table_here
from rules.core.campaign.amounts.named import as_played_here
from rules.core.campaign.calendar import CALENDAR, Phase
from rules.core.campaign.house.applying import ROLL_TABLES, book_tables, full_book
from rules.core.campaign.house.editing import house_articles
from rules.core.campaign.house.rule import HouseRule, house_rules
from rules.core.campaign.house.sorts.tables.own import TableRule, table_of
from rules.core.campaign.rulings import RULINGS, Ruling
from rules.core.campaign.sides.allegiances import SIDES
from rules.core.campaign.sides.ascendancy import ASCENDANCY, SIDES_WIN_BY
from rules.core.campaign.table.triumphs import DROPPED_TRIUMPHS, TRIUMPHS, Triumph, goal_of
from rules.core.engine.catalogue import Catalogue, Variant
from rules.core.engine.points import Ruleset, Value
from rules.core.engine.turn import Turn
from rules.core.views.look_ups.amendments import AMENDMENTS, LEFT_OUT, OWN_ARTICLES, RULINGS_UNDER
from rules.core.views.look_ups.standing_rulings import ARTICLES as STANDING_RULINGS

LIST_OF_TRIUMPHS = Value("the name under which all the Triumphs are looked up", "Triumphs")
EVERY_CAMPAIGN = "Every campaign"
"""The heading of the manual's rulings that apply to all campaigns."""
ASCENDANCY_OF_OWN_SIDES = Article(
    "Ascendancy",
    (
        "As each week closes, the side that won most takes it. A tie leaves it where it was.",
        "No side holds it until one wins a week outright. If its holder has a table, challengers roll on that.",
    ),
)
Index = dict[str, list[Table | Article]]
"""Tables and articles by folded name. Several may share a name."""


def _index(tables: Iterable[Table], articles: Iterable[Article]) -> Index:
    index: Index = {}
    rules: list[Table | Article] = [*tables, *articles]
    for rule in rules:
        index.setdefault(fold(rule.name), []).append(rule)
    for row in (row for table in tables for row in table.row_articles):
        index.setdefault(fold(row.name), [row])
    return index


def _ruling(ruling: Ruling, now: str | None = None) -> Article:
    values = (f"{strong(v)}{' (here)' if v == now else ''}: {text}" for v, text in ruling.values.items())
    how = f"An Arbitrator changes it with {command('arbitrator ruling')}."
    changing = f"{quiet('The first is the default.')} {how}"
    return Article(ruling.name, (strong(f"A ruling: {ruling.about}"), *values, changing))


def _triumph(rules: Ruleset, triumph: Triumph) -> Article:
    return Article(triumph.name, (strong(f"A Triumph in {rules.name}"), f"For the {goal_of(triumph)}."))


def _variant(variant: Variant) -> Article:
    return Article(variant.name, (strong("A campaign variant"), *variant.summary))


@cache
def every_book(catalogue: Catalogue) -> Index:
    """The rules of every system and variant."""
    plain = [
        catalogue.by_default(system) for system, known in catalogue.systems.items() if not known.rules_file
    ]
    rulings = {ruling.name: ruling for rules in catalogue.rulesets for ruling in rules[RULINGS]}
    # Only a house rule brings this one into force.
    rulings[SIDES_WIN_BY.name] = SIDES_WIN_BY
    triumphs = (_triumph(rules, triumph) for rules in plain for triumph in rules[TRIUMPHS])
    articles = dict.fromkeys(article for system in catalogue.systems.values() for article in system.articles)
    variants = map(_variant, catalogue.variants.values())
    settings = map(_ruling, rulings.values())
    standing = STANDING_RULINGS.values()
    return _index(book_tables(catalogue), (*articles, *standing, *variants, *triumphs, *settings))


def _phases(rules: Ruleset) -> tuple[Phase, ...]:
    calendar = rules[CALENDAR]
    return tuple(phase for phase in calendar.phases if phase.name) if calendar else ()


def _phase_articles(turn: Turn, plain: Ruleset) -> Iterator[Article]:
    """The phases of the campaign's calendar that its system has no article for."""
    usual = {(phase.name, phase.meaning) for phase in _phases(plain)}
    for phase in _phases(turn.rules):
        if (phase.name, phase.meaning) not in usual:
            yield Article(phase.name, (strong("A phase"), *map(turn.words.reword, phase.meaning)))


def _triumph_articles(turn: Turn, plain: Ruleset) -> Iterator[Article]:
    """Each of the book's Triumphs that can be won here, and a list of all if they are not the system's usual ones."""
    book = [
        triumph for triumph in full_book(turn)[TRIUMPHS] if triumph.name not in turn.rules[DROPPED_TRIUMPHS]
    ]
    yield from (_triumph(turn.rules, triumph) for triumph in book)
    winnable = {triumph.name: triumph for triumph in (*book, *turn.rules[TRIUMPHS])}
    if winnable.keys() != {triumph.name for triumph in plain[TRIUMPHS]}:
        goals = (
            f"{strong(name)}: {goal_of(triumph) if triumph.measure else 'awarded by an Arbitrator'}"
            for name, triumph in winnable.items()
        )
        yield Article(turn.rules[LIST_OF_TRIUMPHS], tuple(goals) or ("This campaign has none.",))


def _left_out(turn: Turn, plain: Ruleset) -> set[str]:
    """The names of the system's articles that a variant or a house rule has done away with."""
    phases = {phase.name for phase in _phases(plain)} - {phase.name for phase in _phases(turn.rules)}
    return {*phases, *LEFT_OUT(turn)}


def headings_of_rulings(turn: Turn) -> list[str]:
    """The headings of the manual's rulings that apply here, including any named after a rulebook in play."""
    if not turn.in_campaign:
        return list(STANDING_RULINGS)
    system = turn.catalogue.systems[turn.campaign.system]
    own = {EVERY_CAMPAIGN, system.name, *turn.rules[RULINGS_UNDER], *(b.name for b in turn.rules.rulebooks)}
    return [heading for heading in STANDING_RULINGS if heading in own]


def _book_tables(turn: Turn) -> list[Table]:
    replaced = {amendment.rule for amendment in AMENDMENTS(turn) if amendment.replaces}
    return [table_here(turn, table) for table in full_book(turn)[ROLL_TABLES] if table.name not in replaced]


def _house_tables(turn: Turn) -> list[Table]:
    return [table_of(rule) for rule in house_rules(turn.state, TableRule)]


def tables_to_roll(turn: Turn) -> list[Table]:
    """The tables that can be rolled on. A house table replaces the book's table of the same name."""
    if not turn.in_campaign:
        return list(book_tables(turn.catalogue))
    return list({table.name: table for table in (*_book_tables(turn), *_house_tables(turn))}.values())


def _overlaid(general: Iterable[Article], particular: Sequence[Article]) -> list[Article]:
    """Both lists of articles. A particular article replaces any general one of the same name."""
    names = {article.name for article in particular}
    return [*(article for article in general if article.name not in names), *dict.fromkeys(particular)]


def _by_the_book(turn: Turn) -> Index:
    """The index of the campaign's system, as changed by its variants and current phase."""
    system = turn.catalogue.systems[turn.campaign.system]
    plain = turn.catalogue.by_default(turn.campaign.system)
    derived = (*_phase_articles(turn, plain), *_triumph_articles(turn, plain))
    articles = _overlaid(_overlaid(system.articles, OWN_ARTICLES(turn)), derived)
    left_out = _left_out(turn, plain)
    articles = [article for article in articles if article.name not in left_out]
    articles += [_variant(turn.catalogue.variants[key]) for key in turn.campaign.variants]
    articles += [STANDING_RULINGS[heading] for heading in headings_of_rulings(turn)]
    articles = [Article(a.name, tuple(as_played_here(turn, line) for line in a.lines)) for a in articles]
    reworded = {table.name for table in _house_tables(turn)}
    index = _index([table for table in _book_tables(turn) if table.name not in reworded], articles)
    if turn.rules[SIDES] and not ASCENDANCY.why_not(turn.campaign):
        index.setdefault(fold(ASCENDANCY_OF_OWN_SIDES.name), [ASCENDANCY_OF_OWN_SIDES])
    amendments = AMENDMENTS(turn)
    index |= {fold(amendment.rule): [] for amendment in amendments if amendment.replaces}
    for amendment in reversed(amendments):
        if (rules := index.get(fold(amendment.rule))) is not None:
            rules.insert(0, Article(amendment.rule, (amendment.line,)))
    return index


def known_rules(turn: Turn) -> Index:
    """All that can be looked up. A house rule takes the place of the book's of that name."""
    if not turn.in_campaign:
        return every_book(turn.catalogue)
    books = _by_the_book(turn)
    own = _index(_house_tables(turn), house_articles(turn))
    for name in {fold(rule.name) for rule in turn.state.all(HouseRule) if rule.adds_to_the_book} & own.keys():
        own[name] = [*books.get(name, ()), *own[name]]
    for ruling in turn.rules[RULINGS]:
        own[fold(ruling.name)] = [
            *books.get(fold(ruling.name), ()),
            _ruling(ruling, ruling.of(turn.campaign)),
        ]
    return books | own
