"""A cap on how fast a gang grows, and money for those who fall behind."""

from tests.rules.packs.necromunda import muster, weeks_pass


async def begin(pack, credits=0):
    await pack.create("level-field", (), "dominion")
    await muster(pack, 3, credits)
    await pack.start()


async def test_a_rating_rises_by_300_a_week_and_250_in_downtime_and_the_rest_waits_in_the_stash(pack):
    await begin(pack, credits=1000)
    anvils = pack["Anvils"]
    await anvils.does("fighter hire", name="Dara", type="champion", cost=300)
    assert (await anvils("gang buy", item="Knife", price=5, fighter="Cole")).stopped
    await anvils.does("gang buy", item="Knife", price=5)
    assert (await anvils("fighter equip", fighter="Cole", item="Knife")).stopped
    await pack.next_week()
    await anvils.does("fighter equip", fighter="Cole", item="Knife")
    await weeks_pass(pack, 2)
    assert (await anvils("fighter hire", name="Edda", type="champion", cost=255)).stopped
    await anvils.does("fighter hire", name="Edda", type="champion", cost=250)
    assert await pack.club.books("Anvils", "gang_rating") == 415 + 300 + 5 + 250


async def test_wealth_is_topped_up_to_a_rise_of_100(pack):
    await begin(pack)
    await pack.beats("Anvils", "Brands", stake="Nothing")
    await pack["Anvils"].gets(credits=120)
    assert await pack.column("credits") == [130, 10, 0]
    await pack.next_week()
    assert await pack.column("credits") == [130, 100, 100]
    await pack["Coils"].does("fighter hire", name="Pip", type="juve", cost=40)
    await pack.next_week()
    assert await pack.column("credits") == [230, 200, 160], "spending is no fall in Wealth"


async def test_the_lowest_rated_gang_gets_more(pack):
    await begin(pack)
    assert "Alms · Coils: +50 credits" in await weeks_pass(pack, 3)
    assert await pack.column("credits") == [300, 300, 350]
