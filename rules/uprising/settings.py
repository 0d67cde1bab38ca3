"""The Uprising's rulebooks, phases and resources, and the rulings that an Arbitrator can change."""

from rules.core.base.tables import load_toml
from rules.core.campaign.amounts.named import add_amounts, load_meanings
from rules.core.campaign.calendar import book_phase
from rules.core.campaign.income import Resource
from rules.core.campaign.rulings import Ruling, without_books
from rules.core.engine.points import Rulebook
from rules.core.engine.turn import Turn

UPRISING = Rulebook("The Uprising")
UPRISING_BOOKS = Rulebook("The Uprising, with the gangs' books kept", without_books)
BOOK_AMOUNTS = load_toml(__package__, "amounts")
add_amounts(UPRISING, BOOK_AMOUNTS)
load_meanings(__package__)
INSURRECTION = "Insurrection"
DAMNATION = "Damnation"
ORDER = "Order"
CHAOS = "Chaos"

SCENARIO_TIES = Ruling(
    "scenario-ties",
    "Who takes a tie in one of the six Uprising scenarios?",
    {
        "ascendancy": "A tie in a named Uprising scenario is a win for the side with Ascendancy.",
        "draw": "A tie is a draw in every scenario, and counts for neither side.",
    },
)
RUIN = Ruling(
    "ruin",
    "When does each gang Ruin a Territory?",
    {
        "on-gaining": "A Territory is Ruined when Ascendancy passes from Order to Chaos in the Insurrection.",
        "while-holding": "A Territory is Ruined whenever Chaos ends a week of the Insurrection with Ascendancy.",
    },
)
DOWNTIME_BOONS = Ruling(
    "downtime-boons",
    "Do Territories pay in Downtime?",
    {"yes": "A weekly income is paid in Downtime too.", "no": "Territories do not pay in Downtime."},
)
CAPTURE_MINIMUM = Ruling(
    "capture-minimum",
    "How many enemies must a winner take Out of Action to capture a Territory?",
    {
        least: f"A winner captures a Territory on three times its own losses, and at least {least} Out of Action."
        for least in ("3", "0", "1", "2", "4", "5", "6")
    },
)
CHANGING_SIDES = Ruling(
    "changing-sides",
    "Can a gang change sides?",
    {
        "no": "No gang changes sides.",
        "yes": "Once only: Order turns after three Spawn, and Chaos after three of its captives are handed back.",
    },
)

MEAT = Resource("meat", "Meat")
SCAVENGING_ROLLS = Resource("scavenging_rolls", "Scavenging rolls", singular="Scavenging roll")


def in_damnation(turn: Turn, week: int | None = None) -> bool:
    return book_phase(turn, week) == DAMNATION


def opens_damnation(turn: Turn) -> bool:
    week = turn.campaign.week
    return in_damnation(turn) and (week <= 1 or not in_damnation(turn, week - 1))
