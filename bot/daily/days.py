"""Days as puzzles number them, and the moments at which they begin in a time zone."""

from datetime import UTC, date, datetime, time, tzinfo
from zoneinfo import ZoneInfo

USUAL_ZONE = "UTC"
_DAY_ZERO = date(2024, 12, 31).toordinal()
"""Posted links and stored puzzles count from here, so it never changes."""


def date_of(day: int) -> date:
    return date.fromordinal(_DAY_ZERO + day)


def today(zone: str, now: float) -> int:
    return local_time(zone, now).toordinal() - _DAY_ZERO


def moment(day: int, zone: str, minute: int = 0) -> float:
    """A time that the clocks skip comes an hour later; one that they repeat, the first time."""
    return datetime.combine(date_of(day), time(*divmod(minute, 60)), _rules(zone)).timestamp()


def local_time(zone: str, now: float) -> datetime:
    return datetime.fromtimestamp(now, _rules(zone))


def clock_time(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def _rules(zone: str) -> tzinfo:
    """A zone is stored as its IANA name, or as an offset such as UTC+03:00."""
    if not zone.startswith(USUAL_ZONE):
        return ZoneInfo(zone)
    offset = zone.removeprefix(USUAL_ZONE)
    return (datetime.strptime(offset, "%z").tzinfo if offset else None) or UTC
