"""Starting a campaign, closing its weeks by hand, and ending it."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.club import START, timestamps

WEEK_1_ENDS = START + timedelta(days=7)


async def test_advancing_previews_and_names_its_week(club):
    await club.chaos.does("battle report", opponent="Iron Saints", result="win")
    preview = await club.arbitrator.refused("arbitrator advance", "Close week 1 now?", reason="all played")
    assert "Chaos gains Ascendancy" in preview
    twin = await club.arbitrator("arbitrator advance")
    await club.arbitrator.press(preview, "Confirm")
    (announcement,) = club.announcements()
    assert "all played" in announcement and timestamps(announcement) == [WEEK_1_ENDS]
    await club.arbitrator.refused_press(twin, "Confirm", "Week 1 has closed meanwhile")


async def test_advancing_near_the_deadline_leaves_a_whole_week(club):
    await club.wait(days=6)
    assert timestamps(await club.advance()) == [WEEK_1_ENDS + timedelta(days=7)]


async def test_rescheduling_keeps_what_is_not_given(club):
    for options, deadline in [
        ({"time": "6pm"}, timedelta(days=7, hours=18)),
        ({"weekday": "monday"}, timedelta(days=4, hours=18)),
        ({"timezone": "Paris"}, timedelta(days=4, hours=17)),
        ({"days": 14}, timedelta(days=11, hours=17)),
    ]:
        assert timestamps((await club.arbitrator.does("arbitrator schedule", **options)).text) == [
            START + deadline
        ]
    await club.arbitrator.refused("arbitrator schedule", "To change that")


async def test_setting_ascendancy(club):
    await club.arbitrator.refused("arbitrator ascendancy", "already holds", side="order", reason="x")
    await club.arbitrator.does("arbitrator ascendancy", side="chaos", reason="story")
    assert "Hand of Chaos" in await club.order.does("battle start", opponent="Ash Dogs", scenario="Scavenge")
    assert "Chaos retains Ascendancy" in await club.advance()


async def test_a_finished_campaign_frees_its_channel(club):
    await club.arbitrator.confirms("arbitrator end")
    await club.arbitrator.does("campaign create", name="Sequel", system="uprising")
    await club.arbitrator.refused("arbitrator reopen", "holds one campaign")
    assert "Iron Saints" in await club.order.does("campaign standings", campaign="Hive Fall")


async def test_an_extension_does_not_move_the_usual_day(club):
    await club.arbitrator.does("arbitrator extend", days=2)
    assert "every Thursday at 20:00" in await club.arbitrator.confirms("arbitrator schedule", time="8pm")


async def test_reopening_gives_back_what_the_ending_let_lapse(club):
    await club.advance(2)
    card = await club.chaos.does("battle report", opponent="Iron Saints", result="win")
    await club.order.fills(card, "Dispute", reason="x")
    await club.advance()
    before = await club.table()
    await club.arbitrator.confirms("arbitrator end")
    assert "Battle 1 is disputed" in club.announcements()[0]
    await club.arbitrator.does("arbitrator reopen")
    todo = await club.order("todo")
    assert await club.table() == before and "250 credits" in todo and "Ruin Settlement (home)" in todo.buttons


async def test_commands_say_when_there_is_no_campaign_or_it_has_not_started(server):
    await server.order.refused("campaign status", "no campaign yet")
    await server.order.refused("gang join", "no campaign yet", name="Early")
    await server.found()
    await server.order.refused("battle report", "has not started", opponent="Ash Dogs", result="win")


@pytest.mark.parametrize(
    ("options", "deadline"),
    [
        (
            {"timezone": "new york", "weekday": "sunday", "time": "7 PM"},
            datetime(2026, 1, 5, 0, 0, tzinfo=UTC),
        ),
        ({"timezone": "Europe/Berlin", "time": "7:30pm"}, datetime(2026, 1, 7, 18, 30, tzinfo=UTC)),
        ({"timezone": "UTC", "weekday": "monday"}, datetime(2026, 1, 5, 23, 59, tzinfo=UTC)),
        (
            {"timezone": "UTC", "weekday": "monday", "time": "19:30", "days": 14},
            datetime(2026, 1, 12, 19, 30, tzinfo=UTC),
        ),
        ({"days": 3}, datetime(2026, 1, 3, 12, 0, tzinfo=UTC)),
    ],
)
async def test_the_first_deadline(founded, options, deadline):
    assert timestamps((await founded.arbitrator.does("campaign start", **options)).text) == [deadline]


async def test_bad_starts(founded):
    start = founded.arbitrator.refused
    await start("campaign start", "Add the timezone", time="19:30")
    await start("campaign start", "time zone “Mars/Olympus”", timezone="Mars/Olympus")
    await start("campaign start", "“25:00”", timezone="UTC", time="25:00")
    await start("campaign start", "1 to 90 days", days=0)
    await start("campaign start", "manual clock", manual=True, days=3)
