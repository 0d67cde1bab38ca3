"""The gap between two sides before a battle, and the extra gang tactics that it gives the weaker."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.core.base.text import counted, strong
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.lineup import team_name
from rules.core.engine.points import Slot, Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang, Team
from rules.necromunda.battle.crews import crew_of
from rules.necromunda.challenges.rescues import PRISON_BREAK
from rules.necromunda.fighters.records import everyone
from rules.necromunda.fighters.totals import rating


@dataclass(frozen=True)
class Measure:
    name: str
    of: Callable[[Turn, Battle, Gang], int | None]


@dataclass(frozen=True)
class Gap:
    underdog: Team
    credits: int
    measure: Measure


CREW_VALUE = Measure("crew value", lambda turn, battle, gang: crew_of(turn, battle, gang.id).worth)
GANG_RATING = Measure("Gang Rating", lambda turn, _, gang: rating(turn, gang))
UNDERDOG_BY = Value("how the underdog of a battle is found: by crew value or by Gang Rating", CREW_VALUE)
EXTRA_TACTICS = Value("whether an underdog draws more gang tactics", True)
INSTEAD_OF_TACTICS = Slot[[Turn, Battle, Gap], str | None](
    "what an underdog gets in place of extra gang tactics, in words", None
)


def gap_in(turn: Turn, battle: Battle, measure: Measure) -> Gap | None:
    """The gap between the sides by this measure. None unless there are two sides, and every gang's is known."""
    worth = {gang: measure.of(turn, battle, turn.gang(gang)) for gang in battle.gangs}
    if len(battle.teams) != 2 or None in worth.values() or not all(team.gangs for team in battle.teams):
        return None
    first, second = (sum(worth[gang] or 0 for gang in team.gangs) for team in battle.teams)
    return Gap(battle.teams[0 if first < second else 1], abs(first - second), measure)


def gap_of(turn: Turn, battle: Battle) -> Gap | None:
    """The gap by the campaign's measure, or by Gang Rating if a gang has no roster and so no crew value."""
    rosters = all(everyone(turn, gang) for gang in battle.gangs)
    return gap_in(turn, battle, turn.rules[UNDERDOG_BY] if rosters else GANG_RATING)


def _extra_tactics(turn: Turn, battle: Battle, gap: Gap) -> str | None:
    step = number_of(turn, "Credits per gang tactic")
    measure = turn.rules[UNDERDOG_BY]
    if not turn.rules[EXTRA_TACTICS] or battle.scenario == PRISON_BREAK:
        return None
    if gap.measure != measure:
        return f"The lower {measure.name} gets 1 more gang tactic for each full {step} of its own gap."
    extra = gap.credits // step
    return (
        f"It gets {strong(counted(extra, 'more gang tactic'))}." if extra else "That gives no more tactics."
    )


def show_gap(turn: Turn, battle: Battle, *_: object) -> None:
    if battle.status == "started" and (gap := gap_of(turn, battle)) and gap.credits:
        behind = f"Underdog: {team_name(turn, gap.underdog)}, by {gap.credits:,} of {gap.measure.name}."
        gets = INSTEAD_OF_TACTICS(turn, battle, gap) or _extra_tactics(turn, battle, gap)
        turn.reply.show(f"{behind} {gets}" if gets else behind)
