from datetime import datetime

import pytest

from bot.locales.speaker import speaker
from bot.store.weekly_plans import NIGHT, Plan
from bot.weekly.request import Request, kind_named, read_request
from bot.weekly.schedule import times_around


@pytest.mark.parametrize(
    ("language", "text", "options"),
    [
        ("en", "NIGHT Friday 20:00 Berlin", ""),
        ("en", "game night on Fridays at 8 p.m. Berlin time", ""),
        ("en", "8 snake night fri 20:00 CET de", "8 snake de"),
        ("en", "night rounds 3 friday 20 Europe/Berlin pack monday", "rounds=3 pack=monday"),
        ("ru", "вечер игр по пятницам в 20:00 Берлин животные", "животные"),
        ("en", "night 3 rounds friday 20:00 Berlin", "3 rounds"),
        ("ru", "вечер пт 20.00 Берлин", ""),
        ("de", "Spieleabend um 20:00 am Freitag Berlin", ""),
        ("de", "abend freitags 20 Uhr Berlin", ""),
        ("nl", "spelavond elke vrijdag om 20u Berlijn", ""),
        ("hu", "játékest pénteken 20:00-kor Berlin", ""),
    ],
)
def test_a_night_is_asked_for_as_people_would(language, text, options):
    assert kind_named(text) == NIGHT
    request = read_request(text, speaker(language))
    assert request == Request(4, 20 * 60, "Europe/Berlin", options)


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "UTC+05:30", "UTC-03:00", "UTC"])
def test_a_buttons_request_reads_back(zone):
    for weekday in range(7):
        request = Request(weekday, 0, zone)
        assert read_request(request.when, speaker("hu")) == request


def test_a_daily_puzzle_with_a_pack_named_night_is_no_game_night():
    assert kind_named("wordle pack night 09:00") is None


@pytest.mark.parametrize(
    ("minute", "now", "latest", "following"),
    [
        (20 * 60, "03-21 19:00", "03-21 19:00", "03-28 18:00"),
        (150, "03-27 12:00", "03-21 01:30", "03-28 01:30"),
        (150, "10-31 00:45", "10-31 00:30", "11-07 01:30"),
    ],
)
def test_the_time_follows_daylight_saving_and_comes_once(minute, now, latest, following):
    now, *around = (
        datetime.fromisoformat(f"2027-{text}Z").timestamp() for text in (now, latest, following)
    )
    assert [*times_around(Plan("", -1, 0, NIGHT, "", 6, minute, "Europe/Berlin"), now)] == around
