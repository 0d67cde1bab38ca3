"""The map that a club's links make, the pool that it needs, and stakes that must touch."""

from collections.abc import Iterator
from math import inf

from rules.core.base.refusals import Refusal
from rules.core.campaign.gangs import active_gangs
from rules.core.campaign.house.adopting import keep_rule
from rules.core.campaign.house.applying import full_book
from rules.core.campaign.house.rule import HouseRule, house_rules, the_rule
from rules.core.campaign.house.rules_file import read_as
from rules.core.engine.points import Rulebook, Ruleset
from rules.core.engine.secrets import SECRETS
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.core.ledger.state import State
from rules.territories.own import TerritoryRule, links_of
from rules.territories.own_pool import pool_rule
from rules.territories.places.atlas import ATLAS, Atlas, Site, atlas_of, places_of, spread
from rules.territories.pool import put_in_play
from rules.territories.stakes import OPEN_STAKES, STAKE_LIMITS, STAKE_PROVISO, by_the_ruling
from rules.territories.territories import DECK_OF_TERRITORIES, HAS_POOL, OTHER_TERRITORIES, Territory, titles

MUST_TOUCH = "It must be linked on the map to a Territory that the attacker holds."


def names_on_the_map(turn: Turn) -> list[str]:
    """The true name of each place on a club's map. A place's number is its position here."""
    known = {*turn.rules[DECK_OF_TERRITORIES], *turn.rules[OTHER_TERRITORIES]}
    return [name for name in links_of(turn.state) if name in known]


def club_atlas(turn: Turn) -> Atlas:
    numbers = {name: number for number, name in enumerate(names_on_the_map(turn))}
    links = links_of(turn.state)
    spots = {rule.name: rule.at for rule in house_rules(turn.state, TerritoryRule)}
    aliases = {secret.name: secret.alias for secret in turn.rules[SECRETS]}
    lying: dict[str, list[Territory]] = {name: [] for name in numbers}
    for territory in turn.state.all(Territory):
        if territory.name in lying and not territory.discarded:
            lying[territory.name].append(territory)
    return {
        number: Site(
            aliases.get(name, name),
            sorted(numbers[other] for other in links[name] if other in numbers),
            lying[name],
            at=spots.get(name),
        )
        for name, number in numbers.items()
    }


def put_places_in_play(turn: Turn, *, fresh: bool = False) -> list[Territory]:
    """Add to the pool each place of a club's map that is not in play. A discarded one returns only if `fresh`."""
    if not (turn.rules[HAS_POOL] and (names := names_on_the_map(turn))):
        return []
    in_play = {t.name for t in turn.state.all(Territory) if not (t.discarded and fresh)}
    unwanted = in_play.union(pool_rule(turn).remove)
    return [put_in_play(turn, name) for name in names if name not in unwanted]


def fill_the_map(turn: Turn) -> None:
    """As a campaign starts, and whenever its map grows, every place comes into play."""
    if turn.campaign.stage != "running" or turn.call.action == "undo_entry":
        return
    is_due = turn.state.changed(HouseRule) or turn.before.campaign.stage == "founding"
    if is_due and (added := put_places_in_play(turn)):
        turn.reply.say(f"From the map, new to the pool: {titles(added)}.")


def _touching(turn: Turn, options: list[Territory], week: int, attacker: Gang) -> list[Territory]:
    """A gang that has nothing on the map may stake anything, and one that is walled in whatever is nearest."""
    atlas = atlas_of(turn)
    if not (own := places_of(atlas, attacker.id)):
        return options
    steps = spread(own, lambda place: atlas[place].linked)
    away = {territory.id: steps[place] for place in steps for territory in atlas[place].territories}
    if touching := [territory for territory in options if away.get(territory.id, inf) <= 1]:
        return touching
    rivals = (gang for gang in active_gangs(turn) if gang.id != attacker.id)
    anywhere = (territory for rival in rivals for territory in by_the_ruling(turn, week, attacker, rival))
    nearest = min((away.get(territory.id, inf) for territory in anywhere), default=inf)
    return [territory for territory in options if away.get(territory.id, inf) <= nearest]


class TouchRule(HouseRule):
    what: str = "stakes on the map"
    file_key = "stake_must_touch"
    only_one = True

    def details(self, turn: Turn) -> Iterator[str]:
        words = turn.words
        yield words.reword("A stake must be linked on the map to a Territory that the attacker holds.")
        yield f"A {words.gang} that holds none may stake any, and one that is walled in may stake the nearest."

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        house.add(STAKE_LIMITS, _touching)
        house.set(STAKE_PROVISO, MUST_TOUCH)

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        set_touching(turn, read_as(bool, value))

    @classmethod
    def to_file(cls, turn: Turn) -> bool | None:
        return stakes_must_touch(turn) or None


def stakes_must_touch(turn: Turn) -> bool:
    return the_rule(turn.state, TouchRule) is not None


def set_touching(turn: Turn, wanted: bool) -> None:
    rule = the_rule(turn.state, TouchRule)
    if wanted and not rule:
        if turn.book[ATLAS]:
            raise Refusal(f"{turn.rules.name} has its own map, on which stakes must touch already.")
        if not full_book(turn)[OPEN_STAKES]:
            raise Refusal(f"Nothing is ever at stake in {turn.rules.name}.")
        keep_rule(turn, TouchRule, "Stakes must touch")
    elif rule and not wanted:
        turn.remove(rule)
        turn.reply.say("A stake need no longer touch what the attacker holds.")
