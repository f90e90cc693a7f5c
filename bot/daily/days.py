"""Days as puzzles number them, and the moments at which they begin in a time zone."""

from datetime import date, datetime, time

from bot.chat.zones import USUAL_ZONE, clock_time, local_time, zone_rules

__all__ = ["USUAL_ZONE", "clock_time", "date_of", "local_time", "moment", "today"]

_DAY_ZERO = date(2024, 12, 31).toordinal()
"""Posted links and stored puzzles count from here, so it never changes."""


def date_of(day: int) -> date:
    return date.fromordinal(_DAY_ZERO + day)


def today(zone: str, now: float) -> int:
    return local_time(zone, now).toordinal() - _DAY_ZERO


def moment(day: int, zone: str, minute: int = 0) -> float:
    """A time that the clocks skip comes an hour later; one that they repeat, the first time."""
    return datetime.combine(date_of(day), time(*divmod(minute, 60)), zone_rules(zone)).timestamp()


def newest(now: float) -> int:
    """No later day has begun anywhere."""
    return today("UTC+14:00", now)


def over_everywhere(day: int) -> float:
    return moment(day + 1, "UTC-12:00")


def first_from(day: int, weekdays: int) -> int:
    """The first day, from this one on, whose bit is set in `weekdays`."""
    week = range(day, day + 7)
    return next((each for each in week if weekdays >> date_of(each).weekday() & 1), day)


def monday_of(day: int) -> int:
    return day - date_of(day).weekday()
