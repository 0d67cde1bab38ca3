"""The edition's named amounts that are its Territories' incomes and its ranks, and what all of them mean."""

from collections.abc import Mapping
from functools import lru_cache

from rules.core.base.tables import load_toml
from rules.core.campaign.amounts.named import add_amounts, explain, load_meanings, thresholds_of
from rules.core.engine.points import Ruleset
from rules.core.engine.turn import Turn
from rules.dominion_2026.rulebooks import EDITION
from rules.dominion_2026.tables import ADVANCEMENTS, EVERY_TERRITORY

_DATA = load_toml(__package__, "amounts")
RANKS = tuple(_DATA["ranks"])
add_amounts(EDITION, {f"{row.name} income": row.income for row in EVERY_TERRITORY})
add_amounts(EDITION, {f"{rank} XP": thresholds for rank, thresholds in _DATA["ranks"].items()})
_BOONS = {row.name: row.instead for row in EVERY_TERRITORY if row.instead}
_DISCOUNTS = {f"{name} discount": boon for name, boon in _BOONS.items() if boon.recruit}
_KIT = {f"{name} items": boon for name, boon in _BOONS.items() if boon.item}
add_amounts(EDITION, {name: boon.off for name, boon in _DISCOUNTS.items()})
add_amounts(EDITION, {name: {"value": boon.count, "most": 20} for name, boon in _KIT.items()})
load_meanings(__package__)
explain("Territory boons", {name: f"Credits off one {boon.recruit}" for name, boon in _DISCOUNTS.items()})
explain("Territory boons", {name: f"How many {boon.item.lower()}s it gives" for name, boon in _KIT.items()})
explain("Territory income", {f"{row.name} income": "Credits a cycle" for row in EVERY_TERRITORY})
explain(
    "Advancements",
    {f"Advancement {row.roll} cost": f"Added to a model's cost: {row.name}" for row in ADVANCEMENTS.rows},
)
explain("Ranks", {f"{rank} XP": "Each XP at which that rank gains an Advancement" for rank in RANKS})


def thresholds(turn: Turn) -> Mapping[int, str]:
    """Each XP that gives an Advancement, with the rank that it is in, lowest first."""
    return _thresholds(turn.rules)


@lru_cache(maxsize=64)
def _thresholds(rules: Ruleset) -> Mapping[int, str]:
    return dict(sorted((xp, rank) for rank in RANKS for xp in thresholds_of(rules, f"{rank} XP") if xp))
