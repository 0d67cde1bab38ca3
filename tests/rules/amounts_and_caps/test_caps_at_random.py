"""Random play under every cap, which is then undone."""

import pytest

from rules.core.campaign.amounts.earnings import Earning
from rules.core.campaign.caps.rule import CapsRule, adopt_caps
from rules.core.campaign.house.rule import the_rule
from rules.core.campaign.undo import undo_entry
from rules.core.engine.decisions import Decision
from rules.core.ledger.records import Gang
from rules.territories.territories import Territory
from tests.support.monkey import ARBITRATOR, Monkey, snapshot


@pytest.mark.parametrize(
    "played", [("dominion",), ("dominion", "nomads"), ("dominion-2026",), ("uprising",)], ids="+".join
)
async def test_caps_hold_and_can_be_undone(errors, played, seed=5):
    monkey = Monkey(None, f"{seed} {played}", *played)
    await monkey.open(weeks_in=0)
    opened = await monkey.state()
    capping = adopt_caps(
        rating=400, per_game=20, rise=50, territories=2, battle="30 credits", week="50 credits"
    )
    assert (await monkey.perform(ARBITRATOR, capping)).entry
    for _ in range(80):
        entry = (await monkey.perform(*await monkey.next_move())).entry
        state = await monkey.state()
        for gang in state.where(Gang, "retired", False):
            earnings = state.where(Earning, "gang", gang.id)
            if len(played) == 1:
                assert 0 <= sum(earning.credits for earning in earnings) <= 50 * max(1, state.campaign.week)
            if entry and entry.action != "undo_entry" and not state.campaign.ended:
                held = state.where(Territory, "gang", gang.id)
                owes = any(d.topic == "Territory to drop" for d in state.where(Decision, "gang", gang.id))
                assert len(held) <= 2 or owes or not _is_capped(state)
    for number in range(state.revision, opened.revision, -1):
        await monkey.perform(ARBITRATOR, undo_entry("testing", number))
    assert snapshot(await monkey.state()) == snapshot(opened)


def _is_capped(state):
    return the_rule(state, CapsRule) is not None
