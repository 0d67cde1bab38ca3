"""Bringing Territories into play, and taking them out."""

from collections import Counter
from collections.abc import Iterable

from rules.core.base.refusals import Refusal
from rules.core.base.text import capital, command, counted, labelled, strong
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.calendar import book_phase
from rules.core.campaign.gangs import active_gangs
from rules.core.campaign.moving_in.arrivals import GangRow
from rules.core.campaign.uses import times_used, use
from rules.core.engine.points import Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.dominion.boons.book import FACE_DOWN, is_bond, kind_of
from rules.dominion.points import (
    DEAL,
    DEAL_IS_COMING,
    HAS_SETTLEMENTS,
    LEAST_GANGS,
    OCCUPATION,
    REJOIN,
    SHARED_BY,
    TOP_UP,
)
from rules.territories import territories
from rules.territories.map.club import names_on_the_map, put_places_in_play, stakes_must_touch
from rules.territories.moving_in import (
    BROUGHT,
    give_territories,
    listed_territories,
    put_in_place_of,
    warn_of_a_deal,
)
from rules.territories.pool import put_in_play
from rules.territories.territories import Territory, grant, territories_of, titles, unclaimed, vacate

PER_GANG = "Territories per gang"
MORE_IN_PLAY = Value("how many Territories a gang brings into play, beyond the pool's and any Settlement", 0)
DEALT = "dealt"
"""A `Use` marks each gang that has had its deal, or moved in with Territories instead."""


def _drawn_already(turn: Turn) -> Counter[str]:
    """How many of each Territory are in play. A gang's own Settlement is not from the deck."""
    return Counter(t.name for t in turn.state.all(Territory) if not (t.home or t.discarded))


def draw(turn: Turn, count: int, gangs: Iterable[Gang] = (), *, fresh: bool = False) -> list[str]:
    """Shuffled names: one for each of these gangs' Houses, then any. None repeats until the deck runs out."""
    deck = turn.rules[territories.DECK_OF_TERRITORIES]
    drawn = list[str]()
    in_play = Counter[str]() if fresh else _drawn_already(turn)
    houses = {name: kind_of(turn.state, name).house for name in deck}
    for house in dict.fromkeys(gang.house for gang in gangs if gang.house):
        own = [name for name in deck if houses[name] == house]
        if own and len(drawn) < count and not any(in_play[name] for name in own):
            drawn += turn.dice.pick(own)
    in_play.update(drawn)
    while len(drawn) < count:
        fewest = min(in_play[name] for name in deck)
        more = turn.dice.pick([name for name in deck if in_play[name] == fewest], count - len(drawn))
        drawn += more
        in_play.update(more)
    return turn.dice.pick(drawn, count)


def hand(turn: Turn, names: list[str], count: int, held: Iterable[str] = ()) -> list[str]:
    """Remove `count` names from the front of `names`, for one holder who has `held` already.

    Nobody may hold two Guild Bonds, so a second one is swapped for another Racket.
    """
    taken = [names.pop(0) for _ in range(count)]
    bonded = any(map(is_bond, held))
    for at, name in enumerate(taken):
        if is_bond(name) and bonded:
            counts = _drawn_already(turn) + Counter(names + taken)
            others = [other for other in turn.rules[territories.DECK_OF_TERRITORIES] if not is_bond(other)]
            (taken[at],) = turn.dice.pick([o for o in others if counts[o] == min(counts[n] for n in others)])
        bonded = bonded or is_bond(name)
    return taken


def to_everyone(turn: Turn, gangs: list[Gang]) -> bool:
    """Whether a deal is to every gang. If so it comes from a fresh deck, whatever is still held."""
    return len(gangs) == len(active_gangs(turn))


def fill_pool(turn: Turn, gangs: list[Gang]) -> None:
    """A club's map comes into play whole. Unless stakes must touch, the draw then makes up the number."""
    fresh = to_everyone(turn, gangs)
    places = put_places_in_play(turn, fresh=fresh)
    is_mapped = bool(names_on_the_map(turn))
    count = (
        0 if is_mapped and stakes_must_touch(turn) else number_of(turn, PER_GANG) * len(gangs) - len(places)
    )
    names = draw(turn, max(0, count), gangs, fresh=fresh and not is_mapped)
    if added := [*places, *(put_in_play(turn, name) for name in sorted(names))]:
        turn.reply.say("", labelled("New to the pool", f"{titles(added)}.", "instruction"))


def deal_out(turn: Turn, gangs: list[Gang], each: str, drawn: str = PER_GANG) -> None:
    """Draw `drawn` Territories per gang, and give each gang `each` of them. The rest never come into play.

    Both are the names of amounts.
    """
    names = draw(turn, number_of(turn, drawn) * len(gangs), gangs, fresh=to_everyone(turn, gangs))
    turn.reply.heading(capital(f"{turn.words.territories} are dealt"))
    for gang in gangs:
        dealt = [grant(turn, gang, name) for name in hand(turn, names, number_of(turn, each))]
        turn.reply.tell(gang, f"{titles(dealt)}.")


