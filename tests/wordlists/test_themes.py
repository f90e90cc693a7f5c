from collections import Counter

import pytest

from wordlists.decency import is_upsetting
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.themes import THEMES, homely, theme

FEWEST = {"animals": 200, "food": 250, "easy": 600}
EXAMPLES = {
    "en": {"animals": "tiger", "food": "bread", "easy": "house"},
    "es": {"animals": "perro", "food": "queso", "easy": "silla"},
    "fr": {"animals": "tigre", "food": "pomme", "easy": "maison"},
    "ru": {"animals": "кошка", "food": "банан", "easy": "школа"},
    "uk": {"animals": "кішка", "food": "борщ", "easy": "школа"},
    "de": {"animals": "katze", "food": "apfel", "easy": "tisch"},
    "nl": {"animals": "paard", "food": "brood", "easy": "tafel"},
    "hu": {"animals": "kutya", "food": "leves", "easy": "ablak"},
    "it": {"animals": "gatto", "food": "pizza", "easy": "sedia"},
    "pt": {"animals": "tigre", "food": "arroz", "easy": "escola"},
}
COMMON_LAST_LETTERS = {
    "en": "eyrtn",
    "es": "aoernl",
    "fr": "etnrsl",
    "ru": "актрня",
    "uk": "актрня",
    "de": "enrtl",
    "nl": "enrtls",
    "hu": "asrtkoe",
    "it": "aoei",
    "pt": "aoerlm",
}

each_language = pytest.mark.parametrize("code", LANGUAGES)
each_theme = pytest.mark.parametrize("name", THEMES)


@each_language
@each_theme
def test_a_theme_is_full_enough_for_wordle_and_snake(code, name):
    words = theme(code, name)
    lengths = Counter(map(len, words))
    assert list(words) == sorted(set(words))
    assert len(words) >= FEWEST[name]
    assert EXAMPLES[code][name] in words
    assert set(lengths) <= set(range(3, 13))
    assert lengths[5] >= 45
    assert min(lengths[4], lengths[6], lengths[7]) >= 20


@each_language
def test_every_labelled_word_is_in_the_shipped_lists_and_upsets_nobody(code):
    words = set(homely(code)).union(*(theme(code, name) for name in THEMES))
    assert [word for word in words if word not in lexicon(code).accepted] == []
    assert [word for word in words if is_upsetting(code, word)] == []


def test_russian_homely_words_are_nouns_of_the_chain_list():
    assert set(homely("ru")) <= set(lexicon("ru").chain)


@each_language
def test_homely_words_include_the_animals_and_food_once_each(code):
    words = homely(code)
    assert len(set(words)) == len(words) >= 1500
    assert {*theme(code, "animals"), *theme(code, "food")} <= set(words)


@each_language
def test_homely_words_come_commonest_first(code):
    common = set(lexicon(code).chain[:3000])
    assert len(common.intersection(homely(code)[:100])) > 80
    assert len(common.intersection(homely(code)[-100:])) < 5


@each_language
def test_homely_words_begin_with_the_letters_that_words_end_in(code):
    letters = [LANGUAGES[code].link_letters(word) for word in homely(code)]
    first, last = Counter(word[0] for word in letters), Counter(word[-1] for word in letters)
    assert [letter for letter in COMMON_LAST_LETTERS[code] if first[letter] < 25] == []
    # Nearly every noun of a Romance language ends in one of a few letters.
    assert sum(count >= 20 for count in last.values()) >= {"es": 7, "fr": 7, "it": 3, "pt": 6}.get(
        code, 15
    )


def test_an_unknown_theme_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match="animals, food, easy"):
        theme("en", "homely")
