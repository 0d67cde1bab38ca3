"""Reversing journal steps by appending their inverses. No rule is run, so the past is never replayed.

A counter moves back by what the step moved it, whatever has happened since. A field that a later
step also set keeps the later value. A record that something else has come to rely on stays.
What stays is a leftover, and goes once that later step is reversed too, so the order of reversals never matters.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from rules.core.base.refusals import Refusal
from rules.core.base.text import capital, counted, listed, strong
from rules.core.engine.points import Hooks, Sources
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import require_within_limits
from rules.core.engine.undoing.past import LEFTOVERS, TIDYING, Past, recall_tagged, tag_of
from rules.core.ledger.effects import Add, Count, Effect, Remove, Set
from rules.core.ledger.journal import Entry, StepId, entry_tag, field_tag, record_tag
from rules.core.ledger.record import KINDS, Key, Record
from rules.core.ledger.records import Battle, Gang
from rules.core.ledger.state import State

HOLDINGS = Sources[[Turn, Gang], tuple[str, int]]("a gang's resources by name, as the standings show them")
REWOUND = Hooks[[Turn, "Rewind"]]("what follows an undo, a void or a correction")
Done = list[tuple[Effect, StepId]]
"""Effects, each with the step that it was done in."""


@dataclass
class Rewind:
    turn: Turn
    tells_holdings: bool = True
    """Whether `changes` gives the gangs' resources."""
    conflicts: list[str] = field(default_factory=list)
    """Fields that keep a later value, and whatever else stays."""
    blocked: list[str] = field(default_factory=list)
    """Records that could not be taken away or put back."""
    broken: list[str] = field(default_factory=list)
    """Records left pointing at one that is gone. Any of these makes the whole reversal impossible."""
    applied: list[Effect] = field(default_factory=list)
    taken_back: list[tuple[Effect, Entry]] = field(default_factory=list)
    """What `applied` has reversed, each with the entry that did it."""
    _was: dict[Key, Record | None] = field(default_factory=dict)
    """Each record that this rewind has changed, as it was before."""
    _held: dict[int, dict[str, int]] = field(default_factory=dict)
    """What each gang that this rewind concerns had of each resource before."""
    _touched_earlier: list[Key] = field(default_factory=list)
    _relied_on: dict[Key, Record] = field(default_factory=dict)
    """Records that cannot be taken away, each with one that links to it."""

    def __post_init__(self) -> None:
        # Part of the way through, two house rules may clash, and the campaign's rules then cannot be worked out.
        self._words = self.turn.words

    def reverse(self, past: Past, steps: Sequence[StepId], *, whole_battle: bool = False) -> "Rewind":
        """Reverse these steps. With `whole_battle`, also retry older leftovers, which the battle may have blocked."""
        undoing = {past.latest[past.steps[at].origin or at]: past.effects(at) for at in steps}
        done = [pair for pairs in undoing.values() for pair in pairs]
        ours = {past.steps[at].origin or at for at in undoing}
        since = self._since(done)
        later = self._later_changes(since, ours)
        self._touched_earlier = sorted(self.turn.state.touched)
        self._relied_on = self._find_relied_on([effect for effect, _ in done])
        for at in sorted(undoing, reverse=True):
            step = past.steps[at]
            restores = step.origin is not None and not step.restores
            origin = step.origin or at
            with self.turn.step(step.name, step.battle, follows=None, origin=origin, restores=restores):
                for effect, where in reversed(undoing[at]):
                    if self._take_back(effect, where, later):
                        self.taken_back.append((effect, past.entries[where[0]]))
                    elif LEFTOVERS not in self.turn.current_step.kept:
                        self.turn.current_step.kept.append(LEFTOVERS)
        self._clear_leftovers(recall_tagged(self.turn, [LEFTOVERS]) if whole_battle else since, ours)
        self._check_links()
        return self

    def cancel(self, effects: Sequence[Effect]) -> "Rewind":
        """Take back effects of this very turn, as part of the current step. A field that was set again stays."""
        for effect in reversed(effects):
            self._clear(effect, (0, 0), {})
        self._check_links()
        return self

    def settle(self) -> None:
        """Refuse the reversal if it breaks a link or a limit. Otherwise run the hooks that follow a reversal."""
        if self.broken:
            raise Refusal(f"That cannot be taken back: {self.obstacles()}")
        require_within_limits(self.turn)
        REWOUND(self.turn, self)

    def _holdings(self, number: int) -> dict[str, int]:
        gang = self.turn.state.get(Gang, number)
        return dict(HOLDINGS(self.turn, gang)) if gang else {}

    def _note_holdings(self, effect: Effect) -> None:
        """Before an effect is applied, note the resources of each gang that it concerns, and of no other."""
        state = self.turn.state
        gangs = set(state.ids(Gang)) if KINDS[effect.kind].changes_rules else _gangs_concerned(state, effect)
        for number in gangs - self._held.keys():
            self._held[number] = self._holdings(number)

    def _since(self, done: Done) -> Past:
        """The later entries that change the same fields and records, or that have leftovers."""
        if not done:
            return Past(())
        tags = {tag_of(effect) for effect, _ in done if not isinstance(effect, Count)}
        first = min(at for _, at in done)[0]
        return recall_tagged(self.turn, {*tags, LEFTOVERS}, after=first)

    def _later_changes(self, since: Past, ours: set[StepId]) -> dict[str, StepId]:
        """For each field and record, the last step in force, outside ours, that changed it."""
        changes: dict[str, StepId] = {}
        for origin, at in sorted(since.latest.items(), key=lambda pair: pair[1]):
            step = since.steps[at]
            in_force = (step.origin is None or step.restores) and not self.turn.entry.has_reversed(origin)
            if in_force and origin not in ours and step.name not in (LEFTOVERS, TIDYING):
                # A record that is put back as it was taken away has not changed.
                for effect in (e for e in step.effects if not (step.restores and isinstance(e, Add))):
                    changes[tag_of(effect)] = changes[record_tag(effect.key)] = at
        return changes

    def _clear_leftovers(self, since: Past, ours: set[StepId]) -> None:
        """Take back what earlier reversals had to leave, where nothing is in the way any more."""
        unfinished = {
            (step.origin, at[0])
            for at, step in since.steps.items()
            if step.kept and step.origin and step.origin not in ours and step.name != LEFTOVERS
        }
        if not unfinished:
            return
        numbers = {number for origin, reversal in unfinished for number in (origin[0], reversal)}
        past = recall_tagged(self.turn, map(entry_tag, numbers))
        left = {
            origin: past.leftovers(origin)
            for origin, _ in sorted(unfinished, reverse=True)
            if not self.turn.entry.has_done(LEFTOVERS, None, {"of": list(origin)})
        }
        done = [(effect, origin) for origin, effects in left.items() for effect in effects]
        later = self._later_changes(self._since(done), ours | left.keys())
        conflicts = [*self.conflicts]
        blocked = [*self.blocked]
        applied = None
        # Taking one away may free another, so go round until nothing more will go.
        while applied != len(self.applied):
            applied = len(self.applied)
            for origin, effects in left.items():
                with self.turn.step(LEFTOVERS, follows=past.latest[origin][0]):
                    stay = [effect for effect in reversed(effects) if not self._clear(effect, origin, later)]
                    left[origin] = stay[::-1]
                    step = self.turn.current_step
                    step.kept = []
                    step.inputs = {"of": list(origin)} if step.effects else {}
        # A leftover that still cannot go was reported by the reversal that left it, so do not report it again.
        self.conflicts = conflicts
        self.blocked = blocked

    def _clear(self, effect: Effect, origin: StepId, later: dict[str, StepId]) -> bool:
        """Take back one leftover, and return whether that could be done."""
        self._touched_earlier = sorted(self.turn.state.touched)
        self._relied_on = self._find_relied_on([effect])
        unchanged = not isinstance(effect, Set) or self._value(effect) == effect.new
        return unchanged and self._take_back(effect, origin, later)

    def _value(self, effect: Set) -> object:
        return to_jsonable_python(getattr(self.turn.state.at(effect.key), effect.field, None))

    def _relying_on(self, key: Key) -> list[Record]:
        """The records that link to this one. Only the committed state's index and this turn's changes are read."""
        keys = sorted((record.kind, record.id) for record in self.turn.before.relying_on(key))
        keys += self._touched_earlier
        return [record for record in map(self.turn.state.at, keys) if record and key in record.links()]

    def _find_relied_on(self, effects: list[Effect]) -> dict[Key, Record]:
        going = {effect.key for effect in effects if isinstance(effect, Add)}
        ours = going | {effect.key for effect in effects if isinstance(effect, Set)}
        # A record that was replaced whole comes back as it was, so whatever links to it still can.
        going -= {effect.key for effect in effects if isinstance(effect, Remove)}
        return {key: r for key in going for r in self._relying_on(key) if (r.kind, r.id) not in ours}

    def _take_back(self, effect: Effect, at: StepId, later: dict[str, StepId]) -> bool:
        """Apply an effect's inverse. If something is in the way, note what, and return False."""
        record = self.turn.state.at(effect.key)
        changed = later.get(tag_of(effect), at)
        inverse: Effect = effect.inverse()
        if record is None:
            if isinstance(effect, Add) and KINDS[effect.kind].may_be_replaced:
                return False
            if not isinstance(effect, Remove):
                gone = later.get(record_tag(effect.key))
                if isinstance(effect, Add) and gone:
                    self.blocked.append(f"{self._name(effect.key)} was used up in entry {gone[0]}.")
                else:
                    self.conflicts.append(f"{self._name(effect.key)} has since left the campaign.")
                return False
        elif isinstance(effect, Set) and changed > at:
            self.turn.current_step.kept.append(field_tag(effect))
            if told := not record.bookkeeping and record.describe(effect.field, self.turn.state):
                name = self._label(record)
                self.conflicts.append(f"{name} keeps what entry {changed[0]} set later: {told}.")
            return False
        elif isinstance(effect, Set):
            inverse = effect.model_copy(update={"old": self._value(effect), "new": effect.old})
        elif isinstance(effect, Remove):
            self.blocked.append(f"{self._label(record)} is there already.")
            return False
        elif isinstance(effect, Add):
            if user := self._relied_on.get(effect.key):
                self.blocked.append(f"{self._label(record)} is needed by {self._label(user)}.")
                return False
            if changed > at:
                self.blocked.append(f"{self._label(record)} was changed later, in entry {changed[0]}.")
                return False
            inverse = Remove(kind=effect.kind, id=effect.id, data=record.model_dump(mode="json"))
        self._was.setdefault(effect.key, record)
        try:
            if self.tells_holdings:
                self._note_holdings(inverse)
            self.turn.apply(inverse)
        except ValidationError:
            name = self._label(record) if record else self._name(effect.key)
            problem = f"That cannot be taken back: it no longer fits {name}, which has changed."
            raise Refusal(problem) from None
        self.applied.append(inverse)
        return True

    def _check_links(self) -> None:
        state = self.turn.state
        removed = (effect.key for effect in self.applied if isinstance(effect, Remove))
        suspects = [record for key in self._was if (record := state.at(key))]
        suspects += [record for key in removed for record in self._relying_on(key)]
        self.broken = [
            f"{self._label(record)} needs {self._name(link)}, which is no longer there."
            for record in suspects
            for link in record.links()
            if state.at(link) is None
        ]

    def _name(self, key: Key) -> str:
        words = self._words
        return f"{capital({'gang': words.gang, 'battle': words.battle}.get(key[0], key[0]))} {key[1]}"

    def _label(self, record: Record, state: State | None = None) -> str:
        if isinstance(record, Battle):
            return self._words.numbered(record.id)
        return record.label(state or self.turn.state)

    def changes(self) -> list[str]:
        """What the reversal did, a line per record."""
        before = self.turn.before
        after = self.turn.state
        told: dict[Key, dict[str, None]] = {}
        for effect in self.applied:
            old = self._was[effect.key]
            new = after.at(effect.key)
            if old is None or new is None:
                words = "removed" if old else "restored" if new else None
            elif isinstance(effect, Count):
                words = None if effect.entry else _count(effect, old, new)
            else:
                words = new.describe(effect.field, after) if isinstance(effect, Set) else "as it was"
            if words:
                told.setdefault(effect.key, {})[words] = None
        for gang, held in sorted(self._held.items()):
            for name, now in self._holdings(gang).items():
                if words := _from_to(name, held.get(name, now), now):
                    told.setdefault((Gang.kind, gang), {})[words] = None
        lines = []
        for key, phrases in told.items():
            record = after.at(key) or self._was[key]
            if record and not record.bookkeeping:
                label = self._label(record, after if after.at(key) else before)
                lines.append(f"{strong(label)}: {', '.join(phrases)}")
        return lines

    def notes(self) -> list[str]:
        """What the reversal had to leave, under a heading."""
        kept = list(dict.fromkeys(self.conflicts + self.blocked))
        return ["", strong(counted(len(kept), "conflict")), *kept] if kept else []

    def obstacles(self) -> str:
        return listed(dict.fromkeys(line.rstrip(".") for line in (self.blocked + self.broken)[:3])) + "."


def _gangs_concerned(state: State, effect: Effect) -> set[int]:
    """The gang that an effect changes, or those that its record belongs to before and after."""
    record = (
        KINDS[effect.kind].model_validate(effect.data) if isinstance(effect, Add) else state.at(effect.key)
    )
    keys = [effect.key, *(record.links() if record else ())]
    if isinstance(effect, Set) and effect.field == "gang" and effect.new:
        keys.append((Gang.kind, effect.new))
    return {number for kind, number in keys if kind == Gang.kind}


def _count(effect: Count, old: Record, new: Record) -> str | None:
    name = effect.field.replace("_", " ").replace("xp", "XP")
    return _from_to(name, getattr(old, effect.field), getattr(new, effect.field))


def _from_to(name: str, was: int, now: int) -> str | None:
    spent = f" ({-now:,} since spent, and now owed)" if now < min(0, was) else ""
    return f"{name} {was:,} → {now:,}{spent}" if was != now else None
