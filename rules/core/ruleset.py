"""A campaign system as a frozen value of named parts. Shared code asks these and never a system's name."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.core.records import Battle, Campaign, Gang
from rules.core.tables import Table

if TYPE_CHECKING:
    from rules.core.turn import Turn

    Hook = Callable[[Turn], None]
    GangHook = Callable[[Turn, Gang], None]
    BattleHook = Callable[[Turn, Battle], None]


@dataclass(frozen=True)
class Phase:
    name: str
    weeks: int
    meaning: tuple[str, ...]
    side_battles: bool = False
    """Its battles count for nothing in the campaign."""


@dataclass(frozen=True)
class Calendar:
    phases: tuple[Phase, ...]

    @property
    def weeks(self) -> int:
        return sum(phase.weeks for phase in self.phases)

    def phase(self, week: int) -> Phase:
        """Before week 1, the first."""
        for phase in self.phases:
            if (week := week - phase.weeks) <= 0:
                break
        return phase

    def opens_phase(self, week: int) -> bool:
        return week == 1 or self.phase(week) is not self.phase(week - 1)


@dataclass(frozen=True)
class Resource:
    key: str
    name: str
    start: int = 0
    least: int = 0
    singular: str = ""

    def amount(self, number: int) -> str:
        return f"{number:,} {(number == 1 and self.singular) or self.name}"


@dataclass(frozen=True)
class Ruling:
    """A point that an Arbitrator can settle another way. The first value is the default."""

    name: str
    about: str
    values: Mapping[str, str]
    changed: Hook | None = None

    def of(self, campaign: Campaign) -> str:
        return campaign.rulings.get(self.name) or next(iter(self.values))


@dataclass(frozen=True)
class Claim:
    """What a report says about sides: the side of one team, and that of the winners."""

    team: int
    side: str | None = None
    winning_side: str | None = None


@dataclass(frozen=True)
class Ruleset:
    key: str
    name: str
    edition: str
    noun: str = "gang"
    calendar: Calendar | None = None
    resources: tuple[Resource, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    tables: tuple[Table, ...] = ()
    houses: tuple[str, ...] = ()
    scenarios: tuple[str, ...] = ()

    found: Callable[[Turn, Gang], Gang] = lambda _, gang: gang
    """Check and complete a gang before it is added."""
    joined: tuple[GangHook, ...] = ()
    retired: tuple[GangHook, ...] = ()
    gang_card: tuple[GangHook, ...] = ()

    week_start: tuple[Hook, ...] = ()
    week_end: tuple[Hook, ...] = ()
    finale: tuple[Hook, ...] = ()
    reopened: tuple[Hook, ...] = ()
    status: tuple[Hook, ...] = ()
    """What the week stands at. Shown in the status and before an Arbitrator closes it."""
    columns: tuple[Callable[[Turn], Mapping[str, Mapping[int, int]]], ...] = ()
    """Further columns of the export, each a number per gang."""

    take_sides: Callable[[Turn, Battle, Claim], Battle] = lambda _, battle, __: battle
    """Settle who fought for what, and break a tie, before a battle is written."""
    battle_started: tuple[BattleHook, ...] = ()
    recounted: tuple[Callable[[Turn, int], None], ...] = ()
    """The results of this week have changed."""
    battle_card: tuple[BattleHook, ...] = ()

    def side_battles(self, week: int) -> bool:
        return self.calendar is not None and self.calendar.phase(week).side_battles


@dataclass(frozen=True)
class Catalogue:
    """Everything that this release can play or roll."""

    systems: Mapping[str, Ruleset]
    tables: Iterable[Table]

    def ruleset(self, campaign: Campaign) -> Ruleset:
        return self.systems[campaign.system]
