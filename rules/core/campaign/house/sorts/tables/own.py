"""A club's own roll tables, and its rewordings of the book's."""

from functools import lru_cache
from typing import Any, Self

from pydantic import Field, ValidationError, model_validator

from rules.core.base.documents import fault_in
from rules.core.base.names import lookup, new_name
from rules.core.base.notation import parse
from rules.core.base.prose.marks import source_of
from rules.core.base.refusals import Refusal
from rules.core.base.table_rows import MOST_ROWS, checked_dice, checked_row, totals_of
from rules.core.base.tables import Row, Table
from rules.core.base.text import command, counted
from rules.core.campaign.house.adopting import keep_rule
from rules.core.campaign.house.applying import ROLL_TABLES, book_tables, full_book, table_meant
from rules.core.campaign.house.quoted_names import guarded
from rules.core.campaign.house.rule import HouseRule, house_rule, house_rules
from rules.core.campaign.house.rules_file import Part, adopt_each, at_place, each_of
from rules.core.campaign.house.sorts.tables import payouts
from rules.core.engine.points import Rulebook, Ruleset
from rules.core.engine.turn import Turn
from rules.core.ledger.state import State

EFFECTS = {
    False: "On a reworded row, I show your wording and still apply the book's result.",
    True: "On a reworded row, I show your wording and apply nothing of the book's.",
}


class TableRule(HouseRule):
    what: str = "table"
    file_key = "tables"
    dice: str
    rows: tuple[Row, ...] = Field(max_length=MOST_ROWS)
    replaces: bool = False
    """A reworded row takes the place of the book's, whose effect is not applied."""

    @model_validator(mode="after")
    def _rollable(self) -> Self:
        """Check its dice as it loads, since a fault found later would stop every command in the campaign."""
        try:
            totals_of(self.dice)
            table_of(self)
            for row in self.rows:
                for _, quantity in row.pays or ():
                    parse(quantity.removeprefix("-"))
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None
        return self

    def __hash__(self) -> int:
        """For the cache of `table_of`. Hashing every row would be slow."""
        return hash((self.id, self.name, self.rows[:1]))

    def in_words(self, turn: Turn) -> list[str]:
        size = f"{self.dice}, {counted(len(self.rows), 'row')}."
        if lookup(self.name, full_book(turn)[ROLL_TABLES]):
            return [f"Reworded: {size}", EFFECTS[self.replaces]]
        return [f"Added: {size}"]

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        """A rewording is not added: the bot rolls on the book's table, and `rewording.py` finds the club's row."""
        if not lookup(self.name, book[ROLL_TABLES]):
            house.add(ROLL_TABLES, table_of(self))

    def change(self, turn: Turn, fields: dict[str, Any]) -> None:
        """Replace the whole record, since its dice and rows would not fit each other if set one at a time."""
        turn.remove(self)
        turn.add(self.model_copy(update=fields))

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        adopt_each(turn, _TableInAFile, value, _adopt_from_a_file)

    def entry(self) -> dict[str, object]:
        rows = [
            _RowInAFile(roll=r.roll, name=r.name, text=source_of(r.text), pays=payouts.written_amounts(r))
            for r in self.rows
        ]
        return {
            "name": self.name,
            "dice": self.dice,
            "book_effects": False if self.replaces else None,
            "rows": rows,
        }


@lru_cache(maxsize=256)
def table_of(rule: TableRule) -> Table:
    return Table(name=rule.name, dice=rule.dice, about=rule.text, rows=rule.rows)


def tables_in_play(turn: Turn) -> list[Table]:
    """The tables of the campaign's system and of the club, with a rewording in place of the book's table."""
    own = map(table_of, house_rules(turn.state, TableRule))
    known = {table.name: table for table in (*book_tables(turn.catalogue), *own)}
    in_play = {table.name for table in turn.rules[ROLL_TABLES]}
    return [table for name, table in known.items() if name in in_play]


def table_ids(turn: Turn, name: str) -> tuple[int, ...]:
    """The id of the house table of this name, if there is one, for the `needs` of a rule that names it."""
    rule = house_rule(turn.state, TableRule, name)
    return (rule.id,) if rule else ()


def reworded(book: Table, own: Table, total: int) -> Row | None:
    """The club's row for a roll, if it is not as the book has it."""
    row = next((row for row in own.rows if row.covers(total)), None)
    was = book.row(total)
    return row if row and (row.name, row.wording) != (was.name, was.wording) else None


def of_the_book(turn: Turn, typed: str) -> Table | None:
    return lookup(table_meant(turn, typed), full_book(turn)[ROLL_TABLES])


def dice_for(turn: Turn, name: str, typed: str | None) -> str | None:
    """The dice for a table of this name. One that rewords the book's must have the book's dice."""
    book = of_the_book(turn, name)
    dice = typed and checked_dice(typed)
    if book and dice and dice != book.dice:
        raise Refusal(f"{book.name} is rolled on {book.dice}. For other dice, give your table another name.")
    return book.dice if book else dice or None


def keep_table(
    turn: Turn, name: str, dice: str, rows: tuple[Row, ...], book_effects: bool | None
) -> TableRule:
    rows = tuple(row.model_copy(update={"text": guarded(turn, row.text)}) for row in rows)
    fields: dict[str, Any] = {"dice": dice, "rows": rows, "needs": payouts.resources_paid(turn, rows)}
    if (book := of_the_book(turn, name)) is None:
        return keep_rule(turn, TableRule, name, **fields)
    if [(r.roll, r.name, r.wording) for r in book.rows] == [(r.roll, r.name, r.text) for r in rows]:
        raise Refusal(
            f"That is how the book has it. To drop a rewording, use {command('house-rule remove')}."
        )
    replaces = None if book_effects is None else not book_effects
    return keep_rule(turn, TableRule, book.name, book.about, replaces=replaces, **fields)


class _RowInAFile(Part):
    roll: str
    name: str
    text: str = ""
    pays: str = ""
    """What it pays every gang as an event, whatever its text says."""


class _TableInAFile(Part):
    name: str
    dice: str = ""
    book_effects: bool = True
    rows: list[Any] = Field(min_length=1, max_length=MOST_ROWS)


def _adopt_from_a_file(turn: Turn, table: _TableInAFile) -> None:
    if (dice := dice_for(turn, table.name, table.dice)) is None:
        raise Refusal('A table needs its dice, as in dice = "D6".')
    totals_of(dice)
    rows = []
    with at_place("rows"):
        for place, row in each_of(_RowInAFile, table.rows):
            with at_place(place):
                rows.append(checked_row(row.roll, row.name, row.text))
                if row.pays:
                    with at_place("pays"):
                        rows[-1] = payouts.paying(rows[-1], payouts.read_amounts(turn, row.pays))
    try:
        Table(name=new_name(table.name, (), "table"), dice=dice, rows=tuple(rows))
    except ValidationError as error:
        raise Refusal(f"{fault_in(error)}.") from None
    keep_table(turn, table.name, dice, tuple(rows), table.book_effects)
