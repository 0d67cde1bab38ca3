"""Quantities, and amounts of resources: reading, showing, rolling and paying them, for books and house rules alike."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic_core import CoreSchema, core_schema

from rules.core.base.dice import Roll
from rules.core.base.notation import parse
from rules.core.base.refusals import Refusal
from rules.core.base.table_rows import checked_dice
from rules.core.base.tables import DICE_IN_TEXT, with_whole_dice
from rules.core.base.text import aside, capital, command, quoted
from rules.core.campaign.battles.kept_rolls import roll_once
from rules.core.campaign.gangs import LARGEST_AMOUNT, find_resource
from rules.core.campaign.income import RESOURCES, Resource, gain
from rules.core.engine.forms import read_number
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang

BETWEEN_AMOUNTS = re.compile(r"[;&]|,(?![0-9]{3}\b)|\band\b")
_AMOUNT = re.compile(r"([-+−]?[-+0-9dDxX×* ,()]*[0-9]\)?)\s*(\D.*)?")


class Rolled(NamedTuple):
    total: int
    working: str
    """Any dice, with a space in front, to show after the total."""


class Quantity(str):
    """A number or dice, such as "5" or "2D6x10". A minus in front makes the whole of it a loss.

    It is stored as that text, and a model's field of this type is checked as it loads.
    """

    __slots__ = ()

    @classmethod
    def read(cls, typed: str) -> "Quantity":
        """What a person typed, in its usual spelling. It is refused if it is 0 or too large."""
        sign = "-" if typed.startswith(("-", "−")) else ""
        typed = typed.lstrip("+-− ")
        if (most := read_number(typed)) is None:
            typed = checked_dice(typed)
            most = cls(typed).highest
        else:
            typed = str(most)
        if not 0 < most <= LARGEST_AMOUNT:
            raise Refusal(f"An amount is from 1 to {LARGEST_AMOUNT:,}.")
        return cls(sign + typed)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> CoreSchema:
        return core_schema.no_info_after_validator_function(cls._checked, core_schema.str_schema())

    @classmethod
    def _checked(cls, text: str) -> "Quantity":
        try:
            parse(text.removeprefix("-"))
        except Refusal as refusal:
            raise ValueError(f"{quoted(text)} is not a number or dice") from refusal
        return cls(text)

    @property
    def is_loss(self) -> bool:
        return self.startswith("-")

    @property
    def size(self) -> "Quantity":
        """The quantity without any minus sign."""
        return Quantity(self.removeprefix("-"))

    @property
    def highest(self) -> int:
        """A size that no roll of it can pass."""
        dice = parse(self.size)
        return sum(pool.count * pool.sides * abs(pool.times) for pool in dice.pools) + abs(dice.constant)

    @property
    def is_dice(self) -> bool:
        return not self.removeprefix("-").isdecimal()

    @property
    def in_words(self) -> str:
        """As in “2D6×10” or “1,000”."""
        return ("-" if self.is_loss else "") + parse(self.size).text if self.is_dice else f"{int(self):,}"

    def __neg__(self) -> "Quantity":
        return self.size if self.is_loss else Quantity(f"-{self}")

    def times(self, count: int) -> "Quantity":
        """Dice that are earned several times are rolled several times: twice D6x10 is 2D6x10."""
        if count == 1:
            return self
        if not (self.is_dice and count):
            return Quantity(count and int(self) * count)
        dice = parse(self.size)
        terms = []
        for pool in dice.pools:
            sign = "-" if pool.times < 0 else "+"
            scale = f"x{abs(pool.times)}" if abs(pool.times) != 1 else ""
            if pool.keep is None:
                terms.append(f"{sign}{pool.count * count}D{pool.sides}{scale}")
            else:
                keep = f"{'kh' if pool.keep > 0 else 'kl'}{abs(pool.keep)}"
                terms += [f"{sign}{pool.count}D{pool.sides}{keep}{scale}"] * count
        constant = f"{dice.constant * count:+}" if dice.constant else ""
        size = Quantity(("0" + "".join(terms)).removeprefix("0+") + constant)
        return -size if self.is_loss else size

    def roll(self, turn: Turn) -> Rolled:
        """Roll the dice. A plain number is returned as it is."""
        return self.rolled_as(turn.dice.roll(self.size)) if self.is_dice else Rolled(int(self), "")

    def roll_once(self, turn: Turn, battle: Battle, purpose: str) -> Rolled:
        """Roll the dice and store them with the battle, so that a correction does not roll them again."""
        return (
            self.rolled_as(roll_once(turn, battle, purpose, self.size)) if self.is_dice else self.roll(turn)
        )

    def rolled_as(self, roll: Roll) -> Rolled:
        """What a roll of its dice comes to. Dice that fall below 0 count as 0, so a gain is never a loss."""
        total = max(0, roll.total)
        return Rolled(-total if self.is_loss else total, f" {aside(roll)}")


@dataclass(frozen=True)
class Amount:
    """A quantity of a resource."""

    quantity: Quantity
    resource: Resource

    @classmethod
    def read_all(cls, turn: Turn, typed: str, purpose: str = "") -> list["Amount"]:
        """A list as a person types it: “2D6x10 credits, 1 Reputation”. `purpose` ends a refusal: “for the win”."""
        amounts: dict[str, Amount] = {}
        typed = DICE_IN_TEXT.sub(r"\1", with_whole_dice(typed))
        for part in filter(None, map(str.strip, BETWEEN_AMOUNTS.split(typed))):
            if not (match := _AMOUNT.fullmatch(part)):
                example = "2D6x10 credits, 1 Reputation"
                raise Refusal(f"I cannot read {quoted(part)}. Write rewards as in: {example}.")
            if not (known := turn.rules[RESOURCES]):
                raise Refusal(f"There is nothing to pay in. First use {command('house-rule resource')}.")
            resource = find_resource(turn, match[2] or (known[0].key if len(known) == 1 else "credits"))
            if resource.key in amounts:
                raise Refusal(f"{capital(resource.name)} is named twice {purpose}".rstrip() + ".")
            amounts[resource.key] = cls(Quantity.read(match[1]), resource)
        return list(amounts.values())

    def __str__(self) -> str:
        """As in “2D6×10 credits” or “1 Scavenging roll”."""
        if self.quantity.is_dice:
            return f"{self.quantity.in_words} {self.resource.name}"
        return self.resource.amount(int(self.quantity))

    def pay(
        self, turn: Turn, gang: Gang, source: str, battle: Battle | None = None, purpose: str = ""
    ) -> str:
        """Roll it, give it to the gang, and say what the gang got. A battle keeps its dice under `purpose`."""
        purpose = purpose or f"{gang.id} {self.resource.key}"
        total, working = (
            self.quantity.roll_once(turn, battle, purpose) if battle else self.quantity.roll(turn)
        )
        return gain(turn, gang, self.resource, total, source, battle) + working
