"""The members of a gang for whom a deed can be claimed, in a system that has any."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.core.campaign.members import Member
from rules.core.engine.points import Value
from rules.core.engine.turn import Turn


@dataclass(frozen=True)
class Doers:
    kind: type[Member]
    of: Callable[[Turn, int], Sequence[Member]]
    """A gang's present members. Empty if its roster is not kept here."""
    reward: Callable[[Turn, int, str, int], str]
    """Given a member's id, the deed's name and its XP, does what follows for them, and says what they got."""
    type_of: Callable[[Turn, int], str | None] = lambda *_: None
    earns_xp: Callable[[Turn, int], bool] = lambda *_: True


DOERS = Value[Doers | None]("the members for whom a deed can be claimed", None)


def member_noun(turn: Turn) -> str:
    doers = turn.rules[DOERS]
    return doers.kind.kind if doers else "model"
