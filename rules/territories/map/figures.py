"""What a club's rules can read from the map."""

from collections.abc import Callable, Collection, Iterator

from rules.core.campaign.club_rules.figures import Measure
from rules.core.engine.points import Ruleset
from rules.core.engine.turn import Turn
from rules.core.engine.words import WORDS
from rules.core.ledger.record import Lookup, Record, Title, ids_of
from rules.core.ledger.records import Gang
from rules.territories.moves import moves_of
from rules.territories.places.atlas import ATLAS, Atlas, atlas_of, next_to, places_of, spread
from rules.territories.territories import Territory

LARGEST = "largest_group"


class Home(Record):
    """The place that an Arbitrator has made a gang's home on the map. Its id is the gang's."""

    kind = "home on the map"
    refers_to = ids_of(id="gang")
    place: Title

    def label(self, records: Lookup) -> str:
        gang = records.get(Gang, self.id)
        return f"The home of {gang.name if gang else 'a gang'}"


def _held_since(turn: Turn, territory: Territory) -> int:
    """The entry in which a Territory came to its holder."""
    earlier = turn.before.get(Territory, territory.id)
    if earlier is None or earlier.gang != territory.gang:
        return turn.before.revision + 1
    past, moves = moves_of(turn, territory)
    return max((at[0] for at in moves if past.in_force(at)), default=0)


def fixed_homes(turn: Turn, gang: int) -> set[int]:
    """The place that an Arbitrator has named, or else those of the gang's home Territories."""
    home = turn.state.get(Home, gang)

    def is_home(territory: Territory) -> bool:
        if home:
            return home.place == (territory.zone or territory.name)
        return territory.home and territory.gang == gang

    return {number for number, site in atlas_of(turn).items() if any(map(is_home, site.territories))}


def _homes(turn: Turn, gang: int) -> set[int]:
    """A gang that has no fixed home on the map counts from the place that it has held longest."""
    if fixed := fixed_homes(turn, gang):
        return fixed
    held = ((t, n) for n, site in atlas_of(turn).items() for t in site.territories if t.gang == gang)
    ages = [(_held_since(turn, territory), territory.id, number) for territory, number in held]
    return {min(ages)[-1]} if ages else set()


def _joined(atlas: Atlas, start: Collection[int], own: set[int]) -> set[int]:
    return set(spread(own.intersection(start), lambda place: own.intersection(atlas[place].linked)))


def _groups(turn: Turn, gang: Gang) -> Iterator[set[int]]:
    atlas = atlas_of(turn)
    left = places_of(atlas, gang.id)
    while left:
        yield (group := _joined(atlas, [min(left)], left))
        left -= group


def _places(turn: Turn, gang: Gang) -> set[int]:
    return places_of(atlas_of(turn), gang.id)


def joined_to_home(turn: Turn, gang: Gang) -> int:
    return len(_joined(atlas_of(turn), _homes(turn, gang.id), _places(turn, gang)))


def largest_group(turn: Turn, gang: Gang) -> int:
    return max(map(len, _groups(turn, gang)), default=0)


def _rivals_near(atlas: Atlas, places: set[int], gang: Gang) -> set[int]:
    return {holder for place in places | next_to(atlas, places) for holder in atlas[place].holders} - {
        gang.id
    }


def _on_the_border(turn: Turn, gang: Gang) -> int:
    return sum(bool(_rivals_near(atlas_of(turn), {place}, gang)) for place in _places(turn, gang))


def _unclaimed_neighbours(turn: Turn, gang: Gang) -> int:
    atlas = atlas_of(turn)
    return sum(not atlas[place].holders for place in next_to(atlas, _places(turn, gang)))


def _measure(key: str, of: Callable[[Turn, Gang], int], *other_names: str) -> Measure:
    return Measure(key, of, other_names, is_kept=lambda turn: turn.rules[ATLAS] is not None)


MAP_MEASURES = (
    _measure("joined_to_home", joined_to_home, "Territories joined to home", "connected to home", "joined"),
    _measure(LARGEST, largest_group, "largest joined group"),
    _measure(
        "cut_off", lambda t, gang: len(_places(t, gang)) - joined_to_home(t, gang), "Territories cut off"
    ),
    _measure("groups", lambda turn, gang: len(list(_groups(turn, gang)))),
    _measure(
        "neighbours",
        lambda turn, gang: len(_rivals_near(atlas_of(turn), _places(turn, gang), gang)),
        "neighbouring gangs",
        "neighbors",
    ),
    _measure("border", _on_the_border, "border Territories"),
    _measure("unclaimed_neighbours", _unclaimed_neighbours),
)


def figure_names(rules: Ruleset) -> dict[str, str]:
    words = rules[WORDS]
    return {
        "joined_to_home": f"{words.territories} joined to home",
        LARGEST: f"{words.territories} in the largest group",
        "cut_off": f"{words.territories} cut off",
        "groups": f"groups of {words.territories}",
        "neighbours": f"neighbouring {words.gangs}",
        "border": f"border {words.territories}",
        "unclaimed_neighbours": f"unclaimed {words.territories} next door",
    }


def largest_groups(turn: Turn) -> dict[str, dict[int, int]]:
    """A column of the standings, so that a Triumph or a tie-break can go by it."""
    return {LARGEST: {gang.id: largest_group(turn, gang) for gang in turn.state.all(Gang)}}
