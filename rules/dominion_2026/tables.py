"""The edition's tables. Each row holds its own effect, so a club's table moves an effect by naming its row."""

from collections.abc import Collection
from itertools import chain
from typing import Literal, TypeVar

from rules.core.base.dice import Roll
from rules.core.base.names import lookup
from rules.core.base.tables import Data, Row, RuleTable, Table, load_toml
from rules.core.base.text import aside, counted, quiet, strong
from rules.core.campaign.amounts.in_tables import quoting_table, row_here
from rules.core.campaign.amounts.named import add_amounts
from rules.core.campaign.house.rewording import house_wording
from rules.core.campaign.house.rule import house_rule
from rules.core.campaign.house.sorts.tables.own import TableRule, table_of
from rules.core.engine.turn import Turn
from rules.dominion_2026.rulebooks import EDITION
from rules.necromunda.battle.scenarios import Selection, name_crews
from rules.necromunda.fighters.injury_table import InjuryRow

R = TypeVar("R", bound=Row)


class Boon(Data):
    """What a gang may take in place of a Territory's income: a cheaper recruit, or some kit."""

    recruit: str = ""
    type: str = ""
    off: int = 0
    item: str = ""
    count: int = 0

    def __str__(self) -> str:
        if self.item:
            return counted(self.count, self.item.lower())
        return f"{self.off} credits off {'an' if self.recruit[0] in 'AEIOU' else 'a'} {self.recruit}"


class TerritoryRow(Row):
    income: int
    reputation: int = 0
    trade_points: bool = False
    """Whether it gives any. How many is a named amount."""
    instead: Boon | None = None


class CrewRow(Row):
    attacker: Selection
    defender: Selection | None = None


class SideJobRow(Row):
    about_whom: Literal["own", "enemy"] | None = None


class AdvancementRow(Row):
    raises: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    cost: int


def _with_amounts(row: CrewRow) -> CrewRow:
    """The row with a named amount for each size, and a text that quotes them."""
    crews = name_crews(EDITION, row.name, row.attacker, row.defender or row.attacker)
    attacker, defender = (crew.quoted() for crew in crews.values())
    text = f"Attacker: {attacker}. Defender: {defender}." if row.defender else f"{attacker}."
    return row.model_copy(update={**crews, "text": text})


# The tables' texts quote these, so they are added first.
_AMOUNTS = load_toml(__package__, "amounts")
_COSTS = {
    f"Advancement {row['roll']} cost": row["cost"] for row in load_toml(__package__, "advancements")["rows"]
}
add_amounts(EDITION, _AMOUNTS["rewards"] | _AMOUNTS["numbers"] | _COSTS | _AMOUNTS["shared"])
TERRITORIES = quoting_table(RuleTable[TerritoryRow].load(__package__, "territories"), EDITION)
SETTLEMENT = TerritoryRow(**load_toml(__package__, "settlement"))
HOUSE_TERRITORIES = {
    house: tuple(TerritoryRow(**row) for row in rows)
    for house, rows in load_toml(__package__, "house_territories").items()
}
EVERY_TERRITORY = (SETTLEMENT, *TERRITORIES.rows, *chain(*HOUSE_TERRITORIES.values()))
DEPLOYMENT = RuleTable[Row].load(__package__, "deployment")
OBJECTIVE = RuleTable[Row].load(__package__, "objective")
_CREW = RuleTable[CrewRow].load(__package__, "crew")
CREW = quoting_table(_CREW.model_copy(update={"rows": tuple(map(_with_amounts, _CREW.rows))}), EDITION)
SIDE_JOBS = RuleTable[SideJobRow].load(__package__, "side_jobs")
INJURIES = RuleTable[InjuryRow].load(__package__, "lasting_injuries")
DAMAGE = RuleTable[InjuryRow].load(__package__, "vehicle_damage")
ESCAPE = RuleTable[InjuryRow].load(__package__, "escape")
MEDICAL_ESCORT = quoting_table(RuleTable[InjuryRow].load(__package__, "medical_escort"), EDITION)
ADVANCEMENTS = quoting_table(RuleTable[AdvancementRow].load(__package__, "advancements"), EDITION)
TACTICS = RuleTable[Row].load(__package__, "tactics")
BEFORE_BATTLE = (DEPLOYMENT, OBJECTIVE, CREW, SIDE_JOBS)
AFTER_BATTLE = (INJURIES, DAMAGE, ESCAPE, MEDICAL_ESCORT, ADVANCEMENTS)
MOST_TRIES = 20


def as_played(turn: Turn, book: Table) -> Table:
    """The club's table, if it takes the place of the book's."""
    rule = house_rule(turn.state, TableRule, book.name)
    return table_of(rule) if rule and rule.replaces else book


def row_at(turn: Turn, book: Table, total: int) -> Row:
    """The row for a total, in the club's table or the book's. A total beyond the table gives its nearest row."""
    table = as_played(turn, book)
    return table.row(max((known for known in table.totals if known <= total), default=table.totals[0]))


def effect_of(book: RuleTable[R], row: Row) -> R | None:
    """The book's row whose effect applies for this row: the one of the same name, unless the club reworded it."""
    known = lookup(row.name, book.rows)
    return known if known and row.wording in ("", known.wording) else None


def tell_result(turn: Turn, book: RuleTable[R], whose: str, roll: Roll) -> tuple[Row, R | None]:
    """Say what was rolled. Gives the row, and the book's row to apply, if there is one."""
    row = row_at(turn, book, roll.total)
    effect = effect_of(book, row)
    turn.reply.say(
        f"{strong(whose)}: {strong(row.name)} {aside(roll)}", *house_wording(turn, book, roll.total)
    )
    turn.reply.say(*row_here(turn, effect or row).meaning(None, turn.dice))
    if effect is None:
        turn.reply.say(quiet("That is a house rule, so apply it yourselves."))
    return row, effect


def roll_for(turn: Turn, book: Table) -> Roll:
    return turn.dice.roll(as_played(turn, book).dice)


def roll_other_than(turn: Turn, book: Table, had: Collection[str]) -> tuple[Roll, Row]:
    """Roll again on the rows with these names. When the tries run out, the first other row is taken, if any is."""
    for _ in range(MOST_TRIES):
        roll = roll_for(turn, book)
        if (row := row_at(turn, book, roll.total)).name not in had:
            return roll, row
    table = as_played(turn, book)
    total = next((total for total in table.totals if table.row(total).name not in had), roll.total)
    return roll._replace(total=total), row_at(turn, book, total)
