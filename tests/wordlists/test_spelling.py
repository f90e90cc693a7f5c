"""The builder's rules for compounds, slips and hyphens."""

import pytest

from wordlists.build.compounds import Compounds, Slips, with_hyphens
from wordlists.languages import LANGUAGES

GERMAN = LANGUAGES["de"]


def test_a_compound_is_two_known_parts_and_perhaps_a_joint():
    compounds = Compounds({"arbeit", "spül", "ei"}, {"zimmer", "maschine"}, ("", "s"))
    assert list(compounds.splits("arbeitszimmer")) == [("arbeit", "zimmer")]
    assert "spülmaschine" in compounds
    assert not [word for word in ("spühlmaschine", "zimmerspül", "eizimmer") if word in compounds]


@pytest.mark.parametrize("slip", ["stendard", "stanard", "standdard", "stnadard"])
def test_a_slip_is_a_rare_neighbour_of_a_common_word(slip):
    commonness = {"standard": 5, slip: 3}
    slips = Slips(GERMAN, {"standard"}, lambda word: commonness.get(word, 0), margin=1)
    assert slip in slips
    assert "standards" not in slips
    commonness[slip] = 4.5
    assert slip not in slips


@pytest.mark.parametrize(
    ("spelling", "word"),
    [("E-Mail", "e-mail"), ("Mail", ""), ("-chen", ""), ("3-mal", ""), ("Dr.-Titel", "")],
)
def test_only_plain_words_with_a_hyphen_are_hyphenated(spelling, word):
    assert with_hyphens(GERMAN, spelling) == word
