"""The written meanings: one for every five-letter secret and theme word, fit to be asked."""

import re

import pytest

from wordlists.decency import is_blocked
from wordlists.languages import LANGUAGES
from wordlists.lexicon import THEMES, lexicon
from wordlists.meanings import clues, meaning

LONGEST = 90


def faults(code, word, line, clue):
    checks = {
        "is too long": len(line) > LONGEST,
        "is not plain and whole": re.search(r"…|\.\.|[][{}<>|*_\t]|  |[\s,;:]$", line),
        "holds the word": word in LANGUAGES[code].normalise(clue.text),
        "has a blocked word": any(is_blocked(code, each) for each in re.findall(r"\w+", line)),
    }
    return [f"{word} {fault}: {line}" for fault, found in checks.items() if found]


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_five_letter_secret_and_theme_word_has_a_clue(code):
    lists = lexicon(code)
    wanted = set(lists.answers(5)).union(*(lists.by_theme.get(name, ()) for name in THEMES))
    assert sorted(wanted - clues(code).keys()) == []


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_clue_is_one_whole_short_line_without_its_word(code):
    rows = {
        (word, meaning(code, word, theme), clue)
        for theme in ("", *THEMES)
        for word, clue in clues(code, theme).items()
    }
    assert [fault for row in rows for fault in faults(code, *row)] == []


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_two_words_of_one_length_share_a_clue(code):
    first = {}
    for word, clue in clues(code).items():
        assert first.setdefault((len(word), clue.text), word) == word


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_row_is_the_only_one_for_a_word_of_the_language_or_of_its_theme(code):
    lists = lexicon(code)
    for key, lines in lists.meanings.plain.items():
        theme, _, word = key.rpartition("/")
        assert len(lines) == 1, key
        assert word in (clues(code, theme) if theme else lists.accepted), key
