"""Reading the journal: which of its steps are in force, and what a reversal had to leave behind."""

from collections.abc import Iterable

from rules.core.base.refusals import Refusal
from rules.core.base.text import who
from rules.core.engine.turn import Turn
from rules.core.ledger.effects import Count, Effect, Set
from rules.core.ledger.journal import Entry, Query, StepId, entry_tag, field_tag, record_tag

LEFTOVERS = "leftovers"
"""The name of a step that takes back what an earlier reversal had to leave. Also the tag of that reversal."""
TIDYING = "tidying"
"""The name of a step that only repairs records after a reversal. Such a step never blocks another reversal."""
BEYOND_RECALL = "beyond recall"
"""The name of a step that stays when its entry is undone, as a post does that went out with a week."""


def tag_of(effect: Effect) -> str:
    return field_tag(effect) if isinstance(effect, Set) else record_tag(effect.key)


def _subject(effect: Effect) -> tuple[str, bool]:
    """What an effect changes, as a key that its inverse shares."""
    return tag_of(effect), isinstance(effect, Count)


class Past:
    """Some entries, and whether each of their steps is in force."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = {entry.number: entry for entry in entries}
        self.steps = {(n, i): s for n in sorted(self.entries) for i, s in enumerate(self.entries[n].steps)}
        self.latest = {step.origin or at: at for at, step in self.steps.items()}
        """For each original step, the latest step about it: itself, its reversal or its restoration."""

    def in_force(self, at: StepId) -> bool:
        """Whether a step still holds: an original has not been reversed, or a reversal has not been undone."""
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

    def leftovers(self, origin: StepId) -> list[Effect]:
        """The effects of a reversed step that are still in the campaign, because something was in the way."""
        if self.in_force(origin):
            return []
        reversals = (step for step in self.steps.values() if step.origin == origin)
        gone = {_subject(effect): not step.restores for step in reversals for effect in step.effects}
        for step in (self.steps[at] for at in self.standing()):
            if step.name == LEFTOVERS and step.inputs["of"] == list(origin):
                gone |= {_subject(effect): True for effect in step.effects}
        return [effect for effect in self.steps[origin].effects if not gone.get(_subject(effect))]

    def standing(self) -> list[StepId]:
        """The original steps that have not been reversed, in order."""
        return [at for at, step in self.steps.items() if step.origin is None and self.in_force(at)]


def recall_tagged(turn: Turn, tags: Iterable[str], after: int = 0) -> Past:
    """The entries that carry any of these tags, and come after the entry numbered `after`."""
    return Past(turn.recall(Query(frozenset(tags), after=after)))


def recall_entry(turn: Turn, entry: Entry) -> Past:
    """An entry, with everything that reverses or restores the same steps."""
    origins = {entry.number, *(step.origin[0] for step in entry.steps if step.origin)}
    return recall_tagged(turn, map(entry_tag, origins))


def with_sequels(turn: Turn, past: Past, number: int) -> tuple[Past, list[StepId]]:
    """The steps that settled an entry's decisions, and so on down, with a `Past` that holds them all."""
    causes = {number}
    while True:
        sequels = [at for at in past.standing() if past.steps[at].follows in causes and at[0] != number]
        if causes >= (entries := {at[0] for at in sequels}):
            return past, [at for at in sequels if past.steps[at].matters]
        causes |= entries
        past = Past([*past.entries.values(), *turn.recall(Query(frozenset(map(entry_tag, causes))))])


def find_entry(turn: Turn, number: int) -> Entry:
    if not 1 <= number <= turn.state.revision:
        raise Refusal(f"There is no entry {number}. The history runs from 1 to {turn.state.revision}.")
    return turn.recall(Query(frozenset({entry_tag(number)})))[-1]


def is_undone(past: Past, entry: Entry) -> bool:
    """Whether all of an entry's original steps are reversed. An entry that has only reversals is judged by those."""
    steps = {(entry.number, index): step for index, step in enumerate(entry.steps) if step.effects}
    own = [at for at, step in steps.items() if step.origin is None and step.name != BEYOND_RECALL]
    return bool(steps) and not any(map(past.in_force, own or steps))


def author_of(entry: Entry) -> str:
    return who(entry.player) if entry.player else "the clock"
