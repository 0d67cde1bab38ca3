"""A cap on Gang Rating. The Iron Saints are rated 500, and the Red Harvest 400."""

import tomllib

import pytest

from tests.rules.club_rules.conftest import DOMINION, LEAGUE, rules_file
from tests.rules.necromunda.test_my_turn import free_to_shop
from tests.support.names import HARVEST, SAINTS


@pytest.fixture
async def rich(rosters):
    await rosters.order.gets(credits=2000)
    return rosters


@pytest.mark.discord
async def test_hiring_past_the_cap_takes_an_override(rich):
    assert "capped at 550" in await rich.arbitrator.does("house-rule cap", rating=550)
    await rich.order.does("fighter hire", name="Finn", type="ganger", cost=50)
    await rich.order.refused(
        "fighter hire", "from 550 to 580, and its cap is 550", name="Gil", type="juve", cost=30
    )
    asked = await rich.arbitrator("fighter hire", name="Gil", type="juve", cost=30, gang=SAINTS)
    await rich.arbitrator.press(asked, "Override")
    card = await rich.chaos.does("battle start", opponent=SAINTS)
    assert "Iron Saints is rated 580, which is 30 more than 550" in rich.card(), card


async def test_kit_waits_in_the_stash_until_a_game_raises_the_ceiling(rich):
    await rich.arbitrator.does("house-rule cap", rating=500, per_game=200, highest=600)
    await rich.order.refused("gang buy", "cap is 500", item="Axe", price=100, fighter="Abel")
    await rich.order.does("gang buy", item="Axe", price=100)
    await rich.order.refused("fighter equip", "cap is 500", fighter="Abel", item="Axe")
    await rich.order.does("battle report", opponent=HARVEST, result="draw")
    await rich.order.does("fighter equip", fighter="Abel", item="Axe")
    await rich.order.refused("gang buy", "cap is 600", item="Knife", price=5, fighter="Abel")
    await rich.arbitrator.confirms("arbitrator void", battle=1, reason="Not played")
    assert "100 more than 500" in await rich.order.does("gang show")
    await rich.order.does("gang buy", item="Knife", price=5)


async def test_only_a_chosen_advancement_is_refused(rich):
    await rich.arbitrator.does("house-rule cap", rating=500)
    for fighter in ("Abel", "Cole"):
        await rich.order.does("fighter xp", fighter=fighter, amount=6)
    await rich.order.refused("fighter advance", "to 520", fighter="Abel", advancement="Weapon Skill")
    assert "20 more than 500" in await rich.order.does("fighter advance", fighter="Cole", faces="1 1")
    assert "Over the cap" in await rich.order.does("fighter add", name="Finn", type="ganger", cost=50)


async def test_a_limit_on_each_weeks_rise_saves_nothing_up(rich):
    await rich.arbitrator.does("house-rule cap", rise=300, downtime=250)
    await rich.order.refused("fighter hire", "cap is 800", name="Finn", type="ganger", cost=305)
    await rich.order.does("fighter hire", name="Finn", type="ganger", cost=100)
    await rich.advance()
    assert "cap: 900" in await rich.order.does("gang show")
    await rich.advance(2)
    assert "cap: 850" in await rich.order.does("gang show")


async def test_a_rising_ceiling_has_its_own_step_in_downtime(rich):
    await rich.arbitrator.does("house-rule cap", rating=1000, per_week=300, downtime=250)
    await rich.advance(4)
    assert f"cap: {1000 + 300 + 300 + 250 + 300:,}" in await rich.order.does("gang show")


async def test_stated_totals_are_shown_before_the_game_and_never_refused(league):
    club = await league(top=DOMINION + "[caps]\nrating = { start = 1200, per_game = 200 }")
    assert "100 more than 1,200" in await club.order.does("gang totals", rating=1300)
    await club.give("Bob", "Tunnels")
    await club.advance(4)
    challenge = await club.order.does("battle challenge", opponent="Bob", stake="Tunnels")
    assert "Ann is rated 1,300" in challenge and "1,200 for Bob" in challenge


