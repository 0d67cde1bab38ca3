"""With no weeks, a gang's next battle takes its defaults. Cole is Critical, and dies if that battle was real."""

import pytest

from tests.rules.helpers import entry_of, roster_of
from tests.support.names import DOGS, SAINTS

CRITICAL = {"classic": "61", "ironman": "4"}


async def draws(player, opponent):
    reply = await player("battle report", opponent=opponent, result="draw", rematch=True)
    return await player.press(reply, "Nothing") if reply.stopped else reply


@pytest.fixture(params=CRITICAL)
async def waiting(hive, request):
    await hive.begin(request.param, gangs=3)
    await hive.saints.enlists(Cole=("leader", 75), Abel=("champion", 100), Bram=("champion", 100))
    card = await draws(hive.saints, DOGS)
    await hive.saints.fills(card, "Casualties", out=["Cole"], faces=CRITICAL[request.param])
    return hive


async def mistaken(hive):
    card = await draws(hive.rats, SAINTS)
    assert await is_dead(hive)
    return card


async def is_dead(hive):
    return "dead" in await hive.saints.card("Cole")


async def void(hive, battle):
    await hive.arbitrator.confirms("arbitrator void", battle=battle, reason="x")


@pytest.mark.parametrize("way", ["retract", "void", "correct", "undo"])
async def test_a_mistaken_report_kills_nobody(waiting, way):
    before = await waiting.books(SAINTS, "credits", "gang_rating"), (await waiting.saints("todo")).buttons
    card = await mistaken(waiting)
    if way == "retract":
        await waiting.rats.press(card, "Retract")
    elif way == "void":
        await void(waiting, 2)
    elif way == "correct":
        await waiting.arbitrator.confirms("arbitrator correct", battle=2, opponent=DOGS, reason="x")
    else:
        await waiting.arbitrator.confirms("arbitrator undo", reason="x")
    assert not await is_dead(waiting) and "dead" not in waiting.card(1)
    after = await waiting.books(SAINTS, "credits", "gang_rating"), (await waiting.saints("todo")).buttons
    assert after == before


@pytest.mark.parametrize("order", [(2, 3), (3, 2)])
async def test_a_default_stands_while_any_battle_forces_it(waiting, order):
    await mistaken(waiting)
    await draws(waiting.saints, DOGS)
    await void(waiting, order[0])
    assert await is_dead(waiting)
    await void(waiting, order[1])
    assert not await is_dead(waiting)


async def test_an_heir_steps_down_when_the_leader_lives(waiting):
    card = await mistaken(waiting)
    assert (await roster_of(waiting, SAINTS, "type"))["Abel"] == ("Leader",)
    await waiting.rats.press(card, "Retract")
    ranks = await roster_of(waiting, SAINTS, "type")
    assert ranks == {"Cole": ("Leader",), "Abel": ("Champion",), "Bram": ("Champion",)}


async def test_undoing_the_void_takes_the_default_again(waiting):
    await draws(waiting.dogs, SAINTS)
    voided = await waiting.arbitrator.confirms("arbitrator void", battle=2, reason="x")
    await waiting.arbitrator.confirms("arbitrator undo", entry=entry_of(voided), reason="x")
    assert await is_dead(waiting)
    await void(waiting, 2)
    assert not await is_dead(waiting)


async def test_classic_territories_can_be_chosen_after_a_mistaken_report(hive):
    await hive.begin("classic")
    card = await draws(hive.dogs, SAINTS)
    await hive.dogs.press(card, "Retract")
    await hive.saints.does("territory choose", territory="Tunnels")
    assert (await hive.holdings())[SAINTS] == ["Tunnels"]


async def test_a_default_that_went_with_its_own_battle_does_not_come_back_again(waiting):
    await mistaken(waiting)
    await draws(waiting.saints, DOGS)
    for battle in (1, 2, 3):
        await void(waiting, battle)
    assert "Critical" not in await waiting.saints.card("Cole") and not await is_dead(waiting)
    assert "Cole" not in await waiting.saints("todo")
