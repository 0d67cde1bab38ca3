"""A player's Undo of a Structure."""

import pytest

from tests.rules.helpers import beats
from tests.rules.undoing import undoes_in_turn


@pytest.mark.parametrize(("first", "second"), [("Scrap Mine", "Scrap Market"), ("Habs", "Drinking Hole")])
async def test_a_prerequisite_is_undone_only_after_what_was_built_on_it(outland, first, second):
    saints = outland.saints
    await saints.gets(power=100, sustenance=100, salvage=100)
    before = await outland.table()
    built = await saints.does("settlement build", structure=first)
    await saints.does("settlement build", structure=second)
    await undoes_in_turn(saints, built, f"builds {second}")
    assert await outland.table() == before


async def test_a_structure_that_has_yielded_is_not_refunded(outland):
    await outland.saints.gets(power=100, sustenance=100, salvage=100)
    mine = await outland.saints.does("settlement build", structure="Scrap Mine")
    tower = await outland.saints.does("settlement build", structure="Watchtower")
    await outland.advance()
    await outland.saints.refused_press(mine, "Undo", "Scrap Mine has yielded since, as week 2 opened")
    assert "+20 Salvage" in await outland.saints.press(tower, "Undo")


async def test_a_defence_that_has_seen_a_battle_is_not_refunded(outland):
    await outland.saints.gets(power=100, sustenance=100, salvage=100)
    mine = await outland.saints.does("settlement build", structure="Scrap Mine")
    tower = await outland.saints.does("settlement build", structure="Watchtower")
    await beats(outland.saints, "Ash Dogs")
    await outland.saints.refused_press(tower, "Undo", "its Watchtower for battle 1")
    assert "is undone" in await outland.saints.press(mine, "Undo")


async def test_a_drinking_hole_is_undone_only_after_the_recruit_that_it_halved(outland):
    saints = outland.saints
    await saints.enlists(Abel=("leader", 200))
    await saints.gets(credits=100)
    await outland.build(saints, "Habs")
    before = await outland.table()
    built = await saints.does("settlement build", structure="Drinking Hole")
    await saints.does("fighter hire", name="Cook", type="hanger-on", cost=40)
    await undoes_in_turn(saints, built, "made a recruit cheaper")
    assert await outland.table() == before
