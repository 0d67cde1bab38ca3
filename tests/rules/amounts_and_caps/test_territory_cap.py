"""A gang with too many Territories drops one."""

import pytest

from tests.support.names import DOGS, SAINTS


@pytest.fixture
async def capped(hive):
    """The Saints hold their Settlement and Tunnels, which is the cap, and then win Old Ruins."""
    await hive.begin(start=False)
    await hive.arbitrator.does("house-rule cap", territories=2)
    await hive.arbitrator.does("campaign start")
    await hive.give(SAINTS, "Tunnels")
    await hive.give(DOGS, "Old Ruins")
    await hive.advance(4)
    hive.won = await hive.fight(hive.saints, DOGS, stake="Old Ruins")
    return hive


async def held(club, gang=SAINTS):
    listing = await club.saints.does("territory list", gang=gang)
    return [
        name
        for name in ("Settlement", "Tunnels", "Old Ruins")
        if f"{name}:" in listing or f"{name} (" in listing
    ]


@pytest.mark.discord
async def test_a_winner_drops_the_one_of_its_choice_and_a_void_gives_it_back(capped):
    assert "Drop Settlement" not in capped.won.buttons
    assert "unclaimed again" in await capped.saints.press(await capped.saints.does("todo"), "Drop Tunnels")
    assert await held(capped) == ["Settlement", "Old Ruins"]
    await capped.arbitrator.confirms("arbitrator void", battle=1, reason="Not played")
    assert await held(capped) == ["Settlement", "Tunnels"]
    assert await held(capped, DOGS) == ["Settlement", "Old Ruins"]


async def test_by_default_it_drops_the_new_one_when_it_next_fights(capped):
    await capped.fight(capped.saints, DOGS, "draw")
    assert await held(capped) == ["Settlement", "Tunnels"]


async def test_a_void_takes_the_choice_away(capped):
    await capped.arbitrator.confirms("arbitrator void", battle=1, reason="Not played")
    assert "must drop" not in await capped.saints.does("todo")


async def test_nothing_is_dropped_once_there_is_room(capped):
    await capped.arbitrator.does("house-rule cap", count_home=False)
    await capped.advance(2)
    assert await held(capped) == ["Settlement", "Tunnels", "Old Ruins"]


async def test_a_gang_that_is_two_over_drops_two(capped):
    await capped.arbitrator.does("house-rule cap", territories=1)
    dropped = await capped.saints.press(await capped.saints.does("todo"), "Drop Tunnels")
    await capped.saints.press(dropped, "Drop Old Ruins")
    assert await held(capped) == ["Settlement"]
