"""Looking up a rule, a table or one of its rows, or a ruling, by a rough name."""

from rules.core.base.names import find, fold, likeliest, lookup, unknown
from rules.core.base.refusals import Refusal
from rules.core.base.tables import Article, Table
from rules.core.base.text import command, first_few, quoted, strong
from rules.core.campaign.house.applying import table_meant
from rules.core.engine.actions import action
from rules.core.engine.turn import Turn
from rules.core.views.look_ups.amendments import AMENDMENTS
from rules.core.views.look_ups.index import (
    Index,
    every_book,
    headings_of_rulings,
    known_rules,
    tables_to_roll,
)
from rules.core.views.look_ups.standing_rulings import ARTICLES as STANDING_RULINGS
from rules.core.views.look_ups.standing_rulings import rulings_about

MOST_MENTIONS = 8


def _refuse_another_systems(turn: Turn, typed: str, known: Index) -> None:
    """Refuse the name of another system's rule, so that it is not taken for a misspelling of one of ours."""
    others = every_book(turn.catalogue).get(fold(typed))
    if not others or any(fold(typed) in name for name in known):
        return
    places = _mentions(typed, known)
    raise Refusal(
        f"The rule that I have for {others[0].name} is from another system or edition, or another variant. "
        f"{turn.campaign.name} plays {turn.rules.name}.",
        *([f"Here, it comes up in {places}."] if places else []),
        "To look at other rules, ask me in a direct message.",
    )


def find_table(turn: Turn, typed: str) -> Table:
    tables = tables_to_roll(turn)
    name = table_meant(turn, typed)
    if turn.in_campaign and lookup(name, tables) is None:
        if instead := [one.line for one in AMENDMENTS(turn) if one.replaces and fold(one.rule) == fold(name)]:
            raise Refusal(*instead)
        _refuse_another_systems(turn, name, known_rules(turn))
        if not tables:
            adding = f"An Arbitrator adds one with {command('house-rule table')}."
            raise Refusal(f"There is no table called {quoted(name)}: {turn.campaign.name} has none.", adding)
    return find(name, tables, "table")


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


def _text_of(rule: Table | Article) -> str:
    """The text to search in a rule. For a table it is only the rows' names, as each row's text is an article."""
    return " ".join(rule.lines if isinstance(rule, Article) else (row.name for row in rule.rows))


def _mentions(typed: str, known: Index) -> str:
    """The names of the rules that mention a word."""
    word = typed.casefold().removesuffix("s")
    rules = (rule for rules in known.values() for rule in rules if rule not in STANDING_RULINGS.values())
    mentions = dict.fromkeys(rule.name for rule in rules if word in _text_of(rule).casefold())
    return ", ".join(first_few([*mentions], MOST_MENTIONS)) if len(word) >= 3 else ""


def _not_found(typed: str, known: Index) -> Refusal:
    """The refusal for a word that names no rule. It lists the rules that mention the word, if any do."""
    if not (places := _mentions(typed, known)) or any(fold(typed) in name for name in known):
        return unknown(typed, [rules[0].name for rules in known.values()], "rule or table")
    return Refusal(f"No rule is called {quoted(typed)}. It comes up in {places}.")


@action("show_rule", "optional", shown="lookup")
def show_rule(turn: Turn, name: str) -> None:
    """Show a rule. As this changes nothing, a name that fits one far better than any other is enough."""
    known = known_rules(turn)
    name = table_meant(turn, name)
    _refuse_another_systems(turn, name, known)
    headings = headings_of_rulings(turn)
    meant = name if fold(name) in known else likeliest(name, [rules[0].name for rules in known.values()])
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
