"""Events: a table that is rolled as each week opens. A row may give or take resources from every gang."""

from collections.abc import Iterator, Mapping
from zlib import crc32

from rules.core.base.names import find, fold, lookup, unknown
from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.tables import Amounts, Row, Table
from rules.core.base.text import command, listed, quiet, quoted, shortened, strong
from rules.core.campaign.amounts.amount import Amount
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.house.adopting import keep_rule
from rules.core.campaign.house.rule import HouseRule, house_rule, the_rule
from rules.core.campaign.house.rules_file import read_as
from rules.core.campaign.house.sorts.tables import payouts
from rules.core.campaign.house.sorts.tables.own import TableRule, table_ids, table_of, tables_in_play
from rules.core.campaign.house.sorts.tables.plain import RowReader
from rules.core.campaign.house.stored_amounts import stored
from rules.core.campaign.income import RESOURCES
from rules.core.engine.actions import STALE, action
from rules.core.engine.forms import EMPTY_FORM, MOST_OPTIONS, fill
from rules.core.engine.turn import Turn


class EventRule(HouseRule):
    what: str = "event"
    file_key = "event"
    only_one = True
    table: str

    def details(self, turn: Turn) -> Iterator[str]:
        yield f"{self.table} is rolled as each week opens."

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        adopt_event.run(turn, read_as(str, value))

    @classmethod
    def to_file(cls, turn: Turn) -> object:
        rule = the_rule(turn.state, cls)
        return rule and rule.table


def event_table(turn: Turn) -> Table | None:
    rule = the_rule(turn.state, EventRule)
    return lookup(rule.table, tables_in_play(turn)) if rule else None


def show_payments(turn: Turn) -> None:
    """Which of the event's rows pay what, with the button that changes it."""
    if (table := event_table(turn)) is None:
        return
    turn.reply.show(
        "", strong(f"Each week's event: {table.name}"), *payouts.describe_payments(turn, table)[1:], ""
    )
    offer_saying(turn, table)


def offer_saying(turn: Turn, table: Table) -> None:
    rule = house_rule(turn.state, TableRule, table.name)
    if rule and turn.rules[RESOURCES] and turn.asker.arbitrates and not turn.campaign.ended:
        turn.reply.offer("Say what rows pay", say_what_rows_pay(rule.id))


@action("adopt_event", "open", arbitrators_only=True)
def adopt_event(turn: Turn, table: str, row: str | None = None, pays: str | None = None) -> None:
    """Make a table the weekly event, or say what one row pays. Naming the present table lists what its rows pay."""
    if turn.rules[CALENDAR] is None:
        weeks = command("house-rule calendar")
        raise Refusal(f"{turn.campaign.name} has no weeks for events to open. First use {weeks}.")
    if bool(row) != bool(pays):
        raise Refusal("Give row and pays together: which row, and what it pays or takes.")
    chosen = find(table, tables_in_play(turn), "table")
    if (present := event_table(turn)) and present.name == chosen.name:
        turn.reply.title = f"What {chosen.name} pays"
    else:
        keep_rule(turn, EventRule, "Event", table=chosen.name, needs=table_ids(turn, chosen.name))
        turn.reply.say(f"The first roll is for week {turn.campaign.week + 1}.")
    if row and pays:
        if (rule := house_rule(turn.state, TableRule, chosen.name)) is None:
            own = command("house-rule table")
            raise Refusal(f"{chosen.name} is the book's. To say what it pays, first copy it with {own}.")
        chosen = _keep_payouts(turn, rule, {_find_row(chosen, row): payouts.read_amounts(turn, pays)})
    turn.reply.say(*payouts.describe_payments(turn, chosen))
    offer_saying(turn, chosen)


