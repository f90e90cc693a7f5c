"""The guessing games beside a group's talk, and on a phone's screen."""

from random import Random

from bot.games.guessing.board import LINE, Credited, credited_rows, width
from bot.games.guessing.judging import is_typed_as_code
from engines import solver, wordle
from engines.solver.puzzle import Puzzle, as_tiles
from tests.games.guesses import challenged, rows, wrong_words
from wordlists.lexicon import lexicon
from wordlists.words import Pack


async def test_talk_draws_no_message_unless_it_is_the_secret(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    first = await ann.follows((await challenged(telegram, "hello")).replace("t=", "tgroup="))
    assert "🟩 in its place" in first.text
    for text in ("zzzzz", "whore", "sorry"):
        assert await bob.says(text) is None
    assert rows(await bob.says("hello"))

    assert "Just type your word" not in (await bob.says("/mastermind")).text
    for text in ("12.34", "12:34", "12,34", "1.2.34", "1 234", "1234,-"):
        assert await ann.says(text) is None
    assert "1234" in (await ann.says("1 2 3 4")).text

    await bob.says("/stop")
    assert "in its place" not in (await bob.says("/wordle")).text
    assert "in its place" in (await ann.privately.says("/wordle")).text


def test_a_code_may_be_typed_in_the_usual_ways():
    assert all(map(is_typed_as_code, ["1234.", "1,2,3,4", "1-2-3-4", "🔴🔴 🟠🟠", "1️⃣2️⃣ 3️⃣4️⃣"]))


def test_a_name_is_cut_or_goes_under_its_row():
    short, long = "🟩🟩🟩🟩🟩 CRANE", "🟩" * 9 + " PINEAPPLE"
    ann, max_ = credited_rows([Credited(short, "Ann⬛"), Credited(short, "Maximiliane" * 5, " +8")])
    assert ann == f"{short} · Ann"
    assert max_.startswith(f"{short} · Maximil")
    assert max_.endswith("… +8")
    assert width(max_) <= LINE
    assert credited_rows([Credited(long, "Ann", " +8")]) == [f"{long} \n↳ Ann +8"]


def test_the_coach_goes_over_words_of_nine_letters():
    table = lexicon("hu").accepted.table(9)
    words = Random(9).sample([table[at : at + 9] for at in range(0, len(table), 9)], 60)
    puzzle = Puzzle.of_words(words, "")
    matrix = puzzle.feedback(puzzle.start.secrets, puzzle.start.guesses)
    assert [[as_tiles(cell, 9) for cell in row] for row in matrix.tolist()] == [
        [wordle.score(secret, guess) for guess in sorted(words)] for secret in sorted(words)
    ]

    pack = Pack("mine", tuple((word, "") for word in words[1:]))
    miss, win = solver.review_words(words[1], words[:2], 6, "hu", pegs=False, hard=True, pack=pack)
    assert (miss.before, miss.guess, win.after) == (59, words[0], 1)
    assert miss.best in words


async def test_a_game_night_moves_on_after_the_last_try_and_honours_a_solve(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await bob.presses("Join", await ann.says("/night wordle mastermind"))
    await telegram.wait(130)
    for word in wrong_words(ann, 12):
        await ann.says(f"/g {word}")
    await telegram.wait(40)
    secret = bob.state.secret
    await bob.says(secret)
    await telegram.wait(20)
    assert f"Best solve: Bob, {secret} 1/10" in ann.last.text


async def test_a_plain_guess_with_its_umlaut_spelt_out_gets_the_tip(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await ann.says("/wordle de 4")
    for typed, meant in [("Tuer", "TÜR"), ("Buero", "BÜRO")]:
        assert (await bob.says(typed)).text.endswith(f"Did you mean {meant}?")
    assert [await bob.says(talk) for talk in ("Xuer", "Masse", "schoen")] == [None] * 3


async def test_ending_a_challenge_again_in_a_group_is_no_second_attempt(telegram):
    setter, bob = telegram.group("Ann", "Bob")
    link = (await setter.privately.says("/challenge crane")).button("Copy link").copy_text
    await bob.privately.follows(link)
    await bob.privately.says("/stop")
    await bob.follows(link.replace("start=", "startgroup="))
    await bob.says("/stop")
    assert setter.privately.last.text.count("🏳️ Bob") == 1
