"""Adding a house rule of any sort, or changing the one of that name."""

from typing import Any

from rules.core.base.names import fold, new_name
from rules.core.base.refusals import Refusal
from rules.core.base.table_rows import LONGEST_TEXT
from rules.core.base.text import quiet, strong
from rules.core.campaign.house.rule import HouseRule, Rule, house_rule
from rules.core.engine.asking import confirm
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import limit

MOST_RULES = 200
UNCOUNTED: set[type[HouseRule]] = set()
"""The sorts that do not count towards that limit, because the books bound their number."""


def _is_counted(rule: HouseRule) -> bool:
    return type(rule) not in UNCOUNTED


def or_none(typed: str) -> str:
    """The typed text, or empty if it is “none”, which is how an Arbitrator clears an option of a rule."""
    return "" if fold(typed) == "none" else typed


def keep_rule(
    turn: Turn, sort: type[Rule], name: str, text: str | None = None, book: tuple[str, ...] = (), **given: Any
) -> Rule:
    """Add a rule, or change the one of that name. A field given as None stays as it is.

    `book` has the names that the book already uses, which are refused.
    """
    if clash := next((known for known in book if fold(known) == fold(name)), None):
        raise Refusal(f"The book has a {sort.called} called {clash}. Give yours another name.")
    if len(text or "") > LONGEST_TEXT:
        raise Refusal(f"That text has {len(text or ''):,} characters, and the limit is {LONGEST_TEXT:,}.")
    given["text"] = text and or_none(text)
    fields = {field: value for field, value in given.items() if value is not None}
    if old := house_rule(turn.state, sort, name):
        return _change(turn, old, fields)
    if sort not in UNCOUNTED and sum(map(_is_counted, turn.state.all(HouseRule))) >= MOST_RULES:
        raise Refusal(f"A campaign has up to {MOST_RULES} house rules. Remove one first.")
    rule = turn.add(sort(id=0, what=sort.called, name=new_name(name, (), sort.called), **fields))
    turn.reply.title = rule.heading()
    # A rule from a new campaign's file is not described: nobody would read it, and each would rebuild the ruleset.
    if turn.before.revision:
        turn.reply.say(*rule.in_words(turn))
    return rule


def _change(turn: Turn, old: Rule, fields: dict[str, Any]) -> Rule:
    rule = old.model_copy(update=fields)
    if rule == old and turn.before.revision:
        raise Refusal(f"That is how {old.name} is already.")
    was = old.in_words(turn)
    old.change(turn, fields)
    turn.reply.title = rule.heading("changed")
    turn.reply.say(f"Was: {' '.join(was) or 'only a name.'}")
    turn.reply.say(f"Now: {strong(' '.join(rule.in_words(turn)) or 'only a name.')}")
    return rule


def confirm_if_changed(turn: Turn, rule: HouseRule) -> None:
    if turn.before.get(HouseRule, rule.id):
        turn.reply.show(quiet("Whatever has been paid or claimed under it stays as it was."))
        confirm(turn, f"Change {rule.name}?")


def adopt(
    turn: Turn, sort: type[Rule], name: str, text: str | None = None, book: tuple[str, ...] = (), **given: Any
) -> Rule:
    """`keep_rule`, with a preview of any change."""
    rule = keep_rule(turn, sort, name, text, book, **given)
    confirm_if_changed(turn, rule)
    return rule


limit(
    HouseRule,
    lambda _, rule: _is_counted(rule),
    lambda *_: f"more than {MOST_RULES} house rules",
    most=MOST_RULES,
)
limit(
    HouseRule,
    lambda _, rule: (rule.what, rule.only_one or fold(rule.column or rule.name)),
    lambda _, rule: f"two house rules called {rule.name}",
)
