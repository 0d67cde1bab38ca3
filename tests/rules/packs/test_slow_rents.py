"""Territory from the Arbitrator, income every third game, and half price for kit."""

import pytest

from tests.rules.packs.necromunda import muster


@pytest.fixture
async def rents(pack):
    await pack.create("slow-rents", (), "dominion")
    await muster(pack, 3)
    await pack.start()
    return pack


async def test_an_underdog_has_patronage_and_nobody_has_favours(rents):
    await rents["Anvils"].enlists(Dara=("champion", 300))
    card = await rents["Anvils"].does("battle start", opponent="Brands", scenario="Escort")
    for gang, crew in (("Anvils", ["Abel", "Bram", "Cole", "Dara"]), ("Brands", ["Vex", "Yarl"])):
        turn = await rents[gang].fill(await rents[gang].press(card, "My turn"), crew=crew)
    assert "400 credits of House Patronage" in turn and "House Favours" not in turn.buttons


async def test_a_territorys_reputation_comes_and_goes_with_it(rents):
    await rents.beats("Anvils", "Brands")
    assert await rents.column("territories") == [1, 1, 1]
    await rents.club.give("Anvils", "Generatorium", "Drinking Hole")
    assert await rents.column("reputation") == [3, 2, 2]
    await rents.club.give("Anvils", "Drinking Hole", change="remove")
    assert await rents.column("reputation") == [2, 2, 2]


async def test_territories_pay_with_each_third_game_of_their_gang(rents):
    paid = []
    for opponent in ("Brands", "Coils", "Brands", "Brands", "Coils", "Brands"):
        await rents.beats("Anvils", opponent)
        paid.append(await rents.column("credits"))
    assert paid == [[0, 0, 0], [0, 0, 0], [10, 0, 0], [10, 10, 0], [10, 10, 0], [20, 10, 0]]


async def test_kit_sells_for_half_and_a_dead_fighters_brings_half(rents):
    anvils = rents["Anvils"]
    await anvils.does("gang kit", item="Boltgun", value=60)
    await anvils.does("gang kit", item="Flamer", value=140, fighter="Cole")
    await rents.beats("Anvils", "Brands")
    await anvils.does("gang sell", item="Boltgun")
    assert await rents.club.books("Anvils", "credits") == 30
    await anvils.does("fighter injure", fighter="Cole", faces="66")
    assert await rents.club.books("Anvils", "credits") == 100
    assert "Flamer" not in await anvils.does("gang show")
