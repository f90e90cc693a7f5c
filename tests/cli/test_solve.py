import sys

import pytest

from bot.cli.main import main
from engines import wordle
from wordlists.lexicon import lexicon


@pytest.fixture
def solve(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "answers.txt").write_text("BILL\r\nDill\r\nfill\r\ngill\r\nlonger\r\n", "utf-8-sig")
    (tmp_path / "guesses.txt").write_text("bdfg\nzzzz\n")
    (tmp_path / "russian.txt").write_text("кошка\nмошка\nложка\n", "utf-8")
    (tmp_path / "long.txt").write_text("wordsmith\n")
    (tmp_path / "empty.txt").write_text("")

    def run(line):
        monkeypatch.setattr(sys, "argv", ["wordnight", "solve", *line.split()])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code or 0, *capsys.readouterr()

    return run


@pytest.mark.parametrize("row", ["crane=BYBBG", "CRANE=bybbg", "crane=⬛🟨⬛⬛🟩", "crane=-y--g"])
def test_wordle_prints_what_is_left_and_legal_guesses(solve, row):
    status, out, _ = solve(f"wordle {row} --hard")
    left = [word for word in lexicon("en").answers(5) if wordle.score(word, "crane") == "BYBBG"]
    first, _, *best = out.splitlines()
    assert status == 0
    assert first.startswith(f"{len(left)} left: {left[0].upper()}")
    assert len(best) == 5
    for line in best:
        assert not wordle.hard_mode_breach([("crane", "BYBBG")], line.split()[0].lower())


def test_wordle_plays_in_the_language_named(solve):
    secret = lexicon("ru").answers(6)[0]
    assert solve(f"wordle --language ru {secret}=GGGGGG")[1].startswith(f"1 left: {secret.upper()}")


def test_all_prints_a_game_a_line_and_the_summary_apart(solve):
    status, out, err = solve("wordle --all --answers answers.txt --guesses guesses.txt")
    assert (status, out) == (0, "bdfg bill\nbdfg dill\nbdfg fill\nbdfg gill\n")
    assert "Skipped 1, not a word of 4 letters" in err
    assert "8 in all" in err


def test_the_opener_is_played_even_if_it_is_poor(solve):
    out = solve("wordle --all --answers answers.txt --guesses guesses.txt --opener ZZZZ")[1]
    assert out.splitlines()[0] == "zzzz bdfg bill"


def test_a_file_of_answers_may_be_in_any_alphabet(solve):
    out = solve("wordle --all --answers russian.txt --guesses russian.txt")[1]
    assert [line.split()[-1] for line in out.splitlines()] == ["кошка", "ложка", "мошка"]


def test_knuth_needs_5801_guesses_and_never_more_than_five(solve):
    games = [line.split() for line in solve("mastermind --all --strategy knuth")[1].splitlines()]
    assert len({game[-1] for game in games}) == 1296
    assert {game[0] for game in games} == {"1122"}
    assert (sum(map(len, games)), max(map(len, games))) == (5801, 5)


def test_mastermind_advice_follows_knuths_paper(solve):
    first, _, best, *_ = solve("mastermind 1122=1,0 --strategy knuth")[1].splitlines()
    assert first.startswith("256 left: 1333")
    assert best.split()[:2] == ["1344", "44"]


def test_a_large_board_says_that_it_samples(solve):
    assert "sample" in solve("mastermind 11223=1,0 --colours 10")[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("wordle crane", "crane=BYBBG"),
        ("wordle crane=BYB", "crane=BYBBG"),
        ("wordle crane=BYQBG", "crane=BYBBG"),
        ("wordle =", "alphabet"),
        ("wordle кошка=BBBBB", "--language"),
        ("wordle --language xx", "en, ru"),
        ("wordle cat=BBB", "4 to 7"),
        ("wordle --length 0", "--length"),
        ("wordle crane=BBBBB planet=BBBBBB", "PLANET is the wrong length"),
        ("wordle crane=GGGGY", "No secret fits once CRANE"),
        ("wordle crane=BBBBB --all", "new game"),
        ("wordle --all --opener zzzzz", "not in the word list"),
        ("wordle --answers missing.txt", "missing.txt"),
        ("wordle --answers empty.txt", "no usable words"),
        ("wordle --answers long.txt", "up to 8"),
        ("wordle --answers russian.txt --language de", "no usable words"),
        ("wordle --guesses guesses.txt", "no words of 5 letters"),
        ("mastermind 1122", "1122=1,0"),
        ("mastermind 1122=3,2", "more pegs than places"),
        ("mastermind 1122=3,1", "No secret fits"),
        ("mastermind 1127=1,0", "from 1 to 6"),
        ("mastermind 12=1,0", "3 to 6 places"),
        ("mastermind --unique --colours 3", "cannot fill"),
        ("mastermind --all --places 6 --colours 10", "up to 8,000"),
        ("mastermind --strategy guess", "knuth"),
    ],
)
def test_a_mistake_gets_one_line(solve, line, cause):
    status, out, err = solve(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
