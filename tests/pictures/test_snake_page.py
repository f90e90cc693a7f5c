from random import Random

import pytest

from bot.locales.speaker import speaker
from bot.pictures.snake.example import example
from bot.pictures.snake.page import page
from engines.snake.puzzle import Puzzle
from engines.snake.rules import Rules
from tests.engines.snake_referee import all_paths, check

pytest_plugins = ["tests.chromium"]

PUZZLE = Puzzle(
    ("CAXT", "XKEX", "MASS", "XXOE"), Rules(), {"CAKE": (0, 1, 5, 6), "MASS": (8, 9, 10, 11)}
)
RULE_SETS = [
    Rules(),
    Rules(wrap=False),
    Rules(hop=2),
    Rules(diagonal=True, must_turn=True),
    Rules(wrap=False, diagonal=True, straight=True),
]


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page on a phone. It may neither fail nor fetch anything."""
    tab, trouble = browser.new_page(viewport={"width": 360, "height": 640}), []
    file = tmp_path / "puzzle.html"
    tab.on("pageerror", lambda error: trouble.append(error))
    tab.on("request", lambda request: request.url == file.as_uri() or trouble.append(request))

    def show(puzzle=PUZZLE, key=False, title=None):
        file.write_bytes(page(puzzle, speaker("en"), key=key, title=title))
        tab.goto(file.as_uri())
        return tab

    yield show
    tab.close()
    assert not trouble


def lit(tab):
    return "".join(tab.locator(".cell.lit").all_inner_texts())


def ticked(tab):
    return tab.locator("#words .found").all_inner_texts()


def test_typing_lights_the_path_letter_by_letter_and_ticks_the_word_off(show):
    tab = show()
    for typed in ("C", "CA", "CAK", "CAKE"):
        assert not ticked(tab)
        tab.type("#word", typed[-1].lower())
        assert lit(tab) == typed
    assert (ticked(tab), tab.inner_text("#count")) == (["CAKE"], "1 / 2")
    tab.fill("#word", "Maß")
    assert tab.inner_text("#status") == "You found them all!"
    tab.fill("#word", "cab")
    assert (lit(tab), tab.inner_text("#status")) == ("CA", "CAB is not in the grid.")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_page_follows_the_puzzles_own_rules(show, rules):
    rng = Random(1)
    rows = tuple("".join(rng.choices("ABCDE", k=5)) for _ in range(4))
    words = ["".join(rng.choices("ABCDE", k=rng.randint(3, 5))) for _ in range(200)]
    traced = show(Puzzle(rows, rules)).evaluate("words => words.filter(follow)", words)
    assert traced == [word for word in words if all_paths(rows, rules, word)] != []


def test_a_grid_can_be_pasted_in(show):
    tab = show()
    tab.click("summary")
    tab.fill("textarea", "к о\nт")
    tab.click("text=Use this grid")
    assert "same number of letters" in tab.inner_text("#problem")
    tab.fill("textarea", "Emplaced words:\n\n- КОТ\n\nRandomly filled 1 cell (25.0%)\n\nк я\nт о")
    tab.check("[name=diagonal]")
    tab.click("text=Use this grid")
    tab.fill("#word", "кот")
    assert ticked(tab) == ["КОТ"]


def test_only_a_solution_shows_the_answers(show):
    assert show().is_hidden("#reveal")
    tab = show(key=True)
    tab.click("#reveal")
    assert ticked(tab) == ["CAKE", "MASS"]


def test_a_wide_grid_and_an_odd_title_stay_on_the_screen(show):
    title = "</title><b>$word & Co"
    tab = show(Puzzle(("A" * 40,) * 3, Rules()), title=title)
    assert tab.inner_text("h1") == title
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("word", ["SNAKE", "ЗМЕЯ", "SCHLANGE"])
def test_the_printed_example_obeys_its_rules_and_shows_a_wrap(rules, word):
    puzzle = example(word, rules)
    check(puzzle)
    unwrapped = Rules(rules.hop, False, rules.diagonal)
    assert bool(all_paths(puzzle.rows, unwrapped, word)) != rules.wrap


@pytest.mark.parametrize(("word", "typed"), [("ЁЖИК", "ежик"), ("ZEEËN", "zeeen")])
def test_a_listed_word_is_found_without_its_dots(show, word, typed):
    tab = show(Puzzle((word,), Rules(), {word: tuple(range(len(word)))}))
    tab.fill("#word", typed)
    tab.press("#word", "Enter")
    assert ticked(tab) == [word]
