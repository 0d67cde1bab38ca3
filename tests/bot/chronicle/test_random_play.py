"""A chronicle can be made of whatever play leaves behind, in every system and variant."""

import pytest

from rules.core.campaign.lifecycle import end_campaign
from rules.core.ledger.records import Battle
from tests.bot.chronicle.conftest import Chronicle
from tests.support.monkey import ARBITRATOR, OFFERED, Monkey
from tests.support.soak import count


@pytest.mark.parametrize("played", [one for one in OFFERED if len(one) < 3], ids="+".join)
async def test_after_random_play(errors, played, seed=1):
    monkey = Monkey(None, f"{seed} {played}", *played)
    await monkey.open()
    for _ in range(count(60, 120) if played[1:] else 120):
        await monkey.perform(*await monkey.next_move())
    await monkey.perform(ARBITRATOR, end_campaign())
    page = Chronicle(await monkey.chronicle())
    state = await monkey.state()
    assert page.html.count('<article class="battle">') == state.count(Battle, "status", "reported")
    assert page.html.count('id="week-') == state.campaign.week and "\ufdd0" not in page.html
