"""Boxes in which a count could be taken for a cost or a name."""

from tests.support.names import DOGS, SAINTS


async def test_a_sum_is_not_taken_for_two_hive_scum(hive):
    await hive.begin()
    await hive.saints.gets(credits=200)
    card = await hive.saints.does("battle start", opponent=DOGS, stake="Nothing", scenario="Ambush")
    form = await hive.saints.press(await hive.saints.press(card, "My turn"), "Hired Guns")
    await hive.saints.refused_form(form, "could be one or several", scum="30 + 45")
    await hive.saints.refused_form(form, "takes up to 20", scum="30, " * 21)
    await hive.saints.fill(form, scum="75")
    assert await hive.books(SAINTS, "credits") == 125
