"""The sections of a rules file that every system reads."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field, ValidationError

from rules.core.base.documents import fault_in
from rules.core.base.names import new_name
from rules.core.base.refusals import Refusal
from rules.core.base.table_rows import MOST_ROWS, checked_row, totals_of
from rules.core.base.tables import Table
from rules.core.base.text import quoted
from rules.core.base.timing.schedule import LONGEST_WEEK, UsualClock
from rules.core.campaign.calendar import calendar_of, clock_of
from rules.core.campaign.house import editing, events, phases, resources, tables, triumphs
from rules.core.campaign.house.event_rows import payouts
from rules.core.campaign.house.phase_lists import read_calendar
from rules.core.campaign.house.records import DROPPED, HouseRule, house_rules
from rules.core.campaign.house.rules_file import Part, Section, at_place, each_of, listing, read_as
from rules.core.engine.actions import Action
from rules.core.engine.turn import Turn


class Named(Part):
    name: str
    text: str | None = None


class Resource(Named):
    start: int | None = None
    negative: bool | None = None


class Scenario(Named):
    win: str | None = None
    draw: str | None = None
    loss: str | None = None
    crew: int | None = None


class Triumph(Named):
    most: str | None = None
    fewest: str | None = None


class Row(Part):
    roll: str
    name: str
    text: str = ""
    pays: str = ""
    """What it pays every gang as an event, whatever its text says."""


class RollTable(Part):
    name: str
    dice: str = ""
    book_effects: bool = True
    rows: list[Any] = Field(min_length=1, max_length=MOST_ROWS)


class Phase(Part):
    name: str
    weeks: int
    like: str = ""
    text: str = ""


class Words(Part):
    gang: str | None = None
    gangs: str | None = None
    battle: str | None = None
    battles: str | None = None
    house: str | None = None
    territory: str | None = None
    territories: str | None = None


def as_typed(key: str, sort: str, shape: type[Named], adopting: Action[...], **fields: Any) -> Section:
    """A section whose entries are a command's options. `fields` gives each further option from a rule."""

    def written(turn: Turn) -> list[Named]:
        return [
            shape(name=rule.name, text=rule.text, **{option: of(rule) for option, of in fields.items()})
            for rule in house_rules(turn.state, sort)
        ]

    return listing(key, shape, lambda turn, entry: adopting.run(turn, **entry.model_dump()), written)


def written_prizes(rule: HouseRule, result: str) -> str:
    return ", ".join(f"{prize.amount} {prize.resource}" for prize in rule.prizes if prize.result == result)


def _adopt_table(turn: Turn, table: RollTable) -> None:
    if (dice := tables.dice_for(turn, table.name, table.dice)) is None:
        raise Refusal('A table needs its dice, as in dice = "D6".')
    totals_of(dice)
    rows = []
    with at_place("rows"):
        for place, row in each_of(Row, table.rows):
            with at_place(place):
                rows.append(checked_row(row.roll, row.name, row.text))
                if row.pays:
                    with at_place("pays"):
                        rows[-1] = payouts.paying(rows[-1], payouts.read_amounts(turn, row.pays))
    try:
        Table(name=new_name(table.name, (), "table"), dice=dice, rows=tuple(rows))
    except ValidationError as error:
        raise Refusal(f"{fault_in(error)}.") from None
    tables.keep_table(turn, table.name, dice, tuple(rows), table.book_effects)


def _written_rows(rule: HouseRule) -> list[Row]:
    return [
        Row(roll=row.roll, name=row.name, text=row.text, pays=payouts.written_amounts(row))
        for row in rule.rows
    ]


def _written_tables(turn: Turn) -> list[RollTable]:
    return [
        RollTable(name=rule.name, dice=rule.dice, book_effects=not rule.replaces, rows=_written_rows(rule))
        for rule in house_rules(turn.state, "table")
    ]


