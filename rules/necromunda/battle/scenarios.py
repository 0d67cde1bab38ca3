"""Scenarios as data: how crews are picked, and what each gang is owed afterwards."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from rules.core.base.tables import Article, Data, load_toml
from rules.core.base.text import capital, strong
from rules.core.campaign.amounts.amount import Quantity
from rules.core.campaign.amounts.named import add_amounts, explain, quoting
from rules.core.campaign.house.sorts.amounts.at_the_time import clubs_amounts
from rules.core.engine.points import Items, Rulebook, Slot
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle

Role = Literal["attacker", "defender"]
REWARDS_GROUP = "Scenario rewards"
LARGEST_CREW = 50
_PARTS_OF_A_CREW = {
    "size": ("crew", "How many fighters are chosen or drawn. In a Hybrid crew, how many are drawn"),
    "chosen": ("crew chosen", "How many fighters are chosen before the rest are drawn"),
    "reinforcements": ("crew Reinforcements", "How many more may arrive during the battle"),
}


class Selection(Data):
    method: Literal["Custom", "Random", "Hybrid"]
    size: Quantity
    chosen: Quantity | None = None
    """For a Hybrid crew, how many fighters are chosen before `size` more are drawn."""
    reinforcements: int = 0
    """How many more may arrive during the battle."""
    amounts: tuple[tuple[str, str], ...] = ()
    """For one of a book's, each of those fields with the named amount that sets it."""

    def named(self, book: Rulebook, whose: str) -> "Selection":
        """Give a book a named amount for each of its numbers, such as “Meat Harvest attacker crew”."""
        amounts = []
        for field, (ending, means) in _PARTS_OF_A_CREW.items():
            if value := getattr(self, field):
                name = f"{whose} {ending}"
                least = 0 if field == "reinforcements" else 1
                add_amounts(book, {name: {"value": value, "least": least, "most": LARGEST_CREW}})
                explain("Crews", {name: means})
                amounts.append((field, name))
        return self.model_copy(update={"amounts": tuple(amounts)})

    def with_amounts(self, own: Mapping[str, str]) -> "Selection":
        """The selection with a club's values for any of its named amounts."""
        changes = {
            field: int(own[name]) if field == "reinforcements" else Quantity(own[name])
            for field, name in self.amounts
            if name in own
        }
        return self.model_copy(update=changes)

    def quoted(self) -> str:
        """In words that quote its named amounts."""
        return str(self.model_copy(update={field: f"<{name}>" for field, name in self.amounts}))

    def __str__(self) -> str:
        later = f" and Reinforcements ({self.reinforcements})" if self.reinforcements else ""
        return f"{self.method} ({f'{self.chosen}+' if self.chosen else ''}{self.size}){later}"


def name_crews(book: Rulebook, name: str, attacker: Selection, defender: Selection) -> dict[str, Selection]:
    """Each role's selection, with named amounts. Crews that the book has alike share theirs."""
    if attacker == defender:
        return dict.fromkeys(("attacker", "defender"), attacker.named(book, name))
    return {
        "attacker": attacker.named(book, f"{name} attacker"),
        "defender": defender.named(book, f"{name} defender"),
    }


class Reward(Data):
    resource: str
    amount: Quantity
    why: str
    per: Literal["took_out", "count"] | None = None
    role: Role | None = None
    result: Literal["win", "loss", "draw"] | None = None
    bottled: bool = False
    chosen: str | None = None
    """The option of the scenario's `choice` that must be picked to earn this reward."""
    looted: bool = False
    """Its dice are rolled during the battle, since they decide it, so the player gives their total."""
    doubled_in: str | None = None
    only: str | None = None
    unless: str | None = None

    def in_force(self, phase: str) -> bool:
        return self.only in (None, phase) and self.unless != phase

    def sized(self, size: str) -> "Reward":
        """The same gain or loss, of another size."""
        amount = -Quantity(size) if self.amount.is_loss and size != "0" else Quantity(size)
        return self.model_copy(update={"amount": amount})


