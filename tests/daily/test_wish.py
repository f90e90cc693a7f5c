from datetime import datetime
from types import SimpleNamespace
from zoneinfo import available_timezones

import pytest

from bot import features
from bot.chat.scene import Refusal
from bot.chat.times import OFFERED_ZONES, clock_time, local_name, short_name, zones_named
from bot.events import Place
from bot.locales.speaker import speaker
from bot.schedules.timing import latest_turn, moment, next_turn
from bot.schedules.wishes import read_wish
from bot.store.chats import Chat
from bot.store.subscriptions import NIGHT, Subscription
from wordlists.languages import LANGUAGES
from wordlists.places import gazetteer


@pytest.fixture(autouse=True)
def _games():
    features.install()


def read(text, language="en"):
    here = Chat(1, "private", language)
    asker = SimpleNamespace(db=None, _=speaker(language), chat=here, place=Place(1))
    chat, choices = read_wish(asker, text)
    return choices | ({"chat": chat} if chat else {})


@pytest.mark.parametrize(
    ("typed", "time"),
    [
        *((typed, "09:00") for typed in ("9:00", "09:00", "9.00", "9am", "9 AM", "9 a.m.", "09")),
        *((typed, "21:30") for typed in ("21:30", "9:30pm", "9.30 pm", "2130", "21h30")),
        ("at 9 Uhr", "09:00"),
        ("12am", "00:00"),
        ("12pm", "12:00"),
        ("18", "18:00"),
    ],
)
def test_times_as_people_type_them(typed, time):
    assert clock_time(read(f"wordle {typed} UTC")["minute"]) == time


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("berlin", "Europe/Berlin"),
        ("EUROPE/BERLIN", "Europe/Berlin"),
        ("New York", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("EST", "America/New_York"),
        ("Москва", "Europe/Moscow"),
        ("по Москве", "Europe/Moscow"),
        ("по московскому времени", "Europe/Moscow"),
        ("МСК + 2", "UTC+05:00"),
        ("мск-1", "UTC+02:00"),
        ("Питер", "Europe/Moscow"),
        ("Нижний Новгород", "Europe/Moscow"),
        ("Тюмень", "Asia/Yekaterinburg"),
        ("San Francisco", "America/Los_Angeles"),
        ("UTC+3", "UTC+03:00"),
        ("gmt - 3:30", "UTC-03:30"),
        ("+0545", "UTC+05:45"),
        ("Etc/GMT-3", "Etc/GMT-3"),
    ],
)
def test_zones_as_people_name_them(typed, zone):
    assert read(f"9:00 {typed}", "ru")["zone"] == zone


def test_the_parts_come_in_any_order():
    assert read("DE berlin https://t.me/my_channel 9am, Snake.") == {
        "chat": "@my_channel",
        "game": "snake",
        "language": "de",
        "minute": 540,
        "zone": "Europe/Berlin",
    }


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("wordle 9 UTC", "Say 09:00 or 21:00"),
        ("wordle 25:00 UTC", "“25:00” is not a time"),
        ("wordle 13pm UTC", "“13pm” is not a time"),
        ("wordle 9:60 UTC", "“9:60” is not a time"),
        ("wordle 9:00 CST", "America/Chicago, Asia/Shanghai"),
        ("wordle 9:00 UTC+15", "“UTC+15”"),
        ("wordle 9:00 ../../etc/passwd", "as a time zone"),
        ("chain 9:00", "wordle, mastermind, snake"),
        ("wordle 9:00 Europe/Berlin tiny", "the option “tiny”"),
        ("wordle letters=many", "from 3 to 9"),
        ("wordle snake", "either “wordle” or “snake”"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(Refusal) as refusal:
        read(typed)
    assert cause in refusal.value.reason


def test_every_zone_survives_a_button():
    for name in sorted(zone for zone in available_timezones() if "/" in zone):
        text = f"mastermind de 09:00 {short_name(read(name)['zone'])}"
        assert len(f"remind:{text}".encode()) <= 64
        for day in (730, 910):
            assert moment(day, read(text)["zone"]) == moment(day, name)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_city_on_a_button_can_be_typed_as_it_is_shown(language):
    for zone in OFFERED_ZONES:
        typed = read(local_name(zone, language), language)
        assert moment(730, typed["zone"]) == moment(730, zone)


def test_a_language_code_inside_a_place_is_part_of_the_place():
    assert read("wordle 9:00 Fernando de Noronha") == read("wordle 9:00 Noronha")
    assert read("nl Fernando de Noronha")["language"] == "nl"


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("en", "snake at 9:00 in Berlin on monday and friday, animals, 6 letters, hard mode, de"),
        ("en", "Snake 6 09:00 Berlin Mon Fri animals hard German"),
        ("ru", "змейка в 9:00 Берлин понедельник пятница животные 6 букв сложно немецкий"),
        ("de", "Schlange um 9 Uhr Berlin Montag und Freitag Tiere Buchstaben=6 schwer Deutsch"),
        ("nl", "slang om 9 uur Berlijn maandag vrijdag dieren 6 letters moeilijk Duits"),
        ("hu", "kígyó 9:00-kor Berlin hétfő és péntek állatok 6 betű nehéz német"),
    ],
)
def test_every_word_works_in_every_language(language, typed):
    when = {"minute": 540, "zone": "Europe/Berlin", "weekdays": 0b10001}
    words = {"pack": "animals", "length": 6, "hard": True, "in_order": False}
    assert read(typed, language) == {"game": "snake", "language": "de"} | when | words


