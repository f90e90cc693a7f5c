import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlists.language import capitals
from wordlists.languages import LANGUAGES, find_language

SAMPLES = {"en": "crane", "ru": "майка", "de": "größe", "nl": "ijsje", "hu": "hűtőláda"}
WAYS_TO_TYPE = {
    "capitals": capitals,
    "title case": str.title,
    "stray spaces": lambda word: f" \t{word}\u00a0\n",
    "full stop": lambda word: f"{word}.",
    "exclamation marks": lambda word: f"{word}!!",
    "space before the mark": lambda word: f"{word} ! ",
    "spaces between marks": lambda word: f"{word}! !",
    "ellipsis": lambda word: f"{word}…",
    "decomposed": lambda word: unicodedata.normalize("NFD", word),
    "decomposed capitals": lambda word: unicodedata.normalize("NFD", capitals(word)),
    "zero-width": lambda word: f"\ufeff{word[:2]}\u200b\u200d{word[2:]}\u2060",
    "zero-width before an accent": lambda word: "\u200b".join(unicodedata.normalize("NFD", word)),
    "soft hyphen": lambda word: f"{word[:2]}\u00ad{word[2:]}",
    "spaced out": " ".join,
}


@pytest.mark.parametrize("way", WAYS_TO_TYPE)
@pytest.mark.parametrize("code", SAMPLES)
def test_a_word_is_read_however_it_is_typed(code, way):
    assert LANGUAGES[code].normalise(WAYS_TO_TYPE[way](SAMPLES[code])) == SAMPLES[code]


@pytest.mark.parametrize(
    ("code", "typed", "meant"),
    [
        ("en", "Café", "cafe"),
        ("en", "nai\u0308ve", "naive"),
        ("en", "ＣＲＡＮＥ", "crane"),
        ("en", "𝐂𝐫𝐚𝐧𝐞", "crane"),
        ("en", "Æon", "aeon"),
        ("en", "İNDEX", "index"),
        ("ru", "Ёлка", "елка"),
        ("ru", "е\u0308лка", "елка"),
        ("ru", "моло\u0301ко", "молоко"),
        ("ru", "ма\u0301йка", "майка"),
        ("ru", "все\u0300", "все"),
        ("ru", "кoшкa", "кошка"),
        ("ru", "BETEР", "ветер"),
        ("ru", "ëлка", "елка"),
        ("ru", "молóко", "молоко"),
        ("de", "GRÖẞE", "größe"),
        ("de", "GRÖßE", "größe"),
        ("de", "Café", "cafe"),
        ("de", "Ba\u0308r", "bär"),
        ("nl", "zeeën", "zeeen"),
        ("nl", "ĳsje", "ijsje"),
        ("nl", "Ĳsje", "ijsje"),
        ("nl", "één", "een"),
        ("hu", "TŰZŐ", "tűző"),
        ("hu", "tûzõ", "tűző"),
        ("hu", "tu\u030bz", "tűz"),
    ],
)
def test_each_language_has_its_own_spellings(code, typed, meant):
    assert LANGUAGES[code].normalise(typed) == meant


@pytest.mark.parametrize(
    ("code", "words"),
    [("hu", "kor kór kör kőr"), ("de", "schon schön"), ("de", "maße masse"), ("ru", "мой мои")],
)
def test_letters_that_differ_stay_apart(code, words):
    assert [LANGUAGES[code].normalise(f"{word}!") for word in words.split()] == words.split()


@pytest.mark.parametrize(
    ("code", "typed"),
    [
        ("en", ""),
        ("en", "!"),
        ("en", "two words"),
        ("en", "cr4ne"),
        ("en", "crane?"),
        ("en", "кошка"),
        ("en", "🙂"),
        ("ru", "toxeca"),
        ("ru", "кошкаz"),
    ],
)
def test_what_is_no_word_does_not_become_one(code, typed):
    assert not LANGUAGES[code].spells(LANGUAGES[code].normalise(typed))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from(sorted(LANGUAGES)),
    st.text(
        st.sampled_from("aAoiиЙёẞĳőõ .!\u0301\u0306\u0308\u200b") | st.characters(), max_size=8
    ),
)
def test_normalising_twice_changes_nothing(code, typed):
    once = LANGUAGES[code].normalise(typed)
    assert LANGUAGES[code].normalise(once) == once


@pytest.mark.parametrize(
    ("code", "word", "letters"),
    [
        ("en", "box", "b o x"),
        ("ru", "йод", "и о д"),
        ("ru", "май", "м а и"),
        ("de", "süß", "s u s"),
        ("de", "ölbär", "o l b a r"),
        ("nl", "bij", "b i j"),
        ("hu", "könny", "k ö n ny"),
        ("hu", "kulcs", "k u l cs"),
        ("hu", "dzsessz", "dzs e s sz"),
        ("hu", "gyűrű", "gy ü r ü"),
        ("hu", "lyuk", "ly u k"),
        ("hu", "tyúk", "ty u k"),
        ("hu", "edző", "e dz ö"),
        ("hu", "zsíré", "zs i r e"),
        ("hu", "háló", "h a l o"),
    ],
)
def test_link_letters(code, word, letters):
    assert LANGUAGES[code].link_letters(word) == tuple(letters.split())


@pytest.mark.parametrize(("word", "link"), [("конь", "н"), ("часы", "с"), ("край", "и")])
def test_russian_skips_letters_that_begin_no_word(word, link):
    russian = LANGUAGES["ru"]
    assert russian.link_letters(word.rstrip(russian.never_links))[-1] == link


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_every_letter_is_one_tile_and_one_key(language):
    assert len(capitals(language.alphabet)) == len(language.alphabet)
    assert language.normalise(capitals(language.alphabet)) == language.alphabet
    assert sorted("".join(language.keyboard)) == sorted(language.alphabet)


def test_hungarian_has_eight_tries_where_english_has_six():
    assert (LANGUAGES["hu"].tries, LANGUAGES["en"].tries) == (8, 6)


@pytest.mark.parametrize(
    ("name", "code"),
    [("DE", "de"), ("de-AT", "de"), ("nl_BE", "nl"), (" русский ", "ru"), ("Hungarian", "hu")],
)
def test_a_language_is_found_by_any_name(name, code):
    assert find_language(name) is LANGUAGES[code]


@pytest.mark.parametrize("name", ["", "ja", "klingon"])
def test_other_languages_are_not_found(name):
    assert find_language(name) is None


def test_a_wiktionary_link_is_escaped():
    link = LANGUAGES["de"].wiktionary("süß")
    assert link == "https://de.wiktionary.org/w/index.php?search=s%C3%BC%C3%9F"
