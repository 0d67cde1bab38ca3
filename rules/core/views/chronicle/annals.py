"""What the chronicle needs from the journal. It is taken in one pass, so a long journal is never all in memory."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from rules.core.base.lines import Line
from rules.core.campaign.battles.aftermath import Outcome
from rules.core.campaign.battles.results import NOTE_STEP
from rules.core.ledger.effects import Add, Count, Effect, Set
from rules.core.ledger.journal import Entry, Step
from rules.core.ledger.record import Key, Record
from rules.core.ledger.records import Battle, Campaign, Gang, Week

ADDED = ""
"""In place of a field, for the change that added a record."""
_ANNOUNCED = {(Week.kind, "closed"), (Week.kind, "unpaid"), (Campaign.kind, "week")}
_TALLIED = ("status", "winner", "teams", "week")


def _values(effect: Effect) -> Mapping[str, Any]:
    """The fields that an effect sets, adds or removes."""
    if isinstance(effect, Set):
        return {effect.field: effect.new}
    return {} if isinstance(effect, Count) else effect.data


class Announcement(NamedTuple):
    """The lines of a week's announcement, and each gang's name at the time."""

    closing: list[Line]
    opening: list[Line]
    gang_names: Mapping[int, str]


class Annals:
    def __init__(self) -> None:
        self.outcomes: defaultdict[int, Outcome] = defaultdict(Outcome)
        """Each battle's consequences, by its number."""
        self.notes: dict[int, str] = {}
        """Players' accounts of their battles, by entry."""
        self._names: dict[int, str] = {}
        self._week_of: dict[int, int] = {}
        self._recounted: dict[int, int] = {}
        """For each week, the last entry that changed its results."""
        self._dates: dict[int, tuple[datetime, int]] = {}
        self._times: set[datetime] = set()
        self._announcements: dict[int, Announcement] = {}
        self._opened_by: dict[int, int] = {}
        self._changes: dict[tuple[Key, str], list[tuple[int, int | None]]] = {}
        """For each field, the entry and battle of every change to it that still stands."""

    def take(self, entry: Entry) -> None:
        """Note what the chronicle needs from one entry. Entries must come in order."""
        self._dates[entry.number] = entry.at, entry.week
        self._times.add(entry.at)
        for index, step in enumerate(entry.steps):
            if step.name == NOTE_STEP and not step.origin and entry.reason:
                self.notes[entry.number] = entry.reason
            if step.battle:
                self.outcomes[step.battle].take((entry.number, index), step)
            for effect in step.effects:
                if effect.kind == Battle.kind:
                    self._follow_battle(entry, effect)
                elif effect.kind == Gang.kind and (name := _values(effect).get("name")):
                    self._names[effect.id] = name
                self._note(entry, step, effect)

    def _follow_battle(self, entry: Entry, effect: Effect) -> None:
        """Keep up with when each week's results last changed."""
        values = _values(effect)
        if not values.keys().isdisjoint(_TALLIED):
            left = self._week_of.get(effect.id, 0)
            self._week_of[effect.id] = values.get("week", left)
            self._recounted[left] = self._recounted[self._week_of[effect.id]] = entry.number

    def _note(self, entry: Entry, step: Step, effect: Effect) -> None:
        if isinstance(effect, Set):
            name = effect.field
            value = effect.new
        elif isinstance(effect, Add) and effect.kind == Campaign.kind:
            name = ADDED
            value = None
        else:
            return
        if (effect.kind, name) in _ANNOUNCED and entry.number not in self._announcements:
            self._announcements[entry.number] = Announcement(
                entry.told("closing"), entry.told("opening"), dict(self._names)
            )
        if (effect.kind, name) == (Campaign.kind, "week") and (step.origin is None or step.restores):
            self._opened_by[value] = step.origin[0] if step.origin else entry.number
            if self._opened_by.get(value - 1) == self._opened_by[value]:
                # That week was over before the campaign moved in.
                del self._opened_by[value - 1]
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
        """Whether we know when a battle was fought. One that moved in with no date has the time of its import."""
        return not (battle.moved_in and battle.begun in self._times)

    def occasion_of(self, record: Record, name: str) -> tuple[int, int | None]:
        """The week in which a field was last changed, and any battle that caused it."""
        entry, battle = self._last(record, name)
        return self._dates.get(entry, (None, 0))[1], battle

    def opening_of(self, week: Week) -> list[Announcement]:
        """What was announced as the campaign came to a week, and then any payout that was left until later."""
        entries = [self._opened_by.get(week.id, 0), 0 if week.unpaid else self._last(week, "unpaid")[0]]
        return [self._announcements[entry] for entry in entries if entry in self._announcements]

    def closing_of(self, week: Week) -> Announcement:
        entry = self._last(week, "closed")[0] if week.closed else 0
        return self._announcements.get(entry) or Announcement([], [], {})

    def is_recounted(self, week: Week) -> bool:
        """Whether a closed week's results have been added to or changed since."""
        return bool(week.closed) and self._recounted.get(week.id, 0) > self._last(week, "closed")[0]

    def changed_after(self, week: Week, record: Record, name: str) -> bool:
        """Whether a field has been changed since a week closed."""
        return bool(week.closed) and self._last(record, name)[0] > self._last(week, "closed")[0]
