"""Ready-made rules, and the preview of what a rule would do to today's gangs."""

import pytest

from rules.catalogue import CATALOGUE
from tests.rules.club_rules.conftest import DOMINION, LEAGUE, column
from tests.rules.club_rules.test_menus import Writer, options

ALL = ["Upkeep", "Catch-up pay", "Bounty on the leader", "Fine for not playing", "Bonus for an upset"]


async def offered(club):
    starts = options(await club.arbitrator("house-rule rule"), "when")
    return [start.removeprefix("Ready-made: ") for start in starts if start.startswith("Ready-made")]


async def ready(club, name):
    return await Writer(club).starts(f"Ready-made: {name}", "")


async def rated(league, *rules):
    """Ann is rated 1,600 with 10 fighters, and Bob 1,000 with 6. Cat has not said."""
    club = await league(*rules, top=DOMINION)
    await club.order.does("gang totals", rating=1600, fighters=10)
    await club.chaos.does("gang totals", rating=1000, fighters=6)
    await club.order.gets(credits=200)
    return club


@pytest.mark.parametrize("system", CATALOGUE.systems)
async def test_each_that_a_system_offers_can_be_confirmed(server, system):
    await server.arbitrator.does("campaign create", name="Any", system=system)
    names = await offered(server)
    assert bool(names) == (system != "custom")
    for name in names:
        assert f"House rule: {name}" in await (await ready(server, name)).taps("Confirm")


async def test_upkeep_asks_only_for_its_numbers_and_shows_who_would_pay(league):
    club = await rated(league)
    writer = await ready(club, "Upkeep")
    assert (await writer.form("Change the numbers")).asks == ["amount", "resource", "rating"]
    preview = await writer.sends(amount="10", rating="1,500")
    assert (
        "a gang loses 10 credits for each of its fighters if it has a Gang Rating of at least 1,500."
        in preview
    )
    assert "Ann: -100 credits" in preview
    assert "Not Bob (1,000): it has a Gang Rating of less than 1,500." in preview
    assert "It is skipped where it needs the Gang Rating of Cat" in preview


async def test_an_upset_says_against_whom_each_gang_would_qualify(league):
    preview = (await ready(await rated(league), "Bonus for an upset")).screen
    assert "Bob: +50 credits against Ann" in preview and "it is only for the winner" in preview


async def test_a_league_of_points_has_no_upkeep_and_uses_its_own_words(league):
    club = await league(
        top='system = "custom"\n[points]\nwin = 3\n[words]\ngang = "team"\nbattle = "match"\n'
    )
    assert await offered(club) == ALL[1:]
    fine = (await ready(club, "Fine for not playing")).screen
    assert "a team loses 1 point, if it has fought no matches this week" in fine


async def test_a_bounty_is_for_beating_whoever_led_going_in(league):
    club = await league()
    writer = await ready(club, "Bounty on the leader")
    assert "Not Ann (1), Bob (1) or Cat (1): it is top of the standings." in writer.screen
    await writer.taps("Confirm")
    await club.order.does("battle report", opponent="Bob", result="win")
    assert await column(club, "gold") == [10, 10, 10]
    await club.free.does("battle report", opponent="Ann", result="win")
    assert await column(club, "gold") == [10, 10, 11]


async def test_catch_up_pay_a_fine_and_an_upset_in_a_league(league):
    club = await league(top=LEAGUE)
    assert "Nobody would qualify." in (await ready(club, "Catch-up pay")).screen
    for name, amount in (("Catch-up pay", 2), ("Fine for not playing", 4), ("Bonus for an upset", 7)):
        writer = await ready(club, name)
        await writer.taps("Change the numbers", amount=amount)
        await writer.taps("Confirm")
    await club.order.does("battle report", opponent="Bob", result="win")
    await club.advance()
    # Bob is last, and Cat did not play.
    assert await column(club, "gold") == [10, 12, 6]
    await club.chaos.does("battle report", opponent="Ann", result="win")
    assert await column(club, "gold") == [10, 19, 6]


async def test_nobody_is_fined_for_a_week_in_which_none_need_play(league):
    preview = (await ready(await league(top=DOMINION), "Fine for not playing")).screen
    assert "At the end of each week of Occupation or Takeover" in preview


async def test_a_preview_rolls_nothing_and_takes_no_more_than_a_gang_has(league):
    club = await league(
        'when = "week closes"\nwho = "random"\ndo = [{ gain = "D6 Fame" }, { lose = "25 Gold" }]',
        'when = "week closes"\nif = [{ figure = "wins", at_least = 1, gangs = "all" }]\ndo = ["end"]',
    )
    club.dice.load(6)
    preview = await club.arbitrator("house-rule rule", name="Rule 1")
    assert (
        "Ann, Bob and Cat: it gains D6 Fame; -10 Gold" in preview and "1 would be picked at random" in preview
    )
    assert list(club.dice.faces) == [6]
    waiting = await club.arbitrator("house-rule rule", name="Rule 2")
    assert "the rule waits until every gang has won at least 1 battle" in waiting
