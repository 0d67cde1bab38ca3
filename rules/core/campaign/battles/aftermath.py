"""What a battle has changed for each gang. It is added up from the journal, so it is right after a void or an undo."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rules.core.base.lines import Line
from rules.core.base.text import first_few, listed, quiet, strong
from rules.core.campaign.battles.results import recall_battle
from rules.core.campaign.battles.taken.taking import read_taken
from rules.core.campaign.income import RESOURCES, signed
from rules.core.engine.points import Sources
from rules.core.engine.turn import Turn
from rules.core.ledger.effects import Add, Count, Set
from rules.core.ledger.journal import Step, StepId
from rules.core.ledger.record import Key, R, Record
from rules.core.ledger.records import Battle, Gang


@dataclass
class Outcome:
    """The net effect of a battle's steps, without those that were reversed."""

    battle: int | None = None
    counted: Counter[tuple[Key, str]] = field(default_factory=Counter)
    """The net change to each count, by record and by field or resource."""
    counted_by_step: Counter[tuple[str | None, Key, str]] = field(default_factory=Counter)
    """The same, for the steps of each name."""
    added: Counter[Key] = field(default_factory=Counter)
    notes: dict[StepId, Step] = field(default_factory=dict)
    """The steps that only note something."""
    _sets: dict[StepId, list[Set]] = field(default_factory=dict)
    _reversed: set[StepId] = field(default_factory=set)

    def take(self, at: StepId, step: Step) -> None:
        """Add a step's effects. Steps must be added in order, and all before `changed` is read."""
        self.battle = step.battle
        if step.inputs and not step.effects:
            self.notes[at] = step
        for effect in step.effects:
            if isinstance(effect, Count):
                self.counted[effect.key, effect.entry or effect.field] += effect.amount
                self.counted_by_step[step.name, effect.key, effect.entry or effect.field] += effect.amount
            elif not isinstance(effect, Set):
                self.added[effect.key] += 1 if isinstance(effect, Add) else -1
            elif step.origin is None:
                self._sets.setdefault(at, []).append(effect)
        if step.origin and step.restores:
            self._reversed.discard(step.origin)
        elif step.origin:
            self._reversed.add(step.origin)

    @cached_property
    def changed(self) -> dict[tuple[Key, str], tuple[Any, Any]]:
        """By record and field: the value before, and after. A field that ends as it began is left out."""
        values: dict[tuple[Key, str], tuple[Any, Any]] = {}
        for effect in (e for at, sets in self._sets.items() if at not in self._reversed for e in sets):
            first, _ = values.get((effect.key, effect.field), (effect.old, None))
            values[effect.key, effect.field] = first, effect.new
        return {place: (old, new) for place, (old, new) in values.items() if old != new}

    def steps_changed(self, gang: int) -> list[str]:
        """The labels of the steps that a gang has changed since it entered them."""
        notes = (read_taken(step) for at, step in self.notes.items() if at not in self._reversed)
        return list({note.changed: None for note in notes if note and note.changed and note.gang == gang})

    def new(self, turn: Turn, kind: type[R]) -> list[R]:
        """The records of a kind that the battle added, and that still exist."""
        numbers = (number for (of, number), times in self.added.items() if of == kind.kind and times > 0)
        return [record for number in numbers if (record := turn.state.get(kind, number))]

    def became(self, record: Record, name: str) -> Any:
        """The value that the battle changed a field to, or None if it left the field alone."""
        return self.changed.get(((record.kind, record.id), name), (None, None))[1]

    def was(self, record: Record, name: str) -> Any:
        """The value that a field had before the battle changed it, or None if it left the field alone."""
        return self.changed.get(((record.kind, record.id), name), (None, None))[0]


AFTERMATH = Sources[[Turn, Gang, Outcome], str]("what a battle has done to a gang, in a few words each")
"""A phrase about a sum gained or lost is a `Line` with the role "account"."""
MOST_TOLD = 8


def outcome_of(turn: Turn, battle: Battle) -> Outcome:
    outcome = Outcome()
    in_hand = {(turn.before.revision + 1, index): step for index, step in enumerate(turn.entry.steps)}
    for at, step in (recall_battle(turn, battle.id).steps | in_hand).items():
        if step.battle == battle.id:
            outcome.take(at, step)
    return outcome


def resources_gained(turn: Turn, gang: Gang, outcome: Outcome, apart_from: str | None = None) -> list[str]:
    """`apart_from` names a step whose pay is told elsewhere."""
    key = (Gang.kind, gang.id)
    told = outcome.counted_by_step
    amounts = ((r, outcome.counted[key, r.key] - told[apart_from, key, r.key]) for r in turn.rules[RESOURCES])
    return [Line(signed(resource, n), "account") for resource, n in amounts if n]


def show_aftermath(turn: Turn, battle: Battle) -> None:
    outcome = outcome_of(turn, battle)
    told = {gang.name: AFTERMATH(turn, gang, outcome) for gang in map(turn.gang, battle.gangs)}
    if lines := [
        f"{strong(name)}: {'; '.join(first_few(own, MOST_TOLD))}." for name, own in told.items() if own
    ]:
        turn.reply.show("", *lines)
    for gang in map(turn.gang, battle.gangs):
        if changed := outcome.steps_changed(gang.id):
            turn.reply.show(quiet(f"{gang.name} has changed its {listed(changed)}."))
