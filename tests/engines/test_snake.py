from collections import Counter
from itertools import pairwise, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.snake.generator import Recipe, generate
from engines.snake.grid import DOWN, RIGHT, Leaning, Puzzle, Rules
from engines.snake.spelling import blocked_words, spell
from engines.snake.tracing import Letters, TooTangledError
from tests.engines import reference
from tests.engines.snake_referee import all_paths, check

ANIMALS = "OTTER BADGER WEASEL STOAT HERON RAVEN BEAVER MARTEN SALMON TROUT ADDER NEWT".split()  # noqa: SIM905

rule_sets = st.builds(
    lambda hop, wrap, diagonal, turns: Rules(hop, wrap, diagonal, turns == 1, turns == 2),
    st.integers(1, 3),
    st.booleans(),
    st.booleans(),
    st.integers(0, 2),
)
leanings = st.builds(Leaning, st.tuples(*[st.integers(0, 9)] * 4).filter(any), st.integers(0, 100))
sides = st.integers(1, 7)


def make(words=ANIMALS, seed=0, blocked=(), **recipe):
    puzzle = generate(words, Recipe(**recipe), blocked, Random(seed))
    check(puzzle)
    return puzzle


def ways(**recipe):
    puzzles = [make(seed=seed, width=16, height=16, **recipe) for seed in range(5)]
    return [p.lattice.directions_along(path) for p in puzzles for path in p.paths.values()]


@settings(derandomize=True, max_examples=80, deadline=None)
@given(rule_sets, leanings, sides, sides)
def test_every_combination_of_rules_holds(rules, leaning, width, height):
    puzzle = make(["A", *ANIMALS[:4]], width=width, height=height, rules=rules, leaning=leaning)
    assert [len(row) for row in puzzle.rows] == [width] * height
    assert "A" in puzzle.paths


@settings(derandomize=True, max_examples=120, deadline=None)
@given(rule_sets, sides, sides, st.integers(0, 99))
def test_tracing_agrees_with_brute_force(rules, width, height, seed):
    rng = Random(seed)
    rows = tuple("".join(rng.choices("ABC", k=width)) for _ in range(height))
    words = sorted({"".join(rng.choices("ABC", k=rng.randint(1, 5))) for _ in range(8)})
    hidden = Letters.of(Puzzle(rows, rules)).hidden(words)
    assert set(hidden) == {word for word in words if all_paths(rows, rules, word)}
    check(Puzzle(rows, rules, hidden))


def test_a_hopeless_search_gives_up():
    # A path through every cell of a 9×9 board must start on the colour of its corners.
    rows = ("ABAAAAAAA", *["A" * 9] * 8)
    with pytest.raises(TooTangledError):
        Letters.of(Puzzle(rows, Rules(wrap=False))).trace("B" + "A" * 80)


@pytest.mark.parametrize(
    ("width", "height", "pack", "seeds", "words", "letters"),
    [
        (10, 10, False, 5, 25, 145),
        (15, 14, False, 5, 45, 280),
        (10, 10, True, 1, 45, 190),
        (15, 14, True, 1, 68, 360),
    ],
)
def test_density_on_the_reference_list(width, height, pack, seeds, words, letters):
    entries = reference.path("snake_it.txt").read_text("utf-8").split()
    spelt = [spell(entry, umlauts=False) for entry in entries]
    puzzles = [make(spelt, seed, width=width, height=height, pack=pack) for seed in range(seeds)]
    placed = [word for puzzle in puzzles for word in puzzle.paths]
    assert len(placed) / seeds >= words
    assert len("".join(placed)) / seeds >= letters


def test_earlier_words_have_priority():
    words = ["ABCDEFGHI", "JK", "LM", "NO", "PQ"]
    assert list(make(words, width=3, height=3).paths) == ["ABCDEFGHI"]
    assert list(make(words[::-1], width=3, height=3).paths) == ["PQ", "NO", "LM", "JK"]


def test_weights_steer_words_and_zero_bars_a_direction():
    steered = Counter(way for word in ways(leaning=Leaning((5, 1, 1, 1))) for way in word)
    assert steered[RIGHT] / steered.total() == pytest.approx(5 / 8, abs=0.15)
    barred = ways(leaning=Leaning((1, 0, 1, 0)), rules=Rules(diagonal=True))
    assert {way for word in barred for way in word} == {RIGHT, DOWN, (1, 1)}


