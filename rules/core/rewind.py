"""Reversing journal steps by appending their inverses. No rule is run, so the past is never replayed.

A counter moves back by what the step moved it, whatever has happened since. A field that a later
step also set keeps the later value. A record that something else has come to rely on stays.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from pydantic_core import to_jsonable_python

from rules.core.effects import Add, Count, Effect, Remove, Set
from rules.core.journal import Entry, Query, StepId, entry_tag, field_tag, record_tag
from rules.core.records import Battle, Key, Record
from rules.core.state import State
from rules.core.text import capital, counted, listed, strong
from rules.core.turn import Turn


class Past:
    """Some entries, and whether each of their steps is in force."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = {entry.number: entry for entry in entries}
        self.steps = {(n, i): s for n in sorted(self.entries) for i, s in enumerate(self.entries[n].steps)}
        self.latest = {step.origin or at: at for at, step in self.steps.items()}
        """For each original step, the last word on it: itself, its reversal or its restoration."""

    def in_force(self, at: StepId) -> bool:
        """Whether a step, be it a reversal or not, still has its way."""
        step = self.steps[at]
        last = self.steps[self.latest[step.origin or at]]
        return (step.origin is None or step.restores) == (last.origin is None or last.restores)

    def effects(self, asked: StepId) -> list[tuple[Effect, StepId]]:
        """What reversing a step must take back, each with where it was done.

        For an original that has been restored, that includes whatever a conflict kept from being reversed.
        """
        at = self.latest[self.steps[asked].origin or asked]
        step = self.steps[at]
        own = [(effect, at) for effect in step.effects]
        if step.origin != asked:
            return own
        reversals = (s for s in self.steps.values() if s.origin == step.origin)
        in_force = {_subject(effect): s.restores for s in reversals for effect in s.effects}
        restored = {_subject(effect) for effect in step.effects}
        kept = (e for e in self.steps[asked].effects if in_force.get(_subject(e), True))
        return [(effect, asked) for effect in kept if _subject(effect) not in restored] + own

    def standing(self) -> list[StepId]:
        """The original steps that have not been reversed, in order."""
        return [at for at, step in self.steps.items() if step.origin is None and self.in_force(at)]


def recall_battle(turn: Turn, battle: int) -> Past:
    return Past(turn.recall(Query(frozenset({record_tag(("battle", battle))}))))


def recall_entry(turn: Turn, entry: Entry) -> Past:
    """An entry, with everything that reverses or restores the same steps."""
    origins = {entry.number, *(step.origin[0] for step in entry.steps if step.origin)}
    return Past(turn.recall(Query(frozenset(map(entry_tag, origins)))))


def with_sequels(turn: Turn, past: Past, number: int) -> tuple[Past, list[StepId]]:
    """The steps in force that settled decisions which an entry raised, and those that they raised."""
    causes = {number}
    while True:
        sequels = [at for at in past.standing() if past.steps[at].follows in causes and at[0] != number]
        if causes >= (entries := {at[0] for at in sequels}):
            return past, [at for at in sequels if past.steps[at].matters]
        causes |= entries
        past = Past([*past.entries.values(), *turn.recall(Query(frozenset(map(entry_tag, causes))))])


