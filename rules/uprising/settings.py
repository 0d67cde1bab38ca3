"""The Uprising's phases by name, and the rulings that an Arbitrator can change."""

from rules.core.ruleset import Ruling

INSURRECTION, DOWNTIME, DAMNATION = "Insurrection", "Downtime", "Damnation"

SCENARIO_TIES = Ruling(
    "scenario-ties",
    "Who takes a tie in one of the six Uprising scenarios?",
    {
        "ascendancy": "A tie in a named Uprising scenario is a win for the side with Ascendancy.",
        "draw": "A tie is a draw in every scenario, and counts for neither side.",
    },
)
