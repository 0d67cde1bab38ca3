import tomllib

import pytest

from tests.rules.necromunda.switches.conftest import EDITIONS
from tests.support.names import DOGS, SAINTS

DOWNTIME_ONLY = (
    'shopping = [{ what = "fighters", when = "Downtime" }, { what = "kit", when = "in downtime" }]'
)
KNIFE = {"item": "Knife", "price": 5}
JUVE = {"name": "Edda", "type": "juve", "cost": 20}


@pytest.mark.parametrize("system", EDITIONS)
async def test_fighters_and_kit_only_in_downtime_and_hangers_on_at_any_time(club_with, system):
    club = await club_with(more=DOWNTIME_ONLY, system=system)
    await club.saints.does("gang buy", **KNIFE)
    await club.draw()
    await club.advance()
    await club.saints.refused("gang buy", "kit is bought only in Downtime", **KNIFE)
    await club.saints.refused("fighter hire", "fighters are hired only in Downtime", **JUVE)
    await club.saints.does("fighter hire", name="Cook", type="hanger-on", cost=20)
    await club.arbitrator.press(await club.arbitrator("gang buy", gang="Iron Saints", **KNIFE), "Override")
    await club.advance(2)
    await club.saints.does("fighter hire", **JUVE)
    await club.advance()
    if system == "dominion":
        await club.saints.refused("gang buy", "only in Downtime", **KNIFE)
    else:
        assert "from Downtime" in await club.saints.does("gang buy", **KNIFE)


@pytest.mark.discord
async def test_the_trading_post_opens_with_a_phase_and_the_black_market_stays_shut(club_with):
    club = await club_with()
    await club.arbitrator.does("arbitrator shop", what="trading-post", when="from Takeover")
    await club.arbitrator.does("arbitrator shop", what="black-market", when="never")
    assert "from Takeover" in await club.arbitrator.suggestions("arbitrator shop", "when", "from")
    await club.saints.does("gang buy", **KNIFE)
    await club.saints.refused("gang buy", "open only from Takeover", source="trading-post", **KNIFE)
    assert "open only from Takeover" in await club.saints.does("rule", name="Trading Post")
    await club.advance(4)
    await club.saints.does("gang buy", source="trading-post", **KNIFE)
    await club.saints.refused("gang buy", "Black Market is open at no time", source="black-market", **KNIFE)
    await club.arbitrator.does("arbitrator shop", what="black-market", when="always")
    await club.saints.does("gang buy", source="black-market", **KNIFE)


async def test_only_after_a_battle(club_with):
    club = await club_with(more='shopping = [{ what = "kit", when = "after a battle" }]', rosters=False)
    await club.draw()
    await club.saints.does("gang buy", **KNIFE)
    await club.wait(days=2)
    await club.advance()
    await club.saints.refused("gang buy", "only after a battle", **KNIFE)
    await club.arbitrator.does("arbitrator shop", what="kit", when="always")
    await club.saints.does("gang buy", **KNIFE)


async def test_the_trade_roll_keeps_to_the_phases_rarity_and_to_what_is_open(club_with):
    stock = """shopping = [
        { rarity = 11 }, { rarity = 9, when = "Occupation" }, { rarity = 7, when = "Takeover" },
        { what = "black-market", when = "never" },
    ]"""
    club = await club_with(more=stock, rosters=False)
    card = await club.fight(club.saints, DOGS, "draw")
    told = await club.saints.fill(await club.saints.takes("trade", card), faces="6 6")
    assert "up to Rare (9), and nothing Illegal" in told
    assert "Legality over 9" in await club.saints("gang buy", source="trading-post", **KNIFE)


async def test_a_highest_rarity_is_asked_once_for_all_that_is_traded(club_with):
    club = await club_with(more="shopping = [{ rarity = 9 }]")
    await club.saints.gets(credits=100)
    await club.saints.does("gang buy", **KNIFE)
    had = await club.books(SAINTS, "credits")
    asked = await club.saints("gang buy", item="Axe", price=10, source="trading-post")
    assert "Is Axe within that?" in asked
    await club.saints.press(asked, "Yes, buy")
    assert await club.books(SAINTS, "credits") == had - 10
    card = await club.fight(club.saints, DOGS, "draw")
    turn = await club.saints.fill(await club.saints.press(card, "My turn"))
    had = await club.books(SAINTS, "credits")
    asked = await club.saints.fill(
        await club.saints.press(turn, "Shop"), **{"trading post": "Flail 20\nMaul 15"}
    )
    assert "Are Flail and Maul within that?" in asked
    await club.saints.press(asked, "Yes, buy")
    assert await club.books(SAINTS, "credits") == had - 35


@pytest.mark.parametrize("value", ["free", "anyone"])
async def test_a_gang_trades_with_its_leader_in_recovery(club_with, value):
    club = await club_with(f'post-battle-actions = "{value}"')
    card = await club.fight(club.saints, DOGS, "draw")
    await club.hurt("Abel", "44")
    await club.saints.fill(await club.saints.takes("casualties", card))
    told = await club.saints.fill(await club.saints.takes("trade", card), faces="4 4")
    assert "up to Rare (8)" in told


async def test_mistakes_are_named_and_a_named_phase_stays(club_with):
    club = await club_with(more=DOWNTIME_ONLY)
    await club.arbitrator.refused("arbitrator shop", "Did you mean Takeover", what="kit", when="Takover")
    await club.arbitrator.refused("arbitrator shop", "Give what and when", what="kit")
    await club.arbitrator.refused("arbitrator shop", "from 1 to 30", rarity=0)
    asked = await club.arbitrator("house-rule calendar", phases="Occupation 3, Takeover 3")
    asked = await club.arbitrator.press(asked, "Confirm") if "Confirm" in asked.buttons else asked
    assert "names the phase Downtime" in asked
    await club.arbitrator.does("arbitrator shop", rarity=9, when="from Takeover")
    assert tomllib.loads((await club.export("rules")).decode())["shopping"] == [
        {"what": "fighters", "when": "in Downtime"},
        {"what": "kit", "when": "in Downtime"},
        {"rarity": 9, "when": "from Takeover"},
    ]


async def test_after_a_battle_the_gang_is_told_what_is_shut_and_offered_no_trade(club_with):
    club = await club_with(more=DOWNTIME_ONLY)
    card = await club.fight(club.saints, DOGS, "draw")
    told = await club.saints.fill(await club.saints.takes("casualties", card))
    assert "Kit is bought only in Downtime" in told and "Trade" not in told.buttons
    shop = await club.saints.press(told, "Shop")
    await club.saints.refused_form(shop, "fighters are hired only in Downtime", hire="Edda, Juve, 20")
