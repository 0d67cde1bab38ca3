"""The battle that a gang is in, and the circumstances in which its fighters are hurt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from rules.core.base.text import listed
from rules.core.base.timing.schedule import GAME_NIGHT
from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.gangs import gangs_named
from rules.core.engine.points import Slot
from rules.core.engine.turn import Turn
from rules.core.ledger.record import id_of
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.fighters.records import Layup


@dataclass(frozen=True)
class Conditions:
    """How one battle, and the sequence after it, differ from the usual."""

    name: str = ""
    succumb_on: int | None = None
    """The highest roll on which a Seriously Injured fighter succumbs, if that is not the usual."""
    escape_on_six_only: bool = False
    bonus_xp_for: str | None = None
    bonus_xp: int = 1
    """The extra XP for each deed of that sort."""
    surcharge: int = 0


BATTLE_CONDITIONS = Slot[[Turn, Battle | None], Conditions](
    "a battle's special conditions, which change succumbing, escapes, XP or prices", Conditions()
)


@dataclass(frozen=True)
class Harm:
    """The circumstances of a Lasting Injury."""

    battle: Battle | None = None
    by: tuple[int, ...] = ()
    """The gangs that may have caused the injury."""
    webbed: bool = False
    kit_recovered: bool = True
    cannibalised: bool = False
    accident: bool = False
    """Whether the injury came from something other than going Out of Action."""
    unreported: bool = False
    """Whether the injury may be from a battle that has not been started or reported here yet."""

    def as_data(self) -> dict[str, Any]:
        """These circumstances, in a form that a decision can store."""
        known = {"kit": self.kit_recovered, "unreported": self.unreported, "webbed": self.webbed}
        return {"fought": id_of(self.battle), "by": list(self.by), **known}

    @staticmethod
    def from_data(turn: Turn, data: Mapping[str, Any]) -> "Harm":
        battle = turn.state.get(Battle, data["fought"])
        known = {"kit_recovered": data["kit"], "unreported": data["unreported"], "webbed": data["webbed"]}
        return Harm(battle, by=tuple(data["by"]), **known)

    def captors(self, gang: int) -> list[int]:
        """The enemies who could hold one of this gang's fighters, winners first.

        One who is brought down by their own side can be taken by any enemy in the battle.
        """
        enemies = [enemy for enemy in self.by if enemy != gang]
        if self.by and self.battle and gang in self.battle.gangs:
            opposed = self.battle.enemies_of(gang)
            enemies = [enemy for enemy in enemies if enemy in opposed] or opposed
        return sorted(enemies, key=lambda enemy: not (self.battle and enemy in self.battle.winners))

    def killers(self, gang: int) -> Sequence[int]:
        """The gangs that may have killed one of this gang's fighters. An accident is nobody's doing."""
        if self.by or self.accident or not (self.battle and gang in self.battle.gangs):
            return self.by
        return self.battle.enemies_of(gang)

    def enmity(self, turn: Turn) -> str:
        """Whom an Enmity is against, in words."""
        return f"against {listed(gangs_named(turn, self.by), 'or')}" if self.by else ""

    def week(self, turn: Turn) -> int:
        return self.battle.week if self.battle else turn.campaign.week

    def layup(self, turn: Turn, gang: int) -> Layup:
        last = self.battle or next(battles_of(turn, gang), None)
        until = turn.now + GAME_NIGHT if self.unreported else None
        return Layup(week=self.week(turn), after=last.id if last else 0, same_game_until=until)


def current_battle(turn: Turn, gang: int) -> Battle | None:
    """The gang's latest battle, until the week in which it was reported is over and a day has passed."""
    if (battle := next(battles_of(turn, gang), None)) and not battle.moved_in:
        recent = (battle.report_week or battle.week) == turn.campaign.week
        return battle if recent or turn.now < battle.begun + timedelta(days=1) else None
    return None


def just_fought(turn: Turn, gang: Gang) -> Battle | None:
    """The battle whose post-battle sequence the gang is in."""
    battle = current_battle(turn, gang.id)
    return battle if battle and battle.status == "reported" else None
