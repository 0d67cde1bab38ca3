"""The command that adds or rewords a table, with its form and preview."""

from collections.abc import Sequence

from rules.core.base.names import lookup
from rules.core.base.prose.marks import has_prose, source_of
from rules.core.base.report import Offer, Question
from rules.core.base.table_rows import read_table, totals_of
from rules.core.base.tables import Row, Table
from rules.core.base.text import command, first_few, listed, strong
from rules.core.campaign.house.applying import ROLL_TABLES, full_book, table_meant
from rules.core.campaign.house.rule import house_rule, house_rules
from rules.core.campaign.house.sorts.tables.events import EventRule, offer_saying
from rules.core.campaign.house.sorts.tables.own import (
    TableRule,
    dice_for,
    keep_table,
    of_the_book,
    reworded,
    table_of,
)
from rules.core.campaign.house.sorts.tables.payouts import describe_payments, with_what_was_said
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm, preview_again
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn

MOST_NAMED = 8


def _ask_about_effects(turn: Turn, rule: TableRule, book: Table) -> tuple[list[str], list[Offer]]:
    own = table_of(rule)
    names = [*dict.fromkeys(book.row(n).name for n in book.totals if reworded(book, own, n))]
    other = "Apply the book's effects" if rule.replaces else "Only my wording"
    return [
        "",
        strong("Should I still apply the book's effects?"),
        f"You have reworded {listed(first_few(names, MOST_NAMED)) or 'no row'}.",
        f"Confirm means {'no' if rule.replaces else 'yes'}. Otherwise press {strong(other)}.",
    ], [preview_again(turn, other, book_effects=rule.replaces)]


def _rows_said(rule: TableRule) -> int:
    return sum(row.pays is not None for row in rule.rows)


def _is_the_event(turn: Turn, rule: TableRule) -> bool:
    return any(event.table == rule.name for event in house_rules(turn.state, EventRule))


def _preview(turn: Turn, rule: TableRule, notes: list[str]) -> None:
    rows = [f"{strong(f'{row.roll} · {row.name}')} {row.text}".rstrip() for row in rule.rows]
    if table_of(rule).totals != totals_of(rule.dice):
        beyond = f"{rule.dice} alone cannot reach every row. {command('roll table')} takes a modifier"
        notes = [*notes, beyond]
    if (old := turn.before.get(TableRule, rule.id)) and _rows_said(old) > _rows_said(rule):
        notes = [*notes, "Where a row's words have changed, what you said that it pays is dropped"]
    if _is_the_event(turn, rule):
        turn.reply.say(*describe_payments(turn, table_of(rule)))
    book = lookup(rule.name, full_book(turn)[ROLL_TABLES])
    question, answers = _ask_about_effects(turn, rule, book) if book else ([], [])
    verb = "Change" if old else "Add"
    checks = ["", strong("Check"), *notes] if notes else []
    confirm(turn, f"{verb} {rule.name}?", *turn.reply.lines, *question, *checks, "", *rows, also=answers)


def _in_the_form(row: Row) -> str:
    text = " ".join(source_of(row.text).split()) if has_prose(row.text) else row.wording
    return f"{row.roll} | {row.name} | {text}"


def _as_before_if_untouched(old: Sequence[Row], new: Sequence[Row], typed: str) -> list[Row]:
    """The form has a row on one line. If that comes back as it was, the row keeps its line breaks, or stays plain."""
    lines = set(typed.splitlines())
    texts = {(row.roll, row.name): row.text for row in old if _in_the_form(row) in lines}
    return [row.model_copy(update={"text": texts.get((row.roll, row.name), row.text)}) for row in new]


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
        own = house_rule(turn.state, TableRule, table_meant(turn, name))
        book = of_the_book(turn, name)
        old = table_of(own) if own else book
        now = "\n".join(map(_in_the_form, old.rows)) if old else ""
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
    dice, read, notes = read_table(
        text, dice_for(turn, name, dice), keep_formatting=not of_the_book(turn, name)
    )
    if earlier := house_rule(turn.state, TableRule, table_meant(turn, name)):
        read = with_what_was_said(earlier.rows, _as_before_if_untouched(earlier.rows, read, text))
    rule = keep_table(turn, name, dice, read, book_effects)
    _preview(turn, rule, notes)
    turn.reply.show(*(f"{strong(row.roll)} {row.name}" for row in rule.rows))
    turn.reply.show("", f"Roll it with {command('roll table')}.")
    if _is_the_event(turn, rule):
        offer_saying(turn, table_of(rule))
