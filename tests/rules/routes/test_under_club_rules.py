"""Under random club rules, a result that was wrong and mended, or a game that was taken back, leaves no trace.

A rule sees the campaign as it stands, so games are told in one order, and each in its week.
"""

import pytest
import tomli_w

from rules.core.campaign.club_rules.marks import marks_on
from rules.core.campaign.club_rules.moments import OF_A_BATTLE
from rules.core.campaign.club_rules.outcomes.verbs import VERBS
from rules.dominion.boons.book import is_bond
from rules.territories.own_pool import known_territories
from rules.territories.territories import unclaimed
from tests.rules.routes import routes
from tests.rules.routes.stories import GANGS, SYSTEMS, make_rounds, new_table
from tests.rules.routes.test_same_books import _any_of, _stakes
from tests.support.random_rules import FURNITURE, RandomRules
from tests.support.soak import count

ENOUGH_TO_DEAL = 30
ON_TO_THE_END = tuple(verb for verb in VERBS if verb not in ("end", "next_phase"))
RESULT_ROUTES = [route for route in routes.RESULT_ROUTES if route is not routes.by_the_opponent]
"""Who reports decides which gang a rule deals to first."""


async def _bring(table, rules):
    await table.club.arbitrator.confirms(
        "campaign import", file=("rules.toml", tomli_w.dumps(rules).encode())
    )


def _draws_at_a_battle(rule):
    return rule["when"] in OF_A_BATTLE and any(
        "territories" in outcome
        or outcome.get("top_up") == "territories"
        or isinstance(outcome.get("pool"), int)
        for outcome in rule["do"]
    )


async def _make_the_pool_alike(table, rules, chance):
    """A fixed face draws by place in the pool, so what a wrong result drew would shift the draws that rightly stand."""
    turn = RandomRules(await table.state(), 0).turn
    # A gang that has a Bond cannot stake another.
    name = chance.choice([name for name in known_territories(turn) if not is_bond(name)])
    for territory in unclaimed(turn):
        await table.club.arbitrator.does("territory pool", change="remove", territory=territory.name)
    for _ in range(ENOUGH_TO_DEAL):
        asked = await table.club.arbitrator("territory pool", change="add", territory=name)
        if "Confirm" in asked.buttons:
            await table.club.arbitrator.press(asked, "Confirm")
    for outcome in (outcome for rule in rules["rules"] for outcome in rule["do"] if "pool" in outcome):
        outcome["pool"] = [name]


async def _tell(system, story, seed=None):
    plainly = seed is None
    table = await new_table(system, seed)
    await _bring(table, FURNITURE | {"points": {"win": 3}})
    maker = RandomRules(await table.state(), story, ON_TO_THE_END)
    rules = maker.file()
    if any(map(_draws_at_a_battle, rules["rules"])):
        await _make_the_pool_alike(table, rules, maker.chance)
    await _bring(table, rules)
    for played in make_rounds(system, story):
        table.club.dice.always = played.face
        await _any_of(table, routes.SLIPS, plainly)(table)
        for game in played.games:
            # A rule of the game before may have dealt what was unclaimed.
            stakes = await _stakes(table, [game])
            battle = await _any_of(table, RESULT_ROUTES, plainly)(table, game, stakes.get(game.gang))
            for gang in (game.gang, game.opponent) if system.has_fighters else ():
                await routes.by_my_turn(table, battle, gang, game.casualties.get(gang))
        if system.has_weeks:
            await table.club.arbitrator.confirms("arbitrator advance")
    turn = RandomRules(await table.state(), story).turn
    marks = {gang: {mark.name for mark in marks_on(turn, number)} for number, gang in enumerate(GANGS, 1)}
    return await table.books() | {"marks": marks}, table.told


@pytest.mark.usefixtures("tabletop")
@pytest.mark.parametrize("story", range(count(len(SYSTEMS), 400)))
async def test_the_same_results_give_the_same_books(story):
    system = SYSTEMS[story % len(SYSTEMS)]
    expected, _ = await _tell(system, story)
    for seed in range(story * 2, story * 2 + count(1, 2)):
        books, told = await _tell(system, story, seed)
        assert books == expected, f"{system}, seed {seed}, by {', '.join(told)}"
