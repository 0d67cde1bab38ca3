import pytest

from tests.support.names import DOGS, SAINTS


@pytest.mark.parametrize("order", [(1, 3), (3, 1)])
async def test_a_cap_is_worked_out_afresh(hive, order):
    await hive.begin("escalation")
    for _ in range(3):
        await hive.fight(hive.saints, DOGS)
    for battle, credits in zip(order, (500, 250), strict=True):
        await hive.arbitrator.confirms("arbitrator void", battle=battle, reason="x")
        assert await hive.books(SAINTS, "credits") == await hive.books(DOGS, "credits") == credits
    await hive.arbitrator.confirms("arbitrator undo", reason="x")
    assert await hive.books(SAINTS, "credits") == 500


async def test_a_house_territory_pays_as_it_did_when_a_result_is_corrected(hive):
    await hive.begin()
    await hive.arbitrator.does("house-rule territory", name="Still", income="D6x100")
    await hive.give(SAINTS, "Still")
    await hive.fight(hive.saints, DOGS)
    await hive.arbitrator.confirms("house-rule territory", name="Still", income="D6x500")
    await hive.arbitrator.confirms("arbitrator correct", battle=1, result="loss", reason="x")
    assert await hive.books(SAINTS, "credits") == 110
    await hive.fight(hive.saints, DOGS)
    assert await hive.books(SAINTS, "credits") == 620


async def test_a_stake_that_was_never_accepted_is_asked_about(hive):
    await hive.begin()
    await hive.saints.does("battle challenge", opponent=DOGS, stake="Old Ruins")
    asked = await hive.saints.refused("battle report", "for Old Ruins", opponent=DOGS, result="win")
    await hive.saints.press(await hive.saints.press(asked, "An ordinary battle"), "Nothing")
    assert "Old Ruins" in (await hive.holdings())["Unclaimed"]


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
async def test_a_stake_goes_back_past_a_gang_that_has_retired(hive, order):
    await hive.begin(gangs=3)
    await hive.fight(hive.rats, "Ash Dogs", stake="Old Ruins")
    await hive.advance(4)
    await hive.fight(hive.saints, "Sump Rats", stake="Old Ruins")
    await hive.fight(hive.dogs, "Iron Saints", stake="Old Ruins")
    await hive.arbitrator.confirms("arbitrator retire", gang="Iron Saints")
    for battle in order:
        await hive.arbitrator.confirms("arbitrator void", battle=battle + 1, reason="never played")
    assert "Old Ruins" in (await hive.holdings())["Sump Rats"]
