"""A club's caps on what a battle or a week can earn."""

from collections.abc import Iterator
from functools import partial

from rules.core.base.names import fold
from rules.core.campaign.amounts.earnings import EarningCap
from rules.core.campaign.caps.terms import CAPS, Caps
from rules.core.campaign.club_rules.moments import CLUB_RULE
from rules.core.campaign.income import Income
from rules.core.engine.points import Ruleset
from rules.core.engine.turn import Turn

NOT_EARNED = ("sale", "scrap", "refund", "ransom", "recruitment")
"""The sources that a club's cap leaves alone: a price for something that the gang gives up, and Downtime's credits."""


def can_be_capped(turn: Turn, income: Income) -> bool:
    """A club's rule or deed says what it pays, so no cap cuts that unless the club has said that they do."""
    return income.source != CLUB_RULE or turn.rules[CAPS].count_rules


def _is_earned(turn: Turn, income: Income) -> bool:
    return income.source not in NOT_EARNED and can_be_capped(turn, income)


def _is_earned_in(scenario: str | None, turn: Turn, income: Income) -> bool:
    """Whether a battle of this scenario pays it. None stands for any that has no cap of its own on the resource."""
    if income.battle is None or income.source == "territory" or not _is_earned(turn, income):
        return False
    played = fold(income.battle.scenario or "")
    own = (name for name, sizes in turn.rules[CAPS].scenarios.items() if income.resource.key in sizes)
    return scenario == next((name for name in own if fold(name) == played), None)


def _fixed(most: int, rules: Ruleset) -> int:
    return most


def earning_caps(caps: Caps) -> Iterator[EarningCap]:
    for resource, most in caps.week.items():
        yield EarningCap("week", resource, partial(_fixed, most), _is_earned)
    for scenario, sizes in [(None, caps.battle), *caps.scenarios.items()]:
        for resource, most in sizes.items():
            counts = partial(_is_earned_in, scenario)
            yield EarningCap("battle", resource, partial(_fixed, most), counts, per_battle=True)
