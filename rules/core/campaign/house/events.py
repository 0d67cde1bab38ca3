"""Events: a table that is rolled as each week opens. A row may give or take resources from every gang."""

import re
from collections.abc import Iterator

from rules.core.base.dice import Roll
from rules.core.base.names import find, fold, lookup
from rules.core.base.refusals import Refusal
from rules.core.base.tables import Row, Table
from rules.core.base.text import aside, command, first_few, listed, quiet, strong
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.gangs import active_gangs
from rules.core.campaign.house.adopting import checked_amount, keep_rule, table_ids
from rules.core.campaign.house.applying import tables_in_play
from rules.core.campaign.house.records import HouseRule, house_rules
from rules.core.campaign.income import RESOURCES, Resource, gain, signed
from rules.core.campaign.rulings import without_books
from rules.core.engine.actions import action
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Lookup, Record, ids_of
from rules.core.ledger.records import Battle

MOST_LISTED, MOST_PAYMENTS = 12, 8
_SENTENCE_END = re.compile(r"[.!;·] |: (?=every|each|all)", re.I)
_PAYMENT = re.compile(
    r"(?:(?P<verb>gain|get|receive|earn|lose|pay)s? )?(?P<sign>[-+−–])? ?"
    r"\{?(?P<amount>[0-9d][-+0-9dx×*,]*+)\}? (?P<resource>.+)",
    re.I,
)


class Event(Record):
    """What a week was played under, as it was announced. Its id is the week's number."""

    kind = "event"
    refers_to = ids_of(id="week")
    roll: Roll
    row: Row
    """With its dice rolled."""

    def label(self, records: Lookup) -> str:
        return f"The event of week {self.id}, {self.row.name}"


def _paid_by(turn: Turn, sentence: str) -> list[tuple[Resource, str]]:
    """What a sentence gives every gang, if that is all that it says. One with any condition gives nothing."""
    nouns = "|".join(map(re.escape, (turn.words.gang, turn.words.gangs)))
    everyone = rf"(?:(?:every|each|all) (?:gangs?|players?|{nouns})|everyone|everybody)"
    sentence = re.sub(rf"^{everyone}:? | (?:each|(?:for|to|from) {everyone})$", "", sentence, flags=re.I)
    known = {fold(name): r for r in turn.rules[RESOURCES] for name in (r.name, r.singular, f"{r.name}s")}
    payments, sign = [], None
    for part in re.split(r",? (?:and|but) |, ", sentence):
        found = _PAYMENT.fullmatch(part)
        if found and (found["verb"] or found["sign"]):
            loss = (found["verb"] or "").lower() in ("lose", "pay") or found["sign"] not in (None, "+")
            sign = "-" if loss else ""
        resource = found and (known.get(fold(found["resource"])) or known.get(fold(found["resource"] + "s")))
        if not (found and resource) or sign is None:
            return []
        try:
            payments.append((resource, sign + checked_amount(found["amount"])))
        except Refusal:
            continue
    return payments


def payments_in(turn: Turn, row: Row) -> list[tuple[Resource, str]]:
    """Each resource that a row gives every gang, with an amount that may be dice and may start with a minus."""
    sentences = (part.strip(" .!") for text in (row.name, row.text) for part in _SENTENCE_END.split(text))
    return [payment for sentence in sentences for payment in _paid_by(turn, sentence)][:MOST_PAYMENTS]


def _in_own_books(turn: Turn, resource: Resource) -> bool:
    """Under Results only, the bot counts only the club's own resources."""
    return bool(without_books(turn.campaign)) and any(r.key == resource.key for r in turn.book[RESOURCES])


def describe_payments(turn: Turn, table: Table) -> list[str]:
    paying = [
        f"{strong(row.name)}: {listed(f'{n} {r.name}' if n[0] == '-' else f'+{n} {r.name}' for r, n in paid)}"
        for row in table.rows
        if (paid := [(r, n) for r, n in payments_in(turn, row) if not _in_own_books(turn, r)])
    ]
    if (example := next((r.name for r in turn.rules[RESOURCES] if not _in_own_books(turn, r)), None)) is None:
        why = "I count nothing that it could give or take."
        return ["", quiet(f"I announce the row, and players apply it: {why}")]
    how = f"a sentence such as “Every {turn.words.gang} gains {{D6}} {example}.” or “Lose 2 {example}.”"
    lines = [f"I apply these to every {turn.words.gang}:", *first_few(paying, MOST_LISTED)] if paying else []
    return ["", *lines, quiet(f"Players apply {'the rest' if paying else 'these rows'}. I act on {how}")]


@action("adopt_event", "open", arbitrators_only=True)
def adopt_event(turn: Turn, table: str) -> None:
    if turn.rules[CALENDAR] is None:
        weeks = command("house-rule calendar")
        raise Refusal(f"{turn.campaign.name} has no weeks for events to open. First use {weeks}.")
    chosen = find(table, tables_in_play(turn), "table")
    keep_rule(turn, "event", "Event", table=chosen.name, needs=table_ids(turn, chosen.name))
    turn.reply.say(f"The first roll is for week {turn.campaign.week + 1}.", *describe_payments(turn, chosen))


def describe(turn: Turn, rule: HouseRule) -> Iterator[str]:
    if rule.what == "event":
        yield f"{rule.table} is rolled as each week opens."


def roll_amount(turn: Turn, amount: str) -> tuple[int, str]:
    """What a number or dice come to, with any minus sign, and any dice to show after it."""
    size = amount.removeprefix("-")
    roll = None if size.isdecimal() else turn.dice.roll(size)
    number = (max(0, roll.total) if roll else int(size)) * (1 if size == amount else -1)
    return number, f" {aside(roll)}" if roll else ""


def _pay_everyone(turn: Turn, resource: Resource, amount: str) -> str:
    """Says what was paid, if anything. Dice are rolled once, for all."""
    number, dice = roll_amount(turn, amount)
    if not number:
        return ""
    told = signed(resource, number) + dice
    if _in_own_books(turn, resource):
        return f"{told}, in your own books"
    with turn.reply.in_details():
        for gang in active_gangs(turn):
            turn.reply.tell(gang, gain(turn, gang, resource, number, "event"))
    return told


def roll_event(turn: Turn) -> None:
    chosen = house_rules(turn.state, "event")
    if not (chosen and (table := lookup(chosen[0].table, tables_in_play(turn)))):
        return
    roll, row = table.roll(turn.dice)
    event = turn.add(Event(id=turn.campaign.week, roll=roll, row=row.rolled(turn.dice)))
    turn.reply.say(f"{event_line(event)} {aside(roll)}")
    paid = [_pay_everyone(turn, resource, amount) for resource, amount in payments_in(turn, event.row)]
    if any(paid):
        turn.reply.say(f"Every {turn.words.gang}: {'; '.join(filter(None, paid))}.")


def event_line(event: Event) -> str:
    return f"Event: {strong(event.row.name)}. {event.row.wording}".rstrip()


def show_this_weeks(turn: Turn) -> None:
    if not turn.campaign.ended and (event := turn.state.get(Event, turn.campaign.week)):
        turn.reply.show(event_line(event))


def show_on_card(turn: Turn, battle: Battle) -> None:
    if event := turn.state.get(Event, battle.week):
        turn.reply.show(event_line(event))
