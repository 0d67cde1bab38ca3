"""When weeks close. Deadlines are counted in local days, so they keep their hour across daylight saving."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, AwareDatetime, BaseModel, Field

from rules.core.base.text import counted
from rules.core.base.timing.times import END_OF_DAY, zone_name

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAY = timedelta(days=1)
GAME_NIGHT = timedelta(hours=12)
"""What happens within this long is taken to be part of one evening's play."""
LONGEST_WEEK = 90
_EARLIEST = datetime(2000, 1, 1, tzinfo=UTC)
_LATEST = datetime(9000, 1, 1, tzinfo=UTC)
Moment = Annotated[AwareDatetime, Field(gt=_EARLIEST, lt=_LATEST)]


def _known(zone: str) -> str:
    try:
        ZoneInfo(zone)
    except (KeyError, OSError):
        raise ValueError("there is no such time zone") from None
    return zone


Zone = Annotated[str, AfterValidator(_known)]


class UsualClock(BaseModel, frozen=True):
    """A campaign's defaults for the options of `/campaign start`."""

    days: int = Field(default=7, ge=1, le=LONGEST_WEEK)
    manual: bool = False
    zone: Zone | None = None
    weekday: int | None = Field(default=None, ge=0, lt=len(WEEKDAYS))
    at: time | None = None

    def __str__(self) -> str:
        if self.manual:
            return "Weeks close only when an Arbitrator advances them."
        day = "" if self.weekday is None else f" on {WEEKDAYS[self.weekday].title()}"
        closes = (
            f", and closes{day} at {self.at:%H:%M} ({zone_name(self.zone)})" if self.at and self.zone else ""
        )
        return f"A campaign week lasts {counted(self.days, 'day')}{closes}."


class Schedule(BaseModel, frozen=True):
    zone: Zone
    first: date
    at: time
    days: int = Field(ge=1, le=LONGEST_WEEK)
    zone_given: bool = True
    """False if the zone is UTC only because nobody has named one."""

    def __str__(self) -> str:
        every = WEEKDAYS[self.first.weekday()].title() if self.days == 7 else counted(self.days, "day")
        return f"every {every} at {self.at:%H:%M} ({zone_name(self.zone)})"

    @property
    def length(self) -> timedelta:
        return self.days * DAY

    @property
    def notice(self) -> timedelta:
        """How long before a deadline players are warned: a day, or half a week if that is less."""
        return min(DAY, self.length / 2)

    def deadline(self, number: int) -> datetime:
        """The nth deadline, from 0. A time that daylight saving skips is an hour later. A repeated one is the first."""
        day = self.first + number * self.length
        return datetime.combine(day, self.at, ZoneInfo(self.zone)).astimezone(UTC)

    def local_day(self, moment: datetime) -> date:
        return moment.astimezone(ZoneInfo(self.zone)).date()

    def after(self, moment: datetime) -> datetime:
        number = (moment.date() - self.first).days // self.days - 2
        while self.deadline(number) <= moment:
            number += 1
        return self.deadline(number)

    def following(self, closed: datetime) -> datetime:
        """The next week's deadline: the usual time, leaving at least half a week to play."""
        return self.after(closed + self.length / 2)

    def resuming(self, now: datetime) -> datetime:
        """The next usual deadline that is far enough away to warn players of."""
        return self.after(now + self.notice)


def plan(now: datetime, zone: str, weekday: int | None, at: time | None, days: int) -> Schedule:
    """The schedule whose first deadline is the last fitting moment within one week's length from now."""
    local = now.astimezone(ZoneInfo(zone))
    if weekday is None and at is None:
        first = (now + (days - 0.5) * DAY).astimezone(ZoneInfo(zone))
        return Schedule(zone=zone, first=first.date(), at=time(first.hour, first.minute), days=days)
    at = END_OF_DAY if at is None else at
    day = local.date() + (DAY if at <= local.time() else timedelta())
    if weekday is None:
        day += (days - 1) * DAY
    else:
        day += ((weekday - day.weekday()) % 7 + max(0, days // 7 - 1) * 7) * DAY
    return Schedule(zone=zone, first=day, at=at, days=days)


def postponed(deadline: datetime, zone: str, days: int, hours: int) -> datetime:
    return (deadline.astimezone(ZoneInfo(zone)) + days * DAY).astimezone(UTC) + timedelta(hours=hours)
