import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlists.languages import LANGUAGES

TYPED = st.text("aoeuAOéÖőßẞİæĳёЁиИйаоΣ .'’-–!1\u0301\u0306\u0308\u200b\xa0", max_size=5)


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
@settings(derandomize=True, max_examples=40, deadline=None)
@given(texts=st.lists(TYPED, min_size=20, max_size=20))
def test_many_texts_are_read_as_each_would_be(language, texts):
    assert list(language.letters_of_each(texts)) == list(map(language.letters_of, texts))


@pytest.mark.parametrize("between", " .'’ʼ-‐–—")
def test_an_entry_is_known_by_its_letters_whatever_stands_between_them(between):
    assert LANGUAGES["en"].letters_of(f"O{between}clock") == "oclock"
