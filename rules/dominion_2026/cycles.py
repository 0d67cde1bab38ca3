"""Where a gang is in the cycle. A cycle is one of the campaign's weeks, and its Post-cycle step follows its close."""

from typing import Annotated

from pydantic import Field

from rules.core.engine.turn import Turn
from rules.core.ledger.record import Record, ids_of, one_of
from rules.dominion_2026.territories import KINDS


class PostCycle(Record):
    """A gang's latest Post-cycle step. Its id is the gang's."""

    kind = "post-cycle"
    bookkeeping = True
    refers_to = ids_of(id="gang")

    week: int
    paid: dict[int, int] = Field(default_factory=dict)
    """What each Territory paid as the week closed. One whose boon is taken gives that back."""
    income: str = ""
    """The gang's whole income at that close, in words."""
    taken: bool = False
    """Whether the gang's fighters have taken their actions."""
    trade_points: int | None = None
    """The Trade Points that the gang has left, or None if it may not use the Trading Post."""
    bargains: tuple[Annotated[str, one_of(KINDS, "Territory")], ...] = ()
    """The Territories whose cheaper recruit has been chosen, and not yet hired."""


def step_is_over(turn: Turn, gang: int, week: int) -> bool:
    """Whether the gang has had the Post-cycle step that follows this week."""
    if week >= turn.campaign.week or not week:
        return False
    latest = turn.state.get(PostCycle, gang)
    return latest is None or latest.week != week or latest.taken
