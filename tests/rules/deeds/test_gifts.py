"""Payments and gifts of Territory between gangs."""

import pytest

from tests.rules.club_rules.conftest import DOMINION, column
from tests.rules.helpers import beats

MILL = {"territory": "Mill", "to": "Bob"}


async def holder_of(club, territory):
    return (await club.order.does("territory show", territory=territory)).text.partition("In play: ")[2]


@pytest.fixture
async def mill(club_with):
    club = await club_with(top=DOMINION + 'territories = [{ name = "Mill", income = "10" }]')
    added = await club.arbitrator("territory change", gang="Ann", change="add", territory="Mill", reason="x")
    if added.stopped:
        await club.arbitrator.press(added, "Confirm")
    return club


@pytest.mark.discord
async def test_a_gang_pays_another(club_with):
    club = await club_with()
    paid = await club.order.press(await club.order("gang pay", to="bob", amount=4, reason="a bet"), "Gold")
    assert not paid.private and "Ann pays Bob 4 Gold" in paid and "a bet" in paid
    assert await column(club, "gold") == [6, 14, 10]


@pytest.mark.parametrize(
    ("options", "saying"),
    [
        ({"amount": 11}, "10 Gold to spare"),
        ({"amount": -1}, "from 1 to"),
        ({"to": "Ann"}, "itself"),
        ({"gang": "Cat"}, "can act for Cat"),
        ({"resource": "Fame"}, "0 Fame to spare"),
    ],
)
async def test_a_payment_is_refused(club_with, options, saying):
    club = await club_with()
    await club.order.refused("gang pay", saying, **{"to": "Bob", "amount": 1, "resource": "Gold"} | options)


async def test_what_a_waiting_claim_will_cost_cannot_be_given_away(club_with):
    club = await club_with('[[deeds]]\nname = "Charm"\ncost = "7 Gold"')
    await club.order.does("gang deed", name="Charm")
    await club.order.refused("gang pay", "3 Gold to spare", to="Bob", amount=4, resource="Gold")


@pytest.mark.parametrize(
    ("setting", "saying"),
    [
        ('variants = ["ironman"]', "never trades"),
        ('variants = ["escalation"]', "Escalation pays none"),
        ('variants = ["nomads"]', "capped"),
        ('caps = { week = "100 credits" }', "capped"),
        ('rulings = { gifts = "nothing" }', "give each other nothing"),
    ],
)
async def test_a_payment_is_no_way_round_the_campaigns_rules(club_with, setting, saying):
    club = await club_with(top=DOMINION + setting)
    await club.order.gets(credits=5000)
    await club.order.refused("gang pay", saying, to="Bob", amount=5000)


async def test_results_only_has_no_credits_to_pay(club_with):
    club = await club_with(top=DOMINION + 'rulings = { books = "results-only" }')
    await club.order.refused("gang pay", "Results only", to="Bob", amount=5)
    await club.order.refused("territory give", "Results only", **MILL)


async def test_a_gang_in_a_builder_gives_only_what_i_know_it_has(club_with):
    club = await club_with(top=DOMINION)
    await club.order.gets(credits=30)
    moved = await club.order("gang edit", books="builder")
    if moved.stopped:
        await club.order.press(moved, moved.buttons[0])
    await club.order.refused("gang pay", "If its builder has more", to="Bob", amount=31)
    assert "to enter in its builder" in await club.order.does("gang pay", to="Bob", amount=30)
    assert await column(club, "credits") == [0, 30, 0]


@pytest.mark.discord
async def test_a_territory_passes_once_the_other_gang_accepts(mill):
    await mill.order.does("territory give", **MILL)
    await mill.order.press(await mill.order.does("todo"), "Keep Mill")
    offer = await mill.order.does("territory give", **MILL)
    assert "Ann" in await holder_of(mill, "Mill")
    await mill.order.refused_press(offer, "Accept", "can act for Bob")
    await mill.chaos.press(offer, "Accept")
    assert "Bob" in await holder_of(mill, "Mill")
    await mill.chaos.refused("territory give", "must fight before", territory="Mill", to="Cat")
    await beats(mill.chaos, "Cat", stake="Nothing")
    await mill.free.press(await mill.chaos.does("territory give", territory="Mill", to="Cat"), "Refuse")
    assert "Bob" in await holder_of(mill, "Mill")


async def test_a_gift_is_checked_as_it_is_offered_and_as_it_is_accepted(mill):
    await mill.chaos.refused("territory give", "Only an Arbitrator", gang="Ann", **MILL)
    await mill.order.refused("territory give", "never lost", territory="Settlement", to="Bob")
    offer = await mill.order.does("territory give", **MILL)
    await mill.arbitrator.does("arbitrator ruling", ruling="gifts", value="payments")
    await mill.chaos.refused_press(offer, "Accept", "do not give Territories away")


async def test_a_stake_cannot_be_given_away(mill):
    await mill.advance(4)
    await mill.free.does("battle challenge", opponent="Ann", stake="Mill")
    await mill.order.refused("territory give", "at stake", **MILL)


async def test_an_offer_is_void_once_the_territory_has_gone(mill):
    offer = await mill.order.does("territory give", **MILL)
    await mill.arbitrator.does("territory give", gang="Ann", territory="Mill", to="Cat")
    await mill.chaos.refused_press(offer, "Accept", "no longer open")


async def test_what_a_battle_won_stays_while_its_result_can_be_retracted(mill):
    await mill.advance(4)
    await beats(mill.free, "Ann", stake="Mill")
    await mill.free.refused("territory give", "until the week has closed", **MILL)
    await mill.advance()
    await mill.free.does("territory give", **MILL)


async def test_a_gift_is_no_way_round_a_cap_on_territories(mill):
    await mill.arbitrator.does("house-rule cap", territories=1)
    await mill.order.refused("territory give", "must first drop one", **MILL)


async def test_a_gang_that_is_given_one_too_many_drops_one(mill):
    await mill.arbitrator.does("house-rule cap", territories=2)
    await mill.give("Bob", "Old Ruins")
    accepted = await mill.chaos.press(await mill.order.does("territory give", **MILL), "Accept")
    assert {"Drop Mill", "Drop Old Ruins"} <= set(accepted.buttons)
