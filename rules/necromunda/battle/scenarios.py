"""Scenarios as data: how crews are picked, and what each gang is owed afterwards."""

from typing import Any, Literal

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from rules.core.base.tables import Article, Data, load_toml
from rules.core.base.text import strong
from rules.core.campaign.amounts.amount import Quantity
from rules.core.campaign.amounts.named import quoting
from rules.core.engine.points import Items, Slot
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle

Role = Literal["attacker", "defender"]


class Selection(Data):
    method: Literal["Custom", "Random", "Hybrid"]
    size: Quantity
    chosen: Quantity | None = None
    """For a Hybrid crew, how many fighters are chosen before `size` more are drawn."""
    reinforcements: int = 0
    """How many more may arrive during the battle."""

    def __str__(self) -> str:
        later = f" and Reinforcements ({self.reinforcements})" if self.reinforcements else ""
        return f"{self.method} ({f'{self.chosen}+' if self.chosen else ''}{self.size}){later}"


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
    """The resource that was left at 1 for each enemy taken Out of Action, and so follows that count."""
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

    def crews(self) -> str:
        if self.attacker == self.defender:
            return f"Crews: {self.attacker} each."
        return f"Crews: attacker {self.attacker}, defender {self.defender}."

    def article(self) -> Article:
        lines = [strong("A scenario"), self.crews(), *map(quoting, self.briefing)]
        if self.rewards:
            lines += ["", strong("Rewards"), *map(_reward_line, self.rewards)]
        if self.leader_xp:
            lines.append(f"The winner's Leader gains {self.leader_xp} XP, which I add.")
        if self.xp:
            lines.append(f"Extra XP: {self.xp}")
        return Article(self.name, tuple(lines))


def _reward_line(reward: Reward) -> str:
    when = f" (in {reward.only})" if reward.only else f" (before {reward.unless})" if reward.unless else ""
    doubled = f" (doubled in {reward.doubled_in})" if reward.doubled_in else ""
    resource = reward.resource.replace("_", " ")
    role = f"{reward.role.title()}: " if reward.role else ""
    return f"{role}{reward.amount} {resource} {reward.why}{when}{doubled}"


def load_scenarios(package: str, name: str) -> dict[str, Scenario]:
    """The scenarios in a data file, by name. The file's `common` rewards are added to each."""
    data = load_toml(package, name)
    merged = (
        {**own, "rewards": [*own.get("rewards", ()), *data.get("common", ())]} for own in data["scenarios"]
    )
    return {scenario["name"]: Scenario(**scenario) for scenario in merged}


SCENARIO_RULES = Items[Scenario]("the scenarios whose crews and rewards are known")
ROLLED_SCENARIO = Slot[[Turn, Battle], Scenario | None](
    "a scenario that was put together for one battle", None
)


def scenario_of(turn: Turn, battle: Battle) -> Scenario | None:
    named = (known for known in turn.rules[SCENARIO_RULES] if known.name == battle.scenario)
    return next(named, None) or ROLLED_SCENARIO(turn, battle)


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
