"""What a scenario pays for the result alone is paid with the result, once."""

import pytest

from tests.support.names import DOGS, HARVEST, SAINTS


async def heist(club, win="50 credits"):
    await club.arbitrator.does("house-rule scenario", name="Heist", win=win, loss="5 credits")
    return await club.order.does("battle report", opponent=HARVEST, result="win", scenario="Heist")


async def credits(club):
    return [await club.books(gang, "credits") for gang in (SAINTS, HARVEST)]


@pytest.mark.parametrize("system", ["dominion", "dominion-2026", "outlander", "uprising"])
async def test_a_house_scenario_pays_without_my_turn(hive, system):
    await hive.begin(system=system, start=False, gangs=0)
    for player, name, side in ((hive.order, SAINTS, "order"), (hive.chaos, DOGS, "chaos")):
        await player.does("gang join", name=name, **({"allegiance": side} if system == "uprising" else {}))
    await hive.arbitrator.does("campaign start")
    await hive.arbitrator.does("house-rule resource", name="Fuel")
    await hive.arbitrator.does("house-rule scenario", name="Finale", win="50 Fuel", loss="5 Fuel")
    stake = {"stake": "Nothing"} if "dominion" in system else {}
    await hive.order.does("battle report", opponent=DOGS, result="win", scenario="Finale", **stake)
    assert [await hive.books(gang, "fuel") for gang in (SAINTS, DOGS)] == [50, 5]
    await hive.arbitrator.confirms("arbitrator correct", battle=1, winner=DOGS, reason="misread")
    assert [await hive.books(gang, "fuel") for gang in (SAINTS, DOGS)] == [5, 50]
    await hive.arbitrator.confirms("arbitrator void", battle=1, reason="never played")
    assert [await hive.books(gang, "fuel") for gang in (SAINTS, DOGS)] == [0, 0]


async def test_my_turn_pays_nothing_twice_and_an_edit_takes_its_place(club):
    card = await heist(club)
    assert await credits(club) == [100, 55]
    form = await club.chaos.press(card, "My turn")
    assert "conduct" not in form.asks
    done = await club.chaos.fill(form, out=0)
    assert await credits(club) == [100, 55]
    await club.chaos.fills(done, "Edit rewards", credits=20)
    await club.order.fills(card, "My turn", out=0)
    assert await credits(club) == [100, 70]


async def test_what_was_paid_stands_when_the_scenario_stops_paying(club):
    card = await heist(club)
    await club.arbitrator.confirms("house-rule scenario", name="Heist", win="none", loss="none")
    await club.chaos.fills(card, "Casualties", out=1)
    assert await credits(club) == [100, 55]


async def test_a_fresh_report_keeps_the_dice_and_bonds_of_order_rolls_them_again(club):
    club.dice.load(2)
    await club.order.press(await heist(club, "D6x10"), "Retract")
    club.dice.always = 6
    card = await club.order.does("battle report", opponent=HARVEST, result="win", scenario="Heist")
    assert await club.books(SAINTS, "credits") == 70
    await club.order.press(await club.order.fills(card, "My turn", out=0), "Re-roll credits")
    assert await club.books(SAINTS, "credits") == 110


async def test_those_who_roll_their_own_dice_are_asked_for_them(club):
    await club.arbitrator.does("house-rule scenario", name="Heist", win="D6x10 credits, 2 Reputation")
    card = await club.order.does("battle start", opponent=HARVEST, scenario="Heist", own_dice=True)
    card = await club.order.press(card, "I won")
    assert await club.books(SAINTS, "credits", "reputation") == (50, 3)
    await club.order.press(await club.order.fills(card, "XP and rewards", faces="4"), "Accept rewards")
    assert await club.books(SAINTS, "credits", "reputation") == (90, 3)
