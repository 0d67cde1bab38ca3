"""The same facts, with the same dice, give the same books by any route and in any order. A seed replays exactly."""

from functools import partial

import pytest

from rules.territories.territories import Territory
from tests.rules.routes import routes
from tests.rules.routes.stories import GANGS, SYSTEMS, VARIANTS, make_rounds, new_table
from tests.support.soak import count

EVERY_SYSTEM = SYSTEMS + VARIANTS
TELLINGS = 4
"""How many seeds each story has in a soak."""


def _any_of(table, choices, plainly):
    chosen = choices[0] if plainly else table.chance.choice(choices)
    table.told.append(chosen.__name__)
    return chosen


def _in_order(table, things, plainly):
    return list(things) if plainly else table.chance.sample(things, len(things))


async def _linked_zones(table, games):
    """Only one game has a stake, since a zone that is won changes what others are linked to."""
    game = games[0]
    asked = await table.player(game.gang)("battle report", opponent=game.opponent, result="win", rematch=True)
    if not asked.stopped:
        await table.player(game.gang).press(asked, "Retract")
        return {}
    return {game.gang: asked.buttons[0].partition(" (")[0]}


async def _stakes(table, games):
    """For each game, an unclaimed Territory or else one of the opponent's."""
    if table.system.variant == "hive-empires":
        return await _linked_zones(table, games)
    state = await table.state()
    pool = state.where(Territory, "unclaimed", True)
    stakes = {}
    staked = [game for game in games if game.is_for_a_stake and table.system.has_stakes]
    for game in staked[: table.system.stakes_a_round]:
        theirs = [t for t in state.all(Territory) if t.gang == GANGS.index(game.opponent) + 1 and not t.home]
        if open_to_it := pool or theirs:
            stakes[game.gang] = f"#{open_to_it.pop().id}"
    return stakes


async def _has_a_dome(table, game, stake):
    """A Collapsed Dome raises a choice that can injure, which rightly stays open a week longer if it comes later."""
    gangs = [GANGS.index(gang) + 1 for gang in (game.gang, game.opponent)]
    domes = (t for t in (await table.state()).all(Territory) if t.name == "Collapsed Dome")
    return any(dome.gang in gangs or (stake and dome.answers_to(stake)) for dome in domes)


async def _tell_round(table, games, plainly):
    stakes = await _stakes(table, games)
    for gang in _in_order(table, GANGS, plainly):
        await _any_of(table, routes.DEFAULT_ROUTES, plainly)(table, gang)
    await _any_of(table, routes.SLIPS, plainly)(table)
    may_wait = [game for game in games if not await _has_a_dome(table, game, stakes.get(game.gang))]
    late = [game for game in may_wait if _any_of(table, routes.TIMINGS, plainly)(table, game)]
    await _tell_games(table, [game for game in games if game not in late], stakes, plainly)
    table.put_off.append(partial(_tell_games, table, late, stakes, plainly))


async def _tell_games(table, games, stakes, plainly):
    """Plainly, an Ascendancy roll comes before all that it affects."""
    turns = []
    for game in _in_order(table, games, plainly):
        battle = await _any_of(table, routes.RESULT_ROUTES, plainly)(table, game, stakes.get(game.gang))
        if table.system.name == "uprising":
            for gang, enemy in ((game.gang, game.opponent), (game.opponent, game.gang)):
                table.took_out[gang] = int(enemy in game.casualties)
            turns.append(partial(routes.enter_ascendancy_roll, table, battle, game))
            turns.append(partial(routes.buy_a_knife, table, game.gang))
        for gang in (game.gang, game.opponent) if table.system.has_fighters else ():
            route = _any_of(table, routes.CASUALTY_ROUTES, plainly)
            turns.append(partial(route, table, battle, gang, game.casualties.get(gang)))
    for turn in _in_order(table, turns, plainly):
        await turn()


async def _tell(system, story, seed=None):
    """The books once all is told, and the routes that the seed picked. With no seed, it is told plainly."""
    plainly = seed is None
    table = await new_table(system, seed)
    for week, played in enumerate(make_rounds(system, story), system.first_week):
        table.club.dice.always = played.face
        await _tell_round(table, played.games, plainly)
        if system.has_weeks:
            await table.club.arbitrator.confirms("arbitrator advance")
            table.late_for = week
        while table.put_off:
            await table.put_off.pop()()
        table.late_for = None
    if not (await table.state()).campaign.ending:
        await _any_of(table, routes.SLIPS, plainly)(table)
    return await table.books(), table.told


@pytest.mark.usefixtures("tabletop")
@pytest.mark.parametrize("story", range(count(len(EVERY_SYSTEM), 720)))
async def test_the_same_facts_give_the_same_books(story):
    system = EVERY_SYSTEM[story % len(EVERY_SYSTEM)]
    expected, _ = await _tell(system, story)
    for seed in range(story * TELLINGS, story * TELLINGS + count(1, TELLINGS)):
        books, told = await _tell(system, story, seed)
        assert books == expected, f"{system}, seed {seed}, by {', '.join(told)}"
