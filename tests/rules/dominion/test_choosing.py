"""What players read when they choose, and what the standings tell them."""

import pytest

from rules.dominion.boons.book import KINDS
from tests.support.club import text_of
from tests.support.names import DOGS, SAINTS


async def test_stakes_come_best_first_with_what_each_gives(hive):
    await hive.begin(start=False)
    hive.stack("Tunnels", "Narco Den", "Workshop")
    await hive.arbitrator.does("campaign start")
    asked = await hive.saints("battle start", opponent=DOGS)
    assert [name for name in asked.buttons if name in ("Tunnels", "Narco Den", "Workshop")] == [
        "Workshop",
        "Narco Den",
        "Tunnels",
    ]
    assert "Narco Den: D6×5 credits." in asked


@pytest.mark.parametrize(
    ("name", "reads"),
    [
        ("Narco Den", "2D6×5 credits, or 2D6×10 credits with Synth Still;"),
        ("Life Coin Exchange", "D6×10 credits with Whisper Brokers or Corpse Guild Bond."),
        ("Blood Pits", "2D6×10 credits with both Slave Guild Bond and Xenos Beast Trafficking."),
        (
            "The Cold Trade",
            "D6×10 credits with Out-Hive Smuggling Routes or Spire Patronage, or 2D6×10 credits with both.",
        ),
    ],
)
def test_linked_income_in_words(name, reads):
    assert str(KINDS[name].for_own_house).startswith(reads)


@pytest.mark.discord
async def test_the_map_says_who_holds_each_target_and_its_links(hive):
    await hive.begin("hive-empires")
    shown = await hive.saints("territory map")
    targets = [line for line in shown.text.splitlines() if "held by" in line]
    assert targets and all(f"held by {DOGS}: " in line and "Linked to" in line for line in targets)
    assert (await hive.saints.press(shown, "Links in words")).text.count("Linked to") == 6


@pytest.mark.discord
async def test_the_standings_and_the_board_count_territories(hive):
    await hive.begin()
    await hive.fight(hive.saints, DOGS, stake="Old Ruins")
    assert "2 Territories · Won 1" in await hive.dogs("campaign standings")
    await hive.wait(minutes=1)
    assert f"2. {DOGS} · 1 Territory · 0W 0D 1L" in text_of(*hive.boards())


async def test_last_gang_standing_goes_by_gang_rating(hive):
    await hive.begin("last-gang-standing", gangs=3)
    await hive.saints.enlists(Abel=("leader", 100))
    await hive.dogs.enlists(Vex=("leader", 300))
    await hive.fight(hive.saints, "everyone", stake=None)
    standings = await hive.dogs("campaign standings")
    assert all(words in standings for words in (f"1. {DOGS}", "Gang Rating 300 · Won 0", "No Gang Rating"))


async def test_ironman_shows_who_is_out(hive):
    await hive.begin("ironman", gangs=3)
    await hive.saints.enlists(Abel=("leader", 100))
    await hive.saints.fills(await hive.fight(hive.saints, DOGS), "Casualties", out=["Abel"], faces="6")
    standings = await hive.dogs("campaign standings")
    assert all(words in standings for words in (f"3. {SAINTS}", "Out · Won 1", "Still in · Won 0"))


async def test_a_side_battles_card_agrees_with_itself(hive):
    await hive.begin()
    await hive.advance(3)
    card = await hive.fight(hive.saints, DOGS, stake=None)
    assert "is not in the standings" in card and "counts for nothing" not in card


async def test_a_stake_promises_no_income_where_none_is_paid(hive):
    await hive.begin("ironman")
    asked = await hive.saints("battle start", opponent=DOGS)
    assert f", of {DOGS}: " in asked and "credits" not in asked
