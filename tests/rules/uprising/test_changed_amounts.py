"""The Uprising's rules follow a named amount that a club has changed."""

from tests.rules.helpers import fights_on_a_full_stomach
from tests.support.names import HARVEST, SAINTS


async def test_a_fighter_who_needs_two_meat(damnation, changed_amounts):
    """The Iron Saints have five fighters and 3 Meat."""
    changed_amounts["Meat to feed a fighter"] = 2
    saints = damnation.order
    await saints.refused("gang feed", "Feeding 5 fighters takes 10 Meat, and Iron Saints has 3")
    card = await saints.does("battle report", opponent=HARVEST, result="win", rematch=True)
    assert "Iron Saints: ate 2 Meat before the battle. Starving: Bram, Cole, Dara and Edda." in card
    await saints.gets(meat=4)
    await saints.fills(card, "Change who ate", without=["Cole", "Dara", "Edda"])
    assert await damnation.books(SAINTS, "meat") == 3 + 4 - 2 * 2


async def test_a_gang_with_only_totals_eats_two_meat_a_head(damnation, changed_amounts):
    changed_amounts["Meat to feed a fighter"] = 2
    await damnation.free.does("gang totals", fighters=5)
    card = await damnation.free.does("battle report", opponent="Sump Sirens", result="win")
    assert "Ash Dogs: ate 2 Meat before the battle. Starving: 4 fighters." in card
    await damnation.free.fills(card, "Change who ate", fed=0)
    assert await damnation.books("Ash Dogs", "meat") == 3


async def test_a_lost_holestead(damnation, changed_amounts):
    await fights_on_a_full_stomach(damnation.order)
    changed_amounts["Lost Holestead kit"] = "75"
    changed_amounts["Lost Holestead Champion needs"] = 4
    await damnation.order.does("gang scavenge", faces="6 6 4")
    await damnation.order.refused(
        "gang buy", "No allowance of yours covers", item="Cannon", price=80, fighter="New Champion 1"
    )
    await damnation.order.does("gang buy", item="Gun", price=75, fighter="New Champion 1")
    assert await damnation.books(SAINTS, "credits") == 200