@pytest.mark.parametrize("chat", LANGUAGES)
def test_every_language_can_be_named_in_every_chat(chat):
    for code in LANGUAGES:
        assert read(f"wordle {code}", chat) == {"game": "wordle", "language": code}
        for text in (f"{code} 09:00 Asia/Tokyo", f"09:00 Asia/Tokyo {code}"):
            assert read(text, chat) == {"language": code, "minute": 540, "zone": "Asia/Tokyo"}


@pytest.mark.parametrize(
    ("chat", "text", "zone", "language"),
    [
        ("en", "wordle 09:00 UK", "Europe/London", None),
        ("en", "winners UK", "Europe/London", None),
        ("en", "it 09:00 UK", "Europe/London", "it"),
        ("en", "uk 09:00 ET", "America/New_York", "uk"),
        ("en", "es 09:00 Salta", "America/Argentina/Salta", "es"),
        ("uk", "wordle 09:00 uk", None, "uk"),
        ("fr", "lundi et vendredi 9h Paris", "Europe/Paris", None),
        ("fr", "lundi et vendredi 9h", None, None),
        ("es", "a las 09:00 hora de Madrid", "Europe/Madrid", None),
        ("de", "minden 09:00 Wien", "Europe/Vienna", None),
    ],
)
def test_a_word_with_two_meanings_is_the_zone_only_where_one_is_wanted(chat, text, zone, language):
    wish = read(text, chat)
    assert (wish.get("zone"), wish.get("language")) == (zone, language)


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_well_known_city_names_a_zone_unless_it_is_an_option(code):
    options = {
        word
        for each in LANGUAGES.values()
        for name in each.table("options")
        if name not in ("add", "skip")  # No command takes both these and a zone.
        for word in each.words("options", name)
    }
    assert [word for word in options if zones_named(word, code)] == []
    cities = {place.name.lower() for place in gazetteer(code, "cities").well_known}
    assert {name for name in cities if not zones_named(name, code)} <= options


@pytest.mark.parametrize(
    ("language", "text", "options"),
    [
        ("en", "NIGHT Friday 20:00 Berlin", ""),
        ("en", "night Fridays 8 p.m. Berlin", ""),
        ("en", "8 snake night fri 20:00 CET de", "8 snake de"),
        ("en", "night rounds 3 friday 20 Europe/Berlin pack monday", "rounds=3 pack=monday"),
        ("ru", "вечер пятницам 20:00 Берлин животные", "животные"),
        ("en", "night 3 rounds friday 20:00 Berlin", "3=rounds"),
        ("ru", "вечер пт 20.00 Берлин", ""),
        ("de", "Spieleabend 20:00 am Freitag Berlin", ""),
        ("de", "abend Fr 20:00 Berlin", ""),
        ("de", "abend Freitag 20:00 Berlin fr", "fr"),
        ("de", "abend freitags 20 Uhr Berlin", ""),
        ("nl", "spelavond vrijdag 20u Berlijn", ""),
        ("hu", "játékest pénteken 20:00-kor Berlin", ""),
    ],
)
def test_a_night_is_asked_for_as_people_would(language, text, options):
    when = {"weekdays": 1 << 4, "minute": 20 * 60, "zone": "Europe/Berlin"}
    assert read(text, language) == {"game": NIGHT, "options": options} | when


def test_friday_in_a_german_list_of_days_is_not_french():
    assert read("Mo Mi Fr", "de") == {"weekdays": 0b10101}


def test_noon_on_a_german_friday_is_not_midnight():
    assert read("12:00 am Freitag", "de")["minute"] == 12 * 60


def test_a_small_word_is_not_taken_for_the_start_of_a_weekday():
    assert read("wordle mit 6 Buchstaben", "de").keys().isdisjoint({"weekdays", "minute"})


def test_a_daily_puzzle_with_a_pack_named_night_is_no_game_night():
    assert read("wordle pack night 09:00")["game"] == "wordle"


@pytest.mark.parametrize(
    ("minute", "now", "latest", "following"),
    [
        (20 * 60, "03-21 19:00", "03-21 19:00", "03-28 18:00"),
        (150, "03-27 12:00", "03-21 01:30", "03-28 01:30"),
        (150, "10-31 00:45", "10-31 00:30", "11-07 01:30"),
    ],
)
def test_a_weekly_time_follows_daylight_saving_and_comes_once(minute, now, latest, following):
    now, *around = (
        datetime.fromisoformat(f"2027-{text}Z").timestamp() for text in (now, latest, following)
    )
    plan = Subscription("", -1, 0, "group", "", 0, NIGHT, "", minute, "Europe/Berlin", weekdays=64)
    assert [latest_turn(plan, now), next_turn(plan, now)[1]] == around
