"""Old Ruins is fought over twice: the Saints win it from the pool against the Dogs, and then meet the Rats."""

import pytest

from tests.support.names import DOGS, SAINTS

RATS = "Sump Rats"
STAKE = "Old Ruins"
INCOME = 10
"""What Old Ruins and a Settlement each pay, on dice that show 1."""


async def fought_twice(hive, second):
    await hive.begin(gangs=3)
    await hive.fight(hive.saints, DOGS, stake=STAKE)
    await hive.advance(4)
    await hive.fight(hive.rats, SAINTS, second, stake=STAKE)


async def change(hive, battle, result):
    if result == "void":
        return await hive.arbitrator.confirms("arbitrator void", battle=battle, reason="x")
    return await hive.arbitrator.confirms("arbitrator correct", battle=battle, result=result, reason="x")


async def holder(hive):
    return next(gang for gang, held in (await hive.holdings()).items() if STAKE in held)


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
@pytest.mark.parametrize(
    ("second", "changes", "ends_with"),
    [
        ("win", {1: "loss", 2: "void"}, DOGS),
        ("win", {1: "loss", 2: "draw"}, DOGS),
        ("win", {1: "loss", 2: "loss"}, SAINTS),
        ("win", {1: "void", 2: "loss"}, SAINTS),
        ("win", {1: "draw", 2: "void"}, "Unclaimed"),
        ("loss", {1: "loss", 2: "win"}, RATS),
        ("loss", {1: "loss", 2: "void"}, DOGS),
        ("loss", {1: "void", 2: "draw"}, "Unclaimed"),
        ("draw", {1: "loss", 2: "win"}, RATS),
    ],
)
async def test_a_stake_is_with_whoever_won_it_last(hive, order, second, changes, ends_with):
    await fought_twice(hive, second)
    for battle in order:
        await change(hive, battle, changes[battle])
    assert await holder(hive) == ends_with
    if changes[1] == "loss":
        # The Dogs are paid for it after the first battle, whatever has become of it.
        assert await hive.books(DOGS, "credits") == 2 * INCOME


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
async def test_each_card_tells_who_took_the_stake(hive, order):
    await fought_twice(hive, "win")
    for battle in order:
        await change(hive, battle, {1: "loss", 2: "void"}[battle])
    takers = [line for line in hive.card(1).text.splitlines() if f"takes {STAKE}" in line]
    assert takers and all(line.startswith(DOGS) for line in takers), hive.card(1)
    assert "takes" not in hive.card(2)


async def test_a_stake_that_was_handed_over_since_stays_there(hive):
    await fought_twice(hive, "loss")
    await hive.give(SAINTS, STAKE, change="remove")
    before = await hive.holdings()
    await change(hive, 1, "loss")
    assert await hive.holdings() == before


@pytest.mark.parametrize(
    ("first", "told"),
    [("loss", f"takes {STAKE} from {DOGS}"), ("draw", f"takes {STAKE}."), ("void", f"takes {STAKE}.")],
)
async def test_a_later_card_names_who_really_had_the_stake(hive, first, told):
    await fought_twice(hive, "win")
    assert f"takes {STAKE} from {SAINTS}" in await hive.stranger("battle show", battle=2)
    await change(hive, 1, first)
    assert told in hive.card(2).text.replace(";", ".") and f"from {SAINTS}" not in hive.card(2)
    await hive.arbitrator.confirms("arbitrator undo", reason="x")
    assert f"takes {STAKE} from {SAINTS}" in await hive.stranger("battle show", battle=2)
