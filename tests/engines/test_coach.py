from engines.mastermind import Board
from engines.solver.advice import review
from engines.solver.puzzle import Puzzle

FAMILY = ["bill", "dill", "fill", "gill"]


def reviewed(secret, *guesses, tries=None, **rules):
    return review(
        Puzzle.of_words(FAMILY, "bdfg" + "zzzz" + "zill", **rules), secret, guesses, tries
    )


def test_the_best_guess_has_full_skill_and_a_sure_outcome_is_even_luck():
    probe, win = reviewed("gill", "bdfg", "gill")
    assert (probe.before, probe.after, probe.skill, probe.luck) == (4, 1, 99, 50)
    assert (win.before, win.after, win.skill, win.luck) == (1, 1, 99, 50)
    assert (probe.best, win.best) == ("bdfg", "gill")


def test_skill_loses_a_point_for_each_hundredth_of_a_turn():
    # BDFG takes 2 turns; BILL takes 1 one time in four, and otherwise 3 on average.
    (gamble,) = reviewed("bill", "bill")
    assert (gamble.skill, gamble.luck, gamble.best) == (49, 88, "bdfg")


def test_skill_does_not_depend_on_the_secret_but_luck_does():
    (miss,) = reviewed("dill", "bill")
    assert (miss.after, miss.skill, miss.luck) == (3, 49, 38)


def test_a_guess_that_tells_nothing_has_no_skill():
    nothing, _, needless = reviewed("gill", "zzzz", "bdfg", "bill")
    assert (nothing.after, nothing.skill) == (4, 0)
    assert (needless.skill, needless.best) == (0, "gill")


def test_hard_mode_is_judged_against_legal_guesses_only():
    assert reviewed("gill", "zill", "bill")[1].best == "bdfg"
    hard = reviewed("gill", "zill", "bill", hard=True)[1]
    assert (hard.skill, hard.best) == (99, "bill")


def test_on_the_last_try_only_a_possible_word_is_any_good():
    assert reviewed("gill", "dill", tries=1)[0].skill == 99
    (probe,) = reviewed("gill", "bdfg", tries=1)
    assert probe.skill == 0
    assert probe.best in FAMILY


def test_a_word_that_is_never_played_is_rated_but_not_recommended():
    first, second = reviewed("gill", "zzzz", "bdfg", never_played=["bdfg"])
    assert first.best in FAMILY
    assert second.skill == 99


def test_a_million_codes_are_sampled_yet_counted_exactly():
    first, second = review(Puzzle.of_board(Board.with_colours(6, 10)), "456789", ["111111"] * 2)
    assert (first.before, first.after, second.after) == (10**6, 9**6, 9**6)
    assert first.sampled
    assert first.narrowed
    assert first.skill > second.skill == 0


def test_a_game_without_guesses_has_no_verdicts():
    assert reviewed("gill") == []
