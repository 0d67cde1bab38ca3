"""Earning and paying. Everything earned names its source and passes the ruleset's income rules."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from rules.core.base.names import singular
from rules.core.campaign.calendar import is_side_week
from rules.core.engine.asking import forbid
from rules.core.engine.points import Filters, Hooks, Items, Ruleset, Slot
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.core.ledger.state import State


@dataclass(frozen=True)
class Resource:
    key: str
    name: str
    start: int = 0
    least: int = 0
    singular: str = ""
    bonus: Callable[[State, Gang], int] | None = None
    """How much extra a gang has because of something that it holds, such as a Territory."""
    other_names: tuple[str, ...] = ()
    """What else a club's sheet may call it."""
    players_adjust: bool = True
    """False if it ranks the gangs, so that a player cannot change it by hand."""

    def total(self, state: State, gang: Gang) -> int:
        own = state.one(Gang, gang.id).resources.get(self.key, 0)
        return own + self.bonus(state, gang) if self.bonus else own

    def held(self, state: State, gang: Gang) -> int:
        return max(self.least, self.total(state, gang)) if self.bonus else self.total(state, gang)

    def amount(self, number: int) -> str:
        return f"{number:,} {(self.singular or singular(self.name)) if abs(number) == 1 else self.name}"


@dataclass(slots=True)
class Income:
    gang: Gang
    resource: Resource
    amount: int
    source: str
    """What kind of thing pays it, such as a scenario or a sale."""
    battle: Battle | None = None
    note: str = ""
    """Why an income rule cut the amount, if one did."""
    can_be_made_up: bool = True
    """False if it is not paid into the resource, so that what a cap keeps back cannot be paid later."""
    earning: int | None = None
    """The id of its `Earning`, once it has been counted against a cap."""


NO_FLOOR = -(10**9)
"""The least of a resource that may go below 0."""
RESOURCES = Items[Resource]("the resources that each gang has, such as credits")
INCOME_RULES = Filters[[Turn, Income], Income]("what suppresses or caps a gang's earnings")
EARNED = Hooks[[Turn, Income, int | None]](
    "what is noted of an income, given how much of it was granted, or None if the club's limit withheld it"
)
COUNTED_ELSEWHERE = Slot[[Turn, Gang, Resource], bool](
    "whether a gang's true balance of a resource is kept outside the bot", False
)


def resources_by_key(rules: Ruleset) -> dict[str, Resource]:
    """Read this through `rules.derived`."""
    return {resource.key: resource for resource in rules[RESOURCES]}


def resources_held(turn: Turn, gang: Gang) -> Iterator[tuple[str, int]]:
    return ((resource.name, resource.held(turn.state, gang)) for resource in turn.rules[RESOURCES])


def signed(resource: Resource, amount: int) -> str:
    return f"{'+' if amount > 0 else '−'}{resource.amount(abs(amount))}"


def _as_kept(turn: Turn, resource: Resource) -> Resource:
    """The resource as this campaign has it, if a house rule lets it go below 0. Otherwise the one that was given."""
    kept = turn.rules.derived(resources_by_key).get(resource.key)
    return kept if kept and kept.least == NO_FLOOR else resource


def credit(turn: Turn, gang: Gang, resource: Resource, amount: int) -> None:
    """Change a gang's resource. A gain is added to the amount that is shown, even if a lost bonus left less stored."""
    if amount > 0 and (kept := _as_kept(turn, resource)).bonus:
        amount += max(0, kept.least - kept.total(turn.state, gang))
    turn.count(gang, "resources", amount, resource.key)


def gain(
    turn: Turn, gang: Gang, resource: Resource, amount: int, source: str, battle: Battle | None = None
) -> str:
    """Give a gang something (or take it, down to the least that it can have), and say what it got.

    This is the gate for a battle that is over the club's limit for the gang, so always give the battle that pays.
    """
    income = Income(gang, resource, amount, source, battle)
    if battle and gang.id in turn.latest(battle).unscored:
        EARNED(turn, income, None)
        return f"no {resource.name} (over the limit)"
    granted, got = grant(turn, income)
    is_counted = granted.earning != income.earning
    EARNED(turn, replace(income, earning=granted.earning) if is_counted else income, granted.amount)
    return got


def grant(turn: Turn, income: Income) -> tuple[Income, str]:
    """Pay an income by the ruleset's income rules. Returns what that came to, and the same in words."""
    income = INCOME_RULES(turn, income)
    gang = income.gang
    granted = income.amount
    resource = _as_kept(turn, income.resource)
    if granted < 0 and not COUNTED_ELSEWHERE(turn, gang, resource):
        granted = max(granted, min(0, resource.least - resource.held(turn.state, gang)))
    credit(turn, gang, resource, granted)
    paid = income if granted == income.amount else replace(income, amount=granted)
    if granted != income.amount and not granted:
        return paid, f"no {resource.name} to lose"
    note = income.note or ("all that it could lose" if granted != income.amount else "")
    return paid, f"{'+' if granted >= 0 else ''}{resource.amount(granted)}" + (f" ({note})" if note else "")


def pay(turn: Turn, gang: Gang, resource: Resource, amount: int, what: str) -> None:
    """Take a fee. It is refused if the gang has too little, unless it may owe or its balance is kept elsewhere."""
    held = resource.held(turn.state, gang)
    may_owe = _as_kept(turn, resource).least == NO_FLOOR
    if amount > max(0, held) and not may_owe and not COUNTED_ELSEWHERE(turn, gang, resource):
        forbid(turn, f"{what} takes {resource.amount(amount)}, and {gang.name} has {held:,}.")
    turn.count(gang, "resources", -amount, resource.key)


def nothing_from_side_battles(turn: Turn, income: Income) -> Income:
    if income.battle and is_side_week(turn, income.battle.week):
        return replace(income, amount=0, note="a side battle")
    return income
