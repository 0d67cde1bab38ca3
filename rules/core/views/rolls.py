"""Free rolls. These record nothing."""

from rules.core.base.dice import Roll
from rules.core.base.names import find, lookup
from rules.core.base.notation import Expression, parse_dice
from rules.core.base.tables import Row, Table
from rules.core.base.text import command, counted, quiet, strong
from rules.core.campaign.amounts.in_tables import table_here
from rules.core.campaign.calendar import book_phase, phase_name
from rules.core.campaign.house.applying import ROLL_TABLES, book_tables
from rules.core.engine.actions import action
from rules.core.engine.points import Hooks
from rules.core.engine.turn import Turn
from rules.core.views.look_ups.index import tables_to_roll
from rules.core.views.look_ups.reference import find_table

AFTER_FREE_ROLL = Hooks[[Turn, Row]]("what a player is reminded of after a free roll")


def _outcome(expression: Expression, roll: Roll) -> str:
    if expression.target is None:
        return f"{roll.total:,}"
    if expression.counts_successes:
        faces = expression.pools[0].kept(list(roll.faces))
        return counted(sum(face >= expression.target for face in faces), "success", "successes")
    return f"{roll.total:,}, {'a success' if roll.total >= expression.target else 'a failure'}"


@action("roll_dice", "nothing")
def roll_dice(turn: Turn, expression: str) -> None:
    parsed = parse_dice(expression)
    roll = turn.dice.roll(expression)
    target = "" if parsed.target is None else f" on {parsed.target}+"
    turn.reply.title = f"{parsed.text}{target} → {_outcome(parsed, roll)}"
    turn.reply.show(*filter(None, [parsed.comment]), str(roll))
    if again := len(roll.faces) - sum(pool.count for pool in parsed.pools):
        turn.reply.show(quiet(f"{counted(again, 'die', 'dice')} re-rolled, shown after the first throw."))


def _in_play(turn: Turn, table: Table) -> bool:
    if not turn.in_campaign or turn.campaign.ended:
        return False
    return any(
        table_here(turn, t).rows == table.rows for t in turn.rules[ROLL_TABLES] if t.name == table.name
    )


@action("roll_table", "optional")
def roll_table(turn: Turn, name: str, modifier: int = 0) -> None:
    _roll(turn, find_table(turn, name), modifier)


@action("roll_named_table", "optional")
def roll_named_table(turn: Turn, name: str) -> None:
    """Roll on a table that has its own command. This works even in a campaign that does not use the table."""
    own = lookup(name, tables_to_roll(turn))
    _roll(turn, own or find(name, book_tables(turn.catalogue), "table"))
    if own is None:
        turn.reply.show(
            "", quiet(f"This table is no part of {turn.campaign.name}, which plays {turn.rules.name}.")
        )


def _roll(turn: Turn, table: Table, modifier: int = 0) -> None:
    in_play = _in_play(turn, table)
    roll, row = table.with_modifier(turn.dice.roll(table.dice), modifier)
    turn.reply.title = f"{table.name}: {row.name}"
    turn.reply.tone = table.tone
    turn.reply.show(str(roll) + (f" = {strong(roll.total)}" if roll.faces != (roll.total,) else ""), "")
    turn.reply.show(*table.play_out(row, book_phase(turn) if in_play else None, turn.dice))
    if in_play:
        AFTER_FREE_ROLL(turn, row)
        turn.reply.footer = " · ".join(filter(None, (turn.campaign.name, phase_name(turn))))
        recorded = f" For the campaign, use {command(table.recorded_by)}." if table.recorded_by else ""
        turn.reply.show("", quiet("A free roll: nothing is recorded.") + recorded)
