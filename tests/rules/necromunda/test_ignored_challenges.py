from tests.support.names import HARVEST


async def test_only_a_challenge_that_cost_something_to_decline_is_told_as_never_answered(club):
    await club.order.does("battle challenge", opponent=HARVEST)
    await club.free.does("battle challenge", opponent=HARVEST)
    announcement = await club.advance()
    assert "Never answered: Iron Saints challenges Red Harvest." in announcement
    assert "Ash Dogs challenges" not in announcement
