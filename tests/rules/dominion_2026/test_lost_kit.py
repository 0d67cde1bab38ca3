"""A player is told what a departure costs before they confirm it."""


async def test_retiring_a_vehicle_names_the_kit_that_is_lost_with_it(hive):
    await hive.begin(system="dominion-2026")
    await hive.saints.enlists(Rig=("vehicle", 90))
    await hive.saints.does("gang kit", item="Ram", value=10, fighter="Rig")
    assert "Lost with Rig: Ram." in await hive.saints("fighter retire", fighter="Rig")
