"""The house rule with which a club changes a named amount, or puts it back to the book's."""

import re

from rules.core.base.names import find, fold, lookup
from rules.core.base.notation import parse
from rules.core.base.refusals import Refusal
from rules.core.base.text import quiet, quoted
from rules.core.campaign.amounts.amount import Quantity
from rules.core.campaign.amounts.named import AMOUNTS, NamedAmount, Worth, in_words, set_amount
from rules.core.campaign.house.adopting import UNCOUNTED, confirm_if_changed, keep_rule
from rules.core.campaign.house.rule import HouseRule, house_rule, house_rules
from rules.core.campaign.house.rules_file import at_place
from rules.core.engine.actions import action
from rules.core.engine.forms import read_number
from rules.core.engine.points import Rulebook, Ruleset
from rules.core.engine.turn import Turn
from rules.core.ledger.state import State

MOST_THRESHOLDS = 20
MOST_DICE = 50
THE_BOOKS = "book"
"""What is typed in place of a value, to put an amount back."""
_PUTS_BACK = (THE_BOOKS, "books", "thebook", "thebooks", "default", "reset")


class AmountRule(HouseRule):
    """`name` is the amount's name, and `text` is the club's value."""

    what: str = "amount"
    file_key = "amounts"

    def in_words(self, turn: Turn) -> list[str]:
        if (amount := lookup(self.name, turn.book[AMOUNTS])) is None:
            return [self.text]
        change = f"{self.text}, in place of the book's {in_words(turn.book[amount])}."
        return [f"{amount.means}: {change}" if amount.means else change]

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        set_amount(house, self.name, self.text)

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        if not isinstance(value, dict):
            raise Refusal("This needs names and values under [amounts], as in downtime-credits = 0.")
        seen = set[NamedAmount]()
        for name, given in value.items():
            with at_place(name[:60]):
                amount = _find(turn, name)
                if amount in seen:
                    raise Refusal(f"{amount.name} is given twice.")
                seen.add(amount)
                _set(turn, amount, ", ".join(map(str, given)) if isinstance(given, list) else str(given))

    @classmethod
    def to_file(cls, turn: Turn) -> object:
        return {rule.name: rule.text for rule in house_rules(turn.state, cls)}


UNCOUNTED.add(AmountRule)


def _find(turn: Turn, name: str) -> NamedAmount:
    return find(name, turn.book[AMOUNTS], "amount")


def what_it_takes(amount: NamedAmount) -> str:
    span = f"from {amount.least:,} to {amount.most:,}"
    if isinstance(amount.default, tuple):
        return f"up to {MOST_THRESHOLDS} whole numbers {span}"
    return f"a whole number {span}" if isinstance(amount.default, int) else f"a number or dice {span}"


def _read_dice(amount: NamedAmount, typed: str) -> Quantity:
    quantity = Quantity.read(typed)
    if quantity.is_loss:
        raise Refusal(f"{amount.name} cannot be less than nothing, so leave out the minus.")
    dice = parse(quantity)
    if sum(pool.count for pool in dice.pools) > MOST_DICE:
        raise Refusal(f"An amount has up to {MOST_DICE} dice.")
    if quantity.highest > amount.most:
        raise Refusal(f"{amount.name} is at most {amount.most:,}, and {quantity.in_words} can come to more.")
    return quantity


def _read(turn: Turn, amount: NamedAmount, typed: str) -> Worth:
    book = turn.book[amount]
    if fold(typed) in _PUTS_BACK:
        return book
    if isinstance(book, str) and re.search("[dD][0-9]", typed):
        return _read_dice(amount, typed)
    if "percent" in amount.name:
        typed = typed.removesuffix("%")
    parts = re.split(r"[\s,;]+", typed.strip(" ,;[]")) if isinstance(book, tuple) else [typed]
    numbers = map(read_number, parts[:MOST_THRESHOLDS])
    read = [number for number in numbers if number is not None and amount.least <= number <= amount.most]
    if len(read) < len(parts):
        raise Refusal(
            f"{amount.name} is {what_it_takes(amount)}, such as {in_words(book)}, and not {quoted(typed)}."
        )
    if isinstance(book, tuple):
        return tuple(sorted(set(read)))
    return read[0] if isinstance(book, int) else Quantity(read[0])


def _set(turn: Turn, amount: NamedAmount, typed: str) -> HouseRule | None:
    """Give an amount the typed value. Returns the rule that this added, changed or removed, if any."""
    worth = _read(turn, amount, typed)
    old = house_rule(turn.state, AmountRule, amount.name)
    book = in_words(turn.book[amount])
    if in_words(worth) != book:
        text = ", ".join(map(str, worth)) if isinstance(worth, tuple) else str(worth)
        return None if old and old.text == text else keep_rule(turn, AmountRule, amount.name, text)
    if old:
        turn.remove(old)
        turn.reply.title = f"{amount.name} is the book's again"
        turn.reply.say(f"{book}, in place of the club's {old.text}.")
    return old


@action("adopt_amount", "open", arbitrators_only=True)
def adopt_amount(turn: Turn, name: str, to: str) -> None:
    if not name:
        raise Refusal("Say which amount, in the name option.")
    amount = _find(turn, name)
    if (rule := _set(turn, amount, to)) is None:
        raise Refusal(f"{amount.name} is {in_words(turn.rules[amount])} already.")
    if turn.state.get(HouseRule, rule.id) is None:
        turn.reply.show(quiet("Whatever has been paid under it stays as it was."))
    else:
        confirm_if_changed(turn, rule)
