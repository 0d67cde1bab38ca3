"""The edition's named amounts, and the house rule with which a club changes any that its book has otherwise."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from rules.core.base.names import choose
from rules.core.base.refusals import Refusal
from rules.core.base.tables import load_toml
from rules.core.base.text import quoted
from rules.core.campaign.amounts.amount import Quantity
from rules.core.campaign.amounts.named import add_amounts, set_amount, thresholds_of
from rules.core.campaign.house.adopting import confirm_if_changed, keep_rule
from rules.core.campaign.house.rule import HouseRule, house_rules
from rules.core.campaign.house.rules_file import at_place, read_as
from rules.core.engine.actions import action
from rules.core.engine.forms import read_number
from rules.core.engine.points import Rulebook, Ruleset
from rules.core.engine.turn import Turn
from rules.core.ledger.state import State
from rules.dominion_2026.rulebooks import EDITION
from rules.dominion_2026.tables import ADVANCEMENTS, EVERY_TERRITORY

_DATA = load_toml(__package__, "amounts")
RANKS = tuple(_DATA["ranks"])
_OWN = {
    **_DATA["rewards"],
    **_DATA["numbers"],
    **{f"{row.name} income": row.income for row in EVERY_TERRITORY},
    **{f"Advancement {row.roll} cost": row.cost for row in ADVANCEMENTS.rows},
    **{f"{rank} XP": thresholds for rank, thresholds in _DATA["ranks"].items()},
}
add_amounts(EDITION, _OWN | _DATA["shared"])
AMOUNTS = {name: str(worth).strip("[]") for name, worth in _OWN.items()}
"""The amounts that a house rule can change, each with the book's value as text."""
LARGEST = 10_000
MOST_THRESHOLDS = 20


class AmountRule(HouseRule):
    """A house rule that changes one amount. `name` is the amount's name, and `text` is the club's value."""

    what: str = "amount"
    file_key = "amounts"

    def details(self, turn: Turn) -> Iterator[str]:
        yield f"In place of {AMOUNTS.get(self.name)}:"

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        set_amount(house, self.name, self.text)

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        for name, given in read_as(dict[str, int | str | list[int]], value).items():
            with at_place(name):
                _keep(turn, name, str(given).strip("[]"))

    @classmethod
    def to_file(cls, turn: Turn) -> object:
        return {rule.name: rule.text for rule in house_rules(turn.state, cls)}


def thresholds(turn: Turn) -> Mapping[int, str]:
    """Each XP that gives an Advancement, with the rank that it is in, lowest first."""
    return _thresholds(turn.rules)


@lru_cache(maxsize=64)
def _thresholds(rules: Ruleset) -> Mapping[int, str]:
    return dict(sorted((xp, rank) for rank in RANKS for xp in thresholds_of(rules, f"{rank} XP") if xp))


def _checked(name: str, typed: str) -> str:
    if name in _DATA["rewards"] and read_number(typed) is None:
        if (amount := Quantity.read(typed)).is_loss:
            raise Refusal(f"{name} cannot be less than nothing, so leave out the minus.")
        return amount
    is_list = isinstance(_OWN[name], list)
    parts = re.split(r"[\s,;]+", typed.strip(" ,;")) if is_list else [typed]
    read = [n for n in map(read_number, parts[:MOST_THRESHOLDS]) if n is not None and 0 <= n <= LARGEST]
    if len(read) < len(parts):
        shape = f"up to {MOST_THRESHOLDS} whole numbers" if is_list else "a whole number"
        raise Refusal(
            f"{name} is {shape} from 0 to {LARGEST:,}, such as {AMOUNTS[name]}, and not {quoted(typed)}."
        )
    return ", ".join(map(str, sorted(set(read))))


def _keep(turn: Turn, name: str, value: str) -> HouseRule:
    name = choose(name, AMOUNTS, "amount")
    return keep_rule(turn, AmountRule, name, _checked(name, value))


@action("adopt_amount", "open", of=EDITION, arbitrators_only=True)
def adopt_amount(turn: Turn, name: str, to: str) -> None:
    confirm_if_changed(turn, _keep(turn, name, to))
