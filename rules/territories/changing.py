"""An Arbitrator's changes to who holds which Territory. A change with side effects is confirmed first."""

from rules.core.base.names import choose
from rules.core.base.refusals import Refusal
from rules.core.base.text import first_few, listed
from rules.core.campaign.gangs import MOST_TO_CHOOSE_FROM, Name, find_gang, own_gang
from rules.core.campaign.weeks.clock import awaits_start
from rules.core.engine.actions import action, require_arbitrator
from rules.core.engine.asker import presides
from rules.core.engine.asking import confirm, forbid, preview_again
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.territories.gifts import offer_territory
from rules.territories.stakes import CAN_HOLD, reserved_stakes
from rules.territories.territories import (
    CAN_BE_RUINED,
    DECK_OF_TERRITORIES,
    HAS_POOL,
    TERRITORY_GAINED,
    WITH_TERRITORIES,
    Territory,
    find_territory,
    grant,
    hand_over,
    require_room,
    require_territories,
    territories_of,
    territory_line,
    unclaimed,
    which_territory,
)

CHANGES = ("add", "remove", "ruin", "restore")


def copies_of(turn: Turn, name: str) -> list[Territory]:
    """The copies of a Territory that are in play, not counting gangs' homes."""
    return [t for t in turn.state.where(Territory, "name", name) if not (t.home or t.discarded)]


def whereabouts(turn: Turn, copies: list[Territory]) -> str:
    """A sentence that says where the copies of a Territory are, as a warning before another is added."""

    def place(copy: Territory) -> str:
        held = (
            f"held by {turn.gang(copy.gang).name}" if copy.gang else "shared" if copy.shared else "unclaimed"
        )
        return f"{held} at {copy.zone}" if copy.zone else held

    places = first_few(list(dict.fromkeys(map(place, copies))), MOST_TO_CHOOSE_FROM)
    return f"{copies[0].name} is in play already: {listed(places)}."


def snags(turn: Turn, territory: Territory, taker: Gang | None) -> list[str]:
    """What an Arbitrator should know before a Territory leaves its holder or the pool, or comes to a gang."""
    found = []
    if territory.id in reserved_stakes(turn, set()) - {0}:
        found.append(
            f"{territory.title} is at stake in a challenge or a {turn.words.battle} that is not over."
        )
    if taker and not CAN_HOLD(turn, taker, territory):
        found.append(f"By the rules, {taker.name} cannot hold {territory.name} beside what it has.")
    return found


def _take(turn: Turn, territory: Territory, taker: Gang, *news: str) -> Territory:
    if warnings := [*news, *snags(turn, territory, taker)]:
        confirm(turn, f"Give {territory.title} to {taker.name}?", *warnings)
    hand_over(turn, turn.set(territory, home=False), taker)
    return turn.latest(territory)


def _add_a_copy(turn: Turn, gang: Gang, name: str) -> Territory:
    """Give a gang a new copy of a Territory.

    If a copy is in play already that is confirmed first, except where each gang draws its own, as in the
    Uprising, and copies are usual.
    """
    copies = copies_of(turn, name)
    contested = [copy for copy in copies if turn.rules[HAS_POOL] or copy.zone or copy.shared]
    warnings = snags(turn, Territory(id=0, name=name), gang)
    if contested:
        warnings.insert(0, f"{whereabouts(turn, contested)} This gives {gang.name} another copy.")
    if warnings:
        moves = {
            f"Take {copy.title} from {turn.gang(copy.gang).name}": copy
            for copy in contested[:MOST_TO_CHOOSE_FROM]
            if copy.gang not in (None, gang.id)
        }
        instead = [preview_again(turn, label, territory=f"#{copy.id}") for label, copy in moves.items()]
        confirm(turn, f"Add {'another ' if contested else ''}{name}?", *warnings, also=instead)
    if own := sum(copy.gang == gang.id for copy in copies):
        turn.reply.say(f"{gang.name} now holds {own + 1} of them.")
    return grant(turn, gang, name)


