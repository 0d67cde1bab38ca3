"""The named amounts as they were when a battle's result came in, by which it is paid however it is corrected."""

from rules.core.campaign.amounts.amount import Quantity
from rules.core.campaign.amounts.named import BY_NAME
from rules.core.campaign.house.earlier import records_as_of
from rules.core.campaign.house.rule import HouseRule, house_rules
from rules.core.campaign.house.sorts.amounts.rule import AmountRule
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle


def _has_never_had_any(turn: Turn) -> bool:
    has_lost_a_rule = turn.state.next_id(HouseRule) - 1 > len(turn.state.all(HouseRule))
    return not (has_lost_a_rule or house_rules(turn.state, AmountRule))


def clubs_amounts(turn: Turn, battle: Battle | None) -> dict[str, str]:
    """The club's own values by name. With no battle, or no result yet, they are today's."""
    if not turn.in_campaign or _has_never_had_any(turn):
        return {}
    then = records_as_of(turn, HouseRule, battle.report_entry) if battle and battle.report_entry else None
    return {rule.name: rule.text for rule in house_rules(turn.state if then is None else then, AmountRule)}


def quantity_for(turn: Turn, battle: Battle | None, name: str) -> Quantity:
    return Quantity(clubs_amounts(turn, battle).get(name, turn.book[BY_NAME[name]]))
