"""Noting what a gang's step was told and what it did. The note is a step of the journal, with no effects."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from pydantic import BaseModel, Field, ValidationError

from rules.core.engine.forms import FACES, Given
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import Past
from rules.core.ledger.journal import Step, StepId

TAKEN = "step taken"
"""The name of the journal step whose inputs are a `Taken`."""
T = TypeVar("T")


class Part(BaseModel):
    """What a step did about one fighter or one reward. It stands for as long as its facts do."""

    facts: Any
    steps: list[StepId] = Field(default_factory=list)
    harm: bool = False
    rolled: bool = False


class Taken(BaseModel):
    step: str
    gang: int
    answers: Given = Field(default_factory=dict)
    steps: list[StepId] = Field(default_factory=list)
    """What the step did outside its parts. Every change takes that back, and does it again."""
    parts: dict[str, dict[str, Part]] = Field(default_factory=dict)
    """By kind, and then by the id of what each is about."""
    found: dict[str, Any] = Field(default_factory=dict)
    """See `as_first_found`."""
    earlier_times: int = 0
    """How often the gang had taken the step before. Only an optional one can be taken again."""
    rolled: bool = False
    """Whether the step has rolled or drawn anything, in any of its changes."""
    changed: str = ""
    """The step's label, once it has been changed."""


@dataclass
class Taking:
    """A step that is being taken, or changed."""

    battle: int
    taken: Taken
    past: Past
    """The battle's journal."""
    earlier: Taken | None = None
    """What stood before this change."""
    in_parts: set[int] = field(default_factory=set)
    apart: set[int] = field(default_factory=set)
    """The places, in the entry that is being written, of the parts' steps, and of those that are `left_alone`."""
    scope: ExitStack = field(default_factory=ExitStack)
    """Closed when the step's own work is over."""
    takes_away_harm: bool = False
    undoes_a_roll: bool = False


_IN_HAND = ContextVar[Taking | None]("the step that is being taken", default=None)
_JOURNAL = ContextVar[Past | None]("the journal of the battle whose step is being taken", default=None)


def journal_in_hand() -> Past | None:
    """The battle's journal while a gang's step is taken, in its parts and in what follows from it too."""
    return _JOURNAL.get()


@contextmanager
def reading(past: Past) -> Iterator[None]:
    token = _JOURNAL.set(past)
    try:
        yield
    finally:
        _JOURNAL.reset(token)


def in_hand() -> Taking | None:
    return _IN_HAND.get()


@contextmanager
def holding(taking: Taking | None) -> Iterator[None]:
    token = _IN_HAND.set(taking)
    try:
        yield
    finally:
        _IN_HAND.reset(token)


def being_changed() -> Taken | None:
    """The step as it stood, if it is now being changed."""
    return taking.earlier if (taking := in_hand()) else None


def times_taken_before() -> int:
    """How often the gang took the step in hand before, for one that can be taken again with new dice."""
    return taking.taken.earlier_times if (taking := in_hand()) else 0


def as_first_found(key: str, value: T) -> T:
    """A value as it was when the step was first taken, such as who was alive. It must be plain JSON."""
    taking = in_hand()
    return cast("T", taking.taken.found.setdefault(key, value)) if taking else value


@contextmanager
def left_alone(turn: Turn) -> Iterator[None]:
    """Make changes that are no part of the step in hand, so that changing the step does not take them back."""
    if (taking := in_hand()) is None:
        yield
        return
    outer = turn.current_step
    with holding(None), turn.dice.keeping(None), turn.step(outer.name, outer.battle):
        start = len(turn.entry.steps) - 1
        yield
        taking.apart.update(range(start, len(turn.entry.steps)))


def stored_ids(turn: Turn, battle: int, places: set[int]) -> list[StepId]:
    """The ids that the battle's own steps at these places will have. An entry is stored without its empty steps."""
    stored = [(place, step) for place, step in enumerate(turn.entry.steps) if step.matters or step.rolls]
    return [
        (turn.before.revision + 1, index)
        for index, (place, step) in enumerate(stored)
        if place in places and step.battle == battle and step.matters and step.origin is None
    ]


def note_taken(turn: Turn, taking: Taking, answers: Given) -> None:
    taking.taken.answers |= {key: answer for key, answer in answers.items() if key != FACES.key}
    with turn.step(TAKEN, taking.battle, inputs=taking.taken.model_dump(mode="json", exclude_defaults=True)):
        pass


def read_taken(step: Step) -> Taken | None:
    """The note that a journal step holds, if any. An imported journal may hold anything."""
    try:
        return Taken.model_validate(step.inputs) if step.name == TAKEN else None
    except ValidationError:
        return None


def standing_steps(turn: Turn, past: Past) -> list[Step]:
    """The steps of the journal that are in force, and then this turn's own."""
    standing = (past.steps[at] for at in past.standing() if not turn.entry.has_reversed(at))
    return [*standing, *(step for step in turn.entry.steps if step.origin is None)]


def taken_by(steps: list[Step], battle: int, gang: int) -> dict[str, Taken]:
    """Among these journal steps, the latest note of each step that a gang has taken in a battle."""
    notes = (read_taken(step) for step in steps if step.battle == battle)
    return {taken.step: taken for taken in notes if taken and taken.gang == gang}