class Choice(Data):
    """A scenario's choice between rewards, such as which resource its loot is taken as."""

    label: str
    options: tuple[str, ...]
    how: Literal["pick one", "share out", "at random"]


class RewardClaim(Data):
    """What a gang's player answered about a battle's rewards. Only the fields that were given are stored."""

    scenario: str | None
    """The scenario whose rewards are claimed. None if the rewards were typed in, or are the 2026 edition's."""
    terms: tuple[Reward, ...] | None = None
    """A house scenario's rewards as they were when it was claimed."""
    count: int | None = None
    looted: int | None = None
    bottled: bool = False
    chosen: tuple[str, ...] = ()
    typed: dict[str, int] = Field(default_factory=dict)
    """What an unknown scenario paid, by resource."""
    per_enemy: str | None = None
    """The resource that was left at `rate` for each enemy taken Out of Action, and so follows that count."""
    rate: int = 1
    result: str | None = None
    """The gang's result when those amounts were typed."""
    side_jobs: int = 0
    rest_only: bool = False
    """What follows from the result alone is paid apart from this claim. Otherwise the claim is for everything."""

    @model_serializer(mode="wrap")
    def _as_given(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Undo compares a claim with its copy in the journal, so writing one out must add nothing to it."""
        given = {name: value for name, value in dump(self).items() if name in self.model_fields_set}
        if self.terms:
            given["terms"] = [reward.model_dump(exclude_defaults=True) for reward in self.terms]
        return given


class Scenario(Data):
    name: str
    attacker: Selection
    defender: Selection
    counted: str = ""
    """The form's label for what the rewards count, such as loot. Enemies Out of Action are counted apart."""
    most: int = 99
    count_hint: str = ""
    loot_to_win: int = 0
    """The credits that an attacker must loot to win, if that decides the battle."""
    choice: Choice | None = None
    xp: str = ""
    """Extra XP, which players add themselves."""
    leader_xp: Quantity | None = None
    """What the winner's Leader gains, whether or not they fought."""
    xp_per_enemy: Role | None = None
    """This role earns 1 more XP for each enemy taken Out of Action."""
    briefing: tuple[str, ...] = ()
    """Its rules, a paragraph each. They may quote named amounts."""
    rewards: tuple[Reward, ...] = ()
    amounts: tuple[str, ...] = ()
    """For one of a book's, the named amount that sets the size of each reward."""

    @property
    def leader_amount(self) -> str:
        return f"{self.name} Leader XP"

    def with_amounts(self, own: Mapping[str, str]) -> "Scenario":
        """The scenario with a club's values for any of its named amounts."""
        if not own:
            return self
        pairs = zip(self.rewards, self.amounts, strict=True)
        rewards = tuple(reward.sized(own[name]) if name in own else reward for reward, name in pairs)
        leader_xp = Quantity(own[self.leader_amount]) if self.leader_amount in own else self.leader_xp
        crews = {"attacker": self.attacker.with_amounts(own), "defender": self.defender.with_amounts(own)}
        return self.model_copy(update={"rewards": rewards, "leader_xp": leader_xp, **crews})

    def crews(self, in_words: Callable[[Selection], str] = str) -> str:
        if self.attacker == self.defender:
            return f"Crews: {in_words(self.attacker)} each."
        return f"Crews: attacker {in_words(self.attacker)}, defender {in_words(self.defender)}."

    def article(self, book: Rulebook | None = None) -> Article:
        """`book` has its amounts, which another book's scenario of the same name may have too."""
        lines = [strong("A scenario"), self.crews(Selection.quoted), *self.briefing]
        if self.rewards:
            sizes = [f"<{name}>" for name in self.amounts] or [reward.amount.size for reward in self.rewards]
            lines += ["", strong("Rewards"), *map(_reward_line, self.rewards, sizes)]
        if self.leader_xp:
            lines.append(f"The winner's Leader gains <{self.leader_amount}> XP, which I add.")
        if self.xp:
            lines.append(f"Extra XP: {self.xp}")
        return Article(self.name, tuple(quoting(line, book) for line in lines))


def _what_for(reward: Reward) -> str:
    when = f" (in {reward.only})" if reward.only else f" (before {reward.unless})" if reward.unless else ""
    doubled = f" (doubled in {reward.doubled_in})" if reward.doubled_in else ""
    return f"{reward.why}{when}{doubled}"


def _reward_line(reward: Reward, size: str) -> str:
    role = f"{reward.role.title()}: " if reward.role else ""
    sign = "-" if reward.amount.is_loss else ""
    return f"{role}{sign}{size} {reward.resource.replace('_', ' ')} {_what_for(reward)}"


def _name_amount(book: Rulebook, scenario: str, reward: Reward) -> str:
    """Give a book a named amount for the size of a reward, such as “Meat Harvest attacker credits”."""
    resource = reward.resource if reward.resource == "credits" else capital(reward.resource.replace("_", " "))
    parts = (scenario, reward.role, reward.result, reward.chosen, "bottling" if reward.bottled else None)
    name = f"{' '.join(filter(None, parts)).removesuffix(f' {resource}')} {resource}"
    add_amounts(book, {name: reward.amount.size})
    how = "Lost" if reward.amount.is_loss else "Each," if reward.per else "Gained"
    explain(REWARDS_GROUP, {name: f"{how} {_what_for(reward)}"})
    return name


def load_scenarios(package: str, name: str, book: Rulebook) -> dict[str, Scenario]:
    """The scenarios in a data file, by name. The file's `common` rewards are added to each.

    The `book` is given a named amount for each reward, and for the size of each crew.
    """
    data = load_toml(package, name)
    common = tuple(Reward(**reward) for reward in data.get("common", ()))
    shared = [_name_amount(book, "Scenario", reward) for reward in common]
    scenarios = {}
    for own in (Scenario(**given) for given in data["scenarios"]):
        amounts = [_name_amount(book, own.name, reward) for reward in own.rewards]
        if own.leader_xp:
            add_amounts(book, {own.leader_amount: own.leader_xp})
            explain(REWARDS_GROUP, {own.leader_amount: "For the winner's Leader"})
        changes = {"rewards": (*own.rewards, *common), "amounts": (*amounts, *shared)}
        scenarios[own.name] = own.model_copy(
            update=changes | name_crews(book, own.name, own.attacker, own.defender)
        )
    return scenarios


SCENARIO_RULES = Items[Scenario]("the scenarios whose crews and rewards are known")
ROLLED_SCENARIO = Slot[[Turn, Battle], Scenario | None](
    "a scenario that was put together for one battle", None
)


def scenario_of(turn: Turn, battle: Battle) -> Scenario | None:
    named = (known for known in turn.rules[SCENARIO_RULES] if known.name == battle.scenario)
    scenario = next(named, None) or ROLLED_SCENARIO(turn, battle)
    if scenario is None or not scenario.attacker.amounts:
        return scenario
    return scenario.with_amounts(clubs_amounts(turn, battle))


def role_of(battle: Battle, gang: int) -> Role | None:
    if battle.attacker is None:
        return None
    return "attacker" if battle.team_of(gang) == battle.attacker else "defender"


def selection_for(turn: Turn, battle: Battle, gang: int) -> Selection | None:
    """How a gang's crew is picked. None if the scenario is unknown, or the gang's role matters and is unknown."""
    if (scenario := scenario_of(turn, battle)) is None:
        return None
    role = role_of(battle, gang)
    if scenario.attacker == scenario.defender or role == "attacker":
        return scenario.attacker
    return scenario.defender if role else None
