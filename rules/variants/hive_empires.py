"""Hive Empires: each Territory lies in a zone of a map, and only a neighbour can attack it."""

from collections.abc import Iterable
from functools import partial
from itertools import product

from rules.core.base.names import choose, find_several, fold, new_name, unknown
from rules.core.base.refusals import Refusal
from rules.core.base.tables import load_toml
from rules.core.base.text import command
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.gangs import Name, acting_gang, find_gang
from rules.core.campaign.uses import times_used
from rules.core.campaign.variants import variant
from rules.core.campaign.weeks.clock import STARTED
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import limit
from rules.core.ledger.record import Key, Lookup, Record, ids_of
from rules.core.ledger.records import Gang
from rules.dominion import points
from rules.dominion.pool import PER_GANG, draw, hand, inherit, open_campaign, to_everyone
from rules.necromunda.between_battles.hangers_on import ANY_NUMBER_AT_FOUNDING
from rules.territories import territories
from rules.territories.changing import copies_of, snags, whereabouts
from rules.territories.map.showing import links_in_words
from rules.territories.moving_in import BROUGHT
from rules.territories.places.atlas import ATLAS, TARGETS, Atlas, Site, atlas_of, spread
from rules.territories.pool import put_in_play
from rules.territories.stakes import (
    NEEDS_STAKE,
    OPEN_STAKES,
    STAKE_RULE,
    STAKES_ARE_FIXED,
)
from rules.territories.territories import HAS_POOL, Territory, hand_over, territories_of, titles, unclaimed
from rules.variants.shared import ALL_TAKEOVER, AMOUNTS, allow_either_deck

COLUMNS = 4
_NAMES = [" ".join(words) for words in product(*load_toml(__package__, "zone_names").values())]
STAKES = "A gang attacks only a zone that is linked to one of its own, or to those of a gang that gives it passage."
VARIANT = variant(
    "hive-empires",
    "Hive Empires",
    "Found your gang with <Hive Empires founding credits> credits. "
    "Reputation does not limit the Hangers-on and Brutes that it starts with.",
    f"Each gang starts with three connected zones, each with a Territory. See {command('territory map')}.",
    f"{STAKES} Give that with {command('territory passage')}. A zone goes with its Territory.",
    of=("dominion",),
    amounts=AMOUNTS["hive-empires"],
)
allow_either_deck(VARIANT)
VARIANT.set(CALENDAR, ALL_TAKEOVER)
VARIANT.set(points.REJOIN, partial(inherit, most=PER_GANG))
VARIANT.set(STAKE_RULE, STAKES)
VARIANT.set(STAKES_ARE_FIXED, True)
VARIANT.set(NEEDS_STAKE, True)
VARIANT.set(points.HAS_SETTLEMENTS, False)
VARIANT.set(ANY_NUMBER_AT_FOUNDING, True)
VARIANT.set(points.LEAST_GANGS, 2)
VARIANT.set(HAS_POOL, False)
VARIANT.set(points.CAN_REFRESH, False)


class Zone(Record):
    """A place on the map. Its id is its Territory's."""

    kind = "zone"
    place: int
    """Zones wind down the map, a row at a time, in this order."""
    linked: tuple[int, ...] = ()

    def label(self, records: Lookup) -> str:
        territory = records.get(Territory, self.id)
        return f"Links of {territory.zone if territory else 'a zone'}"

    def links(self) -> Iterable[Key]:
        return [("territory", number) for number in (self.id, *self.linked)]


class Passage(Record):
    kind = "passage"
    refers_to = ids_of(through="gang", gang="gang")
    through: int
    gang: int


def _position(place: int) -> tuple[int, int]:
    """A zone's column and row. Every other row runs from right to left."""
    row, along = divmod(place, COLUMNS)
    return (COLUMNS - 1 - along if row % 2 else along), row


def _link(turn: Turn, one: int, other: int, *, linked: bool = True) -> None:
    for here, there in ((one, other), (other, one)):
        zone = turn.state.one(Zone, here)
        turn.set(zone, linked=tuple(sorted({*zone.linked, there} if linked else set(zone.linked) - {there})))


