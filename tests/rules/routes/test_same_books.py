"""The same facts, with the same dice, give the same books by any route and in any order. A seed replays exactly."""

import pytest

from rules.territories.territories import Territory
from tests.rules.routes import routes
from tests.rules.routes.stories import GANGS, SYSTEMS, make_rounds, new_table
from tests.support.soak import count

TELLINGS = 4
"""How many seeds each story has in a soak."""


def _any_of(table, choices, plainly):
    chosen = choices[0] if plainly else table.chance.choice(choices)
    table.told.append(chosen.__name__)
    return chosen


def _in_order(table, things, plainly):
    return list(things) if plainly else table.chance.sample(things, len(things))


async def _stakes(table, games):
    """For each game, an unclaimed Territory or else one of the opponent's."""
    state = await table.state()
    pool = state.where(Territory, "unclaimed", True)
    stakes = {}
    for game in (game for game in games if game.is_for_a_stake and table.system.has_stakes):
        theirs = [t for t in state.all(Territory) if t.gang == GANGS.index(game.opponent) + 1 and not t.home]
        if open_to_it := pool or theirs:
            stakes[game.gang] = f"#{open_to_it.pop().id}"
    return stakes


async def _tell_round(table, games, plainly):
    stakes = await _stakes(table, games)
    for gang in _in_order(table, GANGS, plainly):
        await _any_of(table, routes.DEFAULT_ROUTES, plainly)(table, gang)
    await _any_of(table, routes.SLIPS, plainly)(table)
    turns = []
    for game in _in_order(table, games, plainly):
        battle = await _any_of(table, routes.RESULT_ROUTES, plainly)(table, game, stakes.get(game.gang))
        turns += [(battle, gang, game.casualties.get(gang)) for gang in (game.gang, game.opponent)]
    for turn in _in_order(table, turns, plainly) if table.system.has_fighters else ():
        await _any_of(table, routes.CASUALTY_ROUTES, plainly)(table, *turn)


async def _tell(system, story, seed=None):
    """The books once all is told, and the routes that the seed picked. With no seed, it is told plainly."""
    plainly = seed is None
    table = await new_table(system, seed)
    for played in make_rounds(system, story):
        table.club.dice.always = played.face
        await _tell_round(table, played.games, plainly)
        if system.has_weeks:
            await table.club.arbitrator.confirms("arbitrator advance")
        while table.put_off:
            await table.put_off.pop()()
    await _any_of(table, routes.SLIPS, plainly)(table)
    return await table.books(), table.told


@pytest.mark.usefixtures("tabletop")
@pytest.mark.parametrize("story", range(count(len(SYSTEMS), 500)))
async def test_the_same_facts_give_the_same_books(story):
    system = SYSTEMS[story % len(SYSTEMS)]
    expected, _ = await _tell(system, story)
    for seed in range(story * TELLINGS, story * TELLINGS + count(2, TELLINGS)):
        books, told = await _tell(system, story, seed)
        assert books == expected, f"{system}, seed {seed}, by {', '.join(told)}"
