"""Dates as each language writes them."""

from datetime import date, timedelta


def week_dates(monday: date, language: str) -> str:
    """Such as "Jan 11 – 17"."""
    from babel.dates import format_interval

    return format_interval(monday, monday + timedelta(6), "MMMd", locale=language)


def written(day: date, pattern: str, language: str) -> str:
    """`pattern` is one of Unicode's, such as "LLLL" for the month's name."""
    from babel.dates import format_date

    return format_date(day, pattern, locale=language)
