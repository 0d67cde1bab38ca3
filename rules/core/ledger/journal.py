"""The append-only journal: one entry per action, made of steps that can be reversed one by one."""

from collections.abc import Iterable
from operator import not_
from typing import Any, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from rules.core.base.dice import Roll
from rules.core.base.lines import Line, Role, Section
from rules.core.base.refusals import Refusal
from rules.core.base.timing.schedule import Moment
from rules.core.ledger.effects import Effect, Set, apply
from rules.core.ledger.record import Key, Record
from rules.core.ledger.records import Player
from rules.core.ledger.state import State

StepId = tuple[int, int]
"""An entry's number, and the step's place in it."""
DICE_OF = "dice of "
"""Begins the name of a step that notes an act's dice. The whole name is a tag."""


class Forced(NamedTuple):
    """Marks the steps of a default that a battle forced on a gang."""

    battle: int
    gang: int
    default: int
    """A number that tells this default from the others of its entry."""


class Step(BaseModel):
    name: str = ""
    battle: int | None = None
    """The battle that caused this step. Voiding that battle reverses the step."""
    follows: int | None = None
    """The entry that raised the decision which this step settles. Undoing that entry reverses the step."""
    forced: Forced | None = Field(default=None, exclude_if=not_)
    """The battle that forced the default of which this step is part. Taking that battle back reverses the step."""
    inputs: dict[str, Any] = Field(default_factory=dict)
    """The facts that the step was worked out from. It is redone only if a correction changes them."""
    rolls: list[Roll] = Field(default_factory=list, fail_fast=True)
    effects: list[Effect] = Field(default_factory=list, fail_fast=True)
    origin: StepId | None = None
    """The step that this one reverses or, if `restores`, puts back."""
    restores: bool = False
    kept: list[str] = Field(default_factory=list, fail_fast=True)
    """Of a reversal: the tag of each field that keeps a later value, and `past.LEFTOVERS` if anything stayed."""

    @property
    def matters(self) -> bool:
        """Whether the step has anything that could be reversed."""
        return bool(self.effects or self.inputs or self.origin)


class Entry(BaseModel, frozen=True):
    number: int
    at: Moment
    week: int
    player: int | None
    """None when the clock acted."""
    action: str
    reason: str | None = None
    overrode: tuple[str, ...] = Field(default=(), fail_fast=True)
    title: str
    lines: tuple[str, ...] = Field(fail_fast=True)
    steps: tuple[Step, ...] = Field(fail_fast=True)
    receipt: str | None = Field(default=None, exclude_if=lambda receipt: receipt is None)
    """The tag of the gang's receipt on which the entry is listed."""
    deed: str = Field(default="", exclude_if=not_)
    """The entry's line on that receipt, if that differs from the title."""
    roles: dict[int, Role] = Field(default_factory=dict, exclude_if=not_)
    """By its place in `lines`, the role of each line that is not news."""
    whose: dict[int, str] = Field(default_factory=dict, exclude_if=not_)
    """By its place in `lines`, the gang that a line is about, under the name that it had then."""
    sections: dict[Section, int] = Field(default_factory=dict, exclude_if=not_)
    """The place in `lines` at which each section but `closing` begins."""

    def told(self, only: Section | None = None) -> list[Line]:
        """Its lines with their roles: all of them, or one section's."""
        starts = {at: section for section, at in self.sections.items()}
        section: Section = "closing"
        told = []
        for at, text in enumerate(self.lines):
            section = starts.get(at, section)
            if only in (None, section):
                told.append(Line(text, self.roles.get(at, "news"), self.whose.get(at, "")))
        return told

    def tags(self) -> set[str]:
        """What the entry can be found by."""
        tags = {entry_tag(self.number)}
        if self.receipt:
            tags.add(self.receipt)
        effects = [effect for step in self.steps for effect in step.effects]
        keys = {(effect.kind, effect.id) for effect in effects}
        for step in self.steps:
            if step.battle:
                keys.add(("battle", step.battle))
            if step.forced:
                keys.add(("battle", step.forced.battle))
            if step.name.startswith(DICE_OF):
                tags.add(step.name)
            if step.follows:
                tags.add(entry_tag(step.follows))
            if step.origin:
                tags.add(entry_tag(step.origin[0]))
            tags.update(step.kept)
        return tags.union(map(record_tag, keys), (field_tag(e) for e in effects if e.op == "set"))


def entry_tag(number: int) -> str:
    """The tag of an entry, and of each later entry that reverses, restores or follows from one of its steps."""
    return f"entry {number}"


def record_tag(key: Key) -> str:
    return f"{key[0]} {key[1]}"


def field_tag(effect: Set) -> str:
    return f"{effect.kind} {effect.id} {effect.field}"


def replay_entry(state: State, entry: Entry) -> None:
    state.revision += 1
    if entry.number != state.revision:
        raise ValueError(f"entry {state.revision} is missing")
    try:
        for effect in (effect for step in entry.steps for effect in step.effects):
            apply(state, effect)
    except ValidationError:
        # This is a ValueError already, and names the value that is wrong.
        raise
    except (LookupError, TypeError, ValueError, Refusal) as error:
        raise ValueError(f"entry {entry.number} makes a change that is not possible") from error


def check_sums(replayed: State, records: Iterable[Record]) -> None:
    """Raise a ValueError unless the stored records are what replaying the journal gave."""
    ours = {(record.kind, record.id): record for record in records if record.kind != Player.kind}
    theirs = {(record.kind, record.id): record for record in replayed.records()}
    for key in ours.keys() | theirs.keys():
        if ours.get(key) != theirs.get(key):
            raise ValueError(f"{record_tag(key)} is not what the journal adds up to")


class Query(NamedTuple):
    """Entries with any of these tags (or all entries), after a number, newest first."""

    tags: frozenset[str] | None = None
    after: int = 0
    skip: int = 0
    most: int = -1
    """-1 for no limit."""
    without: tuple[str, ...] = ()
    """Actions whose entries are left out."""
