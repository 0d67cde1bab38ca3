"""The ruling on whether anything is staked, and what."""

from rules.core.campaign.rulings import Ruling

STAKES = Ruling(
    "stakes",
    "What may be at stake?",
    {
        "book": "The campaign's own rules say what may be staked.",
        "none": "No Territory is ever at stake.",
        "unclaimed": "The stake is an unclaimed Territory, while there are any.",
        "defender": "The stake is one of the defender's Territories, and never its home.",
        "either": "The stake is an unclaimed Territory, or one of the defender's other than its home.",
        "both": "Each side puts up a Territory other than its home, and the winner takes the loser's.",
        "optional": "What may be staked is as usual, but any challenge or fixture may be for nothing.",
    },
)
AS_THE_BOOK = ("book", "optional")
