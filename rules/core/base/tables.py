"""Roll tables: TOML data, checked at load to cover each roll exactly once.

A row's text may hold dice in braces, as in "{D6x10} credits". `/roll` rolls them, and `/rule` shows the notation.
"""

import re
import tomllib
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from importlib.resources import files
from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, model_validator

from rules.core.base.dice import Dice, Roll, odds
from rules.core.base.notation import parse
from rules.core.base.refusals import Refusal
from rules.core.base.report import Tone
from rules.core.base.text import quiet, strong

Amounts = tuple[tuple[str, str], ...]
"""Each is a resource's key, and a number or dice that may start with a minus."""
MOST_PAYMENTS = 8
DICE_IN_TEXT = re.compile(r"\{([^{}]+)\}")
_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3}|[0-9]{1,3})?+(?![.,][0-9]|[0-9]|\+(?![0-9{]))"
_TERM = rf"(?:\{{[^{{}}]++\}}|{_NUMBER})"
_SIGN = r"(?: ?[xX×*] ?| times |[-+−]| \+ )"
_BRACKETED = rf"(?:{_TERM}|\({_TERM}(?:{_SIGN}{_TERM})++\))"
_SUM = re.compile(rf"(?<![\w.,])(?!{_NUMBER}[-−]){_BRACKETED}(?:{_SIGN}{_BRACKETED}){{1,4}}+")
"""A number before a dash is a range, as in 1-{D6}, and one before a plus alone is a target, as in 4+."""
_COUNT = re.compile(r"(?<![\w.,])([0-9]{1,2})\{([dD][0-9]+)\}")


def with_whole_dice(text: str) -> str:
    """The text with any sum around its dice moved into their braces: {D6}x10 is {D6x10}."""

    def joined(found: re.Match[str]) -> str:
        if "{" not in found[0]:
            return found[0]
        notation = DICE_IN_TEXT.sub(_as_a_term, found[0]).replace(",", "").replace("times", "x")
        try:
            return f"{{{parse(notation).text}}}"
        except Refusal:
            return found[0]

    return _SUM.sub(joined, _COUNT.sub(r"{\1\2}", text)) if "{" in text else text


def _as_a_term(dice: re.Match[str]) -> str:
    return f"({dice[1]})" if re.search("[-+−–]", dice[1]) else dice[1]


def load_toml(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads((files(package) / "data" / f"{name}.toml").read_text(encoding="utf-8"))


def with_dice(texts: list[str], dice: Dice | None, prefix: str = "") -> list[str]:
    """The texts with their dice in braces rolled, then a line for each roll. With no `dice`, show the notation."""
    rolls: list[Roll] = []

    def fill(match: re.Match[str]) -> str:
        if dice is None:
            return parse(match[1]).text
        rolls.append(dice.roll(match[1]))
        return strong(rolls[-1].total)

    filled = [prefix + DICE_IN_TEXT.sub(fill, with_whole_dice(text)) for text in texts]
    return filled + [quiet(str(roll)) for roll in rolls]


def with_modifiers(totals: list[int], rolls: list[str]) -> list[int]:
    """The dice's totals, extended to include rows such as 7+ or 0 or less that only a modifier can reach."""
    ends = [
        int(end)
        for roll in rolls
        if roll.endswith(("+", " or less"))
        for end in re.findall("[0-9]{1,4}", roll)
    ]
    return [
        *range(min(ends, default=totals[0]), totals[0]),
        *totals,
        *range(totals[-1] + 1, max(ends, default=0) + 1),
    ]


class Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Clause(Data):
    """A sentence that holds only in one phase, or in all but one."""

    text: str
    only: str | None = None
    unless: str | None = None

    @property
    def holds(self) -> str:
        return f"In {self.only}:" if self.only else f"Before {self.unless}:"


class Row(Data):
    roll: str
    name: str
    text: str = ""
    clauses: tuple[Clause, ...] = ()
    pays: Amounts | None = Field(default=None, max_length=MOST_PAYMENTS)
    """What every gang is paid when this row is the week's event. None unless an Arbitrator has set that."""

    def covered(self, totals: list[int]) -> list[int]:
        """Which of these totals, given in rising order, lead to this row."""
        low, _, high = self.roll.removesuffix("+").removesuffix(" or less").partition("-")
        start = 0 if self.roll.endswith(" or less") else bisect_left(totals, int(low))
        return totals[start : None if self.roll.endswith("+") else bisect_right(totals, int(high or low))]

    def covers(self, total: int) -> bool:
        return bool(self.covered([total]))

    @property
    def wording(self) -> str:
        """All its text on one line, as it would be typed into a house table."""
        clauses = [f"{clause.holds} {clause.text}" for clause in self.clauses]
        return " ".join([self.text, *clauses] if self.text else clauses)

    def meaning(self, phase: str | None, dice: Dice | None = None) -> list[str]:
        """The clauses in force in a phase. With no phase, all of them, each saying when it holds."""
        texts = [self.text] if self.text else []
        for clause in self.clauses:
            if phase is None:
                texts.append(f"{quiet(clause.holds)} {clause.text}")
            elif clause.only in (None, phase) and clause.unless != phase:
                texts.append(clause.text)
        return with_dice(texts, dice)

    def rolled(self, dice: Dice) -> "Row":
        """A copy to keep, with a number in place of any dice in braces."""
        wording = with_whole_dice(self.wording)
        text = DICE_IN_TEXT.sub(lambda found: str(max(0, dice.roll(found[1]).total)), wording)
        return Row(roll=self.roll, name=self.name, text=text)


R = TypeVar("R", bound=Row)


class Table(Data):
    name: str
    in_place_of: str = ""
    """The name of the table in another edition that this one replaces. Typing that name finds this one."""
    dice: str
    about: str = ""
    """Says when the table is rolled on."""
    tone: Tone = "plain"
    recorded_by: str | None = None
    """The command that rolls on this table and records the result in a campaign."""
    rows: tuple[Row, ...]
    follow_ups: Mapping[str, Callable[[Dice], list[str]]] = Field(default_factory=dict)
    """By a row's name, any further rolls that a free roll makes, beyond the dice in the row's text."""

    @classmethod
    def load(cls, package: str, name: str, **extra: Any) -> Self:
        return cls(**load_toml(package, name), **extra)

    @cached_property
    def chances(self) -> dict[int, Fraction]:
        return odds(self.dice)

    @cached_property
    def totals(self) -> list[int]:
        return with_modifiers(list(self.chances), [row.roll for row in self.rows])

    @model_validator(mode="after")
    def _each_roll_once(self) -> Self:
        totals = self.totals
        rows_for = Counter(total for row in self.rows for total in row.covered(totals))
        for total in totals:
            if (rows := rows_for[total]) != 1:
                raise ValueError(f"{self.name} has {rows} rows for a roll of {total}, and needs exactly one")
        for row in self.rows:
            if not row.covered(totals):
                raise ValueError(f"{self.name} has a row for {row.roll}, which {self.dice} cannot roll")
        return self

    @cached_property
    def row_articles(self) -> list["Article"]:
        """Each row that has any text, as a rule to look up."""
        told = (row for row in self.rows if row.wording)
        return [
            Article(row.name, (strong(f"{self.name}, on {row.roll}"), *row.meaning(None))) for row in told
        ]

    def row(self, total: int) -> Row:
        return next(row for row in self.rows if row.covers(total))

    def roll(self, dice: Dice) -> tuple[Roll, Row]:
        roll = dice.roll(self.dice)
        return roll, self.row(roll.total)

    def with_modifier(self, roll: Roll, modifier: int) -> tuple[Roll, Row]:
        """A total that the table lacks, such as 17 on a D66, takes the nearest lower row, or else the first."""
        total = roll.total + modifier
        row = self.row(max((known for known in self.totals if known <= total), default=self.totals[0]))
        return roll._replace(notation=f"{roll.notation}{modifier:+}", total=total) if modifier else roll, row

    def chance(self, row: Row) -> Fraction:
        return sum((self.chances[total] for total in row.covered(list(self.chances))), Fraction())

    def play_out(self, row: Row, phase: str | None, dice: Dice) -> list[str]:
        """What a row means, with every follow-up die rolled."""
        follow_up = self.follow_ups.get(row.name)
        return row.meaning(phase, dice) + (follow_up(dice) if follow_up else [])


class RuleTable(Table, Generic[R]):
    """A table whose rows also hold what they do."""

    rows: tuple[R, ...]


@dataclass(frozen=True)
class Article:
    """A rule that can be looked up."""

    name: str
    lines: tuple[str, ...]


def load_articles(package: str) -> tuple[Article, ...]:
    return tuple(Article(name, tuple(lines)) for name, lines in load_toml(package, "articles").items())
