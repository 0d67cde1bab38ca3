"""One of the book's Territories with the club's income, Reputation and text."""

import tomllib

import pytest

from tests.rules.club_rules.conftest import rules_file
from tests.rules.switches.test_income import credits, void
from tests.support.names import DOGS, SAINTS


def with_territory(system, entry):
    return {
        "system": system,
        "rules": rules_file(top=f'system = "{system}"\nterritories = [{{ {entry} }}]\n'),
    }


async def test_the_clubs_income_keeps_the_books_other_boons(hive):
    """For Cawdor, a Bone Shrine is 4D6x5 and 2 Reputation."""
    await hive.begin(houses=("Cawdor",))
    await hive.give(SAINTS, "Bone Shrine")
    start, reputation = await hive.books(SAINTS, "credits", "reputation")
    await hive.arbitrator.does("house-rule territory", name="bone shrine", income="70")
    await hive.fight(hive.saints, DOGS, "draw")
    assert await hive.books(SAINTS, "credits", "reputation") == (start + 10 + 70, reputation)
    await hive.arbitrator.confirms("house-rule territory", name="Bone Shrine", income="book", reputation=5)
    await hive.fight(hive.saints, DOGS, "draw")
    assert await hive.books(SAINTS, "credits", "reputation") == (start + 80 + 30, reputation + 3)


async def test_what_was_paid_keeps_its_terms(hive):
    await hive.begin()
    start = await credits(hive)
    await hive.fight(hive.saints, DOGS, "draw")
    await hive.arbitrator.does("house-rule territory", name="Settlement", income="100")
    await hive.fight(hive.saints, DOGS, "draw")
    await hive.arbitrator.confirms("house-rule territory", name="Settlement", income="none")
    for battle in (1, 2):
        await hive.arbitrator.confirms("arbitrator correct", battle=battle, result="loss", reason="test")
    assert await credits(hive) == start + 110
    await void(hive, 2)
    assert await credits(hive) == start + 10


async def test_without_the_books_boons(hive):
    await hive.begin(
        **with_territory("dominion", 'name = "Wastes", income = "D3x10", text = "Grit", book_boons = false')
    )
    await hive.give(DOGS, "Wastes")
    shown = await hive.dogs.does("territory show", territory="Wastes")
    assert "Grit" in shown and "name the stake" not in shown
    assert "none of the book's other boons" in await hive.dogs.does("rule", name="Wastes")
    card = await hive.saints.does("battle challenge", opponent=DOGS, stake="Old Ruins")
    assert not (await hive.dogs.press(card, "Accept")).stopped


@pytest.mark.parametrize(
    ("system", "name"),
    [("dominion", "Settlement"), ("dominion-2026", "Bullet Den"), ("uprising", "Hab Level")],
)
async def test_a_file_gives_it_and_takes_it_back(hive, system, name):
    entry = f'name = "{name}", income = "none", reputation = 0, book_boons = false'
    await hive.begin(**with_territory(system, entry), gangs=0, start=False)
    file = await hive.export("rules")
    assert tomllib.loads(file.decode())["territories"] == [tomllib.loads(f"t = {{ {entry} }}")["t"]]


@pytest.mark.discord
async def test_the_command_drops_the_books_boons(hive):
    await hive.begin()
    await hive.arbitrator.does("house-rule territory", name="Settlement", book_boons=False)
    assert "Juve" not in await hive.saints.does("territory list", gang=SAINTS)
    await hive.arbitrator.refused(
        "house-rule territory", "has no", name="Still", income="5", book_boons=False
    )


async def test_in_2026(hive):
    await hive.begin(system="dominion-2026")
    reputation = await hive.books(SAINTS, "reputation")
    await hive.arbitrator.does("house-rule territory", name="Bullet Den", income="95", reputation=4)
    assert await hive.books(SAINTS, "reputation") == reputation + 4
    assert "Bullet Den 95" in await hive.advance()


async def test_in_the_uprising(server):
    """Each gang has a Settlement, which pays 10, and two Thermal Vents."""
    await server.found()
    await server.arbitrator.does("campaign start")
    start, reputation = await server.books(SAINTS, "credits", "reputation")
    await server.arbitrator.does("house-rule territory", name="Thermal Vent", income="100", reputation=2)
    await server.advance()
    assert await server.books(SAINTS, "credits", "reputation") == (start + 210, reputation + 4)
    await server.arbitrator.does("house-rule remove", name="Thermal Vent")
    assert await server.books(SAINTS, "reputation") == reputation
