"""Which fighter on a roster each one in a file is."""

import re
from collections.abc import Sequence
from itertools import count

from rules.core.base.names import LONGEST_NAME, fold
from rules.necromunda.fighters.records import Fighter, Listed


def free_name(name: str, taken: set[str]) -> str:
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
        listed.model_copy(update={"name": names.get(at) or free_name(listed.name, taken)})
        for at, listed in enumerate(ordered)
    ]


def pair(in_file: Sequence[Listed], known: list[Fighter]) -> list[tuple[Listed, Fighter | None]]:
    """Match each listed fighter to a known one: by the file's ids, else by their name here or in the last file."""
    listed = _told_apart(in_file, known)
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
