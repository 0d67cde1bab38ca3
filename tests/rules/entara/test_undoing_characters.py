"""A player's Undo in Entara."""


async def test_a_new_character_is_undone_and_frees_their_name(war):
    added = await war.guard.does("character add", name="Marshal Oren")
    assert "Marshal Oren: removed" in await war.guard.press(added, "Undo")
    await war.guard.does("character add", name="Marshal Oren")
