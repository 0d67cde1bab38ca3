"""What a row of an injury table can do, in any edition, and the Lasting Injuries table of the 2023 rules."""

from collections.abc import Collection
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.core.base.dice import Dice, Roll
from rules.core.base.tables import DICE_IN_TEXT, Row, RuleTable, Table
from rules.core.base.text import aside, quiet, strong
from rules.core.campaign.amounts.amount import Quantity
from rules.core.engine.points import Value
from rules.core.engine.turn import Turn
from rules.core.ledger.record import one_of
from rules.necromunda.fighters import records
from rules.necromunda.fighters.harm import Harm
from rules.necromunda.fighters.records import CHARACTERISTICS, CREW, Fighter, Injury


class InjuryRow(Row):
    """A result of a Lasting Injury or Lasting Damage roll, with its effects."""

    does: Literal[
        "xp", "enmity", "repair", "capture", "ransom", "critical", "injury", "more injuries", "death", ""
    ] = ""
    """The row's special effect, if any. "xp" gives as much XP as the last dice in the row's text roll."""
    lays_up: Literal["recovery", "convalescence", ""] = ""
    lasts: bool = False
    """Whether the result stays on the model's card."""
    steps: dict[Annotated[str, one_of(CHARACTERISTICS, "characteristic")], int] = Field(default_factory=dict)
    """How far it improves each characteristic, or with a minus worsens it."""
    once_only: bool = False
    """A repeat counts as Out Cold."""
    first_is_harmless: bool = False
    """Whether `steps` apply only from the second time that a model has the result."""
    more: Quantity = Quantity(0)
    """How many further injuries a "more injuries" row rolls."""
    attackers_xp: int = 0

    @model_validator(mode="after")
    def _effects_fit_together(self) -> Self:
        if (self.steps or self.once_only or self.does == "enmity") and not self.lasts:
            raise ValueError(f"{self.name} changes a card, so it needs lasts = true")
        if self.does == "xp" and not DICE_IN_TEXT.search(self.text):
            raise ValueError(f"{self.name} gives XP, so its text needs dice in braces")
        return self

    def steps_for(self, turn: Turn, model: Fighter) -> dict[str, int]:
        return {} if self.first_is_harmless and not has_injury(turn, model, self.name) else self.steps


def has_injury(turn: Turn, model: Fighter, name: str) -> bool:
    return any(injury.name == name for injury in records.injuries(turn, model))


def lasting_in(*tables: RuleTable[InjuryRow]) -> dict[str, InjuryRow]:
    """The results that stay on a card, by name."""
    return {row.name: row for table in tables for row in table.rows if row.lasts}


def put_on_card(turn: Turn, model: Fighter, row: InjuryRow, harm: Harm, *, repeatable: bool = False) -> None:
    note = harm.enmity(turn) if row.does == "enmity" else ""
    steps = records.within_limits(turn, model, row.steps_for(turn, model))
    turn.add(Injury(id=0, fighter=model.id, name=row.name, steps=steps, note=note, repeatable=repeatable))


def load_alternative(package: str, name: str) -> Table:
    """A table that is rolled in place of the Lasting Injuries. Each row has the effects of the injury that it names."""
    table = Table.load(package, name)
    if unknown := {row.name for row in table.rows} - BY_NAME.keys():
        raise ValueError(f"{table.name} has {unknown.pop()}, which is not a Lasting Injury")
    return table


def roll_injury(
    dice: Dice, again_on: Collection[str] = (), table: Table | None = None
) -> tuple[Roll, InjuryRow]:
    """Roll until the result is not in `again_on`. A row of another table stands for the injury it names."""
    while True:
        roll, row = (table or LASTING_INJURIES).roll(dice)
        if row.name not in again_on:
            return roll, BY_NAME[row.name]


def free_injury(dice: Dice, again_on: Collection[str] = ()) -> list[str]:
    roll, row = roll_injury(dice, again_on)
    return ["", f"{strong(row.name)} {aside(roll)}", *LASTING_INJURIES.play_out(row, None, dice)]


def _multiple_injuries(dice: Dice) -> list[str]:
    count = dice.roll(BY_NAME["Multiple Injuries"].more)
    lines = [line for _ in range(count.total) for line in free_injury(dice, NOT_AMONG_MULTIPLE)]
    return [quiet(str(count)), *lines]


LASTING_INJURIES: RuleTable[InjuryRow] = RuleTable[InjuryRow].load(
    __package__, "lasting_injuries", follow_ups={"Multiple Injuries": _multiple_injuries}
)
BY_NAME = {row.name: row for row in LASTING_INJURIES.rows}
REMOVALS = tuple(row.name for row in LASTING_INJURIES.rows if row.does in ("capture", "critical", "death"))
NOT_AMONG_MULTIPLE = ("Out Cold", "Multiple Injuries", *REMOVALS)
CREW_INJURIES = load_alternative(__package__, "crew_injuries")

INJURY_TABLE = Value[Table](
    "the table for going Out of Action, whose rows name Lasting Injuries", LASTING_INJURIES
)


def table_for(turn: Turn, fighter: Fighter) -> Table:
    """The injury table that a fighter rolls on. Crew have their own, unless the campaign has one for everybody."""
    table = turn.rules[INJURY_TABLE]
    return CREW_INJURIES if fighter.type == CREW and table is LASTING_INJURIES else table
