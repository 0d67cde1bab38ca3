"""A club's changes to the pool. Before the start they are a house rule, and after it they are made at once."""

from collections import Counter
from collections.abc import Iterator

from pydantic import BaseModel, Field

from rules.core.base.names import choose, unknown
from rules.core.base.refusals import Refusal
from rules.core.base.text import capital, command, labelled, listed, strong
from rules.core.campaign.calendar import phase_name
from rules.core.campaign.gangs import active_gangs
from rules.core.campaign.house.adopting import keep_rule
from rules.core.campaign.house.rule import HouseRule, house_rules, the_rule
from rules.core.campaign.house.rules_file import Part, at_place, read_as
from rules.core.campaign.house.sorts.phases import end_phase_with_this_week, own_phases
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm
from rules.core.engine.points import Rulebook, Ruleset, Slot, Sources
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Title
from rules.core.ledger.records import Gang
from rules.core.ledger.state import State
from rules.territories import territories
from rules.territories.changing import copies_of, whereabouts
from rules.territories.own import TerritoryRule, keeps_territories
from rules.territories.pool import deal_from_pool, discard, put_in_play, too_few
from rules.territories.stakes import reserved_stakes
from rules.territories.territories import (
    BOOK_TERRITORIES,
    DECK_OF_TERRITORIES,
    HAS_POOL,
    WITH_TERRITORIES,
    Territory,
    titles,
    unclaimed,
)

CHANGES = ("add", "remove")
MOST_IN_PLAY = 3000
MOST_IN_A_POOL = 200
MOST_DEALT = 10
POOL_FAULTS = Sources[[Turn], str]("why a system cannot play with the pool that a club has asked for")
OPENING_POOL = Slot[[Turn, int], int](
    "how many Territories the pool will have for the opening deal, given the number of gangs", 0
)


class Pool(BaseModel, frozen=True):
    """How a pool of Territories is made."""

    deck: tuple[Title, ...] = Field(default=(), max_length=MOST_IN_A_POOL)
    """The Territories to draw from. If empty, the book's deck is used."""
    add: tuple[Title, ...] = Field(default=(), max_length=MOST_IN_A_POOL)
    remove: tuple[Title, ...] = Field(default=(), max_length=MOST_IN_A_POOL)
    whole_deck_for: int = Field(default=0, ge=0)
    """The pool gets one whole deck for every so many gangs. With 0, the pool is drawn as the book says."""
    dealt: int = Field(default=0, ge=0, le=MOST_DEALT)
    settlements: bool = True
    ends_phase: str = ""
    """A phase that ends with the week in which the pool runs out."""


class _PoolInAFile(Pool, Part, frozen=True):
    whole_deck_for: int = Field(default=0, ge=0, le=1000)


class PoolRule(HouseRule):
    what: str = "pool"
    file_key = "pool"
    only_one = True
    pool: Pool

    def details(self, turn: Turn) -> Iterator[str]:
        pool = self.pool
        lines = (
            pool.deck and f"The deck is {listed(pool.deck)}.",
            pool.remove and f"Never drawn: {listed(pool.remove)}.",
            pool.whole_deck_for
            and f"The pool has the whole deck, once for every {pool.whole_deck_for} gangs.",
            pool.add and f"Also in the pool at the start: {listed(pool.add)}.",
            pool.dealt
            and f"Each {turn.words.gang} is dealt {turn.words.so_many_territories(pool.dealt)} from the pool.",
            pool.ends_phase in _early_phases(turn)
            and f"{pool.ends_phase} ends with the week in which the pool runs out.",
            not pool.settlements and "No gang has a Settlement of its own.",
        )
        yield from ([line for line in lines if isinstance(line, str) and line] or ["As the book has it."])

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        if keeps_territories(book):
            house.change(DECK_OF_TERRITORIES, self._deck)

    def _deck(self, names: tuple[str, ...], rules: Ruleset) -> tuple[str, ...]:
        if self.pool.deck:
            names = (*self.pool.deck, *(name for name in names if name not in rules[BOOK_TERRITORIES]))
        return tuple(name for name in dict.fromkeys(names) if name not in self.pool.remove)

    def after_import(self, turn: Turn, old: HouseRule | None) -> None:
        if turn.campaign.stage != "founding":
            how = command("territory pool")
            turn.reply.say(f"The opening pool and deal are made, and stay. Change them with {how}.")

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        require_pool(turn)
        given = read_as(_PoolInAFile, value).model_dump()
        known = known_territories(turn)
        for key in ("deck", "add", "remove"):
            with at_place(key):
                given[key] = [choose(name, known, turn.words.territory) for name in given[key]]
        if given["ends_phase"]:
            with at_place("ends_phase"):
                given["ends_phase"] = choose(
                    given["ends_phase"], _early_phases(turn), "phase before the last"
                )
        _keep(turn, Pool(**given))

    @classmethod
    def to_file(cls, turn: Turn) -> Pool:
        """The pool for a rules file, without `ends_phase` if the calendar no longer has that phase."""
        pool = pool_rule(turn)
        return pool if pool.ends_phase in _early_phases(turn) else pool.model_copy(update={"ends_phase": ""})


