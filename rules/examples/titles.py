"""The examples that `/campaign create` offers beside the systems. Each is a rules file in `data`."""

from typing import Any

from rules.core.base.tables import load_toml

EXAMPLES = {
    "league-and-cup": "a league with points, and then a cup",
    "three-worlds": "points, deeds and three worlds to hold",
    "wanted": "Dominion with ransoms and a price on one gang's head",
}


def rules_of_example(key: str) -> dict[str, Any]:
    """Its rules file, which names its system."""
    return load_toml("rules.examples", key)
