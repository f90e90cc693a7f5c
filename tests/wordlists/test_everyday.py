"""The dictionary knows what people say."""

import pytest

from benchmarks.everyday.__main__ import is_known, listed
from wordlists.words import words_of


@pytest.mark.parametrize(
    ("code", "target"),
    [
        ("en", 0.97),
        ("de", 0.97),
        ("es", 0.98),
        ("pt", 0.98),
        ("nl", 0.97),
        ("ru", 0.95),
        ("hu", 0.9),
    ],
)
def test_everyday_words_that_were_written_blind_are_known(code, target):
    words = listed(f"{code}.txt")
    assert len(words) == 300
    assert sum(is_known(code, word) for word in words) >= target * len(words)


def test_ukrainian_guesses_are_accepted_in_every_form():
    words = words_of("uk")
    typed = listed("uk.txt") + listed("uk.guesses.txt")
    assert sum(words.accepts(words.read(word)) for word in typed) >= 0.98 * len(typed)


@pytest.mark.parametrize("apostrophe", ["", *"'’ʼ‘`\""])
def test_a_ukrainian_apostrophe_is_typed_in_any_way_and_shown_properly(apostrophe):
    words = words_of("uk")
    assert is_known("uk", f"м{apostrophe}ясо")
    assert words.shown(words.read(f"М{apostrophe}ясо")) == "М'ЯСО"
