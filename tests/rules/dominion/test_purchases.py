import pytest

from tests.support.names import SAINTS


@pytest.mark.parametrize(
    ("variants", "territory", "rule"),
    [
        ((), "Synth Still", "50% of their price rounded up"),
        ((), "Tech Bazaar", "Haggle"),
        (("classic",), "Tunnels", "two heavy or special weapons"),
        (("nomads",), "Tunnels", "above Rare (10)"),
    ],
)
async def test_a_rule_on_buying_is_shown_before_the_first_purchase(hive, variants, territory, rule):
    await hive.begin(*variants, houses=("Escher",))
    await hive.give(SAINTS, territory)
    await hive.saints.gets(credits=100)
    preview = await hive.saints("gang buy", item="Grapnel", price=30)
    assert rule in preview and await hive.books(SAINTS, "credits") == 100
    await hive.saints.press(preview, "Confirm")
    assert rule in await hive.saints("gang buy", item="Knife", price=10)
    assert await hive.books(SAINTS, "credits") == 60


async def test_with_no_such_rule_a_purchase_is_made_at_once(hive):
    await hive.begin()
    await hive.saints.gets(credits=100)
    await hive.saints("gang buy", item="Knife", price=10)
    assert await hive.books(SAINTS, "credits") == 90
