"""No stakes, shopping only in Downtime, and Exploration Points to spend there."""

import pytest

from tests.rules.packs.necromunda import muster, weeks_pass

MISSION = "Into the Dark"


@pytest.fixture
async def dark(pack):
    """Each gang has 200 credits."""
    await pack.create("the-long-dark", (), "dominion")
    await muster(pack, 3, credits=200)
    pack.opening = await pack.club.in_full(await pack.start())
    return pack


async def test_the_calendar_and_the_budget(dark):
    assert "Week 1 of 10" in dark.opening
    assert "1,000" in await dark["Anvils"].does("fighter add", name="Lug", type="champion", cost=600)
    for weeks, phase in ((4, "Downtime"), (1, "Depths"), (2, "Downtime"), (1, "Abyss")):
        assert f"{phase} begins" in await weeks_pass(dark, weeks)


async def test_only_the_first_week_is_paired_and_then_the_lowest_rated_picks_first(dark):
    assert "Fixtures" in dark.opening and "has a bye" in dark.opening
    second = await weeks_pass(dark, 1)
    assert "Order of challenges: Coils, Brands, Anvils." in second and "Fixtures" not in second


async def test_a_challenge_is_taken_unless_the_gang_has_played(dark):
    await dark.next_week()
    challenge = await dark["Coils"].does("battle challenge", opponent="Brands")
    await dark["Brands"].refused_press(challenge, "Decline", "until it has played this week")
    await dark.beats("Anvils", "Brands")
    assert "costs nothing" in await dark["Brands"].press(challenge, "Decline")


async def test_missions_pay_and_nothing_is_staked_and_the_points_are_spent_in_downtime(dark):
    await dark.beats("Anvils", "Brands", scenario=MISSION)
    assert await dark.column("credits") == [260, 235, 200]
    assert await dark.column("exploration_points") == [2, 1, 0]
    assert await dark.column("territories") == [1, 1, 1]
    assert (await dark["Anvils"]("gang deed", name="Sell a find")).stopped
    await weeks_pass(dark, 4)
    await dark["Anvils"].does("gang deed", name="Sell a find", faces="4")
    assert (await dark["Brands"]("gang deed", name="Sell a find")).stopped
    await dark["Brands"].does("gang deed", name="Find a sawbones")
    assert await dark.column("credits") == [300, 235, 200]
    assert await dark.column("exploration_points") == [0, 0, 0]
    assert await dark.column("free_doc_visits") == [1, 2, 0]


async def test_a_captive_is_not_sold_and_goes_home_in_downtime(dark):
    await dark.beats("Anvils", "Brands", "draw")
    await dark["Anvils"].does("fighter injure", fighter="Cole", faces="55 1")
    await dark["Anvils"].confirms("captive abandon", fighter="Cole")
    await dark["Brands"].refused("captive sell", "No captive is sold", fighter="Cole")
    await weeks_pass(dark, 3)
    assert "captive" in await dark["Anvils"].card("Cole")
    await dark.next_week()
    assert "captive" not in await dark["Anvils"].card("Cole")


async def test_only_hangers_on_join_outside_downtime(dark):
    anvils = dark["Anvils"]
    await dark.beats("Anvils", "Brands")
    await anvils.refused("fighter hire", "only in Downtime", name="Tad", type="juve", cost=20)
    await anvils.refused("gang buy", "only in Downtime", item="Knife", price=5)
    await anvils.does("fighter hire", name="Slop", type="hanger-on", cost=20)
    await weeks_pass(dark, 4)
    await anvils.does("fighter hire", name="Tad", type="juve", cost=20)
    await anvils.does("gang buy", item="Knife", price=5)


async def test_a_buyer_is_told_that_the_trading_post_has_less_in_the_second_downtime(dark):
    for weeks, rarity in ((4, 11), (3, 9)):
        await weeks_pass(dark, weeks)
        asked = await dark["Anvils"]("gang buy", item="Knife", price=5, source="trading-post")
        assert f"Rarity or Legality over {rarity} is on sale" in asked
        await dark["Anvils"].refused_press(asked, "No", f"over {rarity}")


async def test_one_visit_to_the_doc_is_free(dark):
    anvils = dark["Anvils"]
    await dark.beats("Anvils", "Brands")
    await anvils.does("fighter injure", fighter="Cole", faces="61")
    assert "is free" in await anvils.does("fighter doc", fighter="Cole", faces="6")
    await dark.beats("Anvils", "Coils")
    await anvils.does("fighter injure", fighter="Bram", faces="61")
    await anvils.does("fighter doc", fighter="Bram", faces="1 2 6")
    assert await dark.club.books("Anvils", "credits") == 200 + 10 + 10 - 30
