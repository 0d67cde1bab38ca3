"""Adding a house rule of any sort, or changing the one of that name."""

import re
from typing import Any

from rules.core.base.names import fold, new_name
from rules.core.base.notation import parse
from rules.core.base.refusals import Refusal
from rules.core.base.table_rows import LONGEST_TEXT, checked_dice
from rules.core.base.text import quiet, quoted, strong
from rules.core.campaign.gangs import LARGEST_AMOUNT
from rules.core.campaign.house.records import ONE_OF_A_SORT, HouseRule, house_rule
from rules.core.engine.asking import confirm
from rules.core.engine.forms import read_number
from rules.core.engine.points import Hooks, Sources
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import limit

RULE_DETAILS = Sources[[Turn, HouseRule], str]("what is said of each sort of house rule, before its text")
HOUSE_RULE_CHANGING = Hooks[[Turn, HouseRule]]("what is kept from a house rule that is about to change")
MOST_RULES = 100


def describe(turn: Turn, rule: HouseRule) -> list[str]:
    return [line for line in (*RULE_DETAILS(turn, rule), "" if rule.what == "table" else rule.text) if line]


def or_none(typed: str) -> str:
    """“None” clears an option of a rule that is being changed."""
    return "" if fold(typed) == "none" else typed


def checked_amount(typed: str) -> str:
    """A number, or dice of one kind that may be multiplied."""
    sign = "-" if typed.startswith(("-", "−")) else ""
    typed = typed.lstrip("+-− ")
    if (number := read_number(typed)) is None:
        dice = parse(typed := checked_dice(typed))
        number = sum(pool.count * pool.sides * abs(pool.times) for pool in dice.pools) + abs(dice.constant)
    else:
        typed = str(number)
    if not 0 < number <= LARGEST_AMOUNT:
        raise Refusal(f"An amount is from 1 to {LARGEST_AMOUNT:,}.")
    return sign + typed


def without_unit(typed: str, unit: str) -> str:
    """“D6 credits” as “D6”, where an amount is always paid in one thing."""
    if not (named := re.search(r"(?<=[0-9)]) ?([A-Za-z]{2,30})\.?$", typed)):
        return typed
    if not fold(unit).startswith(fold(named[1])):
        raise Refusal(f"That is paid in {unit}, and not in {quoted(named[1])}.")
    return typed[: named.start()]


def table_ids(turn: Turn, name: str) -> tuple[int, ...]:
    """What a rule that names this table needs."""
    rule = house_rule(turn.state, "table", name)
    return (rule.id,) if rule else ()


def keep_rule(
    turn: Turn, what: str, name: str, text: str | None = None, book: tuple[str, ...] = (), **given: Any
) -> HouseRule:
    """Add a rule, or change what is given of the one of that name. `book` has the names that are not free."""
    if clash := next((known for known in book if fold(known) == fold(name)), None):
        raise Refusal(f"The book has a {what} called {clash}. Give yours another name.")
    if len(text or "") > LONGEST_TEXT:
        raise Refusal(f"That text has {len(text or ''):,} characters, and the limit is {LONGEST_TEXT:,}.")
    given["text"] = text and or_none(text)
    fields = {field: value for field, value in given.items() if value is not None}
    if old := house_rule(turn.state, what, name):
        return _change(turn, old, fields)
    if len(turn.state.all(HouseRule)) >= MOST_RULES:
        raise Refusal(f"A campaign has up to {MOST_RULES} house rules. Remove one first.")
    rule = turn.add(HouseRule(id=0, what=what, name=new_name(name, (), what), **fields))
    turn.reply.title = rule.heading()
    # A new campaign's rules file says nothing of each rule, and describing one assembles them all afresh.
    if turn.before.revision:
        turn.reply.say(*describe(turn, rule))
    return rule


def _change(turn: Turn, old: HouseRule, fields: dict[str, Any]) -> HouseRule:
    if (rule := old.model_copy(update=fields)) == old:
        raise Refusal(f"That is how {old.name} is already.")
    was = describe(turn, old)
    HOUSE_RULE_CHANGING(turn, old)
    if old.what == "table":
        # Its dice and rows fit only each other, so they cannot be set one at a time.
        turn.remove(old)
        turn.add(rule)
    else:
        turn.set(old, **fields)
    turn.reply.title = rule.heading("changed")
    turn.reply.say(f"Was: {' '.join(was) or 'only a name.'}")
    turn.reply.say(f"Now: {strong(' '.join(describe(turn, rule)) or 'only a name.')}")
    return rule


def confirm_if_changed(turn: Turn, rule: HouseRule) -> None:
    if turn.before.get(HouseRule, rule.id):
        turn.reply.show(quiet("Whatever has been paid or claimed under it stays as it was."))
        confirm(turn, f"Change {rule.name}?")


def adopt(
    turn: Turn, what: str, name: str, text: str | None = None, book: tuple[str, ...] = (), **given: Any
) -> HouseRule:
    """`keep_rule`, with a preview of any change."""
    rule = keep_rule(turn, what, name, text, book, **given)
    confirm_if_changed(turn, rule)
    return rule


limit(HouseRule, lambda *_: True, lambda *_: f"more than {MOST_RULES} house rules", most=MOST_RULES)
limit(
    HouseRule,
    lambda _, rule: (
        rule.what,
        rule.what in ONE_OF_A_SORT or fold(rule.key if rule.what == "resource" else rule.name),
    ),
    lambda _, rule: f"two house rules called {rule.name}",
)
