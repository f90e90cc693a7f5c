from random import Random

import pytest

from engines.snake.generator import LEVELS, deal
from engines.snake.grid import Puzzle, Rules
from engines.snake.hunt import Fault, Hunt
from engines.snake.spelling import blocked_words
from engines.snake.tracing import Letters
from tests.engines.snake_referee import check
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon

ANN, BEN = 1, 2
GRID = Puzzle(("STAR", "EAES"), Rules(wrap=False), {"STAR": (0, 1, 2, 3), "SEAT": (0, 4, 5, 1)})


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("level", LEVELS)
def test_a_dealt_grid_hides_common_words_and_no_blocked_one(language, level):
    puzzle = deal(language, LEVELS[level], Random(1))
    check(puzzle)
    assert len(puzzle.paths) == LEVELS[level].word_count
    assert all(word.lower() in lexicon(language).answers(len(word)) for word in puzzle.paths)
    assert not Letters.of(puzzle).hidden(blocked_words(language))


def test_used_words_wait_until_the_others_have_had_their_turn():
    answers = [word.upper() for length in (4, 5) for word in lexicon("en").answers(length)]
    fresh = set(Random(0).sample(answers, 20))
    used = [word for word in answers if word not in fresh]
    assert set(deal("en", LEVELS["easy"], Random(0), used).paths) < fresh


@pytest.mark.parametrize(
    ("word", "fault"),
    [
        ("SEAT", None),
        ("RATS", None),
        ("STAR", Fault.TAKEN),
        ("SEA", Fault.TOO_SHORT),
        ("MOON", Fault.NOT_IN_GRID),
        ("STARE", Fault.NOT_IN_GRID),
        ("TAES", Fault.NOT_A_WORD),
    ],
)
def test_what_may_be_claimed(word, fault):
    assert Hunt(GRID).claimed("STAR", BEN).fault(word, ANN, in_dictionary=word != "TAES") is fault


def test_a_player_gets_three_bonuses_and_may_still_find_words():
    hunt = Hunt(GRID).claimed("TARS", ANN).claimed("RATS", ANN).claimed("EATS", ANN)
    assert hunt.fault("STAE", ANN, in_dictionary=True) is Fault.NO_BONUS_LEFT
    assert hunt.fault("STAE", BEN, in_dictionary=True) is None
    assert hunt.fault("STAR", ANN, in_dictionary=False) is None
    assert hunt.claimed("STAR", ANN).scores == {ANN: 10}


def test_hints_go_round_the_words_cost_points_and_keep_the_last_letter():
    hunt = Hunt(GRID, extra_points=3).hinted(ANN).hinted(BEN).hinted(BEN)
    assert [hunt.known_letters(word) for word in GRID.paths] == [3, 2]
    assert hunt.claimed("STAR", ANN).scores == {ANN: 4, BEN: 0}
    assert hunt.hinted(ANN).hinted(ANN) is None


def test_only_its_own_block_list_bars_a_languages_words():
    words = ["street", "truth", "turtle"]
    assert set(deal("en", LEVELS["normal"], Random(0), answers=words).paths) == {
        word.upper() for word in words
    }
