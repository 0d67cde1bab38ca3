"""A gang's income dice are rolled once, however its battle is corrected, retracted or undone."""

from tests.support.names import DOGS, SAINTS


async def test_a_report_that_is_made_again_pays_by_the_same_dice(hive):
    await hive.begin()
    await hive.give(SAINTS, "Bone Shrine")
    hive.dice.always = 2
    await hive.saints.press(await hive.fight(hive.saints, DOGS), "Retract")
    hive.dice.always = 5
    await hive.fight(hive.saints, DOGS)
    # The Settlement pays D6×10, and the Bone Shrine 2D6×5.
    assert [await hive.books(gang, "credits") for gang in (SAINTS, DOGS)] == [20 + 20, 20]


async def test_dice_that_a_correction_rolls_are_kept_beside_those_of_the_report(hive):
    await hive.begin()
    hive.dice.always = 2
    await hive.fight(hive.saints, DOGS, stake="Old Ruins")
    for face, result, credits in ((3, "loss", [20, 50]), (1, "win", [40, 20]), (1, "loss", [20, 50])):
        hive.dice.always = face
        await hive.arbitrator.confirms("arbitrator correct", battle=1, result=result, reason="x")
        assert [await hive.books(gang, "credits") for gang in (SAINTS, DOGS)] == credits
    await hive.arbitrator.confirms("arbitrator undo", reason="x")
    assert [await hive.books(gang, "credits") for gang in (SAINTS, DOGS)] == [40, 20]
    await hive.arbitrator.confirms("arbitrator void", battle=1, reason="x")
    assert [await hive.books(gang, "credits") for gang in (SAINTS, DOGS)] == [0, 0]