def test_words_can_be_made_to_carry_straight_on():
    def straightness(percent):
        steps = [
            a == b for w in ways(leaning=Leaning(same_direction=percent)) for a, b in pairwise(w)
        ]
        return sum(steps) / len(steps)

    assert straightness(0) < 0.5
    assert straightness(90) > 0.8


@pytest.mark.parametrize("words", [["КОШКА", "МОШКА", "ЛОЖКА"], ["TŰZŐR", "ŐRZŐ", "GYŰRŰ"]])
def test_any_alphabet_overlaps(words):
    assert list(make(words, width=4, height=3).paths) == words


def test_filler_follows_the_list():
    assert set("".join(make(["КОТ", "ДОМ"]).rows)) == set("КОТДМ")


@pytest.mark.parametrize("rules", [Rules(), Rules(diagonal=True), Rules(hop=2, must_turn=True)])
@pytest.mark.parametrize("words", [["RATS", "TEA", "SEAT"], ["STAR", "STARE"], ["ST", "AR"]])
def test_filler_never_completes_a_blocked_word(rules, words):
    blocked = ["EAST", "STAR", "TSAR"]
    for seed in range(3):
        puzzle = make(words, seed, blocked, rules=rules)
        own = {divmod(cell, puzzle.width) for path in puzzle.paths.values() for cell in path}
        assert all(own >= set(p) for bad in blocked for p in all_paths(puzzle.rows, rules, bad))


def test_filler_leaves_the_list_when_none_of_its_letters_will_do():
    blocked = ["".join(letters) for letters in product("AB", repeat=4)]
    puzzle = make(["ABA"], blocked=blocked, width=4, height=1)
    assert set(puzzle.rows[0]) > {"A", "B"}


def test_words_are_moved_apart_where_they_would_form_a_blocked_one():
    words, rules = ["STOP", "ARM", "MAST", "ARCH", "TAR"], Rules(diagonal=True)

    def spoilt(blocked):
        grids = [make(words, seed, blocked, width=6, height=6, rules=rules) for seed in range(10)]
        return sum(bool(all_paths(grid.rows, rules, "STAR")) for grid in grids)

    assert spoilt([]) > 5
    assert spoilt(["STAR"]) == 0


def test_blocked_words_are_caught_however_they_are_spelt():
    assert {"SCHEIẞE", "SCHEISSE"} <= set(blocked_words("de"))
    assert {"ЕБАТЬ", "ЁБАТЬ"} <= set(blocked_words("ru", among=["ЁЖ"]))
    assert {"ENCULE", "ENCULÉ"} <= set(blocked_words("fr", among=["ÉTÉ"]))
    assert min(map(len, blocked_words("en"))) == 4


@pytest.mark.parametrize("rules", [Rules(), Rules(hop=3, wrap=False, straight=True)])
def test_fit_enlarges_the_grid_until_every_word_is_in(rules):
    puzzle = make(width=2, height=2, rules=rules, fit=True)
    assert list(puzzle.paths) == ANIMALS
    assert puzzle.width <= 22


def test_a_seed_gives_the_same_puzzle_everywhere():
    assert make(ANIMALS[:4], 7, width=6, height=4).rows == ("BRSSTA", "TELEOA", "LTTOER", "EWEAGD")


def test_a_puzzle_survives_as_plain_data():
    puzzle = make(width=12, height=9, rules=Rules(hop=2, diagonal=True))
    assert Puzzle.from_data(puzzle.to_data()) == puzzle


@pytest.mark.parametrize(
    ("entry", "plain", "with_umlauts"),
    [
        ("Größe", "GROESSE", "GRÖẞE"),
        ("a\u0308 Ü", "AEUE", "ÄÜ"),
        ("ice cream–T-shirt's", "ICECREAMTSHIRTS", "ICECREAMTSHIRTS"),
        ("мо\u0301й ёж", "МОЙЁЖ", "МОЙЁЖ"),
        ("R2-D2 ❤️", "R2D2", "R2D2"),
        ("ﬁĳ", "FIIJ", "FIIJ"),
    ],
)
def test_spelling(entry, plain, with_umlauts):
    assert spell(entry, umlauts=False) == plain
    assert spell(entry, umlauts=True) == with_umlauts
