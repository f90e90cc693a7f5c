from dataclasses import replace
from random import Random

import pytest
from playwright.sync_api import expect

from bot.locales.speaker import speaker
from bot.pictures.snake.images import page
from bot.pictures.snake.pdf import example
from engines.snake.grid import Puzzle, Rules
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
    tab, trouble = browser.new_page(viewport={"width": 360, "height": 640}, has_touch=True), []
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


def centre(tab, cell):
    box = tab.locator(".cell").nth(cell).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def tap(tab, *cells):
    for cell in cells:
        tab.touchscreen.tap(**centre(tab, cell))


def drag(tab, *cells):
    """One finger, which stays down from the first cell to the last."""
    screen = tab.context.new_cdp_session(tab)
    for index, point in enumerate([centre(tab, cell) for cell in cells]):
        kind = "touchMove" if index else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def by_keys(tab, *cells):
    width, at = tab.evaluate("puzzle.width"), 0
    tab.press("#word", "Tab")
    for cell in cells:
        down, across = cell // width - at // width, cell % width - at % width
        keys = ["Down"] * down + ["Up"] * -down + ["Right"] * across + ["Left"] * -across
        for key in [*(f"Arrow{key}" for key in keys), "Space"]:
            tab.keyboard.press(key)
        at = cell


@pytest.mark.parametrize("trace", [tap, drag, by_keys])
def test_a_word_is_traced_under_any_rules_and_over_an_edge(show, trace):
    for rules in RULE_SETS:
        puzzle = example("SNAKE", rules)
        tab = show(
            replace(puzzle, rows=tuple(row.replace(" ", trace.__name__[0]) for row in puzzle.rows))
        )
        assert not ticked(tab)
        trace(tab, *puzzle.paths["SNAKE"])
        assert (ticked(tab), lit(tab)) == (["SNAKE"], ""), rules


def test_steps_against_the_rules_count_for_nothing_and_slips_can_be_undone(show):
    tab = show(replace(PUZZLE, rules=Rules(wrap=False, straight=True)))
    tap(tab, 0, 1, 5, 6)
    drag(tab, 0, 1, 5, 6)
    assert not ticked(tab)
    tap(tab, 8, 9, 10, 10)
    assert lit(tab) == "MA"
    tab.click("#clear")
    drag(tab, 12, 14)
    assert (lit(tab), tab.inner_text("#status")) == ("", "XXO is not on the list.")
    drag(tab, 11, 8)
    assert ticked(tab) == ["MASS"]


def test_a_finger_that_crosses_the_grid_is_not_led_astray_on_its_way(show):
    tab = show(Puzzle(("CAXXA", "XXXXT", "XXXXX"), Rules(), {"CAT": (0, 4, 9)}))
    drag(tab, 0, 4, 9)
    assert ticked(tab) == ["CAT"]


def test_a_trail_goes_on_from_a_word_to_a_longer_one(show):
    tab = show(Puzzle(("CATS",), Rules(), {"CAT": (0, 1, 2), "CATS": (0, 1, 2, 3)}))
    drag(tab, 0, 3)
    assert ticked(tab) == ["CAT", "CATS"]


def test_finds_outlast_a_reload_until_the_player_starts_over(show):
    tab = show()
    tab.fill("#word", "cake")
    tap(tab, 0, 1, 5, 6)
    assert (tab.inner_text("#status"), tab.input_value("#word")) == ("Found CAKE!", "")
    tab.reload()
    assert (ticked(tab), tab.inner_text("#count")) == (["CAKE"], "1 / 2")
    drag(tab, 8, 11)
    assert tab.inner_text("#status") == "You found them all!"
    tab.on("dialog", lambda dialog: dialog.accept())
    tab.click("#restart")
    tab.reload()
    assert not ticked(tab)


def test_a_lit_path_scrolls_into_view_and_a_large_grid_can_be_traced(show):
    rows = (*["X" * 40] * 39, "X" * 37 + "CAT")
    tab = show(Puzzle(rows, Rules(), {"CAT": (1597, 1598, 1599)}))
    tab.fill("#word", "cat")
    for cell in tab.locator(".cell.lit").all():
        expect(cell).to_be_in_viewport(ratio=0.9)
    tap(tab, 1597)
    drag(tab, 1597, 1599)
    assert ticked(tab) == ["CAT"]


def test_typing_lights_the_path_letter_by_letter_but_solves_nothing(show):
    tab = show()
    for typed in ("C", "CA", "CAK", "CAKE"):
        tab.type("#word", typed[-1].lower())
        assert lit(tab) == typed
    tab.fill("#word", "Maß")
    tab.press("#word", "Enter")
    assert tab.inner_text("#status") == "MASS is there. Trace it to tick it off."
    assert (ticked(tab), tab.inner_text("#count"), tab.input_value("#word")) == ([], "0 / 2", "")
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
    assert lit(tab) == word
