"""How a club's house rules for the pool and its own words change Dominion's deal and stakes."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.gangs import active_gangs
from rules.core.campaign.house.rule import the_rule
from rules.core.campaign.house.sorts.words import WordsRule
from rules.core.engine.points import Rulebook
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.core.ledger.state import State
from rules.dominion.boons.book import is_bond
from rules.dominion.points import DEAL, HAS_SETTLEMENTS, TOP_UP
from rules.dominion.pool import PER_GANG, fill_pool, to_everyone
from rules.dominion.stakes import in_the_clubs_words
from rules.territories.own_pool import OPENING_POOL, Pool, PoolRule, deal_as_set, pool_rule
from rules.territories.pool import fill_with_whole_decks
from rules.territories.stakes import STAKE_RULE
from rules.territories.territories import DECK_OF_TERRITORIES


def nothing_to_draw(turn: Turn) -> Iterator[str]:
    if all(map(is_bond, turn.rules[DECK_OF_TERRITORIES])):
        yield "The deck would have nothing that every gang can hold"


def has_another_deal(turn: Turn) -> Iterator[str]:
    pool = pool_rule(turn)
    if (pool.whole_deck_for or pool.dealt) and turn.book[DEAL] is not fill_pool:
        yield f"{turn.rules.name} deals in its own way, so leave out whole_deck_for and dealt"


def _fill(pool: Pool, turn: Turn, gangs: list[Gang]) -> None:
    if pool.whole_deck_for:
        decks = ceil(len(active_gangs(turn)) / pool.whole_deck_for)
        fill_with_whole_decks(turn, decks, fresh=to_everyone(turn, gangs))
    else:
        fill_pool(turn, gangs)


def _opening_pool(pool: Pool, turn: Turn, gangs: int) -> int:
    if pool.whole_deck_for:
        return ceil(gangs / pool.whole_deck_for) * len(turn.rules[DECK_OF_TERRITORIES])
    return number_of(turn, PER_GANG) * gangs


def _deal(pool: Pool, turn: Turn, gangs: list[Gang]) -> None:
    _fill(pool, turn, gangs)
    deal_as_set(turn, gangs)


def follow_house_rules(house: Rulebook, state: State) -> None:
    if the_rule(state, WordsRule):
        house.change(STAKE_RULE, in_the_clubs_words)
    if (rule := the_rule(state, PoolRule)) is None:
        return
    pool = rule.pool
    if pool.whole_deck_for or pool.dealt:
        house.set(DEAL, partial(_deal, pool))
        house.set(OPENING_POOL, partial(_opening_pool, pool))
    if pool.whole_deck_for:
        house.set(TOP_UP, lambda turn, _: _fill(pool, turn, []))
    if not pool.settlements:
        house.set(HAS_SETTLEMENTS, False)
