"""A house scenario's rewards under Results only. That ruling can change, and no battle is paid in both ways."""

from dataclasses import replace
from typing import Any

from rules.core.campaign.battles.results import earlier_result, recall_battle
from rules.core.campaign.club_rules.of_the_book.rewards import REWARDS
from rules.core.campaign.rulings import without_books
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang

PAID_WITH_BOOKS = ("result pay", "result", "rewards")
"""The steps, each followed by a gang's id, in which either edition pays a scenario when the books are kept."""


def _facts(turn: Turn, battle: Battle, gang: Gang) -> dict[str, Any] | None:
    if not without_books(turn.campaign) or (facts := REWARDS.facts(turn, battle, gang)) is None:
        return None
    steps = recall_battle(turn, battle.id).steps.values() if earlier_result(turn, battle) else ()
    return None if any(step.name.rpartition(" ")[0] in PAID_WITH_BOOKS for step in steps) else facts


REWARDS_WITHOUT_BOOKS = replace(REWARDS, author=replace(REWARDS.author, key="house rewards"), facts=_facts)
