"""Whatever the dice, changing the casualties and then changing them back leaves the books as they were."""

import random

import pytest

from tests.support.names import DOGS, SAINTS

FIGHTERS = {
    "Abel": ("leader", 200),
    "Bram": ("champion", 125),
    "Cole": ("ganger", 75),
    "Dara": ("ganger", 65),
    "Edda": ("hanger-on", 20),
}


async def books(club):
    cards = [(await club.saints.card(name)).text for name in FIGHTERS]
    return cards, [await club.books(gang, "credits", "reputation", "gang_rating") for gang in (SAINTS, DOGS)]


async def change_to(club, done, answers):
    reply = await club.saints.fills(done, "Change Casualties", **answers)
    if "Agree" in reply.buttons:
        assert "is agreed" in await club.dogs.press(reply, "Agree")


@pytest.mark.parametrize("system", ["dominion", "dominion-2026"])
@pytest.mark.parametrize("seed", range(3))
async def test_there_and_back(hive, system, seed):
    await hive.begin(system=system)
    await hive.saints.enlists(**FIGHTERS)
    await hive.dogs.enlists(Vex=("leader", 200), Yarl=("ganger", 65))
    card = await hive.fight(hive.saints, DOGS, "loss")
    chance = random.Random(seed)
    hive.dice.always = None
    hive.dice._random.seed(seed)
    names = chance.sample(list(FIGHTERS), 5)
    right = {"out": names[:2], "down": names[2:3]}
    done = await hive.saints.fills(card, "Casualties", **right)
    before = await books(hive)
    await change_to(hive, done, {"out": [names[0], names[3]], "down": names[4:]})
    await change_to(hive, done, right)
    assert await books(hive) == before


async def test_a_wreck_takes_its_crew_and_its_salvage_back_with_it(hive):
    await hive.begin()
    await hive.saints.enlists(
        Abel=("leader", 200), Rig=("vehicle", 100), Mo=("crew", 40), Gun=("hired-gun", 0)
    )
    card = await hive.fight(hive.saints, DOGS, "loss")
    done = await hive.saints.fills(card, "Casualties")
    before = (
        [(await hive.saints.card(name)).text for name in ("Rig", "Mo")],
        await hive.books(DOGS, "credits"),
    )
    hive.dice.always = 6
    await change_to(hive, done, {"out": ["Rig", "Gun"], "also": ["None of us was left on the table"]})
    assert "dead" in await hive.saints.card("Mo") and await hive.books(DOGS, "credits") > before[1]
    await change_to(hive, done, {"down": ["Abel"]})
    assert "dead" in await hive.saints.card("Mo")
    await change_to(hive, done, {"out": [], "down": [], "also": []})
    after = [(await hive.saints.card(name)).text for name in ("Rig", "Mo")], await hive.books(DOGS, "credits")
    assert after == before


async def test_an_arbitrator_can_undo_a_change_and_it_can_be_made_again(hive):
    await hive.begin()
    await hive.saints.enlists(**FIGHTERS)
    card = await hive.fight(hive.saints, DOGS, "loss")
    done = await hive.saints.fills(card, "Casualties", out=["Abel"], faces="66")
    wrong = await books(hive)
    await change_to(hive, done, {"out": ["Cole"]})
    right = await books(hive)
    await hive.arbitrator.confirms("arbitrator undo", reason="a slip")
    assert await books(hive) == wrong
    await change_to(hive, done, {"out": ["Cole"]})
    assert await books(hive) == right != wrong


async def test_a_hanger_on_outside_the_crew_can_be_ticked_in_my_turn(hive):
    await hive.begin()
    await hive.saints.enlists(**FIGHTERS)
    await hive.dogs.enlists(Vex=("leader", 200))
    card = await hive.saints.does("battle start", opponent=DOGS, stake="Nothing", scenario="Our own")
    await hive.saints.fills(card, "Crew", crew=["Abel"])
    await hive.saints.press(card, "I won")
    form = await hive.saints.press(hive.card(), "My turn")
    hive.dice.load(6, 6)
    assert "Edda is dead" in await hive.saints.fill(form, shared0=["Edda: Out of Action"])
