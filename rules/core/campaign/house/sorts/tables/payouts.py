"""What each row of an event's table pays every gang: what an Arbitrator has said, or else what it plainly says."""

from collections.abc import Iterable, Sequence

from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.tables import MOST_PAYMENTS, Amounts, Row, Table
from rules.core.base.text import first_few, listed, quiet, strong
from rules.core.campaign.amounts.amount import Amount
from rules.core.campaign.house.sorts.tables.plain import RowReader
from rules.core.campaign.house.stored_amounts import amounts_in, read_stored, resources_needed, stored
from rules.core.campaign.income import RESOURCES, Resource
from rules.core.campaign.rulings import without_books
from rules.core.engine.points import Ruleset
from rules.core.engine.turn import Turn

MOST_LISTED = 36
NOTHING = "nothing"


def _has_no_books(rules: Ruleset) -> bool:
    return bool(without_books(rules.campaign))


def in_own_books(turn: Turn, resource: Resource) -> bool:
    """Whether players count it themselves, as they do the book's resources under Results only."""
    return turn.rules.derived(_has_no_books) and any(r.key == resource.key for r in turn.book[RESOURCES])


def payments_of(turn: Turn, row: Row) -> list[Amount]:
    if row.pays is None:
        return turn.remembered(RowReader).plain_payments(row)
    return amounts_in(turn, row.pays)


def is_unsettled(turn: Turn, row: Row) -> bool:
    """Whether a row mentions an amount that the bot does not pay, and no Arbitrator has said what it pays."""
    if row.pays is not None or payments_of(turn, row):
        return False
    return turn.remembered(RowReader).mentions_an_amount(row)


def in_words(payments: Iterable[Amount]) -> str:
    return listed(f"{'' if p.quantity.is_loss else '+'}{p.quantity} {p.resource.name}" for p in payments)


def read_amounts(turn: Turn, typed: str) -> Amounts:
    """Read what a row pays: a list such as “D6 Gold, -1 Favour”, a sentence such as “Lose 2 Gold”, or “nothing”."""
    if fold(typed) in (NOTHING, "none", "0"):
        return ()
    if payments := turn.remembered(RowReader).payments_in(typed):
        return stored(payments)
    amounts = read_stored(turn, typed, "as each week opens")
    if not 1 <= len(amounts) <= MOST_PAYMENTS:
        raise Refusal(f"Give from 1 to {MOST_PAYMENTS} amounts, or {NOTHING}.")
    return amounts


def paying(row: Row, amounts: Amounts | None) -> Row:
    return row.model_copy(update={"pays": amounts})


def _written_amount(amount: str) -> str:
    size = amount.removeprefix("-")
    return ("+" if size == amount else "-") + (size if size.isdecimal() else f"{{{size}}}")


def written_amounts(row: Row) -> str:
    """What a row pays, as text that `read_amounts` can read. Empty if no Arbitrator has said what it pays."""
    if row.pays is None:
        return ""
    return ", ".join(f"{_written_amount(amount)} {key}" for key, amount in row.pays) or NOTHING


def resources_paid(turn: Turn, rows: Iterable[Row]) -> tuple[int, ...]:
    """The house rules that a table of these rows needs."""
    return resources_needed(turn, *(row.pays or () for row in rows))


def with_what_was_said(old: Sequence[Row], rows: Sequence[Row]) -> tuple[Row, ...]:
    """A table's new rows, each keeping the payment that an Arbitrator gave the old row with the same words."""
    kept = []
    for row in rows:
        alike = [was for was in old if (was.name, was.text) == (row.name, row.text)]
        said = {was.pays for was in alike if was.roll == row.roll} or {was.pays for was in alike}
        kept.append(paying(row, said.pop()) if len(said) == 1 else row)
    return tuple(kept)


def describe_payments(turn: Turn, table: Table) -> list[str]:
    """Which rows pay what, and which are only shown."""
    if all(in_own_books(turn, resource) for resource in turn.rules[RESOURCES]):
        return [
            "",
            quiet("I announce the row, and players apply it: I count nothing that it could give or take."),
        ]
    applied = []
    unsettled = []
    others = []
    for row in table.rows:
        label = f"{row.roll} · {row.name}"
        if paid := [p for p in payments_of(turn, row) if not in_own_books(turn, p.resource)]:
            applied.append(f"{strong(label)}: {in_words(paid)}")
        elif is_unsettled(turn, row):
            unsettled.append(f"{strong(label)} {row.wording}".rstrip())
        else:
            others.append(label)
    gang = turn.words.gang
    lines = []
    if applied:
        lines += ["", f"I apply these to every {gang}:", *first_few(applied, MOST_LISTED)]
    if unsettled:
        why = f"Only shown, since they are not just gains and losses for every {gang}:"
        lines += ["", why, *first_few(unsettled, MOST_LISTED)]
    if others:
        lines += [
            "",
            f"{'Also only' if unsettled else 'Only'} shown: {'; '.join(first_few(others, MOST_LISTED))}.",
        ]
    return lines
