"""A Rogue Doc takes 50 credits off a trip to the Doc, and a Slopper earns 20. A cycle pays 40, and work 5 × 15."""

from tests.support.names import SAINTS


async def hire(sump, *callings):
    await sump.open()
    await sump.saints.enlists(**dict.fromkeys(callings, ("hanger-on", 20)))


async def test_a_slopper_cooks_unless_told_to_train(sump):
    await hire(sump, "Slopper")
    await sump.advance()
    assert "Grub's Up: Slopper" in await sump.screen(sump.saints)
    await sump.goes_ahead(sump.saints)
    assert await sump.books(SAINTS, "credits") == 40 + 75 + 20
    await sump.advance()
    assert "Train: Slopper" in await sump.plans(sump.saints, cook=[])
    assert await sump.books(SAINTS, "credits") == 2 * (40 + 75) + 20


async def test_a_rogue_doc_escorts_for_nothing_and_frees_the_champion(sump):
    await hire(sump, "Rogue Doc")
    await sump.hurt("Cole", "63")
    await sump.advance()
    assert "Doc for Cole (0 cr), with Rogue Doc" in await sump.screen(sump.saints)
    sump.dice.load(4)
    await sump.goes_ahead(sump.saints)
    assert await sump.books(SAINTS, "credits", "deaths") == (40 + 4 * 15, 0)


async def test_the_discount_comes_off_the_dearest_trip_once(sump):
    await hire(sump, "Rogue Doc")
    await sump.saints.gets(credits=100)
    await sump.hurt("Cole", "63")
    for injury in ("Eye Injury", "Hobbled"):
        await sump.saints.does("fighter old-injury", fighter="Dara", injury=injury)
    await sump.advance()
    care = [
        "Doc for Cole (30 cr)",
        "Bionics for Dara, Eye Injury (50 cr)",
        "Bionics for Dara, Hobbled (50 cr)",
    ]
    await sump.plans(sump.saints, care=care, work=[], faces="4")
    assert await sump.books(SAINTS, "credits") == 100 + 40 - 30 - (2 * 50 - 50)
