"""Bringing a roster into line with a file.

Costs and XP are all taken or all left: the caller says which. For the rest, a fighter remembers how the last
file listed them, and only what the file has changed since is applied. What the campaign has rolled stands,
and what a file brought goes again when a file drops it.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import counted, quoted, strong
from rules.core.engine.asking import forbid
from rules.core.engine.decisions import drop_decisions
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.bans import check_ban
from rules.necromunda.battle.injuries import INJURING, ONCE_ONLY, lasting_for
from rules.necromunda.builder import facts
from rules.necromunda.builder.facts import fact
from rules.necromunda.fighters import records
from rules.necromunda.fighters.fates import leave_roster, succession
from rules.necromunda.fighters.harm import Harm
from rules.necromunda.fighters.records import FATES, GANGER, HIRED_GUN, LEADER, Fighter, Injury, Listed
from rules.necromunda.fighters.roster import MOST_FIGHTERS, PROFILE_CHANGED, STARTING_XP, check_type, summary
from rules.necromunda.imports.fighter_types import type_of
from rules.necromunda.imports.listing import Listing
from rules.necromunda.imports.merging.origins import fate_was_imported, injury_was_imported
from rules.necromunda.imports.merging.pairing import free_name, pair
from rules.necromunda.switches.rulings import has_recovery

MOST_ADVANCEMENTS = 30
_IMPORTED_ADVANCEMENT = "Advancement from their own roster"


def _lasting(turn: Turn, fighter: Fighter, listed: Listed | None) -> Counter[str]:
    known = {fold(name): name for name in lasting_for(turn, fighter.type)}
    folded = map(fold, listed.injuries) if listed else ()
    return Counter(known[name] for name in folded if name in known)


@dataclass
class Merge:
    """One file being applied to one roster, with what the preview will say of it."""

    turn: Turn
    gang: Gang
    types: Mapping[str, str]
    """What the player has said that unknown titles are."""
    takes_figures: bool
    """Whether the file's costs and XP replace the campaign's."""
    waiting: dict[str, int] | None = None
    """For a gang that is kept in a builder, what has yet to be entered there."""
    amounts_compared: bool = False
    """Whether the gang's list to enter had amounts that the file may or may not have."""
    ticked_off: list[str] = field(default_factory=list)
    """The amounts on the list that the file has already, in words."""
    disagreements: list[str] = field(default_factory=list)
    """Both figures, for each fighter whose cost or XP is not the file's."""
    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    """Titles that were taken for Gangers."""
    _names: set[str] = field(default_factory=set)
    """The names that are taken, folded."""
    _lists_injuries: bool = False
    """Whether a fighter with no injuries in the file can be taken to have none."""

    def take(self, listing: Listing) -> None:
        turn = self.turn
        before = records.everyone(turn, self.gang.id)
        pairs = pair(listing.fighters, before)
        matched = {fighter.id for _, fighter in pairs if fighter}
        absent = [f for f in before if f.fate == "alive" and f.id not in matched]
        held = [f for one, f in pairs if one.captive and f and f.fate == "alive"]
        pairs = [(one, fighter) for one, fighter in pairs if not one.captive]
        leaving = [f for f in absent if self._has_left(f, listing)]
        absent = [f for f in absent if f not in leaving]
        if len(absent) + len(held) + sum(listed.fate == "alive" for listed, _ in pairs) > MOST_FIGHTERS:
            raise Refusal(
                f"That would give {self.gang.name} more than {MOST_FIGHTERS} fighters, which is the limit."
            )
        renamed = {f.id for one, f in pairs if f and f.listed and f.listed.name != one.name != f.name}
        freed = renamed | {f.id for f in leaving}
        self._names = {fold(f.name) for f in before if f.fate == "alive" and f.id not in freed}
        # Munda Manager gives neither injuries nor characteristics.
        self._lists_injuries = any(
            one.injuries or (listing.builder and one.profile) for one in listing.fighters
        )
        for listed, fighter in pairs:
            if fighter:
                self._update(fighter, listed)
            elif listed.fate == "alive":
                self._add(listed)
        for listed, fighter in pairs:
            if fighter and fighter.fate == "alive" and listed.fate != "alive":
                self._lose(fighter, listed)
        if any(f and f.fate != "alive" and _leads(turn.latest(f)) for _, f in pairs):
            self._take_back_succession(pairs)
        for fighter in leaving:
            last = fighter.listed and fighter.listed.model_copy(update={"fate": "retired"})
            leave_roster(turn, turn.set(fighter, listed=last), "retired", "lost")
            self.changed.append(f"{strong(fighter.name)}: not in the file, so retired")
        if gone := [f"{one.name} ({FATES[one.fate]})" for one, f in pairs if not f and one.fate != "alive"]:
            self.left_out.append(", ".join(gone))
        if absent:
            self.kept.append(f"Not in the file: {records.names(absent)}")
        leaders = [fighter for fighter in records.roster(turn, self.gang.id) if fighter.type == LEADER]
        if len(leaders) > max(1, sum(map(_leads, before))):
            forbid(turn, f"A gang has one Leader, and this would make {records.names(leaders)} its Leaders.")

    def _waits(self, what: str, fighter: Fighter) -> bool:
        """Whether the builder has yet to be told something of this kind about a fighter."""
        return any(key.startswith(fact(what, fighter.id)) for key in self.waiting or ())

    def _has_left(self, absent: Fighter, listing: Listing) -> bool:
        """Whether a fighter who is not in the file was deleted in the builder, whose own file lists the whole gang."""
        if self.waiting is None or listing.builder is None or listing.unread_fighters:
            return False
        return not (absent.captivity or absent.critical or self._waits(facts.TYPE, absent))

    def _is_back(self, fighter: Fighter, listed: Listed) -> bool:
        """Whether the file has restored one whom a file took away, or their builder has a Hired Gun again."""
        if fighter.fate == "alive" or listed.fate != "alive":
            return False
        if self.waiting is not None and (fighter.type, fighter.fate) == (HIRED_GUN, "retired"):
            return not self._waits(facts.FATE, fighter)
        return fate_was_imported(self.turn, fighter)

    def _take_back_succession(self, pairs: Sequence[tuple[Listed, Fighter | None]]) -> None:
        """The Leader is back, so whoever took over here has the type that the file gives them."""
        turn = self.turn
        drop_decisions(turn, lambda choice: (choice.topic, choice.gang) == (succession.name, self.gang.id))
        for listed, heir in pairs:
            if heir and _leads(heir) and (rank := self._type(listed, LEADER)) != turn.latest(heir).type:
                turn.set(heir, type=rank)
                self.changed.append(f"{strong(heir.name)}: {LEADER} → {rank}")
                for was in (LEADER, rank):
                    (self.waiting or {}).pop(fact(facts.TYPE, heir.id, was), None)

    def _lose(self, fighter: Fighter, listed: Listed) -> None:
        name = strong(fighter.name)
        fate = FATES[listed.fate]
        if fighter.captivity:
            captor = self.turn.gang(fighter.captivity.captor).name
            self.kept.append(f"{name} is a captive of {captor} in this campaign, and not {fate}")
        elif fighter.critical:
            self.kept.append(f"{name} is not {fate} until their {fighter.critical_state} is settled here")
        elif self._waits(facts.FATE, fighter) or not _file_changed(fighter, listed, "fate"):
            self.kept.append(f"{name} is on the roster in this campaign, and not {fate}")
        else:
            leave_roster(self.turn, self.turn.latest(fighter), listed.fate, "lost", by=None)
            self.changed.append(f"{name}: {fate}")

    def _type(self, listed: Listed, otherwise: str | None = None) -> str:
        rank = listed.type or self.types.get(listed.title) or type_of(listed.title) or otherwise
        if rank is None:
            known = records.everyone(self.turn, self.gang.id)
            alike = (f for f in known if f.listed and f.listed.title == listed.title)
            rank = next((f.type for f in alike if self.turn.before.get(Fighter, f.id)), None)
        if rank is None and listed.title not in self.unknown:
            self.unknown.append(listed.title)
        return rank or GANGER

    def _add(self, listed: Listed) -> None:
        turn = self.turn
        rank = self._type(listed)
        check_ban(turn, self.gang, "record")
        check_type(turn, rank)
        draft = Fighter(
            id=0,
            gang=self.gang.id,
            name=free_name(listed.name, self._names),
            type=rank,
            cost=listed.cost,
            xp=listed.xp or STARTING_XP(turn, rank),
            recovery=Harm().layup(turn, self.gang.id) if listed.recovery and has_recovery(turn) else None,
            listed=listed,
        )
        fighter = turn.add(draft)
        if self.waiting is not None and not listed.xp and fighter.xp:
            self.waiting[fact(facts.XP, fighter.id)] = fighter.xp
        self._catch_up(fighter, listed, None)
        title = f" ({listed.title})" if fold(listed.title) != fold(rank) else ""
        self.added.append(f"{strong(fighter.name)}{title} · {summary(turn, turn.latest(fighter))}")

    def _add_injuries(self, fighter: Fighter, listed: Listed, last: Listed | None) -> list[str]:
        """Add the file's new injuries, and return their names. Each stores its steps, so that a cure reverses them."""
        turn = self.turn
        injuring = turn.rules[INJURING]
        added = []
        had = Counter(injury.name for injury in records.injuries(turn, fighter))
        for name in _lasting(turn, fighter, listed):
            # One that has been taken back here, and has yet to be removed there, is not new.
            had[name] -= min(0, (self.waiting or {}).get(fact(facts.INJURY, fighter.id, name), 0))
        had |= _lasting(turn, fighter, last)
        repeatable = injuring.all_repeatable
        for name, times in (_lasting(turn, fighter, listed) - had).items():
            if name in ONCE_ONLY and not repeatable:
                times = 0 if had[name] else 1
            for _ in range(times):
                steps = records.within_limits(turn, fighter, injuring.steps(turn, fighter, name))
                turn.add(Injury(id=0, fighter=fighter.id, name=name, steps=steps, repeatable=repeatable))
                added.append(name)
        return added

    def _remove_cured(self, fighter: Fighter, listed: Listed, last: Listed) -> list[str]:
        """Remove each injury that the file has stopped listing.

        One that was rolled here goes only if the file has also given back what it took.
        """
        turn = self.turn
        cured = []
        still_listed = _lasting(turn, fighter, listed)
        here = Counter(injury.name for injury in records.injuries(turn, fighter))
        dropped = (_lasting(turn, fighter, last) & here) - still_listed
        changed = {key for key, now in listed.profile.items() if last.profile.get(key, now) != now}
        for injury in records.injuries(turn, fighter):
            if not dropped[injury.name]:
                continue
            if changed & injury.steps.keys() or (self._lists_injuries and injury_was_imported(turn, injury)):
                dropped[injury.name] -= 1
                turn.remove(injury)
                cured.append(f"rid of {injury.name}")
        return cured

    def _count_advancements(self, fighter: Fighter, listed: Listed, last: Listed | None) -> list[str]:
        """Match the file's number of Advancements, and say what changed. Only imported ones are ever removed."""
        if listed.advancements is None:
            return []
        turn = self.turn
        here = records.advancements(turn, fighter)
        before = (last and last.advancements) or 0
        if (more := min(listed.advancements, MOST_ADVANCEMENTS) - max(len(here), before)) > 0:
            for _ in range(more):
                turn.add(records.Advancement(id=0, fighter=fighter.id, name=_IMPORTED_ADVANCEMENT, cost=0))
            return [counted(more, "Advancement")]
        fewer = max(0, min(len(here), before) - listed.advancements)
        going = [advancement for advancement in here if advancement.name == _IMPORTED_ADVANCEMENT][:fewer]
        for advancement in going:
            turn.remove(advancement)
        return [f"{counted(len(going), 'Advancement')} fewer"] if going else []

    def _catch_up(self, fighter: Fighter, listed: Listed, last: Listed | None) -> list[str]:
        """Add the injuries, Advancements and characteristics that the campaign lacks. Returns what changed."""
        turn = self.turn
        was = {key: records.current(turn, fighter, key) for key in listed.profile}
        # A builder's characteristics are the true ones, once it has been told of every injury.
        is_current = self.waiting is not None and not self._waits(facts.INJURY, fighter)
        known = was if is_current or last is None else last.profile
        moved = {key: now for key, now in listed.profile.items() if known.get(key) != now}
        told = self._remove_cured(fighter, listed, last) if last else []
        told += self._add_injuries(fighter, listed, last)
        told += self._count_advancements(fighter, listed, last)
        # The file's characteristics already allow for the injuries that it lists.
        if stated := {key: now for key, now in was.items() if now is not None} | moved:
            records.set_current(turn, fighter, stated)
        told += [f"{key} {was[key]} → {now}" for key, now in moved.items() if was[key] not in (None, now)]
        if any(was[key] is None for key in moved):
            told.append("characteristics")
        return told

    def _figures(self, fighter: Fighter, listed: Listed) -> list[str]:
        """Take the file's cost and XP, or leave them. Returns, in words, those that differ."""
        turn = self.turn
        worth = records.value(turn, fighter)
        unentered = (self.waiting or {}).get(fact(facts.XP, fighter.id), 0)
        xp = fighter.xp if listed.xp is None else listed.xp + unentered
        if self.waiting is not None:
            # Its builder says what a fighter carries.
            for item in records.kit(turn, fighter):
                turn.remove(item)
        # The file's cost includes the kit and Advancements that are recorded here by themselves.
        extras = records.value(turn, fighter) - fighter.cost
        figures = [(worth, listed.cost, "cr"), (fighter.xp, xp, "XP")]
        figures = [(here, there, unit) for here, there, unit in figures if here != there]
        both = [f"{here:,} {unit} (the file has {there:,})" for here, there, unit in figures]
        if both:
            self.disagreements.append(f"{strong(fighter.name)}: {', '.join(both)}")
        if not self.takes_figures:
            return both
        if listed.cost < extras:
            raise Refusal(
                f"The file gives {fighter.name} a cost of {listed.cost:,}, which is less than the {extras:,} "
                "of kit and Advancements that they have here. Give each fighter's whole cost."
            )
        turn.set(fighter, cost=listed.cost - extras)
        turn.count(fighter, "xp", xp - fighter.xp)
        return [f"{here:,} → {there:,} {unit}" for here, there, unit in figures]

    def _update(self, fighter: Fighter, listed: Listed) -> None:
        turn = self.turn
        told = list[str]()
        stays = list[str]()
        if self._is_back(fighter, listed):
            fighter = turn.set(fighter, fate="alive", name=free_name(fighter.name, self._names))
            told.append("back on the roster")
        if fighter.fate != "alive":
            if listed.fate == "alive":
                self.kept.append(f"{strong(fighter.name)} is {FATES[fighter.fate]} in this campaign")
            elif listed.fate != fighter.fate and fate_was_imported(turn, fighter):
                # As when a print left them out, and the gang's own page says that they died.
                turn.set(fighter, fate=listed.fate)
                self.changed.append(f"{strong(fighter.name)}: {FATES[listed.fate]}")
            return
        key = listed.key or (fighter.listed.key if fighter.listed else None)
        fields: dict[str, Any] = {"listed": listed.model_copy(update={"key": key})}
        if fighter.listed and fighter.listed.name != listed.name != fighter.name:
            fields["name"] = free_name(listed.name, self._names)
            told.append(f"now {quoted(fields['name'])}")
        retitled = _file_changed(fighter, listed, "title") or _file_changed(fighter, listed, "type")
        if retitled and (rank := self._type(listed, fighter.type)) != fighter.type:
            check_type(turn, rank)
            fields["type"] = rank
            told.append(f"{fighter.type} → {rank}")
        if listed.fate == "alive":
            (told if self.takes_figures else stays).extend(self._figures(fighter, listed))
        if listed.recovery not in (None, fighter.recovery is not None):
            is_news = listed.recovery != bool(fighter.listed and fighter.listed.recovery)
            may_change = has_recovery(turn) or not listed.recovery
            if is_news and may_change and not self._waits(facts.RECOVERY, fighter):
                fields["recovery"] = Harm().layup(turn, self.gang.id) if listed.recovery else None
                told.append(f"{'in' if listed.recovery else 'out of'} Recovery")
            else:
                stays.append(f"{'out of' if listed.recovery else 'in'} Recovery")
        steps = records.steps_moved(turn, fighter)
        told += self._catch_up(turn.set(fighter, **fields), listed, fighter.listed)
        if fighter.profile != turn.latest(fighter).profile or steps != records.steps_moved(turn, fighter):
            PROFILE_CHANGED(turn, turn.latest(fighter))
        for lines, words in ((self.changed, told), (self.kept, stays)):
            if words and listed.fate == "alive":
                lines.append(f"{strong(fighter.name)}: {', '.join(words)}")


def _leads(fighter: Fighter) -> bool:
    return fighter.type == LEADER and fighter.fate == "alive"


def _file_changed(fighter: Fighter, listed: Listed, what: str) -> bool:
    return fighter.listed is None or getattr(fighter.listed, what) != getattr(listed, what)
