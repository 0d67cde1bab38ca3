"""A club's own roll tables, and its rewording of the book's."""

from collections.abc import Iterator
from typing import Any

from rules.core.base.names import lookup
from rules.core.base.refusals import Refusal
from rules.core.base.report import Offer, Question
from rules.core.base.table_rows import checked_dice, read_table, totals_of
from rules.core.base.tables import Row, Table
from rules.core.base.text import command, counted, first_few, listed, strong
from rules.core.campaign.house.adopting import keep_rule
from rules.core.campaign.house.applying import ROLL_TABLES, full_book, table_meant
from rules.core.campaign.house.event_rows.payouts import describe_payments, resources_paid, with_what_was_said
from rules.core.campaign.house.events import offer_saying
from rules.core.campaign.house.records import HouseRule, house_rule, house_rules, table_of
from rules.core.campaign.house.rewording import reworded
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm, preview_again
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn

MOST_NAMED = 8
EFFECTS = {
    False: "On a reworded row, I show your wording and still apply the book's result.",
    True: "On a reworded row, I show your wording and apply nothing of the book's.",
}


def describe(turn: Turn, rule: HouseRule) -> Iterator[str]:
    if rule.what == "table":
        book = lookup(rule.name, full_book(turn)[ROLL_TABLES])
        yield f"{'Reworded' if book else 'Added'}: {rule.dice}, {counted(len(rule.rows), 'row')}."
        if book:
            yield EFFECTS[rule.replaces]


def _of_the_book(turn: Turn, typed: str) -> Table | None:
    return lookup(table_meant(turn, typed), full_book(turn)[ROLL_TABLES])


def dice_for(turn: Turn, name: str, typed: str | None) -> str | None:
    """A rewording is rolled on the book's dice."""
    book = _of_the_book(turn, name)
    dice = typed and checked_dice(typed)
    if book and dice and dice != book.dice:
        raise Refusal(f"{book.name} is rolled on {book.dice}. For other dice, give your table another name.")
    return book.dice if book else dice or None


def keep_table(
    turn: Turn, name: str, dice: str, rows: tuple[Row, ...], book_effects: bool | None
) -> HouseRule:
    fields: dict[str, Any] = {"dice": dice, "rows": rows, "needs": resources_paid(turn, rows)}
    if (book := _of_the_book(turn, name)) is None:
        return keep_rule(turn, "table", name, **fields)
    if [(r.roll, r.name, r.wording) for r in book.rows] == [(r.roll, r.name, r.text) for r in rows]:
        raise Refusal(
            f"That is how the book has it. To drop a rewording, use {command('house-rule remove')}."
        )
    replaces = None if book_effects is None else not book_effects
    return keep_rule(turn, "table", book.name, book.about, replaces=replaces, **fields)


def _ask_about_effects(turn: Turn, rule: HouseRule, book: Table) -> tuple[list[str], list[Offer]]:
    own = table_of(rule)
    names = [*dict.fromkeys(book.row(n).name for n in book.totals if reworded(book, own, n))]
    other = "Apply the book's effects" if rule.replaces else "Only my wording"
    return [
        "",
        strong("Should I still apply the book's effects?"),
        f"You have reworded {listed(first_few(names, MOST_NAMED)) or 'no row'}.",
        f"Confirm means {'no' if rule.replaces else 'yes'}. Otherwise press {strong(other)}.",
    ], [preview_again(turn, other, book_effects=rule.replaces)]


def _rows_said(rule: HouseRule) -> int:
    return sum(row.pays is not None for row in rule.rows)


def _is_the_event(turn: Turn, rule: HouseRule) -> bool:
    return any(event.table == rule.name for event in house_rules(turn.state, "event"))


def _preview(turn: Turn, rule: HouseRule, notes: list[str]) -> None:
    rows = [f"{strong(f'{row.roll} · {row.name}')} {row.text}".rstrip() for row in rule.rows]
    if table_of(rule).totals != totals_of(rule.dice):
        beyond = f"{rule.dice} alone cannot reach every row. {command('roll table')} takes a modifier"
        notes = [*notes, beyond]
    if (old := turn.before.get(HouseRule, rule.id)) and _rows_said(old) > _rows_said(rule):
        notes = [*notes, "Where a row's words have changed, what you said that it pays is dropped"]
    if _is_the_event(turn, rule):
        turn.reply.say(*describe_payments(turn, table_of(rule)))
    book = lookup(rule.name, full_book(turn)[ROLL_TABLES])
    question, answers = _ask_about_effects(turn, rule, book) if book else ([], [])
    verb = "Change" if turn.before.get(HouseRule, rule.id) else "Add"
    checks = ["", strong("Check"), *notes] if notes else []
    confirm(turn, f"{verb} {rule.name}?", *turn.reply.lines, *question, *checks, "", *rows, also=answers)


@action("adopt_table", "open", arbitrators_only=True)
def adopt_table(
    turn: Turn,
    name: str = "",
    dice: str | None = None,
    rows: list[str] | None = None,
    book_effects: bool | None = None,
) -> None:
    """Add or reword a table. `rows` are an uploaded file's lines; without them, a form asks for the table."""
    text = "\n".join(rows or ())
    if rows is None:
        own = house_rule(turn.state, "table", table_meant(turn, name))
        book = _of_the_book(turn, name)
        old = table_of(own) if own else book
        now = "\n".join(f"{r.roll} | {r.name} | {r.wording}" for r in old.rows) if old else ""
        answers = fill(
            turn,
            "A house table",
            adopt_table(book_effects=book_effects),
            Question(key="name", label="Name", text=old.name if old else name, required=True),
            Question(key="dice", label="Dice (optional)", text=dice or (old.dice if old else "")),
            Question(
                key="rows",
                label="A row a line",
                hint="Roll, name, text: 2-4, Sump Gas, Lose {D3} Reputation",
                text=now,
                long=True,
                required=True,
            ),
        )
        name = answers.text("name")
        dice = answers.text("dice")
        text = answers.raw("rows")
    dice, read, notes = read_table(text, dice_for(turn, name, dice))
    read = with_what_was_said(house_rule(turn.state, "table", table_meant(turn, name)), read)
    rule = keep_table(turn, name, dice, read, book_effects)
    _preview(turn, rule, notes)
    turn.reply.show(*(f"{strong(row.roll)} {row.name}" for row in rule.rows))
    turn.reply.show("", f"Roll it with {command('roll table')}.")
    if _is_the_event(turn, rule):
        offer_saying(turn, table_of(rule))
