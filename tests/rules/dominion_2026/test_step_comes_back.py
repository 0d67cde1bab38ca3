"""Cole has a Critical Injury, and the Post-cycle step is open. On a 1 the Doc loses him, and on a 6 saves him."""

import pytest

from tests.rules.helpers import roster_of
from tests.support.names import DOGS, SAINTS

RATS = "Sump Rats"


@pytest.fixture
async def waiting(sump):
    await sump.open(gangs=3)
    await sump.saints.gets(credits=100)
    card = await sump.fight(sump.saints, DOGS, "draw")
    await sump.saints.fills(card, "Casualties", out=["Cole", "Dara"], faces="63 63")
    await sump.advance()
    return sump


async def dead(sump):
    return [name for name in ("Cole", "Dara", "Edda") if "dead" in await sump.saints.card(name)]


async def retracted(sump):
    await sump.rats.press(await sump.fight(sump.rats, SAINTS, "draw"), "Retract")


async def cancelled(sump):
    sump.dice.load(1, 6)
    sump.dice.always = None
    card = await sump.rats.does("battle start", opponent=SAINTS, stake="Nothing")
    await sump.rats.press(await sump.rats.press(card, "Cancel"), "Confirm")


async def late(sump):
    await sump.fight(sump.rats, SAINTS, "draw", week=1)


async def moved(sump):
    await sump.fight(sump.rats, SAINTS, "draw")
    await sump.arbitrator.confirms("arbitrator correct", battle=2, week=1, reason="x")


@pytest.mark.parametrize("slip", [retracted, cancelled, late, moved])
async def test_the_step_is_still_open(waiting, slip):
    await slip(waiting)
    assert await dead(waiting) == []
    shown = await waiting.screen(waiting.saints)
    assert "Go ahead" in shown.buttons and "Doc for Cole" in shown


async def test_last_weeks_casualties_reach_the_step(waiting):
    await late(waiting)
    asked = await waiting.goes_ahead(waiting.saints)
    assert asked.stopped and "Casualties for battle 2" in asked and await dead(waiting) == []
    await waiting.saints.fills(waiting.card(2), "Casualties", out=["Edda"], faces="63")
    assert "Edda will be lost" in await waiting.screen(waiting.saints)


async def test_an_heir_who_was_chosen_since_steps_down(sump):
    await sump.open()
    await sump.hurt("Abel", "63")
    await sump.advance()
    card = await sump.fight(sump.dogs, SAINTS, "draw")
    await sump.saints.press(await sump.saints("todo"), "Bram leads")
    await sump.dogs.press(card, "Retract")
    ranks = await roster_of(sump, SAINTS, "type")
    assert (ranks["Abel"], ranks["Bram"]) == (("Leader",), ("Champion",))


@pytest.mark.parametrize("way", ["retract", "undo"])
async def test_the_doc_is_not_rolled_again(waiting, way):
    waiting.dice.load(1, 6)
    card = await waiting.fight(waiting.rats, SAINTS, "draw")
    assert await dead(waiting) == ["Cole"]
    if way == "retract":
        await waiting.rats.press(card, "Retract")
    else:
        await waiting.arbitrator.confirms("arbitrator undo", reason="x")
    waiting.dice.always = 6
    await retracted(waiting)
    await waiting.goes_ahead(waiting.saints)
    assert await dead(waiting) == ["Cole"]


async def test_another_plan_gives_nobody_anothers_die(waiting):
    waiting.dice.load(1, 6)
    await retracted(waiting)
    form = await waiting.saints.press(await waiting.screen(waiting.saints), "Change the plan")
    await waiting.saints.press(await waiting.saints.fill(form, care=["Doc for Dara (30 cr)"]), "Confirm")
    assert await dead(waiting) == ["Cole"]


async def test_a_step_stays_taken_once_the_next_week_has_closed(waiting):
    await waiting.fight(waiting.rats, SAINTS, "draw")
    await waiting.advance()
    await waiting.arbitrator.confirms("arbitrator void", battle=2, reason="x")
    assert await dead(waiting) == ["Cole", "Dara"]


async def test_a_step_stays_taken_once_its_wages_are_spent(sump):
    await sump.open()
    await sump.advance()
    sump.dice.always = None
    card = await sump.dogs.does("battle start", opponent=SAINTS, stake="Nothing")
    await sump.saints.gets(credits=-await sump.books(SAINTS, "credits"))
    await sump.dogs.press(await sump.dogs.press(card, "Cancel"), "Confirm")
    assert await sump.books(SAINTS, "credits") == 0
    assert "is done" in await sump.screen(sump.saints)
    assert "Go ahead" in (await sump.screen(sump.dogs)).buttons
