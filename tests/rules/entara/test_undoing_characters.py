"""A player's Undo in Entara."""

from tests.rules.undoing import undoes_in_turn


async def test_a_new_character_is_undone_and_frees_their_name(war):
    added = await war.guard.does("character add", name="Marshal Oren")
    assert "Marshal Oren: removed" in await war.guard.press(added, "Undo")
    await war.guard.does("character add", name="Marshal Oren")


async def test_a_name_is_taken_back_only_after_its_new_owner_is_undone(war):
    await war.guard.does("character add", name="Marshal Oren")
    renamed = await war.guard.does("character edit", character="Marshal Oren", name="Lord Oren")
    await war.guard.does("character add", name="Marshal Oren")
    await undoes_in_turn(war.guard, renamed, "two characters called Marshal Oren")
