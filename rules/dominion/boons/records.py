"""A rules file's boons, as they are stored."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field

from rules.core.base.refusals import Refusal
from rules.core.base.table_rows import LONGEST_TEXT, checked_dice
from rules.core.ledger.record import Record, Title

MOST_BOONS = 12


def _rollable(dice: str) -> str:
    try:
        return dice and checked_dice(dice)
    except Refusal as refusal:
        raise ValueError(str(refusal).rstrip(".")) from None


class Boon(BaseModel, frozen=True, extra="forbid", coerce_numbers_to_str=True):
    """One of a club's boons. The first four fields say which gangs get it, and the rest say what it gives."""

    links: int = Field(default=0, ge=0)
    reputation: int = Field(default=0, ge=0)
    side: str = ""
    house: str = ""
    table: str = Field(default="", max_length=LONGEST_TEXT)
    trade: str = Field(default="", max_length=LONGEST_TEXT)
    hired_guns: tuple[Literal["Hive Scum", "Bounty Hunter"], ...] = Field(default=(), max_length=6)
    hanger_on: str = Field(default="", max_length=30)
    bars_an_enemy: bool = False
    names_the_stake: bool = False
    saves_a_life: bool = False
    counts_as: str = ""
    bounty_percent: int = Field(default=0, ge=0, le=1000)
    outlaw_kills: Annotated[str, AfterValidator(_rollable)] = ""
    forced_change: int = Field(default=0, ge=0, le=100)


class ClubBoons(Record):
    """The boons of one Territory or side. It has the id and name of their house rule."""

    kind = "club boons"
    bookkeeping = True
    name: Title
    boons: tuple[Boon, ...] = Field(max_length=MOST_BOONS)
