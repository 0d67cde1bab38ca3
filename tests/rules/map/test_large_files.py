"""The work of reading a map from a rules file, counted as the number of times that the ruleset is built."""

from rules.core.campaign.house.applying import _assembled
from tests.rules.map.conftest import as_file


async def test_the_ruleset_is_not_built_again_for_each_territory(server):
    places = [{"name": f"Place {n}", "income": "10", "at": [0.5, n / 50]} for n in range(40)]
    before = _assembled.cache_info().misses
    file = as_file("dominion", territories=places)
    await server.arbitrator.does("campaign create", name="Realm", system="dominion", rules=file)
    assert _assembled.cache_info().misses - before < 10
