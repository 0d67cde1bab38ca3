"""What every outcome has: how it is read, worded, settled and performed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar, Literal, NamedTuple, Self, cast

from pydantic import (
    BaseModel,
    Field,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
)

from rules.core.base.dice import Roll
from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.campaign.battles.kept_rolls import (
    battle_that_keeps_dice,
    draw,
    keeping_with,
    kept_roll,
    roll_once,
)
from rules.core.campaign.club_rules.moments import OF_A_BATTLE, Moment, When
from rules.core.campaign.house.rules_file import Part
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang


class _Options(Part):
    """What may go with the verb of an outcome."""

    per: str | None = None
    for_every: int | None = Field(default=None, ge=1, le=1_000_000)
    at_most: int | None = Field(default=None, ge=1, le=1_000_000)
    to: str | None = None
    plus: str | None = None
    minus: str | None = None
    until: str | None = None
    figure: str | None = None


class GivenOutcome(_Options):
    """An outcome as a rules file or a form gives it: one verb, and the options that go with that."""

    gain: str | None = None
    lose: str | None = None
    set: str | None = None
    top_up: str | None = None
    roll: str | None = None
    territories: int | None = None
    pool: list[str] | None = None
    collect: str | None = None
    hire: str | None = None
    refuse: str | None = None
    mark: str | None = None
    unmark: str | None = None
    show: str | None = None
    next_phase: bool | None = None
    end: bool | None = None
    at_once: bool | None = None

    @field_validator("gain", "lose", mode="before")
    @classmethod
    def _amounts_may_be_a_list(cls, given: object) -> object:
        is_a_list = isinstance(given, list) and all(isinstance(amount, str) for amount in given)
        return "; ".join(cast("list[str]", given)) if is_a_list else given

    @field_validator("pool", mode="before")
    @classmethod
    def _one_needs_no_list(cls, given: object) -> object:
        return [given] if isinstance(given, str | int) else given

    @field_validator("end", mode="before")
    @classmethod
    def _what_ends_may_be_named(cls, given: object) -> object:
        return True if isinstance(given, str) and fold(given) in ("campaign", "thecampaign") else given

    @field_validator("next_phase", "end", mode="wrap")
    @classmethod
    def _is_true(cls, given: object, read: ValidatorFunctionWrapHandler, field: ValidationInfo) -> object:
        try:
            return read(given)
        except ValidationError:
            does = "ends the campaign" if field.field_name == "end" else "opens whichever phase comes next"
            raise Refusal(f"Write {field.field_name} = true, which {does}.") from None


class Act(NamedTuple):
    """One outcome of a rule, as it is performed at one moment."""

    moment: Moment
    rule: str
    """The rule's name."""
    purpose: str
    """What its dice are for, which tells them from the others of a battle."""
    gang: Gang | None
    """None for an outcome that is performed once for the campaign."""

    @property
    def turn(self) -> Turn:
        return self.moment.turn

    @property
    def battle(self) -> Battle | None:
        return self.moment.battle if self.moment.when in OF_A_BATTLE else None

    @property
    def gangs(self) -> list[Gang]:
        return [self.gang] if self.gang else self.moment.gangs

    def roll(self, notation: str, what: str) -> Roll:
        """A battle keeps its rules' dice, so neither a correction nor a fresh report rolls them again."""
        if self.battle is None:
            return self.turn.dice.roll(notation)
        purpose = f"{self.purpose} {what}"
        keeper = self.battle if kept_roll(self.turn, self.battle, purpose) else self._keeper(self.battle)
        return roll_once(self.turn, keeper, purpose, notation)

    def draw(self, numbers: Sequence[int], what: str) -> int:
        """A battle keeps a draw too, for as long as it is among the numbers."""
        if self.battle is None:
            return self.turn.dice.pick(numbers)[0]
        return draw(self.turn, self._keeper(self.battle), f"{self.purpose} {what}", numbers)

    @contextmanager
    def keeping_dice(self, what: str) -> Iterator[None]:
        """Keep whatever is rolled inside, as `roll` does."""
        if self.battle is None:
            yield
            return
        with keeping_with(self.turn, self._keeper(self.battle), f"{self.purpose} {what}"):
            yield

    def _keeper(self, battle: Battle) -> Battle:
        return battle_that_keeps_dice(self.turn, battle, self.gang.id if self.gang else min(battle.gangs))


class Outcome(BaseModel, frozen=True):
    options: ClassVar[tuple[str, ...]] = ()
    """The keys that may go with its verb."""
    done_for: ClassVar[Literal["a gang", "the campaign", "either"]] = "a gang"
    """With "either", it is done once for the campaign only if the rule's `who` is once."""

    @classmethod
    def read(cls, turn: Turn, verb: str, given: GivenOutcome, when: When) -> Self:
        raise NotImplementedError

    def entry(self) -> dict[str, Any]:
        """As a rules file has it."""
        raise NotImplementedError

    def in_words(self, turn: Turn, *, once: bool) -> str:
        """What follows the gang in a sentence, such as “gains 5 credits”. If it is done `once`, a whole clause."""
        raise NotImplementedError

    @property
    def figure_read(self) -> str | None:
        return None

    def settled(self, moment: Moment, gang: Gang | None) -> Self:
        """A copy with a number in place of any figure, worked out before any rule has run."""
        return self

    def perform(self, act: Act) -> str:
        """Do a settled outcome, and say what came of it. Empty if nothing did."""
        raise NotImplementedError
