"""A battle's Ascendancy roll: made once by the challenger, and remembered for all that follows."""

from collections.abc import Iterable

from rules.core.dice import Roll
from rules.core.journal import Step
from rules.core.records import Battle, Key, Record
from rules.core.tables import Row
from rules.core.text import quiet, strong
from rules.core.turn import Turn
from rules.uprising.ascendancy import holder, table_of


class AscendancyRoll(Record):
    """Its id is the battle's number."""

    kind = "ascendancy roll"
    side: str
    roll: Roll

    @property
    def label(self) -> str:
        return f"Battle {self.id}'s {table_of(self.side).name} roll"

    @property
    def row(self) -> Row:
        return table_of(self.side).row(self.roll.total)

    def links(self) -> Iterable[Key]:
        return [("battle", self.id)]


def roll_for_battle(turn: Turn, battle: Battle) -> None:
    side = holder(turn, battle.week)
    with turn.step(Step(name="ascendancy", battle=battle.id)):
        turn.add(AscendancyRoll(id=battle.id, side=side, roll=turn.dice.roll("D6")))


def show_roll(turn: Turn, battle: Battle) -> None:
    if rolled := turn.state.get(AscendancyRoll, battle.id):
        table = table_of(rolled.side)
        if battle.status == "started":
            turn.report.tone = table.tone
        turn.show(
            "",
            f"{table.name}: {strong(rolled.row.name)} {quiet(f'({rolled.roll})')}",
            *rolled.row.meaning(turn.phase(battle.week)),
        )
