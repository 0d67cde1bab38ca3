"""Roll tables whose texts quote named amounts, as in "{<Price of Victory credits>} extra credits"."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, cast

from rules.core.base.dice import Dice
from rules.core.base.tables import Row, Table
from rules.core.campaign.amounts.named import BY_NAME, as_played_here, quoting, worth_of
from rules.core.engine.points import Rulebook
from rules.core.engine.turn import Turn

R = TypeVar("R", bound=Row)
T = TypeVar("T", bound=Table)


@dataclass(frozen=True)
class FollowUp:
    """A row's further rolls, which take these amounts before the dice. Called as it is, it has the book's."""

    roll: Callable[..., list[str]]
    amounts: tuple[str, ...]

    def __call__(self, dice: Dice) -> list[str]:
        return self.roll(*(BY_NAME[name].default for name in self.amounts), dice)

    def here(self, turn: Turn) -> Callable[[Dice], list[str]]:
        return partial(self.roll, *(worth_of(turn, BY_NAME[name]) for name in self.amounts))


def _row_with(row: R, reword: Callable[[str], str]) -> R:
    clauses = tuple(clause.model_copy(update={"text": reword(clause.text)}) for clause in row.clauses)
    return row.model_copy(update={"text": reword(row.text), "clauses": clauses})


def _table_with(table: T, reword: Callable[[str], str], **changes: Any) -> T:
    fields = {name: getattr(table, name) for name in type(table).model_fields}
    changes |= {"about": reword(table.about), "rows": tuple(_row_with(row, reword) for row in table.rows)}
    # A copy would keep what the table has cached of its old rows.
    return cast("T", type(table).model_construct(**fields | changes))


def quoting_table(table: T, book: Rulebook) -> T:
    """The table with the book's amounts in its texts."""
    return _table_with(table, partial(quoting, book=book))


def row_here(turn: Turn, row: R) -> R:
    """A row with this campaign's amounts. A club's own row is left as it is."""
    return _row_with(row, partial(as_played_here, turn))


def table_here(turn: Turn, table: T) -> T:
    """A table with this campaign's amounts. It is the very same one if those are the book's."""
    texts = [table.about, *(row.text for row in table.rows)]
    texts += [clause.text for row in table.rows for clause in row.clauses]
    if all(as_played_here(turn, text) == text for text in texts):
        return table
    follow_ups = {
        name: follow_up.here(turn) if isinstance(follow_up, FollowUp) else follow_up
        for name, follow_up in table.follow_ups.items()
    }
    return _table_with(table, partial(as_played_here, turn), follow_ups=follow_ups)
