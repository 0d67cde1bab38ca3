"""Skipping Feed gains nothing. The Iron Saints have five fighters, the Red Harvest three, and each has 3 Meat."""

import pytest

from tests.support.names import HARVEST, SAINTS


async def starving(club):
    return [
        name for name in ("Abel", "Bram", "Cole", "Dara", "Edda") if "Starving" in await club.order.card(name)
    ]


async def report(club):
    return await club.order.does("battle report", opponent=HARVEST, result="win", rematch=True)


async def test_the_result_feeds_and_the_player_can_change_who_went_without(damnation):
    card = await report(damnation)
    assert "Iron Saints: ate 3 Meat before the battle. Starving: Dara and Edda." in card
    assert [await damnation.books(gang, "meat") for gang in (SAINTS, HARVEST)] == [0, 0]
    await damnation.order.fills(card, "Casualties", out=["Cole"], faces="66")
    form = await damnation.order.press(card, "Change who ate")
    await damnation.order.refused_form(form, "takes 4 Meat, and Iron Saints has 3", without=["Edda"])
    await damnation.order.fill(form, without=["Abel", "Bram", "Edda"])
    assert await starving(damnation) == ["Abel", "Bram", "Edda"]
    assert await damnation.books(SAINTS, "meat") == 1


async def test_the_form_opens_on_the_default_and_a_fed_gang_is_not_fed_again(damnation):
    await damnation.chaos.gets(meat=5)
    card = await damnation.order.does("battle start", opponent=HARVEST, faces="2")
    assert "Starving: Dara and Edda" in await damnation.order.fills(card, "Feed")
    assert "Starving: Yarl" in await damnation.chaos.fills(card, "Feed", without=["Yarl"])
    assert "ate" not in (await damnation.order.press(card, "I won")).text.split()
    assert await damnation.books(HARVEST, "meat") == 6


async def test_the_next_battle_settles_it(damnation):
    card = await report(damnation)
    await damnation.order.does("battle start", opponent="Ash Dogs", faces="2")
    await damnation.order.refused_press(card, "Change who ate", "done already")


async def test_a_gang_with_only_totals(damnation):
    await damnation.free.does("gang totals", fighters=5)
    card = await damnation.free.does("battle report", opponent="Sump Sirens", result="win")
    assert "Ash Dogs: ate 3 Meat before the battle. Starving: 2 fighters." in card
    await damnation.free.fills(card, "Change who ate", fed=1)
    assert await damnation.books("Ash Dogs", "meat") == 2


async def test_a_retraction_gives_the_meal_back(damnation):
    await damnation.order.press(await report(damnation), "Retract")
    assert await damnation.books(SAINTS, "meat") == 3 and not await starving(damnation)
    assert "ate 3 Meat" in await report(damnation)


@pytest.mark.parametrize(
    ("command", "change", "meat", "hungry"),
    [
        ("void", {}, 3, 0),
        ("correct", {"week": 3}, 3, 0),
        ("correct", {"week": 6}, 1, 3),
        ("correct", {"result": "loss"}, 1, 3),
    ],
)
async def test_a_changed_meal_goes_or_stays_whole(damnation, command, change, meat, hungry):
    await damnation.order.fills(await report(damnation), "Change who ate", without=["Abel", "Bram", "Edda"])
    await damnation.advance()
    await damnation.arbitrator.confirms(f"arbitrator {command}", battle=1, reason="wrong", **change)
    paid_since = 3
    assert await damnation.books(SAINTS, "meat") == meat + paid_since
    assert len(await starving(damnation)) == hungry
