"""What a Necromunda gang brings as its campaign moves in: its totals and its roster builder."""

from rules.core.base.names import fold
from rules.core.campaign.gangs import LARGEST_AMOUNT
from rules.core.campaign.moving_in.arrivals import GangRow
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.builder.facts import keep_in
from rules.necromunda.builder.links import MUNDA_MANAGER
from rules.necromunda.fighters.records import has_roster
from rules.necromunda.fighters.totals import totals, update_statement


def take_totals(turn: Turn, gang: Gang, row: GangRow) -> None:
    """Take a gang's stated totals from its row, unless it has a roster here from which they are worked out."""
    if has_roster(turn, gang.id):
        return
    given = {
        "rating": row.number("rating", "gang rating"),
        "wealth": (wealth := row.number("wealth", least=-LARGEST_AMOUNT)) and max(0, wealth),
        "fighters": row.number("fighters"),
        "deaths": row.number("deaths"),
    }
    if stated := {name: number for name, number in given.items() if number is not None}:
        update_statement(turn, gang, **stated, **({"counts_deaths": True} if "deaths" in stated else {}))
        row.told.append(totals(turn, gang))


def take_builder(turn: Turn, gang: Gang, row: GangRow) -> None:
    if fold(row.peek("builder") or "") == fold(MUNDA_MANAGER):
        row.take("builder")
        keep_in(turn, gang, MUNDA_MANAGER, {})
