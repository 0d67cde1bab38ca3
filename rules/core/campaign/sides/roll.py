"""The roll on the table of the side with Ascendancy: made once before a battle, and remembered."""

from rules.core.base.dice import Roll
from rules.core.base.report import Question
from rules.core.base.tables import Row, Table
from rules.core.base.text import aside, strong
from rules.core.campaign.amounts.in_tables import row_here
from rules.core.campaign.battles.kept_rolls import kept_roll, roll_once
from rules.core.campaign.battles.results import write
from rules.core.campaign.battles.steps import BATTLE_STARTED, BattleStep
from rules.core.campaign.calendar import book_phase
from rules.core.campaign.house.rewording import house_wording, row_instead
from rules.core.campaign.sides.allegiances import side_called
from rules.core.campaign.sides.ascendancy import ASCENDANCY, holder
from rules.core.engine.forms import MOST_OPTIONS, fill
from rules.core.engine.points import Hooks
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Lookup, Record, Title, id_of, ids_of
from rules.core.ledger.records import Battle, Gang

ASCENDANCY_ROLLED = Hooks[[Turn, Battle]]("what happens straight after a battle's Ascendancy roll")


class AscendancyRoll(Record):
    """A battle's roll on the table of the side with Ascendancy. Its id is the battle's number."""

    kind = "ascendancy roll"
    refers_to = ids_of(id="battle")
    side: Title
    roll: Roll
    own_row: Row | None = None
    """A club's own row as it was then, with its dice rolled. Players apply it themselves."""

    def label(self, records: Lookup) -> str:
        return f"Battle {self.id}'s Ascendancy roll"


def _table_of(turn: Turn, side: str | None) -> Table | None:
    known = side_called(turn, side)
    return known.table if known else None


def book_result(turn: Turn, battle: Battle | None) -> str:
    """The name of the book's row that a battle is fought under. Empty if there is none for the bot to apply."""
    rolled = turn.state.get(AscendancyRoll, id_of(battle))
    table = _table_of(turn, rolled.side) if rolled and not rolled.own_row else None
    return table.row(rolled.roll.total).name if rolled and table else ""


@ASCENDANCY.on(BATTLE_STARTED)
def roll_for_battle(turn: Turn, battle: Battle) -> None:
    _make_roll(turn, battle, None)


def _make_roll(turn: Turn, battle: Battle, at_the_table: Roll | None) -> None:
    side = holder(turn, battle.week)
    if not (side and (table := _table_of(turn, side))) or turn.state.get(AscendancyRoll, battle.id):
        return
    with turn.step("ascendancy", battle.id):
        roll, row = (at_the_table, table.row(at_the_table.total)) if at_the_table else table.roll(turn.dice)
        known = side_called(turn, side)
        own = row_instead(turn, table, roll.total) or (row if known and known.of_the_club else None)
        turn.add(AscendancyRoll(id=battle.id, side=side, roll=roll, own_row=own and own.rolled(turn.dice)))
        ASCENDANCY_ROLLED(turn, battle)


def _roll_and_apply(turn: Turn, battle: Battle, at_the_table: Roll | None) -> str:
    """Make the roll, bring what follows the battle into line, and give the result's name."""
    _make_roll(turn, battle, at_the_table)
    write(turn, turn.latest(battle))
    own = turn.state.one(AscendancyRoll, battle.id).own_row
    return own.name if own else book_result(turn, battle)


def keep_a_roll(turn: Turn, battle: Battle) -> None:
    """Roll the die for `roll_as_kept`, once."""
    if table := _table_of(turn, holder(turn, battle.week)):
        roll_once(turn, battle, "ascendancy", table.dice)


def roll_as_kept(turn: Turn, battle: Battle) -> str:
    return _roll_and_apply(turn, battle, kept_roll(turn, battle, "ascendancy"))


def _roll_as_a_step(turn: Turn, battle: Battle, gang: Gang, at_the_table: Roll | None = None) -> None:
    result = _roll_and_apply(turn, battle, at_the_table) if at_the_table else roll_as_kept(turn, battle)
    turn.entry.title = f"{turn.words.numbered(battle.id)}: {result}"


def is_unrolled(turn: Turn, battle: Battle) -> bool:
    return not turn.state.get(AscendancyRoll, battle.id) and bool(_table_of(turn, holder(turn, battle.week)))


def _roll_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    return is_unrolled(turn, battle)


STEP = BattleStep("ascendancy", "Ascendancy roll", _roll_as_a_step, _roll_left, "before", shared=True)


def _enter_late(turn: Turn, battle: Battle, gang: Gang) -> None:
    """Ask what was rolled at the table, for a battle that was reported without being started here."""
    table = _table_of(turn, holder(turn, battle.week))
    assert table is not None
    rows = {str(total): f"{total}: {table.row(total).name}" for total in table.totals}
    options = {"roll": "We did not roll: roll it now"} | (rows if len(rows) < MOST_OPTIONS else {})
    question = Question(key="rolled", label="What did you roll?", options=options, most=1, required=True)
    (picked,) = fill(turn, table.name, turn.call, question).picks("rolled")
    rolled = Roll(table.dice, (int(picked),), int(picked), typed=1) if picked in rows else None
    _roll_as_a_step(turn, battle, gang, rolled)


LATE_STEP = BattleStep(
    "late roll", "Roll for Ascendancy", _enter_late, _roll_left, "after", shared=True, optional=True
)


def show_roll(turn: Turn, battle: Battle) -> None:
    if (rolled := turn.state.get(AscendancyRoll, battle.id)) is None:
        return
    table = _table_of(turn, rolled.side)
    total = rolled.roll.total
    if table and battle.status == "started":
        turn.reply.tone = table.tone
    if row := rolled.own_row:
        turn.reply.show("", f"Under {rolled.side}: {strong(row.name)} {aside(rolled.roll)}")
    elif table:
        row = row_here(turn, table.row(total))
        turn.reply.show("", f"{table.name}: {strong(row.name)} {aside(rolled.roll)}")
        turn.reply.show(*house_wording(turn, table, total))
    turn.reply.show(*(row.meaning(book_phase(turn, battle.week)) if row else ()))
