"""Who and what a gang may take on, move or lose around the Post-cycle step."""

import pytest

from tests.support.names import DOGS, SAINTS

GANGER_OFF = "25 credits off a Ganger, not 15 credits (Settlement)"
AMMO_JACK_OFF = "30 credits off an Ammo-Jack, not 15 credits (Bullet Den)"


async def with_discounts(sump):
    await sump.open()
    await sump.saints.gets(credits=500)
    await sump.advance()
    await sump.plans(sump.saints, boons=[GANGER_OFF, AMMO_JACK_OFF])
    return await sump.books(SAINTS, "credits")


async def test_a_discount_goes_to_any_ganger_but_only_to_its_own_hanger_on(sump):
    held = await with_discounts(sump)
    for name, rank, price in (
        ("Finn", "specialist", 35),
        ("Slopper", "hanger-on", 60),
        ("Ammo-Jack", "hanger-on", 30),
    ):
        await sump.saints.does("fighter hire", name=name, type=rank, cost=60)
        held -= price
        assert await sump.books(SAINTS, "credits") == held


@pytest.mark.discord
async def test_a_hanger_on_with_a_name_of_their_own_is_asked_about(sump):
    held = await with_discounts(sump)
    await sump.saints.press(
        await sump.saints("fighter hire", name="Mo", type="hanger-on", cost=50), "Another sort: Mo"
    )
    await sump.saints.press(
        await sump.saints("fighter hire", name="Jo", type="hanger-on", cost=50), "Ammo-Jack: Jo"
    )
    assert await sump.books(SAINTS, "credits") == held - 50 - 20


async def test_a_recruit_takes_no_action_in_the_step_that_hired_them(sump):
    await sump.open()
    await sump.advance()
    await sump.dogs.does("fighter hire", name="Finn", type="ganger", cost=10)
    assert "Work Territory: Yarl and Vex" in await sump.screen(sump.dogs)
    await sump.advance()
    assert "Work Territory: Yarl, Finn and Vex" in await sump.screen(sump.dogs)


async def test_kit_moves_only_in_the_step(sump):
    await sump.open()
    await sump.saints.does("gang buy", item="Knife", price=0, fighter="Cole")
    await sump.saints.does("gang buy", item="Club", price=0)
    await sump.saints.does("battle report", opponent=DOGS, result="draw", stake="Nothing")
    await sump.saints.refused("fighter unequip", "kit next moves", fighter="Cole", item="Knife")
    await sump.saints.refused("fighter equip", "kit next moves", fighter="Cole", item="Club")
    await sump.advance()
    await sump.saints.does("fighter equip", fighter="Cole", item="Club")


@pytest.mark.parametrize(
    ("rank", "stashed"), [("ganger", True), ("vehicle", False), ("brute", False), ("hanger-on", False)]
)
async def test_whose_kit_goes_to_the_stash(sump, rank, stashed):
    await sump.open()
    await sump.saints.enlists(Finn=(rank, 50))
    await sump.saints.does("gang buy", item="Knife", price=0, fighter="Finn")
    assert ("To the Stash: Knife" in await sump.hurt("Finn", "66")) == stashed


async def test_purchases_stop_with_the_trade_points(sump):
    await sump.open()
    await sump.advance()
    await sump.plans(sump.saints, errands=["Bram: Visit Trading Post"])
    buying = {"price": 5, "source": "trading-post"}
    bought = await sump.saints.does("gang buy", item="Stimm", **buying)
    await sump.saints.refused("gang buy", "may all have gone on Stimm", item="Lamp", **buying)
    await sump.saints.press(bought, "1 TP for Stimm")
    await sump.saints.refused("gang buy", "spent all of its Trade Points", item="Lamp", **buying)
    assert "Override" in (await sump.arbitrator("gang buy", item="Lamp", gang=SAINTS, **buying)).buttons


async def test_bionics_remove_an_enmity(sump):
    await sump.open()
    await sump.hurt("Cole", "13")
    await sump.advance()
    await sump.plans(sump.saints, care=["Bionics for Cole, Bitter Enmity (50 cr)"])
    assert "Enmity" not in await sump.saints.card("Cole")


async def test_a_house_may_roll_its_first_territory_on_its_own_table(hive):
    await hive.begin(system="dominion-2026", gangs=0, start=False)
    await hive.member("ann").does("gang join", name=SAINTS, house="Escher")
    await hive.member("bo").does("gang join", name=DOGS, house="Orlock")
    await hive.arbitrator.does("arbitrator ruling", ruling="first-territory", value="house")
    await hive.arbitrator.does("campaign start", faces="4")
    held = await hive.holdings()
    assert "Rogue Las Factoria" in held[SAINTS] and "Bullet Den" in held[DOGS]
    await hive.advance()
    assert await hive.books(SAINTS, "credits") == 15 + 20 + 10


async def test_a_ganger_who_becomes_a_champion_brings_a_tactic(sump):
    await sump.open()
    await sump.dogs.does("fighter add", name="Finn", type="ganger", cost=50, xp=36)
    await sump.dogs.fills(await sump.dogs.does("gang show"), "Tactics", faces="21 31")
    await sump.dogs.does("fighter xp", fighter="Finn", amount=1)
    await sump.advance()
    assert "Finn is now a Champion" in await sump.goes_ahead(sump.dogs)
    assert "Point-blank Shot, Burst of Courage and Grenade Bouquet" in await sump.dogs.does("gang show")


async def test_a_discount_is_the_clubs_amount(sump):
    await sump.open()
    await sump.arbitrator.does("house-rule amount", name="Settlement discount", to="40")
    await sump.saints.gets(credits=500)
    await sump.advance()
    await sump.plans(sump.saints, boons=[GANGER_OFF.replace("25", "40")])
    had = await sump.books(SAINTS, "credits")
    await sump.saints.does("fighter hire", name="Finn", type="ganger", cost=45)
    assert await sump.books(SAINTS, "credits") == had - 5
