"""Two Territories at most, worked by Gangers, with upkeep for big gangs and Downtime's money for small ones."""

import pytest

from tests.rules.helpers import holdings
from tests.rules.packs.necromunda import ROSTERS, muster, weeks_pass


def rated(**ratings):
    """Gangs of a Leader and two Gangers."""
    return {
        gang: {
            f"{gang} boss": ("leader", rating - 100),
            f"{gang} one": ("ganger", 50),
            f"{gang} two": ("ganger", 50),
        }
        for gang, rating in ratings.items()
    }


async def begin(pack, rosters=ROSTERS, credits=0):
    await pack.create("furnaces-relit", (), "dominion")
    await muster(pack, len(rosters), credits, rosters)
    await pack.start()


async def test_the_second_occupation_opens_the_trading_post_and_brings_its_territories(pack):
    await begin(pack, credits=100)
    anvils = pack["Anvils"]
    knife = {"item": "Knife", "price": 5}
    await pack.beats("Anvils", "Brands", stake="Nothing")
    await anvils.refused("gang buy", "Relighting", source="trading-post", **knife)
    works = {"Slag Furnace", "Smelting Works", "Generatorium"}
    assert "Downtime begins" in await weeks_pass(pack, 1)
    assert not works & set((await holdings(pack.club))["Unclaimed"])
    await pack.next_week()
    assert works <= set((await holdings(pack.club))["Unclaimed"])
    await pack.beats("Anvils", "Brands", stake="Slag Furnace")
    await anvils.does("gang buy", source="trading-post", **knife)
    await anvils.refused("gang buy", "Black Market", source="black-market", **knife)
    assert "Downtime begins" in await weeks_pass(pack, 2)


async def test_a_gang_with_a_brute_challenges_only_from_the_second_occupation(pack):
    await begin(pack)
    await pack["Anvils"].enlists(Lug=("brute", 200))
    await pack["Anvils"].refused("battle challenge", "only from Relighting on", opponent="Brands")
    await pack["Coils"].does("battle challenge", opponent="Anvils", stake="Old Ruins")
    await weeks_pass(pack, 2)
    await pack["Anvils"].does("battle challenge", opponent="Brands", stake="Generatorium")


async def test_a_gang_drops_one_on_winning_a_third(pack):
    await begin(pack)
    await pack.beats("Anvils", "Brands", stake="Old Ruins")
    await pack.beats("Anvils", "Coils", stake="Narco Den")
    await pack["Anvils"].press(await pack["Anvils"]("todo"), "Drop Old Ruins")
    assert sorted((await holdings(pack.club))["Anvils"]) == ["Narco Den", "Settlement"]


async def test_a_home_pays_every_game_and_the_rest_once_a_week_if_a_ganger_is_fit(pack):
    await begin(pack, rated(Anvils=1300, Brands=1300))
    await pack.beats("Anvils", "Brands", stake="Narco Den")
    assert await pack.column("credits") == [10 + 5, 10]
    await pack["Brands"].does("fighter injure", fighter="Brands one", faces="66")
    await pack["Brands"].does("fighter injure", fighter="Brands two", faces="66")
    await pack.beats("Anvils", "Brands", stake="Nothing")
    assert await pack.column("credits") == [25, 10]
    await weeks_pass(pack, 2)
    await pack.beats("Anvils", "Brands", stake="Nothing")
    assert await pack.club.books("Anvils", "credits") == 40


async def test_small_gangs_get_downtimes_credits_and_the_rest_may_ask_a_favour(pack):
    await begin(pack, rated(Anvils=1245, Brands=1250))
    assert (await pack["Brands"]("gang deed", name="Ask a favour")).stopped
    downtime = await weeks_pass(pack, 1)
    assert "Fresh Recruitment credits" not in downtime
    assert await pack.column("credits") == [250, 0]
    assert (await pack["Brands"]("fighter hire", name="Tad", type="juve", cost=20)).stopped
    assert (await pack["Anvils"]("gang deed", name="Ask a favour")).stopped
    pack.club.dice.load(5, 5)
    assert "Small Change" in await pack["Brands"].does("gang deed", name="Ask a favour"), (
        "10, less 2 Reputation"
    )
    assert (await pack["Brands"]("gang deed", name="Ask a favour")).stopped
    assert await pack.column("credits") == [250, 30]


async def test_a_gang_does_not_have_the_credits_and_then_a_favour_too(pack):
    await begin(pack, rated(Anvils=1245, Brands=1250))
    await pack.next_week()
    await pack["Anvils"].does("fighter hire", name="Tad", type="juve", cost=20)
    assert (await pack["Anvils"]("gang deed", name="Ask a favour")).stopped


@pytest.mark.parametrize(("ratings", "upkeep"), [((1495, 1500), (0, 15)), ((2000, 2005), (15, 30))])
async def test_upkeep_goes_by_rating(pack, ratings, upkeep):
    await begin(pack, rated(Anvils=ratings[0], Brands=ratings[1]), credits=100)
    await pack.beats("Anvils", "Brands", stake="Nothing")
    assert await pack.column("credits") == [110 - cost for cost in upkeep]
