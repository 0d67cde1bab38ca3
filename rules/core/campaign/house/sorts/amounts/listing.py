"""Looking through a campaign's named amounts: by group, by name, or by what they mean."""

from collections.abc import Sequence

from rules.core.base.names import closest, find, fold, lookup, unknown
from rules.core.base.text import command, counted, quiet, quoted, strong
from rules.core.campaign.amounts.named import AMOUNTS, NamedAmount, in_words
from rules.core.campaign.house.sorts.amounts.rule import THE_BOOKS, adopt_amount, what_it_takes
from rules.core.engine.actions import action
from rules.core.engine.screens import screen_of
from rules.core.engine.showing import paged
from rules.core.engine.turn import Turn

ON_A_PAGE = 12
LONGEST_SEARCH = 40


def _groups(amounts: Sequence[NamedAmount]) -> dict[str, list[NamedAmount]]:
    groups: dict[str, list[NamedAmount]] = {}
    for amount in amounts:
        groups.setdefault(amount.group, []).append(amount)
    return dict(sorted(groups.items()))


def _is_changed(turn: Turn, amount: NamedAmount) -> bool:
    return turn.rules[amount] != turn.book[amount]


def search(turn: Turn, typed: str) -> list[NamedAmount]:
    """The amounts that have every typed word in their name, meaning or group. Those named so come first."""
    words = [fold(word) for word in typed.split()]

    def has_them(text: str) -> bool:
        return all(word in fold(text) for word in words)

    found = [a for a in turn.book[AMOUNTS] if has_them(f"{a.name} {a.group} {a.means}")]
    return sorted(found, key=lambda amount: not has_them(amount.name))


def suggested(turn: Turn, typed: str) -> list[tuple[str, str]]:
    """The label and the name of each amount that may be meant, with near misses if none fits."""
    known = {amount.name: amount for amount in turn.book[AMOUNTS]}
    found = search(turn, typed) or [known[name] for name in closest(typed, known, ON_A_PAGE)]
    return [(f"{a.name}: {in_words(turn.rules[a])}. {a.means}".strip(), a.name) for a in found]


def _lines(turn: Turn, amount: NamedAmount) -> list[str]:
    book = f" (the book has {in_words(turn.book[amount])})" if _is_changed(turn, amount) else ""
    line = f"{strong(amount.name)}: {in_words(turn.rules[amount])}{book}"
    return [line, quiet(amount.means)] if amount.means else [line]


def _how_to_change() -> str:
    return f"An Arbitrator changes one with {command('house-rule amount')}, giving its name and a value."


def _show_groups(turn: Turn, groups: dict[str, list[NamedAmount]]) -> None:
    turn.reply.title = f"The amounts of {turn.campaign.name}"
    for group, amounts in groups.items():
        changed = sum(_is_changed(turn, amount) for amount in amounts)
        own = f", {changed} changed" if changed else ""
        turn.reply.show(f"{strong(group)}: {counted(len(amounts), 'amount')}{own}")
        turn.reply.offer(group, list_amounts(group=group))
    turn.reply.show("", _how_to_change())


def _show_one(turn: Turn, amount: NamedAmount) -> None:
    turn.reply.title = amount.name
    turn.reply.show(*_lines(turn, amount), "", f"It can be {what_it_takes(amount)}. {_how_to_change()}")
    if _is_changed(turn, amount) and turn.asker.arbitrates:
        turn.reply.offer("Put back the book's", adopt_amount(amount.name, THE_BOOKS))
    turn.reply.offer(amount.group, list_amounts(group=amount.group))


@screen_of(adopt_amount)
def _show_again(turn: Turn, name: str, to: str) -> None:
    _show_one(turn, find(name, turn.book[AMOUNTS], "amount"))


def _show_several(turn: Turn, title: str, amounts: Sequence[NamedAmount], page: int | None) -> None:
    turn.reply.title = title
    for amount in paged(turn, amounts, page, ON_A_PAGE):
        turn.reply.show(*_lines(turn, amount))
    turn.reply.offer("All groups", list_amounts())


@action("list_amounts", "any", shown="lookup")
def list_amounts(
    turn: Turn, name: str | None = None, group: str | None = None, page: int | None = None
) -> None:
    """`name` is an amount's name, or words to look for."""
    amounts = turn.book[AMOUNTS]
    groups = _groups(amounts)
    if group in groups:
        _show_several(turn, f"Amounts: {group}", groups[group], page)
    elif not name and len(amounts) <= ON_A_PAGE:
        turn.reply.title = f"The amounts of {turn.campaign.name}"
        turn.reply.show(*(line for amount in amounts for line in _lines(turn, amount)), "", _how_to_change())
    elif not name:
        _show_groups(turn, groups)
    elif amount := lookup(name, amounts):
        _show_one(turn, amount)
    elif len(name) <= LONGEST_SEARCH and (found := search(turn, name)):
        _show_several(turn, f"Amounts with {quoted(name)}", found, page)
    else:
        raise unknown(name, (amount.name for amount in amounts), "amount")
