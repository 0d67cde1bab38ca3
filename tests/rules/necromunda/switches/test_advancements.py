import tomllib

import pytest

from tests.support.names import SAINTS

OWN = """advancements = [
    { name = "Gunsmith", xp = 4, value = 15 },
    { name = "Drilled", xp = 5, value = 25, raises = "BS", types = "Leader" },
]"""


async def test_only_the_clubs_rows_are_offered_and_a_ganger_chooses(club_with):
    club = await club_with('advancements = "own-only"', OWN)
    await club.saints.does("fighter xp", fighter="Cole", amount=7)
    assert "must roll" not in await club.saints.does("todo")
    await club.saints.refused("fighter advance", "Only the club's own", fighter="Cole", advancement="Cool")
    await club.saints.refused("fighter advance", "only for a Leader", fighter="Cole", advancement="Drilled")
    asked = await club.saints("fighter advance", fighter="Cole")
    assert [label for label in asked.buttons if "XP" in label] == ["Gunsmith (4 XP)"]
    await club.saints.press(asked, "Gunsmith (4 XP)")
    assert "3 XP" in await club.saints.card("Cole") and await club.books(SAINTS, "gang_rating") == 335 + 15
    await club.saints.does("fighter xp", fighter="Abel", amount=10)
    for _ in range(2):
        told = await club.saints.does("fighter advance", fighter="Abel", advancement="Drilled")
        assert "spends 5 XP" in told and "Ballistic Skill improves by 1" in told
    written = tomllib.loads((await club.export("rules")).decode())
    assert written["advancements"] == tomllib.loads(OWN)["advancements"]


@pytest.mark.discord
async def test_a_row_takes_the_place_of_the_books_and_characteristics_can_be_left_out(club_with):
    club = await club_with('advancements = "no-characteristics"')
    await club.arbitrator.refused("house-rule advancement", "needs its xp", name="Tough", value=5)
    await club.arbitrator.does("house-rule advancement", name="Chosen Primary skill", xp=5, value=10)
    await club.saints.does("fighter xp", fighter="Abel", amount=6)
    asked = await club.saints("fighter advance", fighter="Abel")
    offered = [label for label in asked.buttons if "XP" in label]
    assert offered == ["Chosen Primary skill (5 XP)", "Random Primary skill (6 XP)"]
    assert "Cost +10" in await club.saints.press(asked, offered[0])
    await club.arbitrator.does("house-rule remove", name="Chosen Primary skill")
    assert await club.books(SAINTS, "gang_rating") == 335 + 10


@pytest.mark.parametrize(
    "faces, offered", [("3 3", ["Gunsmith (+15)"]), ("4 4", ["Gunsmith (+15)", "Ace (+30)"])]
)
async def test_in_2026_a_roll_offers_the_clubs_rows_that_it_reaches(club_with, faces, offered):
    own = 'advancements = [{ name = "Gunsmith", value = 15 }, { name = "Ace", value = 30, roll = 8 }]'
    club = await club_with('advancements = "own-only"', own, system="dominion-2026")
    await club.arbitrator.refused("house-rule advancement", "never spent", name="Tough", xp=3, value=5)
    await club.draw()
    await club.saints.does("fighter xp", fighter="Cole", amount=4)
    early = await club.arbitrator("fighter advance", fighter="Cole", gang=SAINTS, faces=faces)
    assert "anything lower" not in await club.arbitrator.press(early, "Override")
    asked = await club.saints("fighter advance", fighter="Cole")
    assert [label for label in asked.buttons if "+" in label] == offered
    assert "Cost +15" in await club.saints.press(asked, offered[0])
