"""The packed files give back exactly what was written, in any alphabet."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlists.languages import LANGUAGES
from wordlists.lexicon import Lexicon, inflection_rows
from wordlists.storage import ChainList, Table, WordSet

# Letters of one, two, three and four bytes.
ALPHABET = "aяაế𐐨"
some_words = st.lists(st.text(ALPHABET, min_size=1, max_size=11), max_size=25, unique=True)
seeded = settings(derandomize=True, max_examples=25, deadline=None)


@pytest.fixture(scope="module")
def language(tmp_path_factory):
    return replace(LANGUAGES["en"], alphabet=ALPHABET, folder=tmp_path_factory.mktemp("language"))


@seeded
@given(packed=some_words, plain=some_words, others=some_words)
def test_packed_and_plain_words_are_one_set(language, packed, plain, others):
    WordSet.write(language.folder, "words", packed)
    (language.folder / "words.txt").write_text("\n".join(plain), "utf-8")
    words, expected = WordSet(language, "words"), {*packed, *plain}
    assert list(words) == sorted(sorted(expected), key=len)
    assert len(words) == len(expected)
    assert {word for word in expected.union(others) if word in words} == expected
    assert words.table(3) == "".join(sorted(word for word in expected if len(word) == 3))


@seeded
@given(words=some_words)
def test_a_chain_list_keeps_its_order(language, words):
    ChainList.write(language, words)
    chain = ChainList(language, ())
    assert (list(chain), chain[1:3]) == (words, words[1:3])
    assert list(chain.by_link().get("я", ())) == [word for word in words if word[0] == "я"]


@pytest.mark.parametrize("stranger", ["", "APPLE", "apple ", "apple\t", "a\ud800", "a\0"])
def test_other_text_is_not_found(stranger):
    lists = Lexicon(LANGUAGES["en"])
    assert not [one for one in (lists.accepted, lists.chain, lists.meanings) if stranger in one]


def test_a_plain_row_replaces_a_packed_one(tmp_path):
    Table.write(tmp_path, "meanings", [("crane", "a machine"), ("cranes", "more"), ("ox", "beast")])
    (tmp_path / "meanings.txt").write_text("# Model-written.\ncrane\ta bird\nelk\ta deer\n")
    table = Table(tmp_path, "meanings")
    assert (table.get("crane"), table.get("cran")) == ("a bird", "")
    assert list(dict(table.items()).values()) == ["a bird", "more", "a deer", "beast"]


letters = st.text("aбяz", max_size=3)


@seeded
@given(st.dictionaries(letters, st.sets(letters, min_size=1), min_size=1), letters, letters)
def test_a_form_is_exactly_a_stem_with_one_of_its_endings(language, table, head, tail):
    forms = {stem + ending for stem, endings in table.items() for ending in endings}
    Table.write(language.folder, "inflections", inflection_rows(table))
    is_inflection = Lexicon(language).is_inflection
    assert all(map(is_inflection, forms))
    assert is_inflection(head + tail) == (head + tail in forms)
