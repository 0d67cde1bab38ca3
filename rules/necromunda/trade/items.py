"""Saying which item is meant, where several have one name."""

from collections import Counter
from collections.abc import Sequence

from rules.core.base.names import fold, unknown
from rules.core.base.refusals import Refusal
from rules.core.base.text import quoted
from rules.core.campaign.gangs import MOST_TO_CHOOSE_FROM, Name
from rules.core.engine.asking import ask
from rules.core.engine.turn import Turn
from rules.necromunda.fighters.records import Item


def distinct(items: Sequence[Item]) -> list[Item]:
    """The items without repeats. Two with the same name and value count as the same."""
    sorts: dict[tuple[str, int], Item] = {}
    for item in items:
        sorts.setdefault((fold(item.name), item.value), item)
    return list(sorts.values())


def item_names(items: Sequence[Item]) -> list[str]:
    """What to type for each: its name, with its value if another has that name."""
    sorts = distinct(items)
    named = Counter(fold(item.name) for item in sorts)
    return [item.with_value if named[fold(item.name)] > 1 else item.name for item in sorts]


def find_item(turn: Turn, wanted: Name, items: Sequence[Item], what: str) -> Item:
    """By its id, its name, or its name and value. A question's answer gives the id in the action's `item`."""
    if isinstance(wanted, int):
        if found := next((item for item in items if item.id == wanted), None):
            return found
        raise Refusal(f"That is no longer an {what}.")
    # A minus counts for nothing in a name, so a value is compared as it is written.
    labelled = [item for item in items if item.with_value.casefold() == wanted.casefold()]
    named = [item for item in items if fold(wanted) == fold(item.name)]
    loosely = [item for item in items if fold(wanted) == fold(item.with_value)]
    if not (sorts := distinct(labelled + named or loosely)):
        raise unknown(wanted, item_names(items), what)
    if len(sorts) > 1:
        answers = {item.with_value: {"item": item.id} for item in sorts[:MOST_TO_CHOOSE_FROM]}
        ask(turn, f"More than one {what} is called {quoted(wanted)}. Which one?", answers=answers)
    return sorts[0]
