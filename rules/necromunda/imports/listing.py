"""What a file says of a gang, whichever format it came in."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import BaseModel, BeforeValidator

from rules.core.base.documents import MOST_TOLD
from rules.core.base.names import LONGEST_NAME
from rules.core.base.text import clean, first_few, listed, shortened
from rules.core.campaign.gangs import LARGEST_AMOUNT
from rules.core.campaign.moving_in.cells import amount, is_nothing, name_in
from rules.necromunda.basics import CREDITS
from rules.necromunda.fighters.records import Listed
from rules.necromunda.fighters.roster import MOST_XP

MOST_LISTED = 400
"""The most fighters that one gang's file may list, the dead included."""
LONGEST_GEAR = 600
MOST_INJURIES = 40
CAPTIVE = "A captive there, and outside its rating"


def short_name_in(typed: object) -> str:
    """Builders allow longer names than the bot does, so such a name is shortened."""
    return name_in(shortened(clean(typed[:1000]), LONGEST_NAME) if isinstance(typed, str) else typed)


Credits = Annotated[int | None, BeforeValidator(lambda typed: amount(typed, LARGEST_AMOUNT))]
Balance = Annotated[int | None, BeforeValidator(lambda typed: amount(typed, LARGEST_AMOUNT, -LARGEST_AMOUNT))]
Tally = Annotated[int | None, BeforeValidator(lambda typed: amount(typed, MOST_XP))]
Title = Annotated[str, BeforeValidator(short_name_in)]


class Listing(BaseModel, frozen=True):
    source: str
    builder: str | None = None
    """Munda Manager, YakTribe or Gyrinx, if it came from one of those."""
    edition: str | None = None
    """The year of the rules that it looks to be for, if anything in it tells."""
    name: str | None = None
    house: str | None = None
    link: str | None = None
    resources: dict[str, int] = {}
    fighters: list[Listed] = []
    stash: list[tuple[str, int]] = []
    stash_unknown: bool = False
    """Whether the file leaves out what the Stash is worth. The Stash may still hold something."""
    owner: str | None = None
    """Who plays it, as the file names them. Shown once, and never stored."""
    rating: int | None = None
    """The file's own total for its fighters, if it gives one."""
    wealth: int | None = None
    left_out: tuple[str, ...] = ()
    """Each column, line or fact of the file that was not used, in words."""
    is_print: bool = False
    """A page for printing, whose cards its owner can choose."""
    costs_may_be_low: bool = False
    """A 2026 print leaves the weapons that its owner has unticked out of each cost."""
    unread_fighters: bool = False
    """Whether the file may list only a part of the gang. If so, a fighter who is missing is not retired."""

    @property
    def listed_rating(self) -> int:
        """What its fighters add up to, counting those whom a builder counts."""
        return sum(one.cost for one in self.fighters if one.fate == "alive" and not one.captive)

    @property
    def unitemised(self) -> int:
        """How much of its Wealth is neither rating, credits nor the Stash that it lists."""
        itemised = self.listed_rating if self.rating is None else self.rating
        itemised += self.resources.get(CREDITS.key, 0)
        itemised += sum(worth for _, worth in self.stash)
        return max(0, (self.wealth or 0) - itemised)


def given(**resources: int | None) -> dict[str, int]:
    return {key: number for key, number in resources.items() if number is not None}


def stash_as_one_sum(builder: str, worth: int | None) -> list[tuple[str, int]]:
    return [(f"Everything in its Stash on {builder}", worth)] if worth else []


def gear_in(parts: Iterable[str]) -> str:
    return shortened(clean(", ".join(filter(None, parts))[:2000]), LONGEST_GEAR)


def injuries_in(names: Sequence[str]) -> tuple[str, ...]:
    cleaned = (shortened(clean(name[:200]), 40) for name in names[:MOST_INJURIES])
    return tuple(name for name in cleaned if not is_nothing(name))


def unused_facts(facts: Iterable[tuple[str, str]], fighters: Sequence[Listed] = ()) -> list[str]:
    """A line for each fact that is not kept, such as captivity, with the fighters that it is said of."""
    captives = [(CAPTIVE, one.name) for one in fighters if one.captive]
    names: dict[str, dict[str, None]] = {}
    for fact, name in (*facts, *captives):
        names.setdefault(shortened(fact, 60), {})[name] = None
    return first_few([f"{fact}: {listed(first_few(list(of), 8))}" for fact, of in names.items()], MOST_TOLD)
