"""A fall counts as things stood when it happened, in whatever order it is entered."""

import pytest

from tests.support.names import ELDAR, GUARD


async def buy_boon(war, character, faces):
    await war.guard.does("army adjust", resource="unspent", amount=2, reason="test")
    return await war.guard.does("character boon", character=character, faces=faces)


async def test_a_boon_brings_the_curse_only_from_the_next_mission(war):
    await war.guard.does("character add", name="Sarge")
    card = await war.guard.does("mission report", opponent=ELDAR, result="win")
    await buy_boon(war, "Sarge", "1")
    asked = await war.guard("character curse", character="Sarge")
    assert "fell as neither" in await war.guard.press(asked, "Mission 1")
    assert "spared the Curse" in await war.guard.fills(card, "Characters", fell=["Sarge"])
    card = await war.guard.does("mission report", opponent=ELDAR, result="win", rematch=True)
    assert "Major Wounds" in await war.guard.fills(card, "Characters", fell=["Sarge"], faces="3")


async def test_eternal_warrior_bought_after_a_fall_adds_nothing_to_its_roll(war):
    await war.guard.does("character add", name="Colonel", warlord=True)
    card = await war.guard.does("mission report", opponent=ELDAR, result="win")
    await war.guard.press(await buy_boon(war, "Colonel", "6"), "Eternal Warrior")
    assert "Major Wounds" in await war.guard.fills(card, "Characters", fell=["Colonel"], faces="3")


@pytest.mark.parametrize("recorded", ["before the report", "on the form", "after the report"])
async def test_no_point_for_a_warlord_slain_while_your_own_is_recorded_as_fallen(war, recorded):
    await war.guard.does("character add", name="Colonel", warlord=True)
    report = {"opponent": ELDAR, "result": "win"}
    if recorded == "before the report":
        await war.guard.does("character curse", character="Colonel")
        await war.guard.does("mission report", warlord_slain="theirs", **report)
    elif recorded == "on the form":
        card = await war.guard.does("mission report", **report)
        await war.guard.fills(card, "Characters", fell=["Colonel"])
        assert "stands" not in await war.guard.fills(card, "Objectives", fallen=[ELDAR])
    else:
        await war.guard.does("mission report", warlord_slain="theirs", **report)
        await war.guard.press(await war.guard("character curse", character="Colonel"), "Mission 1")
    assert [await war.books(army, "cvp_earned") for army in (GUARD, ELDAR)] == [1, 0]
