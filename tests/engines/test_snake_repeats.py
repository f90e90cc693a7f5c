from dataclasses import replace
from random import Random
from string import ascii_uppercase

import pytest

from engines.snake.generator import LEVELS, Recipe, generate, worksheet
from engines.snake.grid import Leaning, Puzzle, Rules
from engines.snake.tidying import lying_twice
from tests.engines.snake_referee import all_paths, check

ANIMALS = ["CAT", "DOG", "COW", "PIG", "HEN", "RAT", "BAT", "ANT", "OWL", "BEE"]
CLASSIC = Rules(wrap=False, straight=True)
SNAKES = [Rules(), Rules(diagonal=True), Rules(hop=2), Rules(wrap=False, must_turn=True)]


def places(puzzle, word):
    return {frozenset(path) for path in all_paths(puzzle.rows, puzzle.rules, word)}


@pytest.mark.parametrize("rules", [CLASSIC, replace(CLASSIC, diagonal=True)])
@pytest.mark.parametrize(
    ("words", "side"),
    [
        (ANIMALS, 10),
        (ANIMALS, 6),
        (["TEA", "ATE", "EAT", "SEA", "SET", "AS"], 6),
        (["ДА", "НЕТ"], 8),
    ],
)
def test_in_a_classic_grid_each_word_lies_once(rules, words, side):
    for seed in range(5):
        puzzle = generate(words, Recipe(side, side, rules), [], Random(seed))
        check(puzzle)
        assert [len(places(puzzle, word)) for word in words] == [1] * len(words)


def test_an_overfull_classic_grid_leaves_out_a_word_rather_than_repeat_one():
    words = ["AT", "TO", "ON", "NA", "AO", "TN", "ES", "ET", "SO", "AS", "NE", "TOOLONG"]
    for seed in range(3):
        puzzle = generate(words, Recipe(3, 3, replace(CLASSIC, diagonal=True)), [], Random(seed))
        assert {len(places(puzzle, word)) for word in puzzle.paths} == {1}


@pytest.mark.parametrize("rules", SNAKES)
def test_filler_makes_no_second_path(rules):
    for seed in range(3):
        puzzle = generate(ANIMALS, Recipe(9, 9, rules), [], Random(seed))
        own = {divmod(cell, 9) for path in puzzle.paths.values() for cell in path}
        assert all(place <= own for word in ANIMALS for place in places(puzzle, word))


def test_filler_that_must_leave_the_list_keeps_to_its_alphabet():
    letters = set("".join(generate(["Я", "ДА"], Recipe(), [], Random(0)).rows))
    assert letters > set("ЯДА")
    assert all("А" <= letter <= "Я" or letter == "Ё" for letter in letters)


@pytest.mark.parametrize("rules", [CLASSIC, *SNAKES])
def test_lying_twice_agrees_with_brute_force(rules):
    rng, verdicts = Random(0), set()
    for _ in range(60):
        rows = tuple("".join(rng.choices("ABC", k=4)) for _ in range(3))
        word = "".join(rng.choices("ABC", k=rng.randint(2, 5)))
        if paths := all_paths(rows, rules, word):
            puzzle = Puzzle(rows, rules, {word: tuple(4 * y + x for y, x in paths[0])})
            verdicts.add(twice := len(places(puzzle, word)) > 1)
            assert lying_twice(puzzle) == [word] * twice
    assert verdicts == {True, False}


@pytest.mark.parametrize("rules", [CLASSIC, replace(CLASSIC, hop=2, diagonal=True), *SNAKES])
def test_a_growing_grid_keeps_to_the_rules_and_to_barred_directions(rules):
    words = [f"{a}{b}" for a in ANIMALS for b in ANIMALS[:3]]
    recipe = Recipe(8, 8, rules, Leaning((1, 0, 1, 0)), fit=True)
    puzzle = generate(words, recipe, [], Random(0))
    check(puzzle)
    assert list(puzzle.paths) == words
    ways = [way for path in puzzle.paths.values() for way in puzzle.lattice.directions_along(path)]
    assert min(map(min, ways)) == 0


@pytest.mark.parametrize("rules", [CLASSIC, Rules(wrap=False)])
def test_a_sheet_has_room_for_200_words_of_40_letters(rules):
    rng = Random(0)
    words = ["".join(rng.choices(ascii_uppercase, k=40)) for _ in range(200)]
    puzzle = worksheet("en", words, replace(LEVELS["easy"], rules=rules), rng)
    check(puzzle)
    assert list(puzzle.paths) == words
