"""The boons that a rules file gives a Territory or a side: reading them, wording them, and who has which."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from rules.core.base.names import choose
from rules.core.base.refusals import Refusal
from rules.core.base.text import capital, counted, listed
from rules.core.campaign.gangs import find_resource
from rules.core.campaign.house.adopting import keep_rule
from rules.core.campaign.house.rule import HouseRule, house_rules
from rules.core.campaign.house.rules_file import at_place, each_of, read_as
from rules.core.campaign.sides.allegiances import side_names
from rules.core.campaign.sides.own import SideRule
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Record
from rules.core.ledger.records import Gang
from rules.core.ledger.state import State
from rules.dominion.boons.book import KINDS, holdings, is_for, kind_of
from rules.dominion.boons.records import MOST_BOONS, Boon, ClubBoons
from rules.necromunda.switches.rulings import and_laid_up
from rules.territories.own import TerritoryRule
from rules.territories.own_pool import known_territories

NOTHING = "nothing"
"""The `counts_as` of a Territory that gives a gang no boons at all."""


class BoonRule(HouseRule):
    """The house rule that gives a Territory or side its boons. They are in the `ClubBoons` with the same id."""

    what: str = "boon"
    file_key = "boons"

    @property
    def adds_to_the_book(self) -> bool:
        return True

    def details(self, turn: Turn) -> Iterator[str]:
        if own := turn.state.get(ClubBoons, self.id):
            yield from in_words(turn, own)

    def parts(self, state: State) -> list[Record]:
        return [*filter(None, [state.get(ClubBoons, self.id)])]

    def after_removal(self, turn: Turn) -> None:
        if own := turn.state.get(ClubBoons, self.id):
            turn.remove(own)

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        known = [*known_territories(turn), *side_names(turn)]
        for typed, entries in read_as(dict[str, Any], value).items():
            with at_place(typed[:40]):
                name = choose(typed, known, f"{turn.words.territory} or side")
                boons = []
                for place, boon in each_of(Boon, entries):
                    with at_place(place):
                        boons.append(_checked(turn, name, boon))
                if not 1 <= len(boons) <= MOST_BOONS:
                    raise Refusal(f"Give from 1 to {MOST_BOONS} boons.")
                named = {name, *(boon.side for boon in boons)}
                own = (*house_rules(turn.state, SideRule), *house_rules(turn.state, TerritoryRule))
                needs = tuple(rule.id for rule in own if rule.name in named and not rule.adds_to_the_book)
                if turn.state.where(ClubBoons, "name", name):
                    raise Refusal(f"{name} is given twice.")
                rule = keep_rule(turn, BoonRule, name, needs=needs)
                turn.add(ClubBoons(id=rule.id, name=name, boons=tuple(boons)))

    @classmethod
    def to_file(cls, turn: Turn) -> object:
        return {own.name: own.boons for own in turn.state.all(ClubBoons)}


def _source_of(rule: ClubBoons, boon: Boon) -> str:
    """The name under which a boon is shown and used."""
    return f"{rule.name} at Reputation {boon.reputation}" if boon.reputation else rule.name


def every_boon(turn: Turn) -> list[tuple[str, Boon]]:
    """All of the club's boons, each with its source. A button names a boon by its position in this list."""
    return [(_source_of(rule, boon), boon) for rule in turn.state.all(ClubBoons) for boon in rule.boons]


def boons_of(turn: Turn, gang: Gang) -> list[tuple[str, Boon]]:
    """The club's boons that a gang has now, each with its source."""
    if not (rules := turn.state.all(ClubBoons)):
        return []
    held = {territory.name for territory in holdings(turn.state, gang)}
    reputation = find_resource(turn, "reputation").held(turn.state, gang)
    return [
        (_source_of(rule, boon), boon)
        for rule in rules
        if rule.name in held or rule.name == gang.allegiance
        for boon in rule.boons
        if is_for(boon, gang) and reputation >= boon.reputation
        if not boon.links or kind_of(turn.state, rule.name).boons.linked(held) >= boon.links
    ]


def guns_in_words(guns: tuple[str, ...]) -> str:
    return listed(f"{count} free {calling}" for calling, count in Counter(guns).items())


def _one_in_words(turn: Turn, boon: Boon) -> str:
    instead = and_laid_up(turn, "recovery", "becomes {}") or "does no harm"
    needs = (
        boon.side and f"if {boon.side}",
        boon.house and f"for any {boon.house} gang",
        boon.links and f"with {counted(boon.links, 'link')}",
        boon.reputation and f"at Reputation {boon.reputation}",
    )
    gives = (
        boon.hired_guns and f"{guns_in_words(boon.hired_guns)} in a battle",
        boon.hanger_on and f"a free {boon.hanger_on}",
        boon.bars_an_enemy and "name an enemy other than a Leader or Champion, who misses the battle",
        boon.names_the_stake and "you name the stake when challenged",
        boon.saves_a_life and f"one Critical Injury or Memorable Death in each battle {instead}",
        boon.counts_as and f"it counts as {boon.counts_as}",
        boon.bounty_percent and f"bounties pay {boon.bounty_percent}% more",
        boon.outlaw_kills and f"{boon.outlaw_kills} credits for giving an Outlaw a Memorable Death",
        boon.forced_change and f"a forced change of alignment costs {boon.forced_change} Reputation",
        boon.table,
        boon.trade,
    )
    when, what = ([str(part) for part in parts if part] for parts in (needs, gives))
    return capital(", ".join([*when, "; ".join(what)])) + "." if what else ""


def in_words(turn: Turn, rule: ClubBoons) -> Iterator[str]:
    yield from (_one_in_words(turn, boon) for boon in rule.boons)
    if sum(bool(boon.hired_guns) and not boon.reputation for boon in rule.boons) > 1:
        yield "Take one lot of Hired Guns."


def _checked(turn: Turn, name: str, boon: Boon) -> Boon:
    if not _one_in_words(turn, boon):
        raise Refusal('It gives nothing. For a rule that players apply, write table = "…".')
    if boon.links > (links := len(KINDS[name].boons.links) if name in KINDS else 0):
        raise Refusal(f"{name} has {counted(links, 'link')}.")
    if boon.counts_as and (boon.links or boon.reputation or name in side_names(turn)):
        raise Refusal(f"Only a {turn.words.territory} counts as another, and only by side or house.")
    read = {
        "side": boon.side and choose(boon.side, side_names(turn), "side"),
        "counts_as": boon.counts_as and choose(boon.counts_as, [*KINDS, NOTHING], turn.words.territory),
        "table": boon.table.rstrip("."),
        "trade": boon.trade.rstrip("."),
    }
    return boon.model_copy(update=read)
