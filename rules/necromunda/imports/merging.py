"""Bringing a roster into line with a file.

Costs and XP are all taken or all left: the caller says which. For the rest, a fighter remembers how the last
file listed them, and only what the file has changed since is applied. What the campaign has rolled stands.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from rules.core.base.names import LONGEST_NAME, fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import counted, quoted, strong
from rules.core.engine.asking import forbid
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.bans import check_ban
from rules.necromunda.battle.injuries import INJURING, ONCE_ONLY, lasting_for
from rules.necromunda.builder import facts
from rules.necromunda.builder.facts import fact
from rules.necromunda.fighters import records
from rules.necromunda.fighters.fates import leave_roster
from rules.necromunda.fighters.harm import Harm
from rules.necromunda.fighters.records import FATES, GANGER, HIRED_GUN, LEADER, Fighter, Injury, Listed
from rules.necromunda.fighters.roster import MOST_FIGHTERS, PROFILE_CHANGED, STARTING_XP, check_type, summary
from rules.necromunda.imports.fighter_types import type_of
from rules.necromunda.imports.listing import Listing

MOST_ADVANCEMENTS = 30
_IMPORTED_ADVANCEMENT = "Advancement from their own roster"


def _free_name(name: str, taken: set[str]) -> str:
    """This name, numbered if it is taken. The result is added to `taken`."""
    base = name.lstrip("#") or "Fighter"
    tries = (base if n == 1 else f"{base[: LONGEST_NAME - 4]} {n}" for n in count(1))
    taken.add(fold(found := next(one for one in tries if fold(one) not in taken)))
    return found


def _told_apart(fighters: Sequence[Listed], known: Sequence[Fighter]) -> list[Listed]:
    """Three called Ganger become Ganger, Ganger 2 and Ganger 3. The living have first call on a name.

    One who was numbered by an earlier import is known again by their cost, wherever they now are in the list.
    """
    ordered = sorted(fighters, key=lambda listed: listed.fate != "alive")
    earlier = [
        f.listed for f in sorted(known, key=lambda f: f.fate != "alive") if f.listed and not f.listed.key
    ]
    in_file = {fold(listed.name) for listed in ordered}
    names: dict[int, str] = {}
    for at, listed in enumerate(ordered):
        for last in earlier:
            unnumbered = re.sub(r" [0-9]+$", "", last.name)
            numbered = fold(last.name) not in in_file and fold(unnumbered) == fold(listed.name)
            if last.cost == listed.cost and (numbered or fold(last.name) == fold(listed.name)):
                names[at] = last.name if numbered else listed.name
                earlier.remove(last)
                break
    taken = set(map(fold, names.values()))
    return [
        listed.model_copy(update={"name": names.get(at) or _free_name(listed.name, taken)})
        for at, listed in enumerate(ordered)
    ]


def _pair(listed: Sequence[Listed], known: list[Fighter]) -> list[tuple[Listed, Fighter | None]]:
    """Match each listed fighter to a known one: by the file's ids, else by their name here or in the last file."""
    by_key = {fighter.listed.key: fighter for fighter in known if fighter.listed and fighter.listed.key}
    matches = [by_key.pop(one.key, None) if one.key else None for one in listed]
    taken = {fighter.id for fighter in matches if fighter}
    free = sorted((f for f in known if f.id not in taken), key=lambda f: (f.fate != "alive", -f.id))
    for at, one in enumerate(listed):
        if matches[at]:
            continue
        for fighter in free:
            last = fighter.listed or one.model_copy(update={"key": None, "name": fighter.name})
            another = one.key and last.key and one.key.split()[0] == last.key.split()[0]
            if not another and fold(one.name) in (fold(fighter.name), fold(last.name)):
                matches[at] = fighter
                free.remove(fighter)
                break
    return list(zip(listed, matches, strict=True))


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

    def take(self, listing: Listing) -> None:
        turn, before = self.turn, records.everyone(self.turn, self.gang.id)
        pairs = _pair(_told_apart(listing.fighters, before), before)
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
        for listed, fighter in pairs:
            if fighter:
                self._update(fighter, listed)
            elif listed.fate == "alive":
                self._add(listed)
        for listed, fighter in pairs:
            if fighter and fighter.fate == "alive" and listed.fate != "alive":
                self._lose(fighter, listed)
        for fighter in leaving:
            last = fighter.listed and fighter.listed.model_copy(update={"fate": "retired"})
            leave_roster(turn, turn.set(fighter, listed=last), "retired", "lost")
            self.changed.append(f"{strong(fighter.name)}: not in the file, so retired")
        if gone := [f"{one.name} ({FATES[one.fate]})" for one, f in pairs if not f and one.fate != "alive"]:
            self.left_out.append(", ".join(gone))
        if absent:
            self.kept.append(f"Not in the file: {records.names(absent)}")
        leaders = [fighter for fighter in records.roster(turn, self.gang.id) if fighter.type == LEADER]
        if len(leaders) > max(1, sum(f.type == LEADER and f.fate == "alive" for f in before)):
            forbid(turn, f"A gang has one Leader, and this would make {records.names(leaders)} its Leaders.")

    def _waits(self, what: str, fighter: Fighter) -> bool:
        """Whether the builder has yet to be told something of this kind about a fighter."""
        return any(key.startswith(fact(what, fighter.id)) for key in self.waiting or ())

    def _has_left(self, absent: Fighter, listing: Listing) -> bool:
        """A builder's own file lists the whole gang, so whoever it lacks was deleted there."""
        if self.waiting is None or listing.builder is None or listing.unread_fighters:
            return False
        return not (absent.captivity or absent.critical or self._waits(facts.TYPE, absent))

    def _is_back(self, fighter: Fighter, listed: Listed) -> bool:
        """Whether their builder has restored one who was retired there, or taken on a Hired Gun again."""
        if self.waiting is None or fighter.fate != "retired" or listed.fate != "alive":
            return False
        if fighter.type == HIRED_GUN:
            return not self._waits(facts.FATE, fighter)
        return fighter.listed is not None and fighter.listed.fate == "retired"

    def _lose(self, fighter: Fighter, listed: Listed) -> None:
        name, fate = strong(fighter.name), FATES[listed.fate]
        if fighter.captivity:
            captor = self.turn.gang(fighter.captivity.captor).name
            self.kept.append(f"{name} is a captive of {captor} in this campaign, and not {fate}")
        elif self._waits(facts.FATE, fighter) or not _file_changed(fighter, listed, "fate"):
            self.kept.append(f"{name} is on the roster in this campaign, and not {fate}")
        else:
            leave_roster(self.turn, self.turn.latest(fighter), listed.fate, "lost")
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
        turn, rank = self.turn, self._type(listed)
        check_ban(turn, self.gang, "record")
        check_type(turn, rank)
        draft = Fighter(
            id=0,
            gang=self.gang.id,
            name=_free_name(listed.name, self._names),
            type=rank,
            cost=listed.cost,
            xp=listed.xp or STARTING_XP(turn, rank),
            recovery=Harm().layup(turn, self.gang.id) if listed.recovery else None,
            listed=listed,
        )
        fighter = turn.add(draft)
        if self.waiting is not None and not listed.xp and fighter.xp:
            self.waiting[fact(facts.XP, fighter.id)] = fighter.xp
        self._catch_up(fighter, listed, None)
        title = f" ({listed.title})" if fold(listed.title) != fold(rank) else ""
        self.added.append(f"{strong(fighter.name)}{title} · {summary(turn, turn.latest(fighter))}")

    def _add_injuries(self, fighter: Fighter, listed: Listed, last: Listed | None) -> list[str]:
        """Each keeps what it took from the characteristics, so that a cure gives that back."""
        turn, injuring, added = self.turn, self.turn.rules[INJURING], []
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
        """Remove each injury that the file has stopped listing, if it has also given back what that took."""
        turn, cured = self.turn, []
        still_listed = _lasting(turn, fighter, listed)
        here = Counter(injury.name for injury in records.injuries(turn, fighter))
        dropped = (_lasting(turn, fighter, last) & here) - still_listed
        changed = {key for key, now in listed.profile.items() if last.profile.get(key, now) != now}
        for injury in records.injuries(turn, fighter):
            if dropped[injury.name] and changed & injury.steps.keys():
                dropped[injury.name] -= 1
                turn.remove(injury)
                cured.append(f"rid of {injury.name}")
        return cured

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
        earned = max(len(records.advancements(turn, fighter)), (last and last.advancements) or 0)
        if (more := min(listed.advancements or 0, MOST_ADVANCEMENTS) - earned) > 0:
            for _ in range(more):
                turn.add(records.Advancement(id=0, fighter=fighter.id, name=_IMPORTED_ADVANCEMENT, cost=0))
            told.append(counted(more, "Advancement"))
        # The file's characteristics already allow for the injuries that it lists.
        if stated := {key: now for key, now in was.items() if now is not None} | moved:
            records.set_current(turn, fighter, stated)
        told += [f"{key} {was[key]} → {now}" for key, now in moved.items() if was[key] not in (None, now)]
        if any(was[key] is None for key in moved):
            told.append("characteristics")
        return told

    def _figures(self, fighter: Fighter, listed: Listed) -> list[str]:
        """Take the file's cost and XP, or leave them. Returns, in words, those that differ."""
        turn, worth = self.turn, records.value(self.turn, fighter)
        xp = fighter.xp if listed.xp is None else listed.xp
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
        turn, told, stays = self.turn, list[str](), list[str]()
        if self._is_back(fighter, listed):
            fighter = turn.set(fighter, fate="alive", name=_free_name(fighter.name, self._names))
            told.append("back on the roster")
        if fighter.fate != "alive":
            if listed.fate == "alive":
                self.kept.append(f"{strong(fighter.name)} is {FATES[fighter.fate]} in this campaign")
            return
        key = listed.key or (fighter.listed.key if fighter.listed else None)
        fields: dict[str, Any] = {"listed": listed.model_copy(update={"key": key})}
        if fighter.listed and fighter.listed.name != listed.name != fighter.name:
            fields["name"] = _free_name(listed.name, self._names)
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
            if is_news and not self._waits(facts.RECOVERY, fighter):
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


def _file_changed(fighter: Fighter, listed: Listed, what: str) -> bool:
    return fighter.listed is None or getattr(fighter.listed, what) != getattr(listed, what)
