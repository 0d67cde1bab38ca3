"""Suggestions that name fighters and what they have. Rosters are open to the whole server."""

from collections.abc import Callable, Iterable

from discord.app_commands import Namespace

from cogs._options import MOST_CHOICES, Options, Suggester, T, matching, option, suggester
from rules.core.gangs import find_gang, gang_of
from rules.core.names import closest
from rules.core.records import Gang
from rules.core.turn import Turn
from rules.necromunda.fighters import Fighter, find_fighter, roster, stash


def gang_in(turn: Turn, filled: Namespace) -> Gang | None:
    return find_gang(turn, filled.gang) if filled.gang else gang_of(turn, turn.player)


def fighters_from(source: Callable[[Turn, Gang | None], Iterable[Fighter]]) -> Suggester:
    """By id, since two gangs may use one name."""

    def suggest(turn: Turn, typed: str, filled: Namespace) -> Options:
        own = gang_in(turn, filled)
        fighters = sorted(source(turn, own), key=lambda fighter: own is None or fighter.gang != own.id)
        wanted = (
            set(closest(typed, dict.fromkeys(fighter.name for fighter in fighters), MOST_CHOICES))
            if typed
            else None
        )
        for fighter in (fighter for fighter in fighters if wanted is None or fighter.name in wanted):
            whose = (
                fighter.type if own and own.id == fighter.gang else turn.state.one(Gang, fighter.gang).name
            )
            yield f"{fighter.name} ({whose})", f"#{fighter.id}"

    return suggester()(suggest)


def _controlled(turn: Turn, gang: Gang | None) -> Iterable[Fighter]:
    if gang is None:
        return (f for f in turn.state.all(Fighter) if f.fate == "alive" and turn.arbitrates)
    return roster(turn, gang.id) if turn.arbitrates or gang.player == turn.player else ()


own_fighters = fighters_from(_controlled)
any_fighter = fighters_from(lambda turn, _: turn.state.all(Fighter))
captives = fighters_from(
    lambda turn, _: (f for f in turn.state.all(Fighter) if f.captivity or f.fate == "sold")
)


def of_the_fighter(source: Callable[[Turn, Fighter], Iterable[str]]) -> Suggester:
    return suggester()(
        lambda turn, typed, filled: matching(
            typed, source(turn, find_fighter(turn, filled.fighter or "", filled.gang))
        )
    )


@suggester()
def stashed(turn: Turn, typed: str, filled: Namespace) -> Options:
    gang = gang_in(turn, filled)
    return matching(typed, dict.fromkeys(item.name for item in stash(turn, gang.id)) if gang else ())


def own_fighter(command: T) -> T:
    return option("fighter", "Which fighter", own_fighters)(command)