@dataclass
class Rewind:
    turn: Turn
    conflicts: list[str] = field(default_factory=list)
    """Fields that keep a later value."""
    blocked: list[str] = field(default_factory=list)
    """Records that could not be taken away or put back."""
    broken: list[str] = field(default_factory=list)
    """Records left pointing at one that is gone. Any of these makes the whole reversal impossible."""
    applied: list[Effect] = field(default_factory=list)
    _was: dict[Key, Record | None] = field(default_factory=dict)
    _touched_earlier: list[Key] = field(default_factory=list)
    _relied_on: dict[Key, Record] = field(default_factory=dict)
    _kept_since: set[str] = field(default_factory=set)

    def reverse(self, past: Past, steps: Sequence[StepId]) -> "Rewind":
        undoing = {past.latest[past.steps[at].origin or at]: past.effects(at) for at in steps}
        lasts = sorted(undoing, reverse=True)
        effects = [effect for at in lasts for effect, _ in undoing[at]]
        later = self._later_changes(past, undoing)
        self._touched_earlier = sorted(self.turn.state.touched)
        self._relied_on = self._find_relied_on(effects)
        for at in lasts:
            step = past.steps[at]
            restores = step.origin is not None and not step.restores
            with self.turn.step(
                step.name, step.battle, follows=None, origin=step.origin or at, restores=restores
            ):
                for effect, done in reversed(undoing[at]):
                    self._take_back(effect, done, later)
        self._check_links()
        return self

    def _later_changes(
        self, past: Past, undoing: dict[StepId, list[tuple[Effect, StepId]]]
    ) -> dict[str, StepId]:
        """For each field and record at stake, the last step in force, outside these, that changed it."""
        at_stake = [pair for pairs in undoing.values() for pair in pairs if not isinstance(pair[0], Count)]
        if not at_stake:
            return {}
        tags, first = frozenset(_tag(effect) for effect, _ in at_stake), min(at for _, at in at_stake)[0]
        since = Past(self.turn.recall(Query(tags, after=first)))
        self._kept_since = {tag for step in since.steps.values() for tag in step.kept}
        ours = {past.steps[at].origin or at for at in undoing}
        changes: dict[str, StepId] = {}
        for origin, at in sorted(since.latest.items(), key=lambda pair: pair[1]):
            step = since.steps[at]
            if origin not in ours and (step.origin is None or step.restores):
                for effect in step.effects:
                    changes[_tag(effect)] = changes[record_tag(effect.key)] = at
        return changes

    def _relying_on(self, key: Key) -> list[Record]:
        """By the committed state's index, which lasts from turn to turn, and what this turn has touched."""
        keys = [
            (record.kind, record.id) for record in self.turn.before.relying_on(key)
        ] + self._touched_earlier
        return [record for record in map(self.turn.state.at, keys) if record and key in record.links()]

    def _find_relied_on(self, effects: list[Effect]) -> dict[Key, Record]:
        going = {effect.key for effect in effects if isinstance(effect, Add)}
        ours = going | {effect.key for effect in effects if isinstance(effect, Set)}
        return {key: r for key in going for r in self._relying_on(key) if (r.kind, r.id) not in ours}

    def _take_back(self, effect: Effect, at: StepId, later: dict[str, StepId]) -> None:
        record = self.turn.state.at(effect.key)
        changed = later.get(_tag(effect), at)
        inverse: Effect = effect.inverse()
        if record is None:
            if not isinstance(effect, Remove):
                gone = later.get(record_tag(effect.key))
                if isinstance(effect, Add) and gone:
                    self.blocked.append(f"{self._name(effect.key)} was used up in entry {gone[0]}.")
                else:
                    self.conflicts.append(f"{self._name(effect.key)} has since left the campaign.")
                return
        elif isinstance(effect, Set) and changed > at:
            self.turn.current_step.kept.append(field_tag(effect))
            if told := record.tell(effect.field):
                self.conflicts.append(
                    f"{self._label(record)} keeps what entry {changed[0]} set later: {told}."
                )
            return
        elif isinstance(effect, Set):
            in_doubt = effect.field in record.handed_on and field_tag(effect) in self._kept_since
            back = self._last_that_stands(effect, at) if in_doubt else effect.old
            inverse = effect.model_copy(
                update={"old": to_jsonable_python(getattr(record, effect.field)), "new": back}
            )
        elif isinstance(effect, Remove):
            self.blocked.append(f"{self._label(record)} is there already.")
            return
        elif isinstance(effect, Add):
            if user := self._relied_on.get(effect.key):
                self.blocked.append(f"{self._label(record)} is needed by {self._label(user)}.")
                return
            if changed > at:
                self.blocked.append(f"{self._label(record)} was changed later, in entry {changed[0]}.")
                return
            inverse = Remove(kind=effect.kind, id=effect.id, data=record.model_dump(mode="json"))
        self._was.setdefault(effect.key, record)
        self.turn.apply(inverse)
        self.applied.append(inverse)

    def _last_that_stands(self, effect: Set, at: StepId) -> object:
        """The value before an effect, less any that only a conflict kept when its own step was reversed."""
        value, tag = effect.old, field_tag(effect)
        history = Past(self.turn.recall(Query(frozenset({tag}))) if value is not None else ())
        if at not in history.steps or history.steps[at].origin:
            return value
        earlier = [
            (where, other)
            for where, step in history.steps.items()
            for other in step.effects
            if where < at and step.origin is None and isinstance(other, Set) and field_tag(other) == tag
        ]
        tags = frozenset(entry_tag(where[0]) for where, _ in earlier)
        fates = Past(self.turn.recall(Query(tags)) if earlier else ())
        for where, other in reversed(earlier):
            if fates.in_force(where):
                break
            value = other.old if other.new == value else value
        return value

    def _check_links(self) -> None:
        state = self.turn.state
        removed = (effect.key for effect in self.applied if isinstance(effect, Remove))
        suspects = [
            *filter(None, map(state.at, self._was)),
            *(r for key in removed for r in self._relying_on(key)),
        ]
        self.broken = [
            f"{self._label(record)} needs {self._name(link)}, which is no longer there."
            for record in suspects
            for link in record.links()
            if state.at(link) is None
        ]

    def _name(self, key: Key) -> str:
        words = self.turn.words
        return f"{capital({'gang': words.gang, 'battle': words.battle}.get(key[0], key[0]))} {key[1]}"

    def _label(self, record: Record, state: State | None = None) -> str:
        if isinstance(record, Battle):
            return self.turn.words.numbered(record.id)
        return record.label_in(state or self.turn.state) or record.label

    def changes(self) -> list[str]:
        """What the reversal did, a line per record."""
        before, after = self.turn.before, self.turn.state
        told: dict[Key, dict[str, None]] = {}
        for effect in self.applied:
            old, new = self._was[effect.key], after.at(effect.key)
            if old is None or new is None:
                words = "removed" if old else "restored" if new else None
            elif isinstance(effect, Count):
                words = self._count(effect, old, new)
            else:
                words = new.tell(effect.field) if isinstance(effect, Set) else None
            if words:
                told.setdefault(effect.key, {})[words] = None
        lines = []
        for key, phrases in told.items():
            record = after.at(key) or self._was[key]
            if record and record.label_in(state := after if after.at(key) else before):
                label = self._label(record, state)
                lines.append(f"{strong(label)}: {', '.join(phrases)}")
        return lines

    def _count(self, effect: Count, old: Record, new: Record) -> str | None:
        was, now = (getattr(record, effect.field) for record in (old, new))
        name = effect.field.replace("_", " ").replace("xp", "XP")
        if effect.entry is not None:
            was, now = was.get(effect.entry, 0), now.get(effect.entry, 0)
            name = next((r.name for r in self.turn.rules.resources if r.key == effect.entry), effect.entry)
        spent = f" ({-now:,} since spent, and now owed)" if now < min(0, was) else ""
        return f"{name} {was:,} → {now:,}{spent}" if was != now else None

    def notes(self) -> list[str]:
        kept = list(dict.fromkeys(self.conflicts + self.blocked))
        return ["", strong(counted(len(kept), "conflict")), *kept] if kept else []

    def obstacles(self) -> str:
        return listed(dict.fromkeys(line.rstrip(".") for line in (self.blocked + self.broken)[:3])) + "."


def _tag(effect: Effect) -> str:
    return field_tag(effect) if isinstance(effect, Set) else record_tag(effect.key)


def _subject(effect: Effect) -> tuple[str, bool]:
    """The same for an effect and its inverse."""
    return _tag(effect), isinstance(effect, Count)
