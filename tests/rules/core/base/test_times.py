from datetime import UTC, date, datetime, time

import pytest

from rules.core.base.refusals import Refusal
from rules.core.base.timing.schedule import Schedule
from rules.core.base.timing.times import WhichZone, read_time, read_zone, zones_suggested


@pytest.mark.parametrize(
    "typed", ["19:30", "7:30pm", "7:30 PM", "7.30 p.m.", "19.30", "1930", "19h30", "19:30:00"]
)
def test_half_past_seven(typed):
    assert read_time(typed) == time(19, 30)


@pytest.mark.parametrize(
    ("typed", "hour"),
    [
        ("7 PM", 19),
        ("7am", 7),
        ("12am", 0),
        ("12pm", 12),
        ("noon", 12),
        ("00:00", 0),
        ("12 noon", 12),
        ("19", 19),
    ],
)
def test_whole_hours(typed, hour):
    assert read_time(typed) == time(hour)


@pytest.mark.parametrize("typed", ["Midnight", "24:00", "2400", "24.00", "12 midnight", "end of day"])
def test_midnight_ends_its_day(typed):
    assert read_time(typed) == time(23, 59)


@pytest.mark.parametrize("typed", ["24:30", "25:00", "19:60", "13am", "0pm", "teatime", "7", "7:30"])
def test_other_times_are_refused(typed):
    with pytest.raises(Refusal, match=typed):
        read_time(typed)


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("europe/london", "Europe/London"),
        ("London", "Europe/London"),
        ("new york", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("utc", "UTC"),
        ("UTC+2", "Etc/GMT-2"),
        ("gmt -05:00", "Etc/GMT+5"),
        ("Etc/GMT+5", "Etc/GMT+5"),
        ("san francisco", "America/Los_Angeles"),
        ("UTC+5:30", "Asia/Kolkata"),
        ("Deutschland", "Europe/Berlin"),
        ("Österreich", "Europe/Vienna"),
        ("Nederland", "Europe/Amsterdam"),
        ("Germany", "Europe/Berlin"),
        ("the Netherlands", "Europe/Amsterdam"),
        ("Manchester", "Europe/London"),
        ("Manchester, NH", "America/New_York"),
        ("Portland Maine", "America/New_York"),
        ("Europe/Leeds", "Europe/London"),
        ("The Hague", "Europe/Amsterdam"),
        ("Pacific time", "America/Los_Angeles"),
        ("Eastern Standard Time", "America/New_York"),
        ("Central European Time", "Europe/Berlin"),
        ("UK", "Europe/London"),
        ("Scotland", "Europe/London"),
        ("BST", "Europe/London"),
        ("California", "America/Los_Angeles"),
        ("Ontario", "America/Toronto"),
    ],
)
def test_zones(typed, zone):
    assert read_zone(typed) == zone


@pytest.mark.parametrize(
    ("typed", "hint"),
    [("EST", "New_York"), ("GMT", "London"), ("Europe/Londn", "London"), ("../etc", "time zone")],
)
def test_doubtful_zones_are_refused_with_a_hint(typed, hint):
    with pytest.raises(Refusal, match=hint):
        read_zone(typed)


@pytest.mark.parametrize(
    ("typed", "zones"),
    [
        ("Spain", {"Europe/Madrid", "Atlantic/Canary"}),
        ("Georgia", {"America/New_York", "Asia/Tbilisi"}),
        ("Washington", {"America/New_York", "America/Los_Angeles"}),
        ("Newcastle", {"Europe/London", "Australia/Sydney", "Africa/Johannesburg"}),
        ("Birmingham", {"Europe/London", "America/Chicago"}),
        ("GMT+9:30", {"Australia/Adelaide", "Australia/Darwin"}),
        ("Germny", {"Europe/Berlin"}),
        ("Cologne", {"Europe/Berlin"}),
    ],
)
def test_a_name_that_does_not_settle_the_zone_gives_those_that_it_may_mean(typed, zones):
    with pytest.raises(WhichZone) as doubt:
        read_zone(typed)
    assert set(doubt.value.zones) == zones


@pytest.mark.parametrize("typed", ["Narnia", "my house", "Hive Primus", "local", "Asia/Leeds", "?"])
def test_nothing_far_fetched_is_suggested(typed):
    with pytest.raises(Refusal, match="Name your country or the nearest city"):
        read_zone(typed)
    assert not zones_suggested(typed)


@pytest.mark.parametrize(
    ("typed", "first"), [("uk", "Europe/London"), ("Germ", "Europe/Berlin"), ("new y", "America/New_York")]
)
def test_suggestions_for_what_is_half_typed(typed, first):
    assert zones_suggested(typed)[0] == first


def test_an_hour_that_is_skipped_or_repeated_closes_one_week():
    """London's clocks skip 01:00-02:00 on 29 March 2026 and repeat it on 25 October."""
    schedule = Schedule(zone="Europe/London", first=date(2026, 3, 22), at=time(1, 30), days=7)
    assert schedule.deadline(1) == datetime(2026, 3, 29, 1, 30, tzinfo=UTC)
    assert schedule.deadline(2) == datetime(2026, 4, 5, 0, 30, tzinfo=UTC)
    autumn = schedule.after(datetime(2026, 10, 24, tzinfo=UTC))
    assert autumn == datetime(2026, 10, 25, 0, 30, tzinfo=UTC)
    assert schedule.following(autumn) == datetime(2026, 11, 1, 1, 30, tzinfo=UTC)
