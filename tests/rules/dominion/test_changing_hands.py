import pytest

from tests.support.names import DOGS, SAINTS


def dealt(held):
    """How many each gang has, beside its Settlement."""
    return [len(names) - 1 for gang, names in held.items() if gang != "Unclaimed"]


@pytest.mark.discord
async def test_a_deal_that_falls_short_is_said_first(hive):
    await hive.begin(gangs=4)
    asked = await hive.arbitrator("territory deal", each=5)
    assert "12 Territories to deal to 4 gangs, so each gets 3 and not 5" in asked and "dealt" not in asked
    assert dealt(await hive.holdings()) == [0] * 4
    await hive.arbitrator.press(asked, "Confirm")
    assert dealt(await hive.holdings()) == [3] * 4


async def test_so_is_one_that_will_fall_short_at_the_start(hive):
    await hive.begin(gangs=4, start=False)
    await hive.arbitrator.does("territory deal", each=3)
    asked = await hive.arbitrator("territory deal", each=5)
    assert "each gets 3 and not 5" in asked
    await hive.arbitrator.press(asked, "Confirm")
    await hive.arbitrator.does("campaign start")
    assert dealt(await hive.holdings()) == [3] * 4


async def test_so_is_one_that_falls_short_because_gangs_joined_since(hive):
    rules = b'system = "dominion"\n[pool]\nwhole_deck_for = 10'
    await hive.begin(gangs=4, start=False, rules=("rules.toml", rules))
    await hive.arbitrator.does("territory deal", each=6)
    await hive.stranger.does("gang join", name="Late Comers")
    asked = await hive.arbitrator.refused("campaign start", "each gets 5 and not 6")
    await hive.arbitrator.press(asked, "Confirm")
    assert dealt(await hive.holdings()) == [5] * 5


@pytest.fixture
async def tunnels(hive):
    """The Iron Saints hold the Tunnels."""
    await hive.begin(start=False)
    hive.stack("Tunnels")
    await hive.arbitrator.does("campaign start")
    await hive.give(SAINTS, "Tunnels")
    return hive


@pytest.mark.parametrize(
    ("presses", "holders"),
    [
        (["Confirm"], [SAINTS, DOGS]),
        ([f"Take Tunnels from {SAINTS}", "Confirm"], [DOGS]),
        (["Cancel"], [SAINTS]),
    ],
)
async def test_adding_one_that_is_held_asks_whether_to_move_it_or_copy_it(tunnels, presses, holders):
    reply = await tunnels.arbitrator(
        "territory change", gang=DOGS, change="add", territory="tunnels", reason="x"
    )
    assert f"in play already: held by {SAINTS}" in reply
    for label in presses:
        reply = await tunnels.arbitrator.press(reply, label)
    assert [gang for gang, held in (await tunnels.holdings()).items() if "Tunnels" in held] == holders


async def test_a_second_copy_for_the_pool_is_said_first(tunnels):
    await tunnels.arbitrator.refused("territory pool", f"held by {SAINTS}", change="add", territory="Tunnels")


async def test_moving_one_that_is_at_stake_is_said_first(tunnels):
    await tunnels.advance(4)
    await tunnels.dogs.does("battle challenge", opponent=SAINTS, stake="Tunnels")
    given = {"gang": SAINTS, "territory": "Tunnels", "reason": "x"}
    await tunnels.arbitrator.refused("territory change", "is at stake", change="remove", **given)
    await tunnels.arbitrator.refused("territory give", "is at stake", to=DOGS, **given)
    await tunnels.arbitrator.confirms("territory give", to=DOGS, **given)
    assert "Tunnels" in (await tunnels.holdings())[DOGS]


async def test_on_a_map_a_copy_is_said_first_and_is_then_told_apart_by_its_zone(hive):
    await hive.begin("hive-empires")
    first, second, _ = (await hive.holdings())[SAINTS][-3:]
    (zone, kind), (other_zone, _) = (title[:-1].split(" (") for title in (first, second))
    await hive.arbitrator.refused("territory zone", "another copy", zone=other_zone, territory=kind)
    await hive.arbitrator.confirms("territory zone", zone=other_zone, territory=kind)
    asked = await hive.arbitrator("territory give", gang=SAINTS, territory=kind, to=DOGS, reason="x")
    await hive.arbitrator.press(asked, f"{other_zone} ({kind})")
    held = await hive.holdings()
    assert f"{other_zone} ({kind})" in held[DOGS] and first in held[SAINTS]
    await hive.arbitrator.refused(
        "territory change", "would lose it", gang=DOGS, change="add", territory=zone, reason="x"
    )


async def test_a_stake_that_both_gangs_hold_is_asked_about(tunnels):
    await tunnels.give(DOGS, "Tunnels")
    await tunnels.advance(4)
    asked = await tunnels.saints("battle report", opponent=DOGS, result="win", stake="Tunnels")
    await tunnels.saints.press(asked, f"Tunnels, of {DOGS}")
    assert (await tunnels.holdings())[SAINTS].count("Tunnels") == 2
