"""A corrected result ends as one that was reported right, where a rule depends on what gangs had."""

from tests.rules.club_rules.conftest import column


async def corrected(club):
    """Ann reports a win over Bob, which was a loss."""
    await club.order.does("battle report", opponent="Bob", result="win")
    await club.arbitrator.confirms("arbitrator correct", battle=1, result="loss", reason="a slip")


PURSE = 'when = "result"\nwho = "winner"\ndo = [{ gain = "30 Gold" }]'


async def test_a_loss_stops_at_what_the_gang_should_have_had(league):
    club = await league(PURSE, 'when = "result"\ndo = [{ lose = "25 Gold" }]')
    await corrected(club)
    assert await column(club, "gold") == [0, 15, 10]


async def test_a_late_correction_tops_up_from_what_the_gang_had_then(league):
    club = await league(PURSE, 'when = "result"\ndo = [{ top_up = "Gold", to = 20 }]')
    await club.order.does("battle report", opponent="Bob", result="win")
    await club.arbitrator.does("gang adjust", gang="Ann", resource="Gold", amount=100, reason="a find")
    await club.arbitrator.confirms("arbitrator correct", battle=1, result="loss", reason="a slip")
    assert await column(club, "gold") == [120, 40, 10]


async def test_a_correction_moves_the_average_and_what_holds_of_the_campaign(league):
    club = await league(
        'when = "result"\nif = [{ figure = "draws", at_least = 1, gangs = 2 }]\ndo = [{ gain = "1 Gold" }]',
        'when = "result"\nif = [{ figure = "points", above = "average" }]\ndo = [{ gain = "1 Fame" }]',
        top='system = "custom"\nresources = [{ name = "Gold" }, { name = "Fame" }]\npoints = { win = 8, draw = 2 }\n',
    )
    await club.order.does("battle report", opponent="Bob", result="win")
    await club.arbitrator.confirms("arbitrator correct", battle=1, result="draw", reason="a slip")
    assert await column(club, "gold") == [1, 1, 0]
    assert await column(club, "fame") == [1, 1, 0]


async def test_a_gang_that_was_in_debt_already_can_retract(league):
    club = await league('when = "result"\ndo = [{ gain = "1 Fame" }]')
    await club.arbitrator.does("gang adjust", gang="Ann", resource="Fame", amount=-3, reason="a scandal")
    await club.order.press(await club.order.does("battle report", opponent="Bob", result="win"), "Retract")
    assert await column(club, "fame") == [-3, 0, 0]
