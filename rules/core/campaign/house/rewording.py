"""Showing the club's wording when the bot rolls a reworded row on one of the book's tables."""

from rules.core.base.dice import Roll
from rules.core.base.tables import Row, Table
from rules.core.base.text import aside, quiet, strong
from rules.core.campaign.house.rule import house_rule
from rules.core.campaign.house.sorts.tables.own import TableRule, reworded, table_of
from rules.core.engine.turn import Turn


def house_wording(turn: Turn, table: Table, total: int) -> list[str]:
    """Lines that give the club's wording for a roll, where the bot still applies the book's result."""
    rule = house_rule(turn.state, TableRule, table.name)
    if not (rule and not rule.replaces and (row := reworded(table, table_of(rule), total))):
        return []
    wording = " ".join([f"House wording: {strong(row.name)}.", *row.meaning(None)])
    return [wording, quiet("I apply the book's result.")]


def row_instead(turn: Turn, table: Table, total: int) -> Row | None:
    """The club's row for a roll, if it takes the place of the book's, whose effect must then not be applied."""
    rule = house_rule(turn.state, TableRule, table.name)
    return reworded(table, table_of(rule), total) if rule and rule.replaces else None


def told_instead(turn: Turn, table: Table, roll: Roll, whose: str = "") -> Row | None:
    """Return the row from `row_instead`, if any, and show it in the reply for the players to apply."""
    if row := row_instead(turn, table, roll.total):
        lead = f"{strong(whose)}: " if whose else ""
        turn.reply.say(f"{lead}{strong(row.name)} {aside(roll)}", *row.meaning(None, turn.dice))
        turn.reply.say(quiet("That is a house rule, so apply it yourselves."))
    return row