def known_territories(turn: Turn) -> list[str]:
    names = (*turn.rules[DECK_OF_TERRITORIES], *turn.rules[BOOK_TERRITORIES], *_own_territories(turn))
    return list(dict.fromkeys(names))


def _own_territories(turn: Turn) -> dict[str, int]:
    return {rule.name: rule.id for rule in house_rules(turn.state, TerritoryRule) if not rule.resource}


def require_pool(turn: Turn) -> None:
    if not turn.rules[HAS_POOL]:
        raise Refusal(f"{turn.rules.name} has no pool of unclaimed {turn.words.territories}.")
    if not known_territories(turn):
        territories.require_territories(turn)


def pool_rule(turn: Turn) -> Pool:
    rule = the_rule(turn.state, PoolRule)
    return rule.pool if rule else Pool()


def _keep(turn: Turn, pool: Pool) -> None:
    if max(len(pool.add), len(pool.remove)) > MOST_IN_A_POOL:
        raise Refusal(f"Up to {MOST_IN_A_POOL} {turn.words.territories} can be added, and as many removed.")
    named = {*pool.deck, *pool.add, *pool.remove}
    needs = tuple(number for name, number in _own_territories(turn).items() if name in named)
    old = the_rule(turn.state, PoolRule)
    name = old.name if old else f"{capital(turn.words.territory)} pool"
    rule = keep_rule(turn, PoolRule, name, pool=pool, needs=needs)
    if faults := POOL_FAULTS(turn):
        raise Refusal(f"{faults[0]}.")
    if pool == Pool():
        turn.remove(rule)


def _change_before_the_deal(turn: Turn, adding: bool, name: str) -> None:
    pool = pool_rule(turn)
    added = list(pool.add)
    removed = list(pool.remove)
    if name in (opposite := removed if adding else added):
        opposite.remove(name)
    elif adding or name in turn.rules[DECK_OF_TERRITORIES]:
        (added if adding else removed).append(name)
    else:
        raise Refusal(f"{name} is not in the deck, so it will not be drawn.")
    _keep(turn, pool.model_copy(update={"add": tuple(added), "remove": tuple(removed)}))


