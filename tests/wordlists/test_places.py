import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from benchmarks.places.__main__ import mashing
from wordlists.build.packages import BUILD
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.places import KINDS, Gazetteer, common_key, gazetteer
from wordlists.storage import Table, read_lines

LISTS = Path(__file__).parents[2] / "benchmarks" / "places"
every_language = pytest.mark.parametrize("code", LANGUAGES)
every_kind = pytest.mark.parametrize("kind", KINDS)


def city(code, typed):
    return gazetteer(code, "cities").find(typed)


@pytest.mark.parametrize(
    ("code", "typed", "key"),
    [
        ("en", " St. John’s ", "stjohns"),
        ("en", "São Paulo", "saopaulo"),
        ("en", "Łódź", "lodz"),
        ("en", "Đà Nẵng", "danang"),
        ("en", "Nukuʻalofa", "nukualofa"),
        ("ru", "Ростов–на–Дону", "ростовнадону"),
        ("ru", "Орёл", "орел"),
        ("de", "Gießen", "gießen"),
        ("nl", "'s-Hertogenbosch", "shertogenbosch"),
        ("hu", "Gyõr", "győr"),
        ("en", "Paris 2", ""),
        ("en", "Paris Москва", ""),
    ],
)
def test_a_key_is_letters_of_the_alphabet_alone(code, typed, key):
    assert gazetteer(code, "cities").key(typed) == key


@pytest.mark.parametrize(
    ("code", "name", "typings"),
    [
        ("de", "München", ["Munchen", "MUENCHEN", "Mu\u0308nchen", "münchen!"]),
        ("de", "Gießen", ["Giessen"]),
        ("de", "St. Gallen", ["Sankt Gallen", "st gallen", "sanktgallen"]),
        ("hu", "Győr", ["Gyor", "Györ"]),
        ("hu", "Róma", ["Roma"]),
        ("nl", "Den Haag", ["denhaag", "Den-Haag"]),
        ("en", "Saint Petersburg", ["St Petersburg", "St. Petersburg"]),
        ("en", "Fort Worth", ["Ft Worth"]),
        ("ru", "Ростов-на-Дону", ["Ростов на Дону", "ростовнадону"]),
        ("ru", "Орёл", ["Орел"]),
        ("ru", "Улан-Удэ", ["Улан Уде"]),
        ("ru", "Йошкар-Ола", ["Иошкар Ола"]),
        ("ru", "Питер", ["питер"]),
    ],
)
def test_a_name_is_found_as_people_type_it(code, name, typings):
    assert {gazetteer(code, "cities").spelt(typed) for typed in typings} == {name}


@pytest.mark.parametrize(
    ("code", "kind", "names"),
    [
        ("ru", "cities", ["Санкт-Петербург", "Питер", "Ленинград"]),
        ("en", "cities", ["Mumbai", "Bombay"]),
        ("nl", "cities", ["'s-Hertogenbosch", "Den Bosch"]),
        ("de", "cities", ["Frankfurt am Main", "Frankfurt"]),
        ("hu", "cities", ["Kolozsvár", "Cluj-Napoca"]),
        ("en", "countries", ["United States", "USA", "U.S.A.", "America"]),
        ("en", "countries", ["United Kingdom", "UK", "England"]),
        ("en", "countries", ["Trinidad and Tobago", "Trinidad & Tobago"]),
        ("ru", "countries", ["США", "Америка"]),
        ("ru", "countries", ["Беларусь", "Белоруссия"]),
        ("nl", "countries", ["Nederland", "Holland"]),
    ],
)
def test_every_name_of_a_place_finds_the_same_place(code, kind, names):
    (place,) = {gazetteer(code, kind).find(name) for name in names}
    assert place.name == names[0]


@pytest.mark.parametrize(
    ("code", "typed", "flag"),
    [
        ("en", "Venice", "🇮🇹"),
        ("en", "Paris", "🇫🇷"),
        ("en", "Calcutta", "🇮🇳"),
        ("en", "Newcastle", "🇬🇧"),
        ("ru", "Истра", "🇷🇺"),
        ("hu", "Velence", "🇮🇹"),
        ("nl", "Laren", "🇳🇱"),
    ],
)
def test_a_shared_name_means_the_likeliest_place(code, typed, flag):
    assert city(code, typed).flag == flag


def test_an_accent_tells_two_towns_apart():
    assert city("de", "Munster").population < city("de", "Münster").population
    assert city("de", "Muenster") == city("de", "Münster")


@pytest.mark.parametrize(
    "name",
    [
        *("Sevastopol", "Yalta", "Donetsk", "Mariupol", "Melitopol", "Sukhumi", "Tskhinvali"),
        *("Tiraspol", "Famagusta", "Kyrenia", "Khankendi", "Srinagar", "Gilgit", "Jerusalem"),
        *("Hebron", "Ariel", "Katzrin", "Laayoune", "Dakhla"),
    ],
)
def test_a_disputed_place_has_no_country(name):
    assert (city("en", name).country, city("en", name).flag) == ("", "")


