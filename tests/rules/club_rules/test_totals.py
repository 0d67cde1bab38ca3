"""A condition on every gang's figure, added together."""

import pytest

from tests.rules.club_rules.conftest import column, rules_file

TOGETHER = 'when = "result"\nwho = "winner"\nif = [{ figure = "Gold", below = 32, gangs = "together" }]\n'


async def test_a_total_counts_the_gangs_that_did_not_fight(league):
    club = await league(TOGETHER + 'do = [{ gain = "1 Gold" }]')
    assert "all the gangs together have less than 32 Gold" in await club.order("rule", name="Rule 1")
    for _ in range(3):
        await club.order.does("battle report", opponent="Bob", result="win", rematch=True)
    assert await column(club, "gold") == [12, 10, 10]


@pytest.mark.parametrize(
    ("rule", "saying"),
    [
        (TOGETHER.replace("Gold", "place") + 'do = ["end"]', "can be added up"),
        (TOGETHER.replace("32", '"average"') + 'do = ["end"]', "compared with a number"),
    ],
)
async def test_what_makes_no_sense_is_refused(server, rule, saying):
    file = rules_file(rule)
    await server.arbitrator.refused("campaign create", saying, name="League", system="custom", rules=file)
