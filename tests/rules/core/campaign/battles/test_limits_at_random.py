"""Seeded results, voids, corrections and undos under a limit, in every system. A failure names its seed."""

from collections import Counter

import pytest

from rules.catalogue import CATALOGUE
from rules.core.campaign.battles.corrections import correct_battle, void_battle
from rules.core.campaign.battles.reporting import EVERY_RESULT, PLAYERS_RESULTS, RESULTS, report_battle
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.limits.dues import Due
from rules.core.campaign.limits.rule import adopt_limits
from rules.core.campaign.undo import undo_entry
from rules.core.campaign.weeks.closing import advance_week
from rules.core.ledger.records import Battle
from tests.support.monkey import ARBITRATOR, PLAYERS, Monkey, rules_of
from tests.support.soak import count

SYSTEMS = list(CATALOGUE.systems)
AWKWARD_SEED = 10
"""It corrects a game whose pay had been taken back, which few seeds do."""


def check(state):
    """Only a gang's first result of a week scores, or a forfeit, and no other has paid it anything."""
    seen = set()
    standing = [battle for battle in state.all(Battle) if battle.status == "reported"]
    for battle in sorted(standing, key=lambda battle: battle.report_entry):
        for gang in battle.gangs:
            is_over = (gang, battle.week) in seen and gang not in battle.absentees
            assert (gang in battle.unscored) == is_over
            seen.add((gang, battle.week))
    paid = Counter()
    for due in state.all(Due):
        battle = state.one(Battle, due.battle)
        if battle.status == "void" or due.gang in battle.unscored:
            paid[due.battle, due.gang, due.resource] += due.granted
    assert not any(paid.values())


@pytest.mark.parametrize("seed", sorted({*range(count(len(SYSTEMS), 200)), AWKWARD_SEED}))
async def test_the_first_result_of_each_week_scores_whatever_is_taken_back(errors, seed):
    monkey = Monkey(None, seed, SYSTEMS[seed % len(SYSTEMS)])
    await monkey.open(weeks_in=0)
    await monkey.perform(ARBITRATOR, adopt_limits(scoring_games=1))
    state = await monkey.state()
    limited_at = state.revision
    has_weeks = rules_of(state)[CALENDAR] is not None
    pick = monkey.random.choice
    for move in range(30):
        player, rival = monkey.random.sample(PLAYERS[:3], 2)
        battle = monkey.random.randint(1, state.count(Battle) or 1)
        calls = [
            void_battle(battle, "why"),
            correct_battle(battle, "why", result=pick(EVERY_RESULT)),
            correct_battle(battle, "why", week=pick([1, 2])),
            undo_entry("why", monkey.random.randint(limited_at + 1, state.revision + 1)),
        ]
        if move == 12 and has_weeks:
            await monkey.perform(ARBITRATOR, advance_week())
        elif move % 2:
            await monkey.perform(ARBITRATOR, pick(calls))
        else:
            result = pick([*RESULTS, *PLAYERS_RESULTS])
            await monkey.perform(player, report_battle(f"Force {rival.user}", result, rematch=True))
        state = await monkey.state()
        check(state)
    assert state.count(Battle)