def test_the_neighbours_of_disputed_places_keep_their_country():
    names = ("Kharkiv", "Gori", "Nicosia", "Ganja", "Amritsar", "Tiberias", "Agadir")
    assert " ".join(city("en", name).country for name in names) == "UA GE CY AZ IN IL MA"


@pytest.mark.parametrize(
    ("code", "typed"),
    [
        *(("en", text) for text in ("", "-", "LAX", "MUC", "Big Apple", "Londra", "Moskau")),
        *(("en", text) for text in ("table", "aaaaaa", "zzzzzz", "Londoen", "Paris" + " " * 999)),
        *(("ru", text) for text in ("Масква", "Минхен", "Moscow", "стол", "яяяяя")),
        *(("en", land) for land in ("Africa", "India", "Italy", "England", "Paraguay")),
        *(("ru", "Япония"), ("de", "Kuba"), ("nl", "Amerika"), ("hu", "Hollandia")),
    ],
)
def test_other_text_is_no_city(code, typed):
    assert city(code, typed) is None
    assert gazetteer(code, "cities").spelt(typed) is None


@every_language
def test_listed_cities_are_known_and_little_else_is(code):
    listed = (LISTS / f"{code}.txt").read_text("utf-8").splitlines()
    assert sum(bool(city(code, name)) for name in listed) >= 0.97 * len(listed)
    random = Random(0)
    assert sum(bool(city(code, mashing(LANGUAGES[code], random))) for _ in range(300)) <= 3
    assert sum(bool(city(code, word)) for word in lexicon(code).chain[:3000:10]) <= 24


@every_kind
@every_language
def test_what_the_bot_says_is_distinct_clean_and_found_again(code, kind):
    places = gazetteer(code, kind)
    keys = {places.key(place.name) for place in places.well_known}
    assert len(keys) == len({place.id for place in places.well_known}) == len(places.well_known)
    assert len(keys) >= (700 if kind == "cities" else 193)
    assert keys.isdisjoint(lexicon(code).blocked)
    assert [place for place in places.well_known if places.find(place.name) != place] == []
    assert all(place.population for place in places.well_known)


@every_language
def test_the_commonest_last_letters_begin_many_cities(code):
    language, places = LANGUAGES[code], gazetteer(code, "cities")
    keys = [places.key(place.name).rstrip(language.never_links) for place in places.well_known]
    first = Counter(language.link_letters(key)[0] for key in keys)
    last = Counter(language.link_letters(key)[-1] for key in keys)
    assert min(first[letter] for letter, _ in last.most_common(3)) >= 20


def test_a_territory_is_accepted_but_not_said():
    countries = gazetteer("en", "countries")
    greenland = countries.find("greenland")
    assert greenland.flag == "🇬🇱"
    assert greenland not in countries.well_known
    assert countries.find("Western Sahara").flag == ""
    assert countries.find("European Union") is None


@every_kind
@every_language
def test_each_name_is_filed_where_the_search_looks(code, kind):
    rows = list(Table(LANGUAGES[code].folder, kind).items())[::20]
    key = gazetteer(code, kind).key
    assert [row for row in rows if row[0] != common_key(key(row[1].split("\t")[1]))] == []


@every_language
def test_the_data_was_rebuilt_after_the_last_correction(code):
    places = gazetteer(code, "cities")
    said = [f"{place.id} {place.name}" for place in places.well_known]
    assert said == read_lines(BUILD / code / "cities-well-known.txt")
    for line in read_lines(BUILD / code / "cities-aliases.txt"):
        place_id, _, name = line.partition(" ")
        assert places.find(name).id == place_id, name
    assert not any(map(places.find, read_lines(BUILD / code / "cities-drop.txt")))
    for line in read_lines(BUILD / code / "countries.txt"):
        place_id, _, names = line.partition(" ")
        assert {gazetteer(code, "countries").find(n).id for n in names.split("; ")} == {place_id}


def test_an_alias_needs_no_rebuild(tmp_path):
    shutil.copy(LANGUAGES["de"].folder / "cities.marisa", tmp_path)
    (tmp_path / "cities-aliases.tsv").write_text("Isarstädtchen\tMünchen\n", "utf-8")
    places = Gazetteer(replace(LANGUAGES["de"], folder=tmp_path), "cities")
    assert places.find("isarstaedtchen") == places.find("München") is not None
    assert places.spelt("isarstadtchen") == "Isarstädtchen"


def test_an_unknown_kind_is_refused():
    with pytest.raises(ValueError, match="cities, countries"):
        gazetteer("en", "rivers")


@pytest.mark.parametrize(
    ("typed", "country"), [("Singapore", "SG"), ("Panama", "PA"), ("Salvador", "BR")]
)
def test_a_famous_city_may_share_a_countrys_name(typed, country):
    assert city("en", typed).country == country
