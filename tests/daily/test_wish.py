from zoneinfo import available_timezones

import pytest

from bot.chat.scene import Refusal
from bot.chat.zones import local_name, zones_named
from bot.daily.days import moment
from bot.daily.request import Wish, read_wish
from bot.daily.wizard import OFFERED_ZONES
from bot.locales.option_words import option_table
from bot.locales.speaker import speaker
from wordlists.languages import LANGUAGES
from wordlists.places import Gazetteer, gazetteer

GAMES = ("wordle", "mastermind", "snake")


def read(text, language="en"):
    return read_wish(text, GAMES, speaker(language))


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
    assert str(read(f"wordle {typed} UTC")) == f"wordle {time} UTC"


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
    assert read(f"9:00 {typed}", "ru").zone == zone


def test_the_parts_come_in_any_order():
    assert read("DE berlin https://t.me/my_channel 9am, Snake.") == Wish(
        "@my_channel", "snake", "de", 540, "Europe/Berlin"
    )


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
        ("wordle letters=many", "letters=6"),
        ("wordle snake", "either “wordle” or “snake”"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(Refusal) as refusal:
        read(typed)
    assert cause in refusal.value.reason


def test_every_zone_survives_a_button():
    for name in sorted(zone for zone in available_timezones() if "/" in zone):
        wish = read(f"-1001234567890 mastermind 09:00 {name} de")
        assert len(f"sub:{wish}".encode()) <= 64
        for day in (730, 910):
            assert moment(day, read(str(wish)).zone) == moment(day, name)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_city_on_a_button_can_be_typed_as_it_is_shown(language):
    for zone in OFFERED_ZONES:
        typed = read(local_name(zone, language), language)
        assert moment(730, typed.zone) == moment(730, zone)


def test_a_language_code_inside_a_place_is_part_of_the_place():
    assert read("wordle 9:00 Fernando de Noronha") == read("wordle 9:00 Noronha")
    assert read("nl Fernando de Noronha").language == "nl"


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("en", "snake at 9:00 in Berlin on monday and friday, animals, 6 letters, hard mode, de"),
        ("en", "Snake 6 09:00 Berlin Mon Fri pack=animals hard German"),
        ("ru", "змейка в 9:00 Берлин понедельник пятница животные 6 букв сложно немецкий"),
        ("de", "Schlange um 9 Uhr Berlin Montag und Freitag Tiere Buchstaben=6 schwer Deutsch"),
        ("nl", "slang om 9 uur Berlijn maandag vrijdag dieren 6 letters moeilijk Duits"),
        ("hu", "kígyó 9:00-kor Berlin hétfő és péntek állatok 6 betű nehéz német"),
    ],
)
def test_every_word_works_in_every_language_and_survives_a_button(language, typed):
    options = {"pack": "animals", "length": 6, "hard": True, "weekdays": 0b10001}
    wish = Wish("", "snake", "de", 540, "Europe/Berlin", **options)
    assert read(typed, language) == read(wish.packed(), language) == wish


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_well_known_city_names_a_zone_unless_it_is_an_option(code):
    options = {word for row in option_table().values() for words in row.values() for word in words}
    assert [word for word in options if zones_named(word, code)] == []
    cities = {place.name.lower() for place in gazetteer(code, "cities").well_known}
    assert {name for name in cities if not zones_named(name, code)} <= options


def test_words_that_name_no_well_known_city_start_no_search_among_all_towns(monkeypatch):
    searched, find = [], Gazetteer.find
    monkeypatch.setattr(Gazetteer, "find", lambda *call: searched.append(call[1]) or find(*call))
    with pytest.raises(Refusal):
        read("9:00 one two three four five six", "de")
    assert searched == []
    assert read("9:00 Hamburg", "de").zone == "Europe/Berlin"
    assert set(searched) == {"Hamburg"}
