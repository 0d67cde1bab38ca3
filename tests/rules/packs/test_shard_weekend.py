"""A ceiling that rises with each game, in place of income, and Shards that decide the event."""

from tests.support.club import text_of

GANGS = ("Awls", "Bolts", "Coils")


async def begin(pack):
    await pack.create("shard-weekend", GANGS, "dominion")
    await pack.start()


async def test_the_ceiling_rises_by_200_a_game_and_nothing_else_pays(pack):
    await begin(pack)
    awls = pack["Awls"]
    await awls.enlists(Boss=("leader", 1100))
    await awls.does("fighter hire", name="First", type="ganger", cost=100)
    second = {"name": "Second", "type": "ganger", "cost": 200}
    await pack.beats("Bolts", "Awls", score="0-0")
    assert await pack.column("credits") == [300, 400, 200]
    await awls.does("fighter hire", **second)
    await awls.refused("fighter hire", "1,400", name="Third", type="ganger", cost=5)
    await awls.refused("gang buy", "Trading Post", item="Plasma gun", price=5, source="trading-post")
    await pack.beats("Coils", "Awls", score="0-0")
    await awls.does("fighter hire", name="Third", type="ganger", cost=200)
    await awls.refused("fighter hire", "1,600", name="Fourth", type="ganger", cost=5)


async def test_gangs_keep_their_shards_and_most_wins(pack):
    await begin(pack)
    await pack.beats("Awls", "Bolts", score="3-2")
    late = await pack.beats("Awls", "Coils")
    await pack["Awls"].fills(late, "Add score", score_1="1-0")
    await pack.beats("Bolts", "Coils", "draw", score="4-4")
    assert await pack.column("shards") == [4, 6, 4]
    pack.club.posts()
    await pack.club.wait(days=7)
    assert "Shard Baron: Bolts" in text_of(*pack.club.posts())
