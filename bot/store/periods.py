"""The stretches of time that leaderboards cover."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo

ALL_TIME = "all"
LAST_WEEK, LAST_MONTH = "last week", "last month"
PAST_PERIODS = (LAST_WEEK, LAST_MONTH)


def periods(now: float) -> dict[str, int]:
    """A number for each period that `now` lies in: by UTC, and with weeks from Monday."""
    day = datetime.fromtimestamp(now, UTC)
    return {
        "today": day.toordinal(),
        "week": day.toordinal() - day.weekday(),
        "month": day.year * 100 + day.month,
        "year": day.year,
    }


def days_of(period: str, now: float, zone: tzinfo) -> tuple[date, date]:
    """Its first day, and the day after its last."""
    today = datetime.fromtimestamp(now, zone).date()
    monday, first = today - timedelta(today.weekday()), today.replace(day=1)
    return {
        "today": (today, today + timedelta(1)),
        "week": (monday, monday + timedelta(7)),
        LAST_WEEK: (monday - timedelta(7), monday),
        "month": (first, (first + timedelta(31)).replace(day=1)),
        LAST_MONTH: ((first - timedelta(1)).replace(day=1), first),
        "year": (date(today.year, 1, 1), date(today.year + 1, 1, 1)),
    }[period]


def midnight(day: date, zone: tzinfo) -> float:
    return datetime.combine(day, time(), zone).timestamp()
