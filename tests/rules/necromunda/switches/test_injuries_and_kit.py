import pytest

from tests.rules.necromunda.switches.conftest import EDITIONS
from tests.support.names import SAINTS

in_both_editions = pytest.mark.parametrize("system", EDITIONS)
FREE_FIRST_VISIT = """
resources = [{ name = "Free Doc visits" }]
[[rules]]
name = "First aid"
when = "result"
times = 1
do = [{ gain = "1 Free Doc visits" }]
"""


@pytest.mark.parametrize("system, faces", [("dominion", "44"), ("dominion-2026", "51")])
async def test_with_no_recovery_the_rest_of_an_injury_applies(club_with, system, faces):
    club = await club_with('recovery = "none"', system=system)
    await club.draw()
    assert "House rule: no Recovery." in await club.hurt("Cole", faces)
    card = await club.saints.card("Cole")
    assert "Eye Injury" in card and "Recovery" not in card
    assert "Nobody goes into Recovery" in await club.saints.does("rule", name="Recovery and Convalescence")


async def test_recovery_can_count_as_convalescence_and_those_in_it_stay(club_with):
    club = await club_with()
    await club.draw()
    await club.hurt("Cole", "44")
    await club.rule("recovery", "convalescence")
    await club.hurt("Dara", "44")
    assert "Recovery" in await club.saints.card("Cole")
    assert "Convalescence" in (card := await club.saints.card("Dara")) and "Recovery" not in card
    await club.rule("recovery", "none")
    assert "Abel gets away." in await club.hurt("Abel", "55 6")
    assert "Convalescence" not in await club.saints.card("Abel")


@in_both_editions
@pytest.mark.parametrize("value, stashed, paid", [("lost", 0, 0), ("kept", 2, 0), ("refunded", 0, 13)])
async def test_a_dead_fighters_kit(club_with, system, value, stashed, paid):
    club = await club_with(f'dead-kit = "{value}"', system=system)
    await club.saints.does("gang kit", item="Lasgun", value=15, fighter="Cole")
    await club.saints.does("gang kit", item="Flak armour", value=10, fighter="Cole")
    saints, dogs = await club.draw()
    await club.hurt("Cole", "66")
    shown = await club.saints.does("gang show")
    assert sum(item in shown for item in ("Lasgun", "Flak armour")) == stashed
    assert await club.credits() == (saints + paid, dogs)
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="test")
    assert await club.credits() == (100, 0)


@in_both_editions
async def test_kit_sells_for_a_percentage(club_with, changed_amounts, system):
    club = await club_with('sales = "percent"', system=system)
    for item, percent, total in (("Boltgun", 50, 128), ("Bolter", 20, 139)):
        changed_amounts["Sale percent"] = percent
        await club.saints.does("gang kit", item=item, value=55)
        await club.saints.does("gang sell", item=item)
        assert await club.books(SAINTS, "credits") == total
    assert "sells for 20% of its value" in await club.saints.does("rule", name="Trading Post")


@pytest.mark.parametrize("value, escort", [("anyone", "Dara takes the Medical Escort"), ("free", "")])
async def test_the_doc_needs_no_leader(club_with, value, escort):
    club = await club_with(f'post-battle-actions = "{value}"')
    await club.draw()
    await club.hurt("Abel", "44")
    assert "Leader" not in await club.hurt("Cole", "61")
    told = await club.saints.does("fighter doc", fighter="Cole", faces="1 1 6")
    assert "pays the Doc 20 credits" in told and escort in told and ("takes the" in told) == bool(escort)


@pytest.mark.parametrize("value, escort", [("anyone", ", with Dara"), ("free", "")])
async def test_nor_in_the_post_cycle_step(club_with, value, escort):
    club = await club_with(f'post-battle-actions = "{value}"', system="dominion-2026")
    await club.draw()
    await club.hurt("Abel", "51")
    await club.hurt("Cole", "63")
    await club.advance()
    assert f"Doc for Cole (30 cr){escort}\n" in await club.saints.does("todo")


async def test_a_rule_gives_one_free_visit_to_the_doc(club_with):
    club = await club_with('post-battle-actions = "free"', FREE_FIRST_VISIT)
    saints, dogs = await club.draw()
    await club.hurt("Cole", "61")
    await club.hurt("Dara", "61")
    assert "is free" in await club.saints.does("fighter doc", fighter="Cole", faces="6")
    await club.saints.does("fighter doc", fighter="Dara", faces="1 2 6")
    assert await club.credits() == (saints - 30, dogs)


async def test_a_free_visit_in_the_post_cycle_step(club_with):
    club = await club_with(more=FREE_FIRST_VISIT, system="dominion-2026")
    await club.draw()
    await club.hurt("Cole", "63")
    await club.advance()
    assert "Doc for Cole (0 cr)" in (plan := await club.saints.does("todo"))
    assert "is free, which leaves none" in await club.saints.press(plan, "Go ahead")


async def test_a_gang_with_no_roster_has_the_free_visit_and_no_recovery(club_with):
    club = await club_with('recovery = "none"', FREE_FIRST_VISIT, rosters=False)
    before = await club.draw()
    told = await club.saints.does("fighter doc", fighter="Cole", faces="6")
    assert "is free" in told and "The fighter lives." in told and await club.credits() == before


async def test_a_deed_gives_a_free_visit_too(club_with):
    deed = 'deeds = [{ name = "Painted", gain = "1 Free Doc visits", approve = false }]'
    club = await club_with(more=f'resources = [{{ name = "Free Doc visits" }}]\n{deed}')
    await club.saints.does("gang deed", name="Painted")
    before = await club.draw()
    await club.hurt("Cole", "61")
    await club.saints.does("fighter doc", fighter="Cole", faces="6")
    assert await club.credits() == before
