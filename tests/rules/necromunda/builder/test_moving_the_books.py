"""The books move between a builder and the bot, and nothing is lost or spent twice."""

import re

import pytest

from tests.rules.necromunda.builder.steps import buy, done, imports, list_in, to_enter
from tests.support.builder_sites import Sites
from tests.support.files import munda_fighter


async def left_to_spend_here(club):
    await club.order.confirms("gang edit", books="here")
    return sum(map(int, re.findall(r"(\d+) credits of ", (await club.order("todo")).text)))


@pytest.mark.parametrize(("cost", "left"), [(250, 0), (90, 160)])
@pytest.mark.parametrize("income_entered", [False, True])
async def test_downtimes_credits_are_spent_once(club, munda, cost, left, income_entered):
    await club.advance(3)
    credits = await club.books("Iron Saints", "credits")
    munda.fighters["Eve"] = munda_fighter("Eve", ["Ganger"], cost)
    if income_entered:
        munda.credits = credits
    await imports(club, munda)
    assert await left_to_spend_here(club) == left and await club.books("Iron Saints", "credits") == credits


async def test_an_allowance_is_left_when_credits_paid(club, munda):
    await club.advance(3)
    buy(munda, 60)
    await imports(club, munda)
    assert await left_to_spend_here(club) == 250


async def test_an_allowance_that_was_added_to_the_builders_credits_is_spent(club, munda):
    await club.advance(3)
    munda.credits += 250
    await imports(club, munda)
    assert await left_to_spend_here(club) == 0


@pytest.mark.parametrize(("answer", "left"), [("Yes", 0), ("Not yet", 250)])
async def test_a_first_import_asks_whether_an_allowance_is_spent(club, answer, left):
    await club.advance(3)
    await imports(club, Sites(), answer)
    assert await left_to_spend_here(club) == left


@pytest.mark.parametrize(
    ("find", "faces", "left"), [("Hidden Cache", "4 4 5", 30), ("Useful Scrap", "3 3 5", 0)]
)
async def test_what_is_scavenged_is_spent_once(club, munda, find, faces, left):
    await club.advance(4)
    await club.order.does("battle report", opponent="Red Harvest", result="draw")
    await done(club.order)
    munda.credits = await club.books("Iron Saints", "credits")
    await club.order.gets(scavenging_rolls=1)
    assert find in await club.order.does("gang scavenge", rolls=1, faces=faces)
    munda.fighters["Ana"]["cost"] += 20
    await imports(club, munda)
    assert await left_to_spend_here(club) == left


async def test_an_allowance_that_went_to_the_builder_is_not_asked_back(club, munda):
    await club.advance(3)
    await done(club.order)
    assert "250 from Fresh Recruitment went to the builder" in await club.order("gang edit", books="here")
    await club.order.confirms("gang edit", books="here")
    await club.order.does("gang edit", books="builder")
    assert await to_enter(club.order) == []


async def test_the_list_outlasts_a_move_here_and_back(club, munda):
    await club.order.gets(credits=70)
    await club.order.does("fighter xp", fighter="Bo", amount=3)
    await club.order.confirms("gang edit", books="here")
    assert await to_enter(club.order) == []
    back = await club.order.does("gang edit", books="builder")
    assert "To enter in Munda Manager" in back and list_in(back) == ["+70 credits", "Bo: +3 XP"]
    buy(munda, 60)
    await imports(club, munda)
    await club.order.press(back, "Done")
    assert await club.books("Iron Saints", "credits") == 110 and await to_enter(club.order) == []


async def test_what_was_done_here_meanwhile_is_listed_too(club, munda):
    await club.order.confirms("gang edit", books="here")
    await club.order.does("gang buy", item="Gun", price=60, fighter="Ana")
    await club.order.does("fighter hire", name="Eve", type="juve", cost=30)
    await club.order.does("fighter xp", fighter="Bo", amount=6)
    await club.order.does("fighter advance", fighter="Bo", advancement="Movement")
    await club.order.does("gang edit", books="builder")
    assert await to_enter(club.order) == [
        "-90 credits",
        "Ana: add Gun",
        "Bo: +1 XP, add the Advancement Movement",
        "Eve: now on the roster as a Juve",
    ]


async def test_what_a_file_brought_meanwhile_is_not_listed(club, munda):
    await club.order.gets(credits=70)
    await club.order.confirms("gang edit", books="here")
    munda.credits, munda.fighters["Eve"] = 140, munda_fighter("Eve", ["Juve"], 30)
    await imports(club, munda, "The file's")
    await club.order.does("gang edit", books="builder")
    assert await to_enter(club.order) == []


async def test_a_builder_that_is_new_to_the_gang_is_taken_to_have_it_all(rosters):
    await rosters.order.gets(credits=70, reputation=2)
    await rosters.order.does("gang buy", item="Gun", price=60, fighter="Abel")
    await rosters.order.does("gang edit", books="builder")
    assert await to_enter(rosters.order) == []
