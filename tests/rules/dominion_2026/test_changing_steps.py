from tests.support.names import DOGS, SAINTS


async def test_a_side_job_that_is_unticked_and_ticked_again_pays_the_same(sump):
    await sump.open(rosters=False)
    await sump.advance(4)
    card = await sump.fight(sump.saints, DOGS, "draw")
    before = await sump.books(SAINTS, "credits")
    done = await sump.saints.fills(card, "XP and rewards", side_jobs=["Our Side Job"], faces="6")
    await sump.saints.fills(done, "Change XP and rewards", side_jobs=[])
    assert await sump.books(SAINTS, "credits") == before
    await sump.saints.fills(done, "Change XP and rewards", side_jobs=["Our Side Job"])
    assert await sump.books(SAINTS, "credits") == before + 60