def _phases_in(turn: Turn, values: object) -> Iterator[tuple[str, Phase]]:
    """They may be written as the command takes them, but only in a way that needs no preview."""
    parts = values if isinstance(values, list) else [values]
    if not (parts and all(isinstance(part, str) for part in parts)):
        yield from each_of(Phase, values)
        return
    reading = read_calendar(", ".join(map(str, parts)), phases.names_in_the_book(turn))
    if reading.doubts:
        raise Refusal(
            reading.doubts[0], "A file has no preview, so give each under [[phases]], with name and weeks."
        )
    yield from ((quoted(phase.name), Phase(**phase._asdict())) for phase in reading.phases)


def _adopt_phases(turn: Turn, values: object) -> None:
    read = []
    for place, phase in _phases_in(turn, values):
        with at_place(place):
            read.append(phases.checked_phase(turn, phase.name, phase.weeks, phase.like, phase.text))
            if not phase.like and (meant := phases.misspelt_phase(turn, read[-1])):
                raise Refusal(
                    f"Did you mean {meant}? If {quoted(phase.name)} is a new phase, give it a text."
                )
    phases.keep_calendar(turn, read)


def _written_phases(turn: Turn) -> list[Phase]:
    """A name that looks like one of the book's misspelt is marked as no such thing."""
    written = []
    for own in rule_field(turn, "calendar", "phases") or ():
        like = "none" if phases.misspelt_phase(turn, own) else own.like
        written.append(Phase(name=own.name, weeks=own.planned or own.weeks, like=like, text=own.text))
    return written


class Clock(Part):
    """It has no zone, day or hour, since another club may start from the file."""

    days: int = Field(default=7, ge=1, le=LONGEST_WEEK)
    manual: bool = False


def _adopt_clock(turn: Turn, value: object) -> None:
    calendar_of(turn)
    given = read_as(Clock, value)
    if given.manual and given.days != 7:
        raise Refusal("A manual clock has no deadlines, so leave out days.")
    turn.set(turn.campaign, usual_clock=UsualClock(days=given.days, manual=given.manual))


def _written_clock(turn: Turn) -> Clock:
    clock = clock_of(turn)
    return Clock(days=clock.days, manual=clock.manual)


def rule_field(turn: Turn, sort: str, field: str) -> Any:
    """A field of the one rule of a sort, if the campaign has that rule."""
    return next((getattr(rule, field) for rule in house_rules(turn.state, sort)), None)


WORDS = Section(
    "words",
    lambda turn, words: editing.adopt_words.run(turn, **read_as(Words, words).model_dump()),
    lambda turn: editing.changed_words(turn, rule_field(turn, "words", "words")),
)
IN_EVERY_SYSTEM = (
    WORDS,
    Section("phases", _adopt_phases, _written_phases),
    Section("clock", _adopt_clock, _written_clock),
    as_typed(
        "resources",
        "resource",
        Resource,
        resources.adopt_resource,
        start=lambda rule: rule.amount,
        negative=lambda rule: rule.negative if rule.resource else rule.negative or None,
    ),
    listing("tables", RollTable, _adopt_table, _written_tables),
    Section(
        "event",
        lambda turn, table: events.adopt_event.run(turn, read_as(str, table)),
        lambda turn: rule_field(turn, "event", "table"),
    ),
    as_typed(
        "scenarios",
        "scenario",
        Scenario,
        editing.adopt_scenario,
        win=lambda rule: written_prizes(rule, "win"),
        draw=lambda rule: written_prizes(rule, "draw"),
        loss=lambda rule: written_prizes(rule, "loss"),
        crew=lambda rule: rule.crew or None,
    ),
    as_typed("notes", "note", Named, editing.adopt_note),
    listing(
        "drop_triumphs",
        str,
        triumphs.drop_triumph,
        lambda turn: [rule.name for rule in house_rules(turn.state, DROPPED)],
    ),
)
TRIUMPHS = as_typed(
    "triumphs",
    "Triumph",
    Triumph,
    triumphs.adopt_triumph,
    most=lambda rule: None if rule.fewest else rule.resource,
    fewest=lambda rule: rule.resource if rule.fewest else None,
)
"""It comes after whatever adds a figure to the standings."""