def _zone_names(turn: Turn, count: int) -> list[str]:
    taken = zones_of(turn)
    names = [name + " II" * n for n in range(1 + (len(taken) + count) // len(_NAMES)) for name in _NAMES]
    return turn.dice.pick([name for name in names if name not in taken], count)


def _put_on_map(turn: Turn, territory: Territory, zones: list[int]) -> None:
    """Add a zone after those in `zones`.

    It is linked to the last of them, which keeps the map connected. About half are also linked to the zone
    above.
    """
    place = len(zones)
    earlier = {place - 1}
    if turn.dice.pick([True, False])[0] or place % COLUMNS == COLUMNS - 1:
        earlier.add(place - 1 - 2 * (place % COLUMNS))  # The zone above, as the rows wind.
    turn.add(Zone(id=territory.id, place=place))
    for neighbour in (zones[at] for at in sorted(earlier) if at >= 0):
        _link(turn, territory.id, neighbour)
    zones.append(territory.id)


@VARIANT.provides(points.DEAL)
def _lay_out(turn: Turn, gangs: list[Gang]) -> None:
    count = number_of(turn, PER_GANG) * len(gangs)
    zones = [zone.id for zone in turn.state.all(Zone)]
    kinds = draw(turn, count, gangs, fresh=to_everyone(turn, gangs))
    names = _zone_names(turn, count)
    turn.reply.heading("New zones on the map")
    for gang in turn.dice.pick(gangs, len(gangs)):
        for kind in hand(turn, kinds, number_of(turn, PER_GANG)):
            _put_on_map(turn, put_in_play(turn, kind, gang=gang.id, zone=names.pop()), zones)
        turn.reply.tell(gang, titles(t for t in territories_of(turn, gang.id) if t.zone) + ".")
    turn.reply.show(f"See it with {command('territory map')}.")


@VARIANT.on(STARTED, before=open_campaign)
def _map_what_moved_in(turn: Turn) -> None:
    """A sheet has no map, so each gang's Territories are laid side by side, for the Arbitrator to link."""
    if not any(times_used(turn, gang.id, BROUGHT) for gang in turn.state.all(Gang)):
        return
    held = list(turn.state.all(Territory))
    zones = list[int]()
    for territory, name in zip(held, _zone_names(turn, len(held)), strict=True):
        _put_on_map(turn, turn.set(territory, zone=name), zones)
    turn.reply.show(
        f"Each {turn.words.territory} is a zone of {command('territory map')}. "
        f"To match the club's own map, rename and link them with {command('territory zone')}."
    )


def _neighbours(turn: Turn, number: int) -> tuple[int, ...]:
    zone = turn.state.get(Zone, number)
    return zone.linked if zone else ()


@VARIANT.provides(ATLAS)
def _atlas(turn: Turn) -> Atlas:
    lying = ((zone, turn.state.one(Territory, zone.id)) for zone in turn.state.all(Zone))
    return {
        zone.id: Site(
            territory.zone or "", zone.linked, [territory], territory.name, cell=_position(zone.place)
        )
        for zone, territory in lying
    }


def in_reach(turn: Turn, gang: Gang) -> set[int]:
    """The ids of the zones that a gang holds or can attack. One with no zone left may attack any."""
    allies = {gang.id, *(passage.through for passage in turn.state.where(Passage, "gang", gang.id))}
    own = [territory.id for territory in territories_of(turn, gang.id) if territory.zone]
    reach = spread(
        own, partial(_neighbours, turn), lambda zone: turn.state.one(Territory, zone).gang in allies
    )
    return set(reach or turn.state.ids(Zone))


VARIANT.set(TARGETS, in_reach)


@VARIANT.provides(OPEN_STAKES)
def _stakes(turn: Turn, week: int, attacker: Gang, defender: Gang) -> list[Territory]:
    reach = in_reach(turn, attacker)
    return [t for t in territories_of(turn, defender.id) + unclaimed(turn) if t.id in reach or not t.zone]


@action("grant_passage", of=VARIANT)
def grant_passage(turn: Turn, to: Name, allowed: bool = True, gang: Name | None = None) -> None:
    host = acting_gang(turn, gang)
    guest = find_gang(turn, to)
    granted = [p for p in turn.state.where(Passage, "gang", guest.id) if p.through == host.id]
    if host.id == guest.id or bool(granted) == allowed:
        raise Refusal(f"{guest.name} {'has' if allowed else 'has no'} passage through those zones as it is.")
    if allowed:
        turn.add(Passage(id=0, through=host.id, gang=guest.id))
    else:
        turn.remove(granted[0])
    turn.reply.title = f"{host.name} {'opens' if allowed else 'closes'} its zones to {guest.name}"
    turn.reply.ping(guest.player)


def zones_of(turn: Turn) -> dict[str, Territory]:
    return {territory.zone: territory for territory in turn.state.all(Territory) if territory.zone}


def _find_zones(turn: Turn, typed: str | None) -> list[Territory]:
    zones = {fold(name): territory for name, territory in zones_of(turn).items()}
    found = find_several(typed or "", ",;", lambda name: zones.get(fold(name)))
    if strays := [name for name in found if isinstance(name, str)]:
        raise unknown(strays[0], zones_of(turn), "zone")
    return [territory for territory in found if isinstance(territory, Territory)]


@action("edit_zone", of=VARIANT, arbitrators_only=True)
def edit_zone(
    turn: Turn,
    zone: str,
    name: str | None = None,
    link: str | None = None,
    unlink: str | None = None,
    territory: str | None = None,
    holder: Name | None = None,
) -> None:
    edited = zones_of(turn)[choose(zone, zones_of(turn), "zone")]
    for typed, linked in ((link, True), (unlink, False)):
        for other in _find_zones(turn, typed):
            if other.id == edited.id:
                raise Refusal("A zone cannot be linked to itself.")
            _link(turn, edited.id, other.id, linked=linked)
    if len(spread([edited.id], partial(_neighbours, turn))) < turn.state.count(Zone):
        raise Refusal("That would cut the map in two. Link those zones another way first.")
    if name and any(fold(name) == fold(z) and other.id != edited.id for z, other in zones_of(turn).items()):
        raise Refusal(f"Another zone is called {name}.")
    deck = turn.rules[territories.DECK_OF_TERRITORIES]
    kind = choose(territory, deck, turn.words.territory) if territory else edited.name
    warnings = []
    if kind != edited.name and (copies := copies_of(turn, kind)):
        warnings.append(f"{whereabouts(turn, copies)} This puts another copy on the map.")
    edited = turn.set(edited, zone=new_name(name, (), "zone") if name else edited.zone, name=kind)
    if holder is not None and (taker := find_gang(turn, holder)).id != edited.gang:
        warnings += snags(turn, edited, taker)
        hand_over(turn, edited, taker)
    if warnings:
        confirm(turn, f"Change {edited.zone}?", *warnings)
    if not turn.current_step.effects:
        options = "a name, link, unlink, territory or holder"
        raise Refusal(f"That changes nothing about {edited.zone}. Give {options}.")
    turn.reply.title = f"The map changes at {edited.title}"
    turn.reply.say(links_in_words(atlas_of(turn), atlas_of(turn)[edited.id]))


limit(Passage, lambda _, passage: (passage.through, passage.gang), lambda *_: "one passage granted twice")
