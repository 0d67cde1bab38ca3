"""A club's rules as gangs join, and as weeks and phases open and close. Dice that are not loaded show 1."""

from tests.rules.club_rules.conftest import DOMINION, LEAGUE, column
from tests.rules.helpers import beats, holdings

OMENS = """
tables = [{ name = "Omens", dice = "D6", rows = [
    { roll = "1-3", name = "Fog", text = "Nobody sees far." },
    { roll = "4-6", name = "Harvest", text = "Gain {D6} Gold." },
] }]
"""


async def test_a_gang_is_paid_as_it_joins(league):
    club = await league('when = "gang joins"\ndo = [{ gain = "5 Gold, 1 Fame" }]', start=False)
    assert await column(club, "gold") == [15, 15, 15]
    assert await column(club, "fame") == [1, 1, 1]


async def test_a_fine_for_not_playing_is_undone_with_the_weeks_close(league):
    club = await league(
        'name = "Idle"\nwhen = "week closes"\nif = [{ figure = "played this week", is = 0 }]\n'
        'do = [{ lose = "4 Gold" }]'
    )
    await beats(club.order, "Bob")
    closed = await club.advance()
    assert "Idle · Cat: -4 Gold" in closed
    assert await column(club, "gold") == [10, 10, 6]
    await club.arbitrator.confirms("arbitrator undo", reason="too soon")
    assert await column(club, "gold") == [10, 10, 10]


async def test_every_condition_sees_the_moment_before_any_rule_ran(league):
    club = await league(
        'when = "week closes"\ndo = [{ gain = "10 Gold" }]',
        'when = "week closes"\nif = [{ figure = "Gold", at_least = 20 }]\ndo = [{ gain = "1 Fame" }]',
    )
    await club.advance()
    assert await column(club, "fame") == [0, 0, 0]
    await club.advance()
    assert await column(club, "fame") == [1, 1, 1]


async def test_every_counts_the_weeks_of_its_phase_and_times_stops_it(league):
    club = await league(
        'when = "week opens"\nphase = "War"\nevery = 2\ndo = [{ gain = "1 Fame" }]',
        'when = "week opens"\ntimes = 2\ndo = [{ gain = "1 Gold" }]',
    )
    await club.advance(3)
    assert await column(club, "fame") == [0, 0, 0]
    await club.advance()
    assert await column(club, "fame") == [1, 1, 1]
    assert await column(club, "gold") == [12, 12, 12]


async def test_the_lowest_are_topped_up_to_the_average_of_the_others_rounded_down(league):
    club = await league(
        'when = "week closes"\nwho = { lowest = "Gold" }\ndo = [{ top_up = "Gold", to = "average" }]'
    )
    await club.order.gets(gold=11)
    await club.advance()
    # Bob and Cat tie for lowest, and the others of each have 21 and 10.
    assert await column(club, "gold") == [21, 15, 15]


async def test_a_rise_is_topped_up_even_for_a_gang_that_joined_meanwhile(league):
    club = await league('name = "Floor"\nwhen = "week closes"\ndo = [{ top_up = "Gold this week", to = 5 }]')
    await club.order.gets(gold=2)
    await club.chaos.gets(gold=9)
    await club.stranger.does("gang join", name="Dan")
    await club.advance()
    assert await column(club, "gold") == [15, 19, 15]
    assert await club.books("Dan", "gold") == 15


async def test_set_lowers_and_per_counts_whole_lots(league):
    club = await league(
        'when = "week closes"\ndo = [{ gain = "1 Fame", per = "Gold", for_every = 4 }, { set = "Gold", to = 3 }]'
    )
    await club.order.gets(gold=7)
    await club.advance()
    assert await column(club, "fame") == [4, 2, 2]
    assert await column(club, "gold") == [3, 3, 3]


async def test_a_figure_that_a_gang_does_not_keep_is_never_nought(league):
    club = await league(
        'name = "Alms"\nwhen = "week closes"\nif = [{ figure = "rating", at_most = 1249 }]\n'
        'do = [{ gain = "250 credits" }]',
        top=DOMINION,
    )
    await club.order.does("gang totals", rating=1249)
    await club.chaos.does("gang totals", rating=1250)
    closed = await club.advance()
    assert await column(club, "credits") == [250, 0, 0]
    assert "Alms is skipped where it needs the Gang Rating of Cat, which I do not know." in closed


async def test_a_phase_that_is_put_off_pays_once(league):
    club = await league('when = "phase opens"\nphase = "War"\ndo = [{ gain = "1 Fame" }]')
    await club.advance(3)
    await club.arbitrator.confirms("house-rule calendar", phases="Muster 4, War 3")
    await club.advance()
    assert await column(club, "fame") == [1, 1, 1]


async def test_a_table_is_rolled_once_for_everyone_and_stays_on_show(league):
    club = await league(
        'name = "Sky"\nwhen = "week opens"\nwho = "once"\ndo = [{ roll = "Omens" }]', top=LEAGUE + OMENS
    )
    club.dice.load(5, 4)
    assert "Harvest. Gain 4 Gold." in await club.advance()
    assert await column(club, "gold") == [14, 14, 14]
    assert "Sky: Harvest." in await club.stranger.does("campaign status")


async def test_each_gang_rolls_with_its_own_modifier(league):
    club = await league('when = "week closes"\ndo = [{ roll = "Omens", minus = "Fame" }]', top=LEAGUE + OMENS)
    await club.order.gets(fame=2)
    club.dice.load(5, 5, 6, 1)
    await club.advance()
    assert await column(club, "gold") == [10, 16, 10]


async def test_the_next_phase_opens_once_every_gang_has_fought(league):
    club = await league(
        'when = "result"\nphase = "Muster"\nwho = "once"\n'
        'if = [{ figure = "played", at_least = 1, gangs = "all" }]\ndo = [{ next_phase = true }]'
    )
    await beats(club.order, "Bob")
    assert "Muster ends with week 1" in await beats(club.order, "Cat")
    await club.arbitrator.confirms("arbitrator void", battle=2, reason="not played")
    assert "War begins" not in await club.advance()
    await beats(club.chaos, "Cat")
    assert "War begins" in await club.advance()


async def test_a_rule_ends_the_campaign_and_the_preview_says_so(league):
    club = await league('when = "week closes"\nif = [{ figure = "Fame", at_least = 3 }]\ndo = ["end"]')
    await club.advance()
    await club.order.gets(fame=3)
    assert "This ends the campaign." in await club.arbitrator("arbitrator advance")
    assert "League is over" in await club.advance()


async def test_territories_join_the_pool_and_are_dealt(league):
    top = LEAGUE + 'territories = [{ name = "Mill" }]\n'
    club = await league(
        'when = "week closes"\nwho = { lowest = "wins" }\ntimes = 1\n'
        'do = [{ pool = ["Mill", "Mill"] }, { territories = 1 }]',
        top=top,
    )
    await club.order.does("battle report", opponent="Bob", result="win", stake="Nothing")
    await club.advance()
    held = await holdings(club)
    assert (held["Bob"], held["Cat"], held["Unclaimed"]) == (["Mill"], ["Mill"], ["Mill"])
    await club.arbitrator.confirms("arbitrator undo", reason="slip")
    assert (await holdings(club))["Unclaimed"] == ["Mill"]
