"""A side battle changes nothing but XP and injuries."""

from tests.support.names import DOGS


async def test_it_does_not_open_building(outland):
    await outland.saints.gets(power=500, sustenance=500, salvage=500)
    await outland.advance(3)
    await outland.saints.does("battle report", opponent=DOGS, result="win")
    await outland.advance()
    await outland.saints.refused("settlement build", "a battle that counts", structure="Habs")
    await outland.saints.does("battle report", opponent=DOGS, result="win")
    await outland.saints.does("settlement build", structure="Habs")


async def test_it_leaves_no_captive(outland):
    await outland.saints.enlists(Boss=("leader", 200), Grunt=("ganger", 50))
    await outland.advance(3)
    card = await outland.saints.does("battle report", opponent=DOGS, result="loss")
    assert "Grunt gets home" in await outland.saints.fills(card, "Casualties", out=["Grunt"], faces="55")
    await outland.dogs.refused("captive sell", "not a captive", fighter="Grunt")