async def test_a_game_size_goes_by_the_phase_and_is_exported(league):
    club = await league(
        top=LEAGUE + "[caps]\nrating = { start = 500, per-week = 50, phases = { war = 1000 } }"
    )
    await club.advance(4)
    await club.order.does("battle start", opponent="Bob")
    assert "Game size: 1,050." in club.card()
    exported = tomllib.loads((await club.export("rules")).decode())
    assert exported["caps"] == {"rating": {"start": 500, "per_week": 50, "phases": {"War": 1000}}}


async def test_the_last_cap_lifted_leaves_no_rule(rich):
    await rich.arbitrator.does("house-rule cap", rating=500, per_game=100)
    assert "Caps removed" in await rich.arbitrator.does("house-rule cap", rating=0)
    await rich.order.does("fighter hire", name="Finn", type="ganger", cost=500)


@pytest.mark.parametrize(
    ("caps", "saying"),
    [
        ("rating = { per_game = 200 }", "caps › rating › A ceiling that rises needs"),
        ("rating = { start = 900, per_gmae = 200 }", "Did you mean per_game"),
        ("rating = { start = 900, highest = 800 }", "below its start"),
        ("rating = { start = 900, downtime = 50 }", "needs one for other weeks"),
        ("rating = { rise = 300 }", "keeps no ratings"),
        ("rating = { phases = { Wars = 300 } }", "Did you mean War"),
        ("rating = -5", "from 0 to 1,000,000"),
        ('rating = "lots"', "caps › rating"),
        ("territories = 2", "keeps no"),
        ('week = "D6 Gold"', "whole numbers"),
        ('week = "5 Golds, 2 Gold"', "caps › week"),
        ('scenarios = { Riad = "5 Gold" }', "no scenario called"),
    ],
)
async def test_a_mistake_in_a_file(server, caps, saying):
    file = rules_file(top=f"{LEAGUE}[caps]\n{caps}")
    await server.arbitrator.refused("campaign create", saying, name="X", system="custom", rules=file)


async def test_a_fixture_gives_each_gangs_size(league):
    club = await league(top=LEAGUE + "[caps]\nrating = { start = 500, per_game = 250 }")
    await club.order.does("battle report", opponent="Cat", result="loss")
    await club.arbitrator.does("fixtures set", gang="Ann", opponent="Bob")
    assert "Game size: 750 for Ann and 500 for Bob" in await club.chaos.does("todo")


async def test_the_shop_form_is_judged_as_a_whole(rich):
    await rich.arbitrator.does("house-rule cap", rating=550)
    form = await rich.order.press(await free_to_shop(rich), "Shop")
    await rich.order.refused_form(form, "to 560, and its cap is 550", hire="Finn, Juve, 30\nGil, Juve, 30")


async def test_a_hired_gun_who_is_leaving_counts_for_no_cap_or_gap(rich):
    """With the Hired Gun the Iron Saints are rated 700, and without, 100 above the Red Harvest."""
    rule = 'when = "battle starts"\ndo = [{ gain = "1 credits", per = "rating gap" }]'
    await rich.order.does("fighter hire", name="Gun", type="hired-gun", cost=200)
    await rich.order.does("battle report", opponent=HARVEST, result="draw")
    await rich.arbitrator.confirms(
        "campaign import", file=rules_file(rule, top='system = "uprising"\ncaps = { rating = 550 }')
    )
    assert "Over the cap" not in await rich.order.does("gang show")
    had = await rich.books(HARVEST, "credits")
    await rich.chaos.does("battle start", opponent=SAINTS, scenario="Scavenge")
    assert await rich.books(HARVEST, "credits") == had + 100


async def test_a_builders_gang_is_shown_its_cap_to_both_players(rich):
    await rich.order.does("gang edit", books="builder")
    await rich.arbitrator.does("house-rule cap", rating=550)
    challenge = await rich.chaos.does("battle challenge", opponent=SAINTS)
    assert "Gang Rating cap: 550 for Iron Saints." in challenge
    await rich.arbitrator.does("house-rule cap", rating=450)
    card = await rich.chaos.press(await rich.order.press(challenge, "Accept"), "Start the battle")
    assert "Iron Saints is rated 500, which is 50 more than 450" in card
