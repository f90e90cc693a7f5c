from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.bitsets import LetterIndex
from engines.mastermind import BULLS, Board, left, score, words_left, wrong_answers
from tests.engines import reference

seeded = settings(derandomize=True, deadline=None, max_examples=40)
BOARDS = [Board(3, "12"), Board(3, "12345", unique=True), Board(4, "1234"), Board(6, "123")]


def played(secret, guesses):
    return [(guess, score(secret, guess)) for guess in guesses]


def test_every_row_of_the_reference_table():
    rows = reference.table("mastermind_scoring.tsv")
    assert [score(row[0], row[1]) for row in rows] == [(int(row[2]), int(row[3])) for row in rows]


def test_repeats_are_never_counted_twice():
    assert score("1234", "1111") == (1, 0)
    assert score("1123", "2211") == (0, 3)
    assert score("ёлка", "кала") == (1, 2)


@seeded
@given(st.sampled_from(BOARDS), st.integers(), st.integers(0, 3))
def test_left_agrees_with_scoring_every_code(board, seed, moves):
    random = Random(seed)
    secret, *guesses = (board.draw(random) for _ in range(moves + 1))
    rows = played(secret, guesses)
    codes = list(filter(board.allows, map("".join, product(board.symbols, repeat=board.places))))
    expected = sum(played(code, guesses) == rows for code in codes)
    assert secret in codes
    assert board.size == len(codes)
    assert left(board, rows) == words_left(LetterIndex.of_words(codes), rows) == expected


def test_a_million_codes_are_counted():
    board = Board.with_colours(6, 10)
    assert left(board, []) == 10**6
    assert left(board, [("112233", (0, 0))]) == 7**6
    assert left(board, [("123456", (0, 6))]) == 265  # the derangements of six


def test_impossible_pegs_leave_nothing():
    assert left(Board(), [("1234", (3, 1))]) == 0
    assert left(Board(), [("1111", (0, 4))]) == 0


@pytest.mark.parametrize("code", ["1123", "123", "12345", "12a4", ""])
def test_bulls_allows_only_four_different_digits(code):
    assert BULLS.allows("0918")
    assert not BULLS.allows(code)


def test_a_board_needs_enough_colours_for_unique_codes():
    with pytest.raises(ValueError, match="no code"):
        Board.with_colours(4, 3, unique=True)


def test_wrong_answers_come_with_the_right_pegs():
    rows = [("1122", (1, 1)), ("3344", (2, 0)), ("5566", (0, 0))]
    assert wrong_answers("1234", rows) == {1: (1, 1)}
