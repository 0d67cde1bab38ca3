"""A day and an hour, as people type them."""

from datetime import UTC, date, datetime, time

import pytest

from rules.core.base.refusals import Refusal
from rules.core.base.timing.moments import read_wording

NOW = datetime(2026, 1, 1, 15, tzinfo=UTC)  # a Thursday


@pytest.mark.parametrize(
    ("typed", "day", "at"),
    [
        *((typed, 6, time(19)) for typed in (
            "Tuesday 7pm", "tue 19:00", "TUES. 7 PM", "7pm on Tuesday", "next Tuesday at 7pm", "Tuesday, 7-10pm",
            "Tuesday evening at 7", "6 Jan 7pm", "Jan 6th, 7pm", "Tuesday the 6th of January 2026 at 19.00",
            "2026-01-06 19:00", "2026-01-06T19:00", "6.1.2026 19h", "Tue 6/1 1900", "the 6th @ 7pm", "in 5 days 7pm",
            "Tuesday 7pm till late", "Tuesday next week 7pm", "7pm 6 Jan", "Tuesday 19:00–22:30", "19:00 Jan 6",
        )),
        ("tonight at 7:30", 1, time(19, 30)),
        ("this evening 7.30", 1, time(19, 30)),
        ("Thursday 7pm", 1, time(19)),
        ("Thursday 2pm", 8, time(14)),
        ("next Thursday 7pm", 8, time(19)),
        ("tomorrow noon", 2, time(12)),
        ("Sat 11-4pm", 3, time(11)),
        ("14/1 18:30", 14, time(18, 30)),
        ("1/14 6:30pm", 14, time(18, 30)),
        ("next week", 8, None),
        ("in two weeks", 15, None),
        ("Saturday", 3, None),
    ],
)  # fmt: skip
def test_one_moment_in_many_words(typed, day, at):
    said = read_wording(typed, NOW)
    assert (said.days, said.at, said.weekly) == ([date(2026, 1, day)], at, False)


@pytest.mark.parametrize("typed", ["every Tuesday 7pm", "Tuesdays at 7pm", "weekly, Tue 19:00"])
def test_weekly(typed):
    said = read_wording(typed, NOW)
    assert (said.days, said.at, said.weekly) == ([date(2026, 1, 6)], time(19), True)


def test_what_may_be_either_of_two_days_gives_both():
    assert read_wording("3/4 7pm", NOW).days == [date(2026, 3, 4), date(2026, 4, 3)]
    assert read_wording("next Saturday 7pm", NOW).days == [date(2026, 1, 3), date(2026, 1, 10)]


def test_a_date_with_no_year_is_the_nearest():
    assert read_wording("5 Jan 7pm", datetime(2026, 12, 20, tzinfo=UTC)).days == [date(2027, 1, 5)]
    assert read_wording("30 Dec 7pm", NOW).days == [date(2025, 12, 30)]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Tuesday 7", "morning or evening"),
        ("Monday 6 Jan 7pm", "not a Monday"),
        ("30 Feb 7pm", "no such date"),
        ("every other Tuesday 7pm", "cannot read"),
        ("Tuesday or Wednesday 7pm", "cannot read"),
        ("soon", "cannot read"),
        ("7 " * 3000, "cannot read"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read(typed, cause):
    with pytest.raises(Refusal) as refusal:
        read_wording(typed, NOW)
    assert cause in refusal.value.report.lines[0]
