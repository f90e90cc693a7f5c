from hypothesis import given, settings
from hypothesis import strategies as st

from wordlists.inflections import Inflections, inflections_text

letters = st.text("aбяz", max_size=3)


@settings(derandomize=True)
@given(st.dictionaries(letters, st.sets(letters, min_size=1), min_size=1), letters, letters)
def test_a_word_is_a_form_exactly_when_a_stem_and_one_of_its_endings_make_it(table, head, tail):
    forms = {stem + ending for stem, endings in table.items() for ending in endings}
    inflections = Inflections(inflections_text(table).encode())
    assert all(form in inflections for form in forms)
    assert (head + tail in inflections) == (head + tail in forms)