def _add(turn: Turn, gang: Gang, typed: str) -> Territory:
    """Give a gang a Territory.

    It comes from the pool if it is there, from its holder if named by zone or #id, or else a new copy.
    """
    require_room(turn, len(territories_of(turn, gang.id)) + 1)
    known = turn.rules[DECK_OF_TERRITORIES]
    if pooled := [t for t in unclaimed(turn) if t.answers_to(typed, knowing=True) and t.name in known]:
        reserved = reserved_stakes(turn, set())
        unstaked_first = sorted(pooled, key=lambda territory: territory.id in reserved)
        return _take(turn, which_territory(turn, unstaked_first), gang)
    held = (t for t in turn.state.all(Territory) if t.gang and not t.home)
    if not (named := next((t for t in held if t.is_the_one_called(typed)), None)):
        return _add_a_copy(turn, gang, choose(typed, known, turn.words.territory))
    if named.gang == gang.id:
        raise Refusal(f"{gang.name} holds {named.title} already.")
    return _take(turn, named, gang, f"{turn.gang(named.gang or 0).name} holds it, and would lose it.")


def _remove(turn: Turn, holder: Gang, territory: Territory) -> None:
    if warnings := snags(turn, territory, None):
        confirm(turn, f"Take {territory.title} from {holder.name}?", *warnings)
    turn.reply.title = f"{holder.name} loses {territory.title}"
    if territory.zone or (turn.rules[HAS_POOL] and not territory.home):
        TERRITORY_GAINED(turn, turn.set(territory, gang=None))
        turn.reply.title += ", which is now unclaimed"
    else:
        turn.remove(territory)


@action("change_territory", "open", of=WITH_TERRITORIES, arbitrators_only=True)
def change_territory(turn: Turn, gang: Name, change: str, territory: str, reason: str) -> None:
    require_territories(turn)
    holder = find_gang(turn, gang)
    change = choose(change, CHANGES, "change")
    if change == "add":
        added = _add(turn, holder, territory)
        turn.reply.title = f"{holder.name} gains {added.title}"
        turn.reply.say(territory_line(turn, added))
        return
    found = find_territory(turn, holder, territory, ruined=change == "restore")
    if change == "remove":
        _remove(turn, holder, found)
    elif not turn.rules[CAN_BE_RUINED]:
        raise Refusal(f"Nothing is Ruined in {turn.rules.name}.")
    elif found.ruined == (change == "ruin"):
        raise Refusal(f"{found.name} is {'already' if found.ruined else 'not'} Ruined.")
    else:
        turn.reply.title = f"{found.name} of {holder.name} is {'Ruined' if change == 'ruin' else 'restored'}"
        turn.reply.say(territory_line(turn, turn.set(found, ruined=change == "ruin")))


@action("give_territory", "open", of=WITH_TERRITORIES)
def give_territory(
    turn: Turn, territory: str, to: Name, gang: Name | None = None, reason: str | None = None
) -> None:
    """An Arbitrator who names the holder moves the Territory at once. A holder only offers it."""
    holder = own_gang(turn) if gang is None else find_gang(turn, gang)
    taker = find_gang(turn, to)
    is_a_ruling = gang is not None and presides(turn.person, turn.state, turn.server)
    if holder.player == turn.asker.player and not is_a_ruling:
        if awaits_start(turn):
            raise Refusal(f"{turn.campaign.name} has not started.")
        offer_territory(turn, find_territory(turn, holder, territory), holder, taker)
        return
    require_arbitrator(turn)
    found = find_territory(turn, holder, territory)
    if holder.id == taker.id:
        raise Refusal(f"{holder.name} holds it already.")
    if found.home:
        forbid(turn, f"A gang's home {turn.words.territory} is never lost.")
    require_room(turn, len(territories_of(turn, taker.id)) + 1)
    turn.reply.title = f"{found.title} passes to {taker.name}"
    _take(turn, found, taker)
