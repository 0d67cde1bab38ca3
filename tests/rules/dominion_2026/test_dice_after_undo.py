"""An undone Post-cycle step keeps each fighter's dice. At the Doc, a 1 is death and a 6 is not."""

import pytest

from tests.rules.helpers import roster_of
from tests.support.names import DOGS, SAINTS


@pytest.fixture
async def undone(sump):
    """Cole died at the Doc and Dara lived. That is undone, and any new die would show 6."""
    await sump.open()
    await sump.saints.gets(credits=100)
    await sump.fight(sump.saints, DOGS)
    await sump.saints.fills(sump.card(), "Casualties", out=["Cole", "Dara"], faces="64 64")
    await sump.advance()
    sump.dice.load(1, 6)
    taken = await sump.goes_ahead(sump.saints)
    assert await the_dead(sump) == ["Cole"]
    await sump.dogs.press(await sump.saints.press(taken, "Undo"), "Agree")
    assert await the_dead(sump) == []
    sump.dice.always = 6
    return sump


async def the_dead(club):
    return [name for name, (status,) in (await roster_of(club, SAINTS, "status")).items() if status == "dead"]


async def test_waiting_for_the_default_is_no_way_to_roll_again(undone):
    await undone.advance()
    assert await the_dead(undone) == ["Cole"]


async def test_another_plan_gives_nobody_else_s_die_to_a_patient(undone):
    form = await undone.saints.press(await undone.screen(undone.saints), "Change the plan")
    asked = await undone.saints.fill(form, care=["Doc for Dara (30 cr)"])
    await undone.saints.press(asked, "Confirm")
    assert await the_dead(undone) == ["Cole"]


async def test_real_dice_that_were_mistyped_can_be_typed_again(undone):
    await undone.plans(undone.saints, faces="6 1")
    assert await the_dead(undone) == ["Dara"]
