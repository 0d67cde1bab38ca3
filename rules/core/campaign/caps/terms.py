"""What a club's caps are."""

from typing import Annotated

from pydantic import Field

from rules.core.base.tables import MOST_PAYMENTS, Data
from rules.core.campaign.gangs import LARGEST_AMOUNT
from rules.core.engine.points import Value

MOST_NAMED = 50
"""How many phases, or scenarios, can have a cap of their own."""
Size = Annotated[int, Field(ge=0, le=LARGEST_AMOUNT)]
Sizes = Annotated[dict[str, Size], Field(max_length=MOST_PAYMENTS)]
"""The most of each resource, by its key."""


class RatingCap(Data):
    """A ceiling that may rise, a limit on each week's rise, or both. Whatever is 0 is not in use."""

    start: Size = 0
    per_game: Size = 0
    per_week: Size = 0
    rise: Size = 0
    downtime: Size | None = None
    """In a week of Downtime, this takes the place of `per_week` and of `rise`."""
    highest: Size = 0
    phases: dict[str, Size] = Field(default_factory=dict, max_length=MOST_NAMED)
    """The ceiling starts afresh from this as that phase opens."""


class Caps(Data):
    rating: RatingCap = RatingCap()
    territories: Size = 0
    count_home: bool = True
    battle: Sizes = Field(default_factory=dict)
    scenarios: dict[str, Sizes] = Field(default_factory=dict, max_length=MOST_NAMED)
    """For each resource that it names, a scenario's cap takes the place of `battle`."""
    week: Sizes = Field(default_factory=dict)
    count_rules: bool = False
    """What the club's own rules and deeds pay counts against caps."""


CAPS = Value("the club's caps", Caps())
