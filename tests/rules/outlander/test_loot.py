"""What was carried off in a battle is what is paid."""

from tests.support.names import DOGS, SAINTS


async def rewards(outland, scenario, result, **report):
    card = await outland.saints.does(
        "battle report", opponent=DOGS, result=result, scenario=scenario, **report
    )
    return await outland.saints.press(card, "XP and rewards")


async def test_a_raider_is_paid_the_loot_that_won_the_raid(outland):
    await outland.advance(4)
    await outland.saints.gets(reputation=5)
    form = await rewards(outland, "Settlement Raid", "win", attacked=True)
    credits, reputation = await outland.books(SAINTS, "credits", "reputation")
    await outland.saints.refused_form(form, "needs an answer", count=5, chosen=["Power"])
    await outland.saints.refused_form(form, "100 credits or more", count=5, looted=90, chosen=["Power"])
    filled = await outland.saints.fill(form, count=5, looted=120, chosen=["Power", "We bottled out"])
    await outland.saints.press(filled, "Accept rewards")
    assert await outland.books(SAINTS, "credits", "reputation") == (credits + 120, reputation - 1)


async def test_a_gang_with_no_gunk_need_not_say_what_to_take_it_as(outland):
    form = await rewards(outland, "Gunk Tank", "loss")
    await outland.saints.refused_form(form, "Take the gunk as", count=1)
    filled = await outland.saints.fill(form, count=0)
    assert "no rewards" in filled and "no longer fit" not in filled
