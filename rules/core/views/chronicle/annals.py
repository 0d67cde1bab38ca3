"""What the chronicle needs from the journal. It is taken in one pass, so a long journal is never all in memory."""

from collections import defaultdict
from datetime import datetime

from rules.core.campaign.battles.aftermath import Outcome
from rules.core.campaign.battles.results import NOTE_STEP
from rules.core.ledger.effects import Add, Effect, Set
from rules.core.ledger.journal import Entry, Step
from rules.core.ledger.record import Key, Record
from rules.core.ledger.records import Battle, Campaign, Gang, Week

ADDED = ""
"""In place of a field, for the change that added a record."""
_ANNOUNCED = {(Week.kind, "closed"), (Week.kind, "unpaid"), (Campaign.kind, "week"), (Campaign.kind, "stage")}


class Annals:
    def __init__(self) -> None:
        self.outcomes: defaultdict[int, Outcome] = defaultdict(Outcome)
        """What each battle came to."""
        self.notes: dict[int, str] = {}
        """Players' accounts of their battles, by entry."""
        self.gang_names: set[str] = set()
        """Every name that a gang has had."""
        self._dates: dict[int, tuple[datetime, int]] = {}
        self._times: set[datetime] = set()
        self._announcements: dict[int, tuple[str, ...]] = {}
        self._opened_by: dict[int, int] = {}
        self._changes: dict[tuple[Key, str], list[tuple[int, int | None]]] = {}
        """For each field, the entry and battle of every change to it that still stands."""

    def take(self, entry: Entry) -> None:
        """Entries must come in order."""
        self._dates[entry.number] = entry.at, entry.week
        self._times.add(entry.at)
        for step in entry.steps:
            if step.name == NOTE_STEP and not step.origin and entry.reason:
                self.notes[entry.number] = entry.reason
            for effect in step.effects:
                if step.battle:
                    self.outcomes[step.battle].take(effect)
                self._note(entry, step, effect)

    def _note(self, entry: Entry, step: Step, effect: Effect) -> None:
        if isinstance(effect, Set):
            name, value = effect.field, effect.new
        elif isinstance(effect, Add) and effect.kind in (Campaign.kind, Gang.kind):
            name, value = ADDED, effect.data.get("name")
        else:
            return
        if effect.kind == Gang.kind and name in (ADDED, "name"):
            self.gang_names.add(value)
        if (effect.kind, name) in _ANNOUNCED:
            self._announcements[entry.number] = entry.lines
        if (effect.kind, name) == (Campaign.kind, "week") and (step.origin is None or step.restores):
            self._opened_by[value] = step.origin[0] if step.origin else entry.number
        changes = self._changes.setdefault((effect.key, name), [])
        change = step.origin[0] if step.origin else entry.number, step.battle
        if step.origin is None or step.restores or name == ADDED:
            changes.append(change)
        elif change in changes:
            changes.remove(change)

    def _last(self, record: Record, name: str) -> tuple[int, int | None]:
        return (self._changes.get(((record.kind, record.id), name)) or [(0, None)])[-1]

    def date_of(self, record: Record, name: str) -> datetime | None:
        """When a field was last changed."""
        return self._dates.get(self._last(record, name)[0], (None, 0))[0]

    def is_dated(self, battle: Battle) -> bool:
        """A result that moved in with no date has only that of its import."""
        return not (battle.moved_in and battle.begun in self._times)

    def occasion_of(self, record: Record, name: str) -> tuple[int, int | None]:
        """The week in which a field was last changed, and any battle that caused it."""
        entry, battle = self._last(record, name)
        return self._dates.get(entry, (None, 0))[1], battle

    def opening_of(self, week: Week) -> tuple[str, ...]:
        """What was announced as the campaign came to a week, with any payout that was left until later."""
        later = () if week.unpaid else self.said_of(week, "unpaid")
        return (*self._announcements.get(self._opened_by.get(week.id, 0), ()), *later)

    def said_of(self, record: Week | Campaign, name: str) -> tuple[str, ...]:
        """What was announced as a week closed, or as the campaign came to its stage."""
        return self._announcements.get(self._last(record, name)[0], ())
