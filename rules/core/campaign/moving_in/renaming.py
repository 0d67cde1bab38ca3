"""Noticing that a row with a new name may be an existing gang, renamed or respelt. The Arbitrator is asked."""

from rules.core.base.lookalikes import lookalike
from rules.core.base.names import fold, lookup, near_miss
from rules.core.base.text import quoted
from rules.core.campaign.moving_in import questions
from rules.core.campaign.moving_in.cells import is_namesake
from rules.core.campaign.people.joining import WORDS_FOR_NOBODY
from rules.core.engine.turn import Turn
from rules.core.ledger.records import UNNAMED, Gang, Player

RENAMED = "renamed"
SAME = "same"
ANOTHER = "another"


def _bare(name: str) -> str:
    return name.lower().removeprefix("the ")


def _most_like(turn: Turn, name: str, player: str | None, link: str | None, gangs: list[Gang]) -> Gang | None:
    """The gang that has the row's link, a name like the row's, or else its player."""
    if link and (linked := next((gang for gang in gangs if gang.link == link), None)):
        return linked
    # A gang that links to another roster than the row's is a different gang.
    gangs = [gang for gang in gangs if not (link and gang.link)]
    by_name = {_bare(gang.name): gang for gang in gangs}
    if near := near_miss(_bare(name), by_name):
        return by_name[near]
    if namesake := next((gang for gang in gangs if is_namesake(name, gang.name)), None):
        return namesake
    if not player or fold(player) in (fold(UNNAMED), *WORDS_FOR_NOBODY):
        return None
    return next(
        (gang for gang in gangs if fold(turn.state.one(Player, gang.player).name) == fold(player)), None
    )


def repeats_a_row(turn: Turn, place: str, name: str, unlisted: list[Gang]) -> bool:
    """Whether a row repeats another row's gang under a name that looks the same. The Arbitrator is asked."""
    gangs = turn.state.all(Gang)
    if lookup(name, gangs) or (twin := lookalike(name, gangs)) is None or twin in unlisted:
        return False
    noun = turn.words.gang
    answer = questions.chosen(
        turn,
        f"row like another {noun}'s",
        place,
        f"{place}: {quoted(name)} reads like {twin.name}, which has a row too. Is this another {noun}?",
        options={f"It is another {noun}": ANOTHER, "Leave this row out": SAME},
        for_all={},
    )
    return answer == SAME


def name_here(
    turn: Turn, place: str, name: str, player: str | None, link: str | None, unlisted: list[Gang]
) -> str:
    """The name under which a row moves in, when no gang has its own.

    `unlisted` are the gangs that are here and on no row. The one that this row turns out to be is taken from them.
    """
    if (gang := _most_like(turn, name, player, link, unlisted)) is None:
        return name
    noun = turn.words.gang
    answer = questions.chosen(
        turn,
        f"row like a {noun}",
        f"{place} as {gang.id}",
        f"{place}: is {quoted(name)} the {noun} that is here as {gang.name}?",
        options={"Yes, rename it": RENAMED, "Yes, keep its name": SAME, f"No, another {noun}": ANOTHER},
        for_all={f"Every such row is another {noun}": ANOTHER},
    )
    if answer == ANOTHER:
        return name
    unlisted.remove(gang)
    return turn.set(gang, name=name).name if answer == RENAMED else gang.name
