from tests.support.names import ELDAR


async def test_a_wrong_fall_is_changed_and_each_character_keeps_their_die(war):
    for name in ("Stern", "Aide", "Priest"):
        await war.guard.does("character add", name=name, warlord=True)

    async def card(name):
        return (await war.guard.does("character show", character=name)).text

    mission = await war.guard.does("mission report", opponent=ELDAR, result="loss")
    done = await war.guard.fills(mission, "Characters", fell=["Aide", "Priest"], faces="3 5")
    aide = await card("Aide")
    priest = await card("Priest")
    assert "D6: 3 typed" in aide
    await war.eldar.press(await war.guard.fills(done, "Change Characters", fell=["Priest"]), "Agree")
    assert "Fell" not in await card("Aide") and await card("Priest") == priest
    await war.guard.fills(done, "Change Characters", fell=["Aide", "Priest"])
    assert await card("Aide") == aide


async def test_a_warlord_s_mistaken_fall_takes_its_victory_point_with_it(war):
    await war.guard.does("character add", name="Stern", warlord=True)
    mission = await war.guard.does("mission report", opponent=ELDAR, result="loss")
    await war.eldar.fills(mission, "My turn")
    points = await war.books(ELDAR, "cvp_unspent")
    done = await war.guard.fills(mission, "Characters", fell=["Stern"], faces="3")
    assert await war.books(ELDAR, "cvp_unspent") == points + 1
    await war.eldar.press(await war.guard.fills(done, "Change Characters", fell=[]), "Agree")
    assert await war.books(ELDAR, "cvp_unspent") == points
