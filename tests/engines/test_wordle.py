import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.bitsets import LetterIndex
from engines.wordle import (
    Breach,
    discoveries,
    hard_mode_breach,
    left,
    ruled_out,
    score,
)
from tests.engines import reference

seeded = settings(derandomize=True, deadline=None, max_examples=60)
words = st.text("abcß", min_size=5, max_size=5)
games = st.lists(words, max_size=4)


def played(secret, guesses):
    return [(guess, score(secret, guess)) for guess in guesses]


def test_every_row_of_the_reference_table():
    rows = reference.table("wordle_feedback_yukosgiti.tsv")
    assert len(rows) == 76_607
    assert [row for row in rows if score(row[0], row[1]) != row[2]] == []


def test_every_reference_game_is_legal_in_hard_mode():
    games = reference.table("wordle_hard_games_selby.tsv")
    assert len(games) == 2315
    for secret, guesses, feedbacks in games:
        rows = played(secret, guesses.split())
        assert [feedback for _, feedback in rows] == feedbacks.split()
        assert not any(hard_mode_breach(rows[:n], guess) for n, (guess, _) in enumerate(rows))


@pytest.mark.parametrize(
    ("secret", "guesses", "guess", "breach"),
    [
        ("cynic", ["cecum"], "candy", Breach("c", needed=2)),
        ("cynic", ["cecum"], "occur", Breach("c", 1)),
        ("cynic", ["cecum"], "comic", None),
        ("cynic", ["nasty", "blurb"], "yield", Breach("n", needed=1)),
        ("cynic", ["nasty"], "nutty", None),
    ],
)
def test_hard_mode_names_the_rule(secret, guesses, guess, breach):
    assert hard_mode_breach(played(secret, guesses), guess) == breach


def test_a_grey_second_copy_does_not_rule_its_letter_out():
    assert ruled_out(played("abide", ["speed"])) == {"s", "p"}


@pytest.mark.parametrize(
    ("earlier", "guess", "found"),
    [
        ([], "crane", (1, 1)),
        (["crane"], "crane", (0, 0)),
        (["crane"], "nasty", (0, 1)),
        (["crane"], "manor", (1, 0)),
        (["crane"], "occur", (0, 1)),
        (["crane"], "cynic", (4, 0)),
    ],
)
def test_only_the_first_to_uncover_a_tile_discovers_it(earlier, guess, found):
    *before, row = played("cynic", [*earlier, guess])
    assert discoveries(before, row) == found


@seeded
@given(words, games)
def test_the_secret_is_always_legal_and_never_ruled_out(secret, guesses):
    rows = played(secret, guesses)
    assert hard_mode_breach(rows, secret) is None
    assert ruled_out(rows) == set("".join(guesses)) - set(secret)


@seeded
@given(st.lists(words, min_size=1, max_size=40), games)
def test_candidates_agree_with_scoring_every_word(pool, guesses):
    rows = played(pool[0], guesses)
    expected = [word for word in pool if played(word, guesses) == rows]
    assert left(LetterIndex.of_words(pool), rows) == len(expected)
