from io import BytesIO
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlists.languages import LANGUAGES
from wordlists.packed import PackedWords

# In UTF-8, Czech á and š end in the same byte.
ALPHABETS = [*(language.alphabet for language in LANGUAGES.values()), "aábsšž"]


def in_order(words):
    return sorted(words, key=lambda word: (len(word), word))


def lines(words):
    return "".join(f"{word}\n" for word in in_order(words))


@pytest.mark.parametrize("alphabet", ALPHABETS)
@settings(derandomize=True, max_examples=25, deadline=None)
@given(data=st.data())
def test_it_behaves_as_a_set(alphabet, data):
    some_words = st.sets(st.text(alphabet, min_size=1, max_size=4), max_size=25)
    words, others = data.draw(some_words), data.draw(some_words)
    packed = PackedWords(alphabet, lines(words))
    assert list(packed) == in_order(words)
    assert len(packed) == len(words)
    assert {word for word in words | others if word in packed} == words
    for length in range(6):
        expected = sorted(word for word in words if len(word) == length)
        assert list(packed.of_length(length)) == expected
        assert packed.table(length) == "".join(expected)


def test_a_file_read_in_many_pieces_loses_no_word():
    words = {"".join(letters) for n in range(1, 9) for letters in product("aяő", repeat=n)}
    packed = PackedWords("aяő", BytesIO(lines(words).encode()))
    assert len(lines(words).encode()) > 2 * 65536
    assert list(packed) == in_order(words)


@pytest.mark.parametrize("stranger", ["", "AB", "a ", "aя", "\x0b\x0c", "a\ud800", "ba", "abab"])
def test_other_text_is_not_found(stranger):
    assert stranger not in PackedWords("ab", "ab\nbb\n")


def test_a_match_across_two_words_is_not_found():
    assert "bc" not in PackedWords("abcd", "ab\ncd\n")


def test_the_last_line_needs_no_line_end():
    assert list(PackedWords("ab", "a\nab")) == ["a", "ab"]
