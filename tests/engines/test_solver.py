from collections import Counter, defaultdict
from functools import cache, reduce
from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines import mastermind, wordle
from engines.mastermind import BULLS, Board
from engines.solver import next_guess, strategies
from engines.solver.advice import advise
from engines.solver.puzzle import Puzzle, as_number, measure_groups
from engines.solver.search import Effort, OutOfEffort, Search
from tests.engines import reference

seeded = settings(derandomize=True, deadline=None, max_examples=30)
TRAP = ["bill", "dill", "fill", "gill", "hill", "kill", "mill"]


def word_lists(alphabet, lengths, most):
    return st.sampled_from(lengths).flatmap(
        lambda n: st.lists(st.text(alphabet, min_size=n, max_size=n), min_size=1, max_size=most)
    )


def brute_force(secrets, guesses, score, hard=False):
    """The fewest guesses over all secrets, by trying every guess in every position."""

    @cache
    def fewest(left, legal):
        totals = []
        for guess in legal:
            groups = defaultdict(list)
            for secret in set(left) - {guess}:
                groups[score(secret, guess)].append(secret)
            if [*map(len, groups.values())] != [len(left)]:
                rest = (fewest(frozenset(groups[r]), after(legal, guess, r)) for r in groups)
                totals.append(len(left) + sum(rest))
        return min(totals)

    def after(legal, guess, reply):
        if not hard:
            return legal
        return tuple(word for word in legal if not wordle.hard_mode_breach([(guess, reply)], word))

    return fewest(frozenset(secrets), tuple(guesses))


@seeded
@given(word_lists("abёß", range(1, 9), 12), st.booleans())
def test_the_matrix_agrees_with_the_rules(words, pegs):
    puzzle = Puzzle.of_words(words, "", pegs=pegs)
    score, words = mastermind.score if pegs else wordle.score, sorted(set(words))
    expected = [[as_number(score(s, guess), len(s)) for guess in words] for s in words]
    assert puzzle.feedback(puzzle.start.secrets, puzzle.start.guesses).tolist() == expected


@seeded
@given(word_lists("abc", [4], 30))
def test_hard_mode_agrees_with_the_rules(words):
    puzzle = Puzzle.of_words(words, "", hard=True)
    row = (words[0], wordle.score(words[-1], words[0]))
    legal = {puzzle.words[n] for n in puzzle.after_row(puzzle.start, row).guesses}
    assert legal == {word for word in words if not wordle.hard_mode_breach([row], word)}


@pytest.mark.parametrize("secrets", [1, 7, 100, 101, 400])
def test_groups_are_sized_alike_by_both_methods(secrets):
    matrix = np.random.default_rng(0).integers(0, 9, (secrets, 20), np.uint8)
    squares = measure_groups(matrix, 243, lambda sizes: np.square(sizes, dtype=int).sum(axis=0))
    assert squares.tolist() == [sum(n * n for n in Counter(c).values()) for c in matrix.T]


@pytest.mark.parametrize(("seed", "hard"), list(product(range(6), [False, True])))
def test_search_matches_brute_force_on_words(seed, hard):
    random = Random(seed)
    words = sorted({"".join(random.choices("abcdefghijklmnop", k=2)) + "z" for _ in range(15)})
    puzzle = Puzzle.of_words(words[::2] + words[1:4:2], "".join(words), hard=hard)
    search = Search(puzzle, puzzle.start, 99, Effort(np.inf))
    secrets = [puzzle.words[n] for n in puzzle.start.secrets]
    found = search.total(puzzle.start, search.best(puzzle.start))
    assert found == brute_force(secrets, words, wordle.score, hard)


@pytest.mark.parametrize("board", [Board(3, "123"), Board(4, "12"), Board(3, "1234", unique=True)])
def test_best_games_match_brute_force_on_boards(board):
    codes = list(filter(board.allows, map("".join, product(board.symbols, repeat=board.places))))
    puzzle = Puzzle.of_board(board)
    games = strategies.best_games(puzzle, puzzle.start)
    assert {secret: game[-1] for secret, game in games.items()} == {code: code for code in codes}
    assert strategies.total(games) == brute_force(codes, codes, mastermind.score)


def test_a_cap_on_tries_is_kept_where_it_can_be_and_dropped_where_not():
    def worst(guesses):
        puzzle = Puzzle.of_words(TRAP, guesses, hard=True)
        return max(map(len, strategies.best_games(puzzle, puzzle.start, tries=4).values()))

    assert worst("bdfg") <= 4
    assert worst("") == 7


def test_a_search_stops_when_its_effort_is_spent():
    puzzle = Puzzle.of_board(Board())
    with pytest.raises(OutOfEffort):
        Search(puzzle, puzzle.start, 30, Effort(5e6)).best(puzzle.start)


def test_salet_reaches_the_proven_optimum():
    answers = reference.path("wordle_answers_2315.txt").read_text().split()
    guesses = reference.path("wordle_guesses_12972.txt").read_text().replace("\n", "")
    puzzle = Puzzle.of_words(answers, guesses)
    games = strategies.best_games(puzzle, puzzle.start, puzzle.words.number("salet"))
    assert strategies.total(games) == 7920


def test_advice_prefers_a_word_that_tells_a_family_apart():
    puzzle = Puzzle.of_words(TRAP, "bdfg" + "zzzz")
    useless = puzzle.words.number("zzzz")
    advice = advise(puzzle, puzzle.start, 1e8, also=[useless])
    assert advice.searched
    assert puzzle.words[advice.best] == "bdfg"
    assert advice.turns[useless] == pytest.approx(advice.turns[advice.best] + 1)


def test_an_estimate_is_near_the_optimum_and_charges_one_turn_for_nothing():
    codes = ["".join(code) for code in product("123456", repeat=4)]
    puzzle = Puzzle.of_words(codes, "7777", pegs=True)
    useless = puzzle.words.number("7777")
    advice = advise(puzzle, puzzle.start, 4e6, also=[useless])
    assert not (advice.searched or advice.sampled or advice.narrowed)
    assert advice.turns[advice.best] == pytest.approx(5625 / 1296, abs=0.15)
    assert advice.turns[useless] == pytest.approx(advice.turns[advice.best] + 1)


@pytest.mark.parametrize(
    ("board", "secret"),
    [(Board(3, "12"), "221"), (Board(), "6552"), (BULLS, "0918"), (Board(6, "1234567"), "771213")],
)
def test_the_breaker_finds_the_code(board, secret):
    rows = []
    while (guess := next_guess(board, rows)) != secret:
        assert board.allows(guess)
        assert len(rows) < 7
        rows.append((guess, mastermind.score(secret, guess)))
    assert next_guess(board, rows) == secret


@pytest.mark.parametrize(
    "rows",
    [
        [("1234", (3, 1))],
        [("1234", (0, 5))],
        [("1122", (0, 0)), ("1111", (1, 0)), ("3456", (1, 1))],
    ],
)
def test_the_breaker_catches_a_contradiction(rows):
    assert next_guess(Board(), rows) is None


def test_the_solver_and_the_rules_count_a_million_codes_alike():
    board, rows = Board.with_colours(6, 10), [("112230", (1, 2)), ("456789", (0, 2))]
    puzzle = Puzzle.of_board(board)
    assert len(reduce(puzzle.after_row, rows, puzzle.start).secrets) == mastermind.left(board, rows)