@action("change_pool", "open", of=WITH_TERRITORIES, arbitrators_only=True)
def change_pool(turn: Turn, change: str, territory: str, reason: str | None = None) -> None:
    require_pool(turn)
    adding = choose(change, CHANGES, "change") == "add"
    if turn.campaign.stage == "founding":
        _change_before_the_deal(
            turn, adding, choose(territory, known_territories(turn), turn.words.territory)
        )
        return
    if adding:
        if len(turn.state.all(Territory)) >= MOST_IN_PLAY:
            raise Refusal(f"A campaign has up to {MOST_IN_PLAY:,} {turn.words.territories}.")
        name = choose(territory, known_territories(turn), turn.words.territory)
        if copies := copies_of(turn, name):
            confirm(
                turn,
                f"Add another {name}?",
                f"{whereabouts(turn, copies)} This puts another copy in the pool.",
            )
        added = put_in_play(turn, name)
        turn.reply.title = f"{added.name} joins the pool"
        turn.reply.say(territories.territory_line(turn, added))
    else:
        if not (named := [t for t in unclaimed(turn) if t.answers_to(territory, knowing=True)]):
            raise unknown(
                territory, dict.fromkeys(t.name for t in unclaimed(turn)), f"unclaimed {turn.words.territory}"
            )
        if not (free := [t for t in named if t.id not in reserved_stakes(turn, set())]):
            raise Refusal(
                f"{named[0].name} is at stake in a challenge or a {turn.words.battle}, so it stays for now."
            )
        discard(turn, free[-1])
        turn.reply.title = f"{free[-1].name} leaves the pool"
    turn.reply.show("", f"{strong('Unclaimed:')} {titles(unclaimed(turn))}")


def _short_at_the_start(turn: Turn, each: int) -> str | None:
    """How the opening deal would fall short, for the gangs that have joined so far."""
    gangs = max(1, len(active_gangs(turn)))
    free = OPENING_POOL(turn, gangs)
    return f"As things stand: {too_few(turn, free, gangs, each)}" if free < gangs * each else None


def deal_as_set(turn: Turn, gangs: list[Gang]) -> None:
    """Deal each gang as many Territories as the club has set. A shortfall at the start is confirmed first."""
    each = pool_rule(turn).dealt
    # If the pool is too small for even one gang, the Arbitrator confirmed that when setting the deal.
    may_surprise = turn.before.campaign.stage == "founding" and each <= OPENING_POOL(turn, 1)
    if (short := deal_from_pool(turn, gangs, each)) and may_surprise:
        confirm(turn, f"Start with fewer than {each} each?", *short)


@action("deal_territories", "open", of=WITH_TERRITORIES, arbitrators_only=True)
def deal_territories(turn: Turn, each: int) -> None:
    """Deal `each` Territories to every gang.

    Before the start, this only sets how many each gang will be dealt, including any that joins late.
    """
    require_pool(turn)
    if not 0 <= each <= MOST_DEALT:
        raise Refusal(f"Each {turn.words.gang} is dealt from 0 to {MOST_DEALT}.")
    if turn.campaign.stage == "founding":
        _keep(turn, pool_rule(turn).model_copy(update={"dealt": each}))
        if warning := _short_at_the_start(turn, each):
            confirm(turn, f"Deal up to {each} each at the start?", warning)
        return
    turn.reply.title = f"{capital(turn.words.territories)} are dealt"
    short = deal_from_pool(turn, active_gangs(turn), each)
    if not turn.state.changed(Territory):
        raise Refusal(f"That deals nothing. The pool must have one for every {turn.words.gang}.")
    if short:
        confirm(turn, f"Deal fewer than {each} each?", *short)
    territories.show_pool(turn)


def end_phase_early(turn: Turn) -> None:
    """If the pool is empty as a week closes, shorten the phase named by `ends_phase`, so that the next opens."""
    name = pool_rule(turn).ends_phase
    if name and name == phase_name(turn) and not unclaimed(turn) and end_phase_with_this_week(turn):
        turn.reply.say(f"Every {turn.words.territory} is held, so {name} ends early.")


def add_extras(turn: Turn) -> None:
    """Put the club's extra Territories in the pool, except any that a campaign brought when it moved in."""
    brought = [territory for territory in turn.before.all(Territory) if not territory.home]
    spare = Counter(t.name for t in brought) - Counter(turn.rules[DECK_OF_TERRITORIES])
    if wanted := Counter(pool_rule(turn).add) - (spare | Counter(t.name for t in brought if t.unclaimed)):
        added = [put_in_play(turn, name) for name in wanted.elements()]
        turn.reply.say(labelled("Also in the pool", f"{titles(added)}."))


def _early_phases(turn: Turn) -> list[str]:
    return [phase.name for phase in own_phases(turn)[:-1]]