def reveal(turn: Turn, territory: Territory) -> Territory:
    """Turn a face-down Territory up. Its name is drawn only now, so no secret is ever stored."""
    if territory.name != FACE_DOWN:
        return territory
    hidden = len(turn.state.where(Territory, "name", FACE_DOWN))
    with turn.outside_any_battle(), turn.dice.own_rolls():
        territory = turn.set(territory, name=draw(turn, hidden, active_gangs(turn))[0])
    turn.reply.say(f"The {turn.words.territory} is revealed: {strong(territory.name)}.")
    return territory


def open_campaign(turn: Turn) -> None:
    gangs = active_gangs(turn)
    least = turn.rules[LEAST_GANGS]
    if len(gangs) < least:
        raise Refusal(
            f"{turn.rules.name} starts with at least {least} gangs, and there {'is' if len(gangs) == 1 else 'are'} "
            f"{counted(len(gangs), 'gang')}. Players use {command('gang join')} first."
        )
    if undealt := [gang for gang in gangs if not times_used(turn, gang.id, DEALT)]:
        deal(turn, undealt)


def move_in(turn: Turn, gang: Gang, row: GangRow) -> None:
    """Give a gang that moves in the Territories in its row of the sheet. They take the place of its deal."""
    if turn.rules[SHARED_BY]:
        move_pool_in(turn, row)
        return
    if (held := listed_territories(turn, row)) is None:
        if turn.rules[DEAL]:
            warn_of_a_deal(turn, gang, row)
        settle_in(turn, gang)
        return
    give_territories(turn, gang, held, "Settlement" if turn.rules[HAS_SETTLEMENTS] else None, row)
    if not times_used(turn, gang.id, DEALT):
        use(turn, gang.id, DEALT)


def move_pool_in(turn: Turn, row: GangRow) -> None:
    """Replace the pool, or the shared Territories, with those in a row of the sheet.

    A shared Territory may be listed in the row of every gang that shares it, and then counts once.
    """
    if (listed := listed_territories(turn, row)) is None:
        return
    old = unclaimed(turn)
    shared = turn.rules[SHARED_BY]
    if shared:
        if not listed:
            return
        old = turn.state.where(Territory, "shared", shared)
        in_rows_above = [territory for territory in old if not turn.before.get(Territory, territory.id)]
        names = Counter(t.name for t in in_rows_above) | Counter(t.name for t in listed)
        listed = [Territory(id=0, name=name, shared=shared) for name in names.elements()]
    put_in_place_of(turn, old, [t.model_copy(update={"home": False}) for t in listed], row)


def top_up(turn: Turn, count: int) -> None:
    if added := [put_in_play(turn, name) for name in sorted(draw(turn, count))]:
        turn.reply.say("", labelled("Drawn for the rest of the pool", f"{titles(added)}."))
        turn.reply.show(f"If yours differs, change it with {command('territory pool')}.")


def complete_the_pool(turn: Turn) -> None:
    """Draw the pool for a campaign that moves in during Occupation, if its sheet listed none."""
    before = turn.before
    if before.campaign.stage != "founding" or book_phase(turn) != OCCUPATION:
        return
    moved_in = [gang for gang in active_gangs(turn) if times_used(turn, gang.id, BROUGHT)]
    in_play = [territory for territory in before.all(Territory) if not territory.home]
    missing = (number_of(turn, PER_GANG) + turn.rules[MORE_IN_PLAY]) * len(moved_in) - len(in_play)
    if moved_in and not any(territory.unclaimed for territory in in_play):
        TOP_UP(turn, max(0, missing))


def deal(turn: Turn, gangs: list[Gang]) -> None:
    for gang in gangs:
        if not times_used(turn, gang.id, DEALT):
            use(turn, gang.id, DEALT)
    DEAL(turn, gangs)


def settle_in(turn: Turn, gang: Gang) -> None:
    """Give a new gang its Settlement and, if the campaign is running, its deal.

    A gang that replaces its player's retired one gets `REJOIN` instead, which brings no more Territories into
    play.
    """
    if turn.rules[HAS_SETTLEMENTS] and not any(territory.home for territory in territories_of(turn, gang.id)):
        grant(turn, gang, "Settlement", home=True)
    if turn.campaign.stage != "running" or times_used(turn, gang.id, DEALT):
        return
    theirs = turn.state.where(Gang, "player", gang.player)
    earlier = [old for old in theirs if old.retired and times_used(turn, old.id, DEALT)]
    if DEAL_IS_COMING(turn):
        turn.reply.tell(gang, f"joins the deal of {turn.words.territories} that opens the next cycle.")
    elif earlier:
        use(turn, gang.id, DEALT)
        REJOIN(turn, gang, earlier[-1])
    else:
        deal(turn, [gang])


def inherit(turn: Turn, gang: Gang, earlier: Gang, most: str) -> None:
    """For `REJOIN`: a player's new gang takes unclaimed Territories, such as their old one left."""
    for territory in unclaimed(turn)[: number_of(turn, most)]:
        territories.hand_over(turn, territory, gang)


def settle_the_landless(turn: Turn) -> None:
    """Give each gang its Settlement and its deal, when a campaign stops being Results only."""
    for gang in list(turn.state.all(Gang)):
        settle_in(turn, gang)
        if gang.retired:
            vacate(turn, gang)
