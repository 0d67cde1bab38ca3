"""A day and an hour to come, as people type them: “Tuesday 7pm”, “tomorrow at 19:30” or “14 Jan, 7-10pm”."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from rules.core.base.refusals import Refusal
from rules.core.base.text import COUNTING, quoted
from rules.core.base.timing.schedule import DAY, WEEKDAYS
from rules.core.base.timing.times import read_time

LONGEST_TEXT = 100
FURTHEST = 366 * DAY
JUST_GONE = 60 * DAY
"""A date with no year that is this recent is a slip, and not next year's."""
MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_TIMESTAMP = re.compile(r"<t:([0-9]{1,10})(?::[a-zA-Z])?>")
_WEEKLY = re.compile(r"\b(?:(?:every|each) week|every|each|weekly)\b")
_MONTH = "|".join(f"{month}|{month[:3]}" for month in MONTHS) + "|sept"
_WEEKDAY = re.compile(
    rf"\b(?P<next>next )?(?:(?P<whole>{'|'.join(WEEKDAYS)})(?P<plural>s)?"
    r"|(?P<short>mon|tues?|weds?|thu|thurs?|fri|sat|sun))\b\.?"
)
_DAY = r"(?<![:.])\b(?P<day>[0-9]{1,2})(?:st|nd|rd|th|\.)?"
_YEAR = r"(?: (?P<year>20[2-9][0-9])\b)?"
_DATES = (
    re.compile(r"\b(?P<year>[0-9]{4})[-/.](?P<month>[0-9]{1,2})[-/.](?P<day>[0-9]{1,2})(?:t|\b)"),
    re.compile(rf"{_DAY} ?(?:of )?(?P<month>{_MONTH})\b\.?{_YEAR}"),
    re.compile(rf"\b(?P<month>{_MONTH})\.? ?(?:the )?(?P<day>[0-9]{{1,2}})(?:st|nd|rd|th)?\b{_YEAR}"),
    re.compile(r"\b(?P<day>[0-9]{1,2})\.(?P<month>[0-9]{1,2})\.(?P<year>[0-9]{4}|[0-9]{2})?(?![0-9])"),
    re.compile(r"\b(?P<day>[0-9]{1,2})(?P<either>/)(?P<month>[0-9]{1,2})(?:/(?P<year>[0-9]{4}|[0-9]{2}))?\b"),
    re.compile(r"\b(?P<day>[0-9]{1,2})(?P<either>-)(?P<month>[0-9]{1,2})-(?P<year>[0-9]{4})\b"),
    re.compile(r"\b(?P<day>[0-9]{1,2})(?:st|nd|rd|th)\b"),
)
_FROM_TODAY = re.compile(
    rf"\b(?:(today|tonight|this (?=evening|afternoon|morning))|(tomorrow|tmrw)"
    rf"|(?:in )?([0-9]{{1,3}}|a|{'|'.join(COUNTING)}) (day|week|fortnight)s?|(next week))\b"
)
_HALF_OF_DAY = re.compile(r"\b(?:(morning)|afternoon|evening|night|tonight)s?\b")
_FILLER = re.compile(r"\b(?:on|at|from|the|this|coming|in|by|o['’]?clock)\b|@")
_UNTIL = re.compile(r"[-–]|\b(?:to|till?|until)\b")
_BARE_HOUR = re.compile(r"(1[0-2]|[1-9])(?:[:.][0-9]{2})?")
_END = re.compile(r"([0-9]{1,2})(?:[:.h]?[0-9]{2})? ?(?:([ap])\.?m\.?)?|late|midnight|close")


@dataclass(frozen=True)
class Wording:
    """What a text says of a moment."""

    days: Sequence[date]
    """The days that it may mean, soonest first. There are none if it gives only an hour."""
    at: time | None
    weekly: bool = False


def timestamp_in(typed: str, now: datetime) -> datetime | None:
    """The moment of “now” or of a Discord timestamp, neither of which needs a time zone."""
    if stamp := _TIMESTAMP.fullmatch(typed):
        return datetime.fromtimestamp(int(stamp[1]), UTC)
    return now if typed.lower() in ("now", "right now") else None


