"""Gangs that are down to their last fighter."""

import pytest

from tests.support.names import DOGS, SAINTS


@pytest.mark.parametrize(("fighters", "left"), [(1, 1), (2, 1), (4, 1), (5, 2)])
async def test_a_bottled_gang_with_no_roster_keeps_its_leader(hive, fighters, left):
    await hive.begin("last-gang-standing", gangs=3)
    await hive.dogs.does("gang totals", fighters=fighters)
    card = await hive.fight(hive.rats, "everyone", stake=None)
    await hive.dogs.fills(card, "Casualties", out=0)
    hive.dice.load(3)
    await hive.dogs.press(await hive.dogs.press(card, "We bottled out"), "Confirm")
    assert await hive.books(DOGS, "fighters") == left


async def test_ironman_ends_when_a_last_fighter_is_critical_and_nobody_acts(hive):
    await hive.begin("ironman")
    await hive.saints.enlists(Boss=("leader", 200))
    await hive.saints.fills(await hive.fight(hive.saints, DOGS), "Casualties", out=["Boss"], faces="4")
    await hive.wait(days=2)
    assert "Ash Dogs is the last gang able to fight" in hive.announcements()[-1]
    assert await hive.books(SAINTS, "deaths") == 1
