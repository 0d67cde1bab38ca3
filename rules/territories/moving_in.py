"""The Territories that a sheet lists, as a campaign moves in."""

import re

from rules.core.base.names import fold
from rules.core.base.text import command
from rules.core.campaign.moving_in.arrivals import GangRow
from rules.core.campaign.moving_in.cells import name_and_count, names_in
from rules.core.campaign.uses import times_used, use
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.territories import territories
from rules.territories.territories import Territory, require_room, territories_of, titles

BROUGHT = "brought its Territories"
"""A `Use` marks each gang that moved in with a list of Territories, even an empty one."""
NONE_LISTED = "Territories, as none are listed. The start deals new ones, unless you import them first"
_RUINED = re.compile(r"^ruined | \(ruined\)$", re.I)
_HOME = re.compile(r" \(home\)$", re.I)


def listed_territories(turn: Turn, row: GangRow) -> list[Territory] | None:
    """The Territories that a row lists, as records not yet added. None if it has no list, or only a count."""
    words = turn.words
    cell = row.take_list(
        words.territories,
        words.territories,
        words.territory,
        "territories",
        "territory",
        "territories held",
        "rackets",
    )
    if cell is None:
        return None
    known = (*turn.rules[territories.DECK_OF_TERRITORIES], *turn.rules[territories.OTHER_TERRITORIES])
    spellings = {fold(name) for name in known}
    found: list[Territory] = []

    def is_known(typed: str) -> bool:
        bare = _RUINED.sub("", _HOME.sub("", name_and_count(typed)[0]))
        return fold(typed) in spellings or fold(bare) in spellings

    for typed in names_in(cell, is_known):
        name, times = (typed, 1) if fold(typed) in spellings else name_and_count(typed)
        ruined = False
        name, home = _HOME.subn("", name)
        if fold(name) not in spellings and turn.rules[territories.CAN_BE_RUINED]:
            ruined = bool(_RUINED.search(name))
            name = _RUINED.sub("", name)
        hint = (
            f"If it is the club's own, add it with {command('house-rule territory')} and then import again."
        )
        if meant := row.meant(turn, words.territory, name, known, hint):
            found += [Territory(id=0, name=meant, ruined=ruined, home=bool(home))] * times
    return found


def put_in_place_of(turn: Turn, old: list[Territory], new: list[Territory], row: GangRow) -> None:
    """Replace `old` with `new`. `TERRITORY_GAINED` is not run, since they were gained before moving in."""
    if titles(old) != titles(new):
        for territory in old:
            turn.remove(territory)
        for territory in new:
            turn.add(territory)
    row.told += [titles(new)] if new else []


def give_territories(turn: Turn, gang: Gang, held: list[Territory], home: str | None, row: GangRow) -> None:
    """Give a gang the Territories that its row lists. `home` names its home Territory, which is added if missing."""
    new = [territory.model_copy(update={"gang": gang.id, "home": False}) for territory in held]
    if home:
        candidates = [at for at, territory in enumerate(held) if territory.home or territory.name == home]
        best = max(candidates, key=lambda at: held[at].home, default=None)
        own = Territory(id=0, name=home) if best is None else new.pop(best)
        new.insert(0, own.model_copy(update={"gang": gang.id, "home": True}))
    require_room(turn, len(new))
    put_in_place_of(turn, territories_of(turn, gang.id), new, row)
    if not times_used(turn, gang.id, BROUGHT):
        use(turn, gang.id, BROUGHT)


def warn_of_a_deal(turn: Turn, gang: Gang, row: GangRow) -> None:
    if not times_used(turn, gang.id, BROUGHT):
        row.left_out.append(turn.words.reword(NONE_LISTED))
