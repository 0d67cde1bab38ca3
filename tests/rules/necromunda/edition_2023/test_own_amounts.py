"""A club's own amounts for captives, bounties and Prison Break."""

import pytest

from rules.core.campaign.amounts.named import BY_NAME, set_amount
from rules.core.engine.points import Rulebook, Ruleset
from tests.rules.helpers import capture
from tests.support.names import HARVEST


@pytest.fixture
def amount(monkeypatch):
    """Change a named amount for every campaign, as a later rulebook would."""
    changed = Rulebook("The club")
    books = Ruleset.__getitem__
    monkeypatch.setattr(
        Ruleset, "__getitem__", lambda rules, point: changed.values.get(point) or books(rules, point)
    )

    def change(name, to):
        changed.values.pop(BY_NAME[name], None)
        set_amount(changed, name, to)

    return change


async def test_a_captive_sells_for_the_clubs_share(rosters, amount):
    amount("Captive sale percent", "30")
    await capture(rosters)
    await rosters.order.confirms("captive abandon", fighter="Cole")
    # 30% of 75 is 22.5.
    assert "+25 credits" in await rosters.chaos.confirms("captive sell", fighter="Cole")
    assert "30% of their value" in await rosters.order.does("rule", name="Capture and Escape")


async def test_downtime_pays_a_captor_the_clubs_share(rosters, amount):
    amount("Captive return percent", "100")
    await rosters.advance(2)
    await capture(rosters)
    announcement = await rosters.advance()
    assert "returns Cole to Iron Saints, +75 credits" in announcement
    assert "100% of their value" in announcement
    assert "100% of their value" in await rosters.order.does("rule", name="Downtime")


async def test_a_bounty_hunter_earns_the_clubs_share_of_the_dead(rosters, amount):
    amount("Bounty Hunter body percent", "20")
    await rosters.chaos.does("fighter add", name="Bounty Hunter", type="hired-gun", cost=80)
    await rosters.order.does("battle report", opponent=HARVEST, result="draw")
    assert "+15 credits" in await rosters.order.does("fighter injure", fighter="Cole", faces="66")


async def test_a_prison_break_has_the_clubs_door_code_and_reinforcements(club, amount):
    amount("Prison Break door code needs", "3")
    amount("Prison Break Reinforcements", "D6")
    card = await club.order.does("battle start", opponent=HARVEST, scenario="Prison Break", faces="2")
    for text in (
        await club.order.press(card, "Briefing"),
        await club.order.does("rule", name="Prison Break"),
    ):
        assert "a 3+ on a D6" in text and "D6 random defenders" in text
    assert "needs a 3+" in await club.order.does("battle step", step="Door code", faces="2")
    assert "code is found" in await club.order.does("battle step", step="Door code", faces="3")
    assert "5 random fighters" in await club.chaos.does("battle step", step="Reinforcements", faces="5")
    amount("Prison Break Reinforcements", "2")
    assert "2 random fighters" in await club.chaos.press(card, "Reinforcements")