def _find_row(table: Table, typed: str) -> Row:
    """Find a row by its roll, by one number that it covers, or by its name."""
    roll = "".join(typed.split()).replace("–", "-")
    rows = [row for row in table.rows if row.roll.replace(" ", "") == roll]
    if not rows and roll.isdecimal() and len(roll) <= 4:
        rows = [row for row in table.rows if row.covers(int(roll))]
    if not (rows := rows or [row for row in table.rows if fold(row.name) == fold(typed)]):
        raise unknown(typed, (row.name for row in table.rows), f"row of {table.name}")
    if len(rows) > 1:
        rolls = listed((row.roll for row in rows[:MOST_OPTIONS]), "or")
        raise Refusal(f"Several rows are called {quoted(typed)}. Give its roll: {rolls}.")
    return rows[0]


def _keep_payouts(turn: Turn, rule: TableRule, said: Mapping[Row, Amounts]) -> Table:
    rows = tuple(payouts.paying(row, said.get(row, row.pays)) for row in rule.rows)
    return table_of(turn.set(rule, rows=rows, needs=payouts.resources_paid(turn, rows)))


def _option(row: Row) -> str:
    """A row's value in a menu. It changes with the row's words, so that a form cannot tick what it did not show."""
    return f"{row.roll} {crc32(f'{row.name} {row.wording}'.encode()):x}"


def _options(paying: dict[Row, list[Amount]]) -> dict[str, str]:
    """A menu of as many of these rows as fit. The rest can be typed, or are offered the next time."""
    return {
        _option(row): f"{row.roll} · {shortened(row.name, 40)}: {payouts.in_words(paid)}"
        for row, paid in [*paying.items()][:MOST_OPTIONS]
    }


def _typed_payout(turn: Turn, table: Table, line: str) -> tuple[Row, Amounts]:
    row, colon, pays = (part.strip() for part in line.rpartition(":"))
    if not (row and colon and pays):
        raise Refusal(f"I cannot read {quoted(line)}. Give a row's roll or name, a colon, and what it pays.")
    return _find_row(table, row), payouts.read_amounts(turn, pays)


@action("say_what_rows_pay", "open", arbitrators_only=True)
def say_what_rows_pay(turn: Turn, rule: int) -> None:
    """Open the form in which an Arbitrator says what rows pay. `rule` is the id of the table's house rule."""
    own = turn.state.get(HouseRule, rule)
    if not isinstance(own, TableRule) or not turn.rules[RESOURCES]:
        raise Refusal(STALE)
    table = table_of(own)
    reader = RowReader(turn)
    paying = {row: paid for row in table.rows if (paid := payouts.payments_of(turn, row))}
    likely = {row: paid for row in table.rows if row not in paying and (paid := reader.likely_payments(row))}
    example = f"{table.rows[0].roll}: -D3 {turn.rules[RESOURCES][0].name}"
    answers = fill(
        turn,
        f"What {table.name} pays",
        say_what_rows_pay(rule),
        Question(
            key="pay",
            label=f"Apply these to every {turn.words.gang}",
            hint="Whatever else the row says.",
            options=_options(likely),
        ),
        Question(key="stop", label="Only show these, and pay nothing", options=_options(paying)),
        Question(
            key="typed",
            label="Or type what a row pays",
            hint=f"A row a line, such as {example}",
            long=True,
        ),
    )
    ticked = answers.picks("pay")
    stopped = answers.picks("stop")
    said: list[tuple[Row, Amounts]] = [
        (row, stored(paid)) for row, paid in likely.items() if _option(row) in ticked
    ]
    said += [(row, ()) for row in paying if _option(row) in stopped]
    said += [_typed_payout(turn, table, line) for line in answers.lines("typed", len(table.rows))]
    if not said:
        raise Refusal(EMPTY_FORM)
    rolls = [row.roll for row, _ in said]
    if twice := next((roll for roll in rolls if rolls.count(roll) > 1), None):
        raise Refusal(f"The row for {twice} is given twice. Put all that it pays on one line, with commas.")
    table = _keep_payouts(turn, own, dict(said))
    turn.reply.title = f"What {table.name} pays"
    turn.reply.say(*payouts.describe_payments(turn, table)[1:])
    turn.reply.show("", quiet("That holds from the next roll."))
    offer_saying(turn, table)
