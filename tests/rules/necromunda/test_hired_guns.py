"""A Hired Gun is for one battle."""

from tests.support.names import SAINTS


async def test_they_add_to_the_rating_until_casualties_and_never_to_wealth(hive):
    await hive.begin()
    await hive.saints.enlists(Boss=("leader", 100), Scum=("hired-gun", 200))
    assert await hive.books(SAINTS, "gang_rating", "wealth") == (300, 100)
    card = await hive.fight(hive.dogs, SAINTS)
    assert await hive.books(SAINTS, "gang_rating") == 300
    assert "move on: Scum" in await hive.saints.fills(card, "Casualties")
    assert await hive.books(SAINTS, "gang_rating", "fighters", "deaths") == (100, 1, 0)
    await hive.saints.enlists(Next=("hired-gun", 50))
    await hive.arbitrator.confirms("arbitrator correct", battle=1, result="draw", reason="test")
    assert await hive.books(SAINTS, "gang_rating") == 150
    await hive.arbitrator.confirms("arbitrator void", battle=1, reason="test")
    assert await hive.books(SAINTS, "gang_rating") == 350


async def test_with_no_casualties_they_leave_at_the_next_battle_or_week(hive):
    await hive.begin()
    await hive.saints.enlists(Boss=("leader", 100), Scum=("hired-gun", 200))
    await hive.fight(hive.dogs, SAINTS)
    await hive.saints.enlists(Next=("hired-gun", 50))
    await hive.fight(hive.dogs, SAINTS)
    assert await hive.books(SAINTS, "gang_rating") == 150
    await hive.advance()
    assert await hive.books(SAINTS, "gang_rating") == 100


async def test_in_ironman_they_stay(hive):
    await hive.begin("ironman")
    await hive.saints.enlists(Boss=("leader", 100), Scum=("hired-gun", 200))
    await hive.fight(hive.dogs, SAINTS)
    assert await hive.books(SAINTS, "gang_rating", "wealth") == (300, 300)


async def test_fresh_recruitment_does_not_pay_for_them(hive):
    await hive.begin()
    await hive.saints.enlists(Boss=("leader", 100))
    await hive.advance(3)
    await hive.saints.refused("fighter hire", "has 0", name="Scum", type="hired-gun", cost=30)
    assert "30 from Fresh" in await hive.saints("fighter hire", name="Doc", type="hanger-on", cost=30)


async def test_they_do_not_join_a_stated_headcount(hive):
    await hive.begin()
    await hive.saints.does("gang totals", fighters=6)
    await hive.saints.press(
        await hive.saints("fighter hire", name="Scum", type="hired-gun", cost=0), "Just pay"
    )
    assert await hive.books(SAINTS, "fighters") == 6
