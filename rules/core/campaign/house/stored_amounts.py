"""Amounts as a house rule stores them: each as a resource's key and a quantity."""

from collections.abc import Iterable

from rules.core.campaign.amounts.amount import Amount, Quantity
from rules.core.campaign.house.adopting import or_none
from rules.core.campaign.house.rule import rules_behind
from rules.core.campaign.income import resources_by_key
from rules.core.engine.turn import Turn

StoredAmounts = tuple[tuple[str, Quantity], ...]


def stored(amounts: Iterable[Amount]) -> StoredAmounts:
    return tuple((amount.resource.key, amount.quantity) for amount in amounts)


def read_stored(turn: Turn, typed: str, purpose: str) -> StoredAmounts:
    """A typed list of amounts, or “none”. `purpose` ends a refusal, as in “for the win”."""
    return stored(Amount.read_all(turn, or_none(typed), purpose))


def amounts_in(turn: Turn, pairs: Iterable[tuple[str, str]]) -> list[Amount]:
    """The stored amounts whose resources the campaign has."""
    known = turn.rules.derived(resources_by_key)
    return [Amount(Quantity(quantity), known[key]) for key, quantity in pairs if key in known]


def for_a_file(pairs: StoredAmounts) -> str:
    return ", ".join(f"{quantity} {key}" for key, quantity in pairs)


def resources_needed(turn: Turn, *lists: Iterable[tuple[str, str]]) -> tuple[int, ...]:
    """The ids of the house resources that these amounts are paid in."""
    return rules_behind(turn.state, {key for pairs in lists for key, _ in pairs})
