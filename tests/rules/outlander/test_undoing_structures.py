"""A player's Undo of a Structure."""

import pytest


@pytest.mark.parametrize(("first", "second"), [("Scrap Mine", "Scrap Market"), ("Habs", "Drinking Hole")])
async def test_a_prerequisite_is_undone_only_after_what_was_built_on_it(outland, first, second):
    saints = outland.saints
    await saints.gets(power=100, sustenance=100, salvage=100)
    before = await outland.table()
    built = await saints.does("settlement build", structure=first)
    await saints.does("settlement build", structure=second)
    refusal = await saints.refused_press(built, "Undo", f"builds {second}")
    undone = await saints.press(refusal, refusal.buttons[0])
    await saints.press(undone, undone.buttons[0])
    assert await outland.table() == before
