"""Which fighter on a roster each one in a file is."""

import re
from collections.abc import Sequence
from itertools import count

from rules.core.base.names import LONGEST_NAME, fold
from rules.necromunda.fighters.records import Fighter, Listed

_NUMBERED = re.compile(r"(.*) [0-9]+")


def free_name(name: str, taken: set[str]) -> str:
    """This name, numbered if it is taken. The result is added to `taken`."""
    base = name.lstrip("#") or "Fighter"
    tries = (base if n == 1 else f"{base[: LONGEST_NAME - 4]} {n}" for n in count(1))
    taken.add(fold(found := next(one for one in tries if fold(one) not in taken)))
    return found


def _namesakes(name: str, earlier: Sequence[tuple[Listed, Fighter]], in_file: set[str]) -> list[int]:
    """Which of the earlier fighters had this name in their file, whether or not it was numbered here."""
    same = [at for at, (last, _) in enumerate(earlier) if fold(last.name) == fold(name)]
    numbered = [
        at
        for at, (last, _) in enumerate(earlier)
        if same and fold(last.name) not in in_file and (parts := _NUMBERED.fullmatch(last.name))
        if fold(parts[1]) == fold(name[: LONGEST_NAME - 4])
    ]
    return same + numbered


def _unlikeness(one: Listed, last: Listed, fighter: Fighter) -> tuple[int, ...]:
    """How far a listed fighter is from being this known one, with the surest signs first."""
    return (
        not one.key or one.key != last.key,
        one.title != last.title,
        one.fate == "alive" and last.fate != "alive",
        (one.cost, one.gear) != (last.cost, last.gear),
        (one.fate == "alive") != (fighter.fate == "alive"),
        one.fate != "alive" or one.captive,
        abs(one.cost - last.cost),
        abs((one.xp or 0) - (last.xp or 0)),
    )


def _are_two(one: Listed, last: Listed) -> bool:
    """Whether these are different fighters, since one site has given them different ids."""
    if not (one.key and last.key):
        return False
    return one.key != last.key and one.key.split()[0] == last.key.split()[0]


def _told_apart(fighters: Sequence[Listed], known: Sequence[Fighter]) -> list[Listed]:
    """Number a file's namesakes, as in Ganger, Ganger 2 and Ganger 3. The living get their names first.

    Each keeps that name at the next import, wherever they then are in the list and whoever has died.
    """
    ordered = sorted(fighters, key=lambda listed: listed.fate != "alive")
    earlier = [(fighter.listed, fighter) for fighter in known if fighter.listed]
    in_file = {fold(one.name) for one in ordered}
    namesakes = {name: _namesakes(name, earlier, in_file) for name in {one.name for one in ordered}}
    candidates = sorted(
        (_unlikeness(one, *earlier[was]), at, was)
        for at, one in enumerate(ordered)
        for was in namesakes[one.name]
        if not _are_two(one, earlier[was][0])
    )
    names: dict[int, str] = {}
    taken: set[str] = set()
    for _, at, was in candidates:
        name = ordered[at].name
        last_name = earlier[was][0].name
        if at not in names and fold(last_name) not in taken:
            names[at] = name if fold(name) == fold(last_name) else last_name
            taken.add(fold(last_name))
    return [
        one.model_copy(update={"name": names.get(at) or free_name(one.name, taken)})
        for at, one in enumerate(ordered)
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
            if not _are_two(one, last) and fold(one.name) in (fold(fighter.name), fold(last.name)):
                matches[at] = fighter
                free.remove(fighter)
                break
    return list(zip(listed, matches, strict=True))
