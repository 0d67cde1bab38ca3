import pytest

from tests.support.builder_sites import Sites
from tests.support.names import HARVEST


@pytest.fixture
async def ruled(club):
    """The Iron Saints are kept in a builder, with Ana 200, Bo 120 and Dax 60, and have just fought."""
    await club.order.confirms("gang import", file=Sites().file())
    await club.order.does("battle report", opponent=HARVEST, result="draw")
    return lambda ruling, value: club.arbitrator.does("arbitrator ruling", ruling=ruling, value=value)


async def test_a_ransom_and_a_dead_fighters_kit_go_on_the_list_to_enter(club, ruled):
    await ruled("captives", "ransom-or-injury")
    await ruled("dead-kit", "refunded")
    await club.order.press(
        await club.order.does("fighter injure", fighter="Bo", faces="55 1"), "Pay 30 credits for Bo"
    )
    await club.order.does("fighter injure", fighter="Dax", faces="66")
    todo = await club.order.does("todo")
    assert "-30 credits" in todo and "50% of the value of Dax's" in todo and "captive" not in todo


async def test_it_is_told_the_clubs_price_and_what_is_shut(club, ruled):
    await ruled("sales", "percent")
    await club.order.refused("gang sell", "fetches 50% of its value", item="Knife")
    await club.arbitrator.does("arbitrator shop", what="kit", when="Downtime")
    await club.order.refused("gang buy", "kit is bought only in Downtime", item="Knife", price=5)
