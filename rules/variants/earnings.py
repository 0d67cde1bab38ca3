"""Rules that suppress or cap what gangs earn."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from rules.core.campaign.amounts.earnings import EARNING_CAPS, EarningCap
from rules.core.campaign.amounts.named import number_in
from rules.core.campaign.caps.earning import can_be_capped
from rules.core.campaign.club_rules.moments import CLUB_RULE
from rules.core.campaign.income import Income
from rules.core.engine.points import Rulebook, Ruleset
from rules.core.engine.turn import Turn
from rules.dominion.points import IncomeRule
from rules.necromunda.basics import CREDITS


def no_credits(rule: str, sources: Iterable[str] | None = None) -> IncomeRule:
    """Bar credits from these sources, or from any. What a club's own rule or deed pays is never barred."""

    def suppress(turn: Turn, income: Income) -> Income:
        barred = income.resource.key == CREDITS.key and (sources is None or income.source in sources)
        if barred and income.amount > 0 and income.source != CLUB_RULE:
            return replace(income, amount=0, note=f"not {income.amount}: {rule}")
        return income

    return suppress


def weekly_cap(variant: Rulebook, limit: str, counts: Callable[[Turn, Income], bool]) -> None:
    """Cap a gang's credits in each week. `limit` names the amount that says at what."""

    def most(rules: Ruleset) -> int:
        return number_in(rules, limit)

    def is_capped(turn: Turn, income: Income) -> bool:
        return can_be_capped(turn, income) and counts(turn, income)

    variant.add(EARNING_CAPS, EarningCap(limit, CREDITS.key, most, is_capped))