def _take(pattern: re.Pattern[str], text: str) -> tuple[re.Match[str] | None, str]:
    """A pattern's first match, and the text without it."""
    return pattern.search(text), " ".join(pattern.sub(" ", text, count=1).split())


def _dates(written: re.Match[str], today: date) -> list[date]:
    """The dates that were perhaps meant. 3/4 may be in March or in April."""
    parts = written.groupdict()
    day = int(parts["day"])
    found = set()
    if (name := parts.get("month")) is None:
        return [ahead for ahead in (today + n * DAY for n in range(62)) if ahead.day == day][:1]
    month = int(name) if name.isdigit() else [known[:3] for known in MONTHS].index(name[:3]) + 1
    years = [2000 + int(parts["year"]) % 2000] if parts["year"] else range(today.year - 1, today.year + 2)
    for order in [(month, day), (day, month)] if parts.get("either") else [(month, day)]:
        for year in years:
            with suppress(ValueError):
                if (meant := date(year, *order)) >= today - JUST_GONE or parts["year"]:
                    found.add(meant)
                    break
    return sorted(meant for meant in found if meant >= today) or sorted(found)[-1:]


def _days_ahead(said: re.Match[str]) -> int:
    today, tomorrow, number, unit, next_week = said.groups()
    if today or tomorrow or next_week:
        return 0 if today else 1 if tomorrow else 7
    count = int(number) if number.isdigit() else 1 if number == "a" else COUNTING.index(number) + 1
    return count * {"day": 1, "week": 7, "fortnight": 14}[unit]


def _hour(text: str, half: str | None) -> time | None:
    """The hour at which something starts. `half` is "a" or "p", if a word such as “evening” has said which."""
    start, *end = (part.strip() for part in _UNTIL.split(text.strip(" -–."), maxsplit=1))
    if not start:
        return None
    ending = _END.fullmatch(end[0]) if end else None
    if end and not ending:
        return read_time(text)
    if bare := _BARE_HOUR.fullmatch(start):
        if ending and ending[2] == "p":
            half = "p" if int(bare[1]) % 12 <= int(ending[1]) % 12 else "a"
        start += half or ""
    return read_time(start)


def read_wording(typed: str, now: datetime) -> Wording:
    """Read a day, an hour or both. `now` is in the reader's own time zone."""
    unreadable = Refusal(
        f"I cannot read {quoted(typed)} as a day and time. Try Tuesday 7pm, or 14 Jan 19:30."
    )
    if len(typed) > LONGEST_TEXT:
        raise unreadable
    today = now.date()
    weekly, text = _take(_WEEKLY, re.sub("[,()!]", " ", typed.lower()))
    half = _HALF_OF_DAY.search(text)
    ahead, text = _take(_FROM_TODAY, text)
    weekday, text = _take(_WEEKDAY, text)
    written, text = _take(next((pattern for pattern in _DATES if pattern.search(text)), _DATES[0]), text)
    text = " ".join(_FILLER.sub(" ", _HALF_OF_DAY.sub(" ", text)).split())
    if re.search("[a-z]{3}", re.sub("noon|mid-?(?:day|night)|until|till?|late|close", "", text)):
        raise unreadable
    at = _hour(text, half and ("a" if half[1] else "p"))
    days = _dates(written, today) if written else [today + _days_ahead(ahead) * DAY] if ahead else []
    if written and not days:
        raise Refusal(f"There is no such date as {quoted(written[0])}.")
    if weekday:
        number = [name[:3] for name in WEEKDAYS].index((weekday["whole"] or weekday["short"])[:3])
        in_this_week = today + (number - today.weekday()) * DAY
        if ahead and ahead[5] and not written:
            days = [in_this_week + 7 * DAY]
        elif days:
            if not (days := [day for day in days if day.weekday() == number]):
                raise Refusal(f"The date in {quoted(typed)} is not a {WEEKDAYS[number].title()}.")
        elif in_this_week > today:
            days = [in_this_week, in_this_week + 7 * DAY] if weekday["next"] else [in_this_week]
        else:
            is_to_come = in_this_week == today and not weekday["next"] and (at is None or at > now.time())
            days = [today if is_to_come else in_this_week + timedelta(weeks=1)]
    if not days and at is None:
        raise unreadable
    return Wording(days, at, weekly=bool(weekly or (weekday and weekday["plural"])))
