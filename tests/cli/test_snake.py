import io
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from bot.cli.main import main
from engines.snake.grid import Puzzle, Rules
from tests.engines.snake_referee import check
from wordlists.languages import LANGUAGES

WORDS = ["BIRTHDAY", "ICECREAM", "CAKE", "GROESSE", "TSHIRT"]


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("party.txt").write_text("Birthday\r\nice cream\r\ncake\r\nGröße\r\nT-shirt\r\n", "utf-16")
    Path("grid.txt").write_text("CAXT\nÖKEX\nLXXX\n", "utf-8")

    def run(line, stdin=""):
        monkeypatch.setattr(sys, "argv", ["wordnight", *line.split()])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code or 0, *capsys.readouterr()

    return run


def made(run, flags, stdin=""):
    status, out, _ = run(f"snake {flags} --seed 1 --json", stdin)
    assert status == 0
    puzzle = Puzzle.from_data(json.loads(out))
    check(puzzle)
    return puzzle


def pdf_pages(name, *flags):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not on PATH")
    result = subprocess.run(["pdftotext", *flags, name, "-"], capture_output=True, check=True)
    assert not result.stderr
    return [" ".join(page.split()) for page in re.split("\f|</page>", result.stdout.decode())[:-1]]


def test_the_text_output(run):
    puzzle = made(run, "party.txt -w 8 -h 5")
    filler = puzzle.filler_count
    assert run("snake party.txt -w 8 -h 5 --seed 1")[1].splitlines() == [
        *("Emplaced words:", "", *(f"- {word}" for word in WORDS), ""),
        *(f"Randomly filled {filler} cells ({filler * 2.5:.1f}%)", "", *puzzle.rows),
    ]


def test_json_may_come_first_or_go_to_a_file(run):
    printed = run("snake --json party.txt --seed 1")[1]
    assert run("snake party.txt --seed 1 --json a.json")[1].startswith("Emplaced words:")
    assert Path("a.json").read_text("utf-8") == printed


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ("--forbid-same-direction --right-weight 9", Rules(must_turn=True)),
        ("--hop 2 --forbid-wrap --down-weight 3 --max-tries 50", Rules(hop=2, wrap=False)),
        ("--straight --diagonal --weights 1,0,1,0", Rules(1, False, True, straight=True)),
        ("--pack --effort 2 --prefer-same-direction 80", Rules()),
    ],
)
def test_rule_flags(run, flags, rules):
    puzzle = made(run, f"party.txt {flags}")
    assert (puzzle.rules, list(puzzle.paths)) == (rules, WORDS)


def test_sorting_umlauts_and_standard_input(run):
    words = "Maß\nÄrger\nÖl\n"
    assert list(made(run, "- --sort ascending", words).paths) == ["OEL", "MASS", "AERGER"]
    assert list(made(run, "- --sort descending --allow-umlauts", words).paths) == [
        "ÄRGER",
        "MAẞ",
        "ÖL",
    ]


def test_words_that_do_not_fit_are_named_unless_the_grid_may_grow(run):
    status, _, err = run("snake party.txt -w 2 -h 2")
    assert status == 0
    assert err.endswith(": BIRTHDAY, ICECREAM, GROESSE, TSHIRT\n")
    assert list(made(run, "party.txt -w 2 -h 2 --fit").paths) == WORDS


def test_a_word_that_lies_twice_is_named_and_the_note_is_no_part_of_the_grid(run):
    _, out, error = run("snake - --straight --seed 1", "cattle\ncat\ntac\nbattle\nrat\nrattle\n")
    assert re.fullmatch(r"In more than one place .*: (CAT|TAC|RAT)(, (CAT|TAC|RAT))*\n", error)
    assert run("snake-check - --straight", out + error)[0] == 0


def test_a_dash_sends_that_output_alone_to_standard_output(run):
    run("snake - --seed 1 --html a.html", "cake")
    assert run("snake - --seed 1 --html -", "cake")[1] == Path("a.html").read_text("utf-8")
    assert run("snake party.txt --svg -")[1].endswith("</svg>\n")
    _, out, error = run("snake-check grid.txt cake --html -")
    assert (out[:15], error) == ("<!doctype html>", "CAKE: A1 B1 B2 C2\n")
    assert not Path("-").exists()


def test_a_blocked_word_within_the_users_own_is_named(run):
    assert re.search(r"Blocked in English.*: CUNT$", run("snake - --language en", "Scunthorpe")[2])


def test_a_seed_does_not_depend_on_the_process_or_its_locale(run):
    expected = run("snake party.txt --seed 3 -w 6 -h 6")[1]
    Path("out.txt").write_text(expected, "utf-8")

    def elsewhere(line):
        ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
        env = os.environ | ascii_only | {"PYTHONHASHSEED": "5"}
        command = [sys.executable, "-m", "bot", *line.split()]
        return subprocess.run(command, capture_output=True, env=env, check=True).stdout.decode()

    assert elsewhere("snake party.txt --seed 3 -w 6 -h 6") == expected
    assert elsewhere("snake-check out.txt größe").startswith("GROESSE: ")


def test_pictures_show_the_grid_and_only_a_solution_gives_it_away(run):
    puzzle = made(run, "party.txt --svg a.svg --png a.png")
    made(run, "party.txt --svg key.svg --png key.png --solution")

    def texts(name):
        return [text.text for text in ElementTree.parse(name).iterfind(".//{*}text")]

    def has_a_path(name):
        with Image.open(name) as image:
            return (0xFF, 0xD4, 0x5E) in {colour for _, colour in image.getcolors(1 << 20)}

    assert "".join(texts("a.svg")) == "".join(puzzle.rows)
    assert set(WORDS) < set(texts("key.svg"))
    assert (has_a_path("a.png"), has_a_path("key.png")) == (False, True)


def test_only_german_spells_umlauts_out(run):
    assert list(made(run, "- --language hu", "gyümölcs").paths) == ["GYÜMÖLCS"]
    assert list(made(run, "- --language de", "Übung").paths) == ["UEBUNG"]
    Path("grid.txt").write_text("KOE\nYNN\n", "utf-8")
    assert run("snake-check grid.txt könny --language de")[0] == 0
    assert run("snake-check grid.txt könny --language hu")[0] == 1


def test_words_are_listed_as_in_a_dictionary(run):
    words = ["ГОРА", "ЕДА", "ЁЖИК", "ИСКРА", "ЙОГУРТ"]
    made(run, "- --pdf a.pdf --solution", "\n".join(reversed(words)))
    for page in pdf_pages("a.pdf", "-raw"):
        assert sorted(words, key=page.index) == words


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_rules_stay_inside_their_box(run, language):
    rules = "--hop 2 --diagonal --forbid-same-direction"
    made(run, f"party.txt --pdf a.pdf --language {language} {rules}")
    [page] = pdf_pages("a.pdf", "-bbox")
    lowest = max(map(float, re.findall(r'yMax="([0-9.]+)"', page)))
    assert lowest * 25.4 / 72 < 281


def test_the_pdf_has_its_key_on_page_two(run):
    made(run, "- --pdf a.pdf --solution --hop 2 --title Ünnep", "tűzoltó\nкошка\nբարեւ\n")
    sheet, key = pdf_pages("a.pdf")
    assert all(part in sheet for part in ("Ünnep", "TŰZOLTÓ", "КОШКА", "ԲԱՐԵՒ", "2 cells away"))
    assert re.search(r"КОШКА [A-J]\d+ [→←↓↑]{4}", key)
    assert "→" not in sheet


@pytest.mark.parametrize(
    "words", ["ГУСКА ҐАНОК ДІМ ЄНОТ ІРИС ЇЖАК ЙОД ЯМА", "ÁRBOL AZUL NUBE ÑANDÚ OSO", "ŒUF PAIN"]
)
def test_the_pdf_lists_words_as_a_dictionary_does(run, words):
    made(run, "- --pdf a.pdf", "\n".join(reversed(words.split())))
    assert words in pdf_pages("a.pdf", "-raw")[0]


def test_a_long_list_ends_before_the_key(run):
    words = [f"{'LONGISHWORD' * 3}{n}X" for n in range(90)]
    made(run, "- -w 30 -h 30 --pdf a.pdf --solution", "\n".join(words))
    pages = pdf_pages("a.pdf")
    key = next(number for number, page in enumerate(pages) if "Answers" in page)
    for part in (pages[:key], pages[key:]):
        assert sorted(re.findall(r"[A-Z]+\d+X", " ".join(part))) == sorted(words)


@pytest.mark.parametrize(
    ("line", "stdin", "cause"),
    [
        ("snake", "", "No word file"),
        ("snake nowhere.txt", "", "nowhere.txt"),
        ("snake -", "# nothing\n", "no words"),
        ("snake -", "a" * 101, "up to 100 letters"),
        ("snake -", "\n".join(f"w{n}" for n in range(10_001)), "10,000 at most"),
        ("snake party.txt -w 101", "", "--width"),
        ("snake party.txt --hop 0", "", "--hop"),
        ("snake party.txt --weights 1,2", "", "4,1,2,1"),
        ("snake party.txt --weights 1,2,x,4", "", "--weights"),
        ("snake party.txt --weights 0,0,0,0", "", "every weight 0"),
        ("snake party.txt --straight --forbid-same-direction", "", "drop one"),
        ("snake party.txt --weights 1,1,0,0 --forbid-same-direction", "", "somewhere to turn"),
        ("snake party.txt --hop 10", "", "reaches no other cell"),
        ("snake party.txt --hop 12 --forbid-wrap", "", "reaches no other cell"),
        ("snake party.txt --language xx", "", "en, ru"),
        ("snake party.txt --svg no/a.svg", "", "folder no"),
        ("snake party.txt --svg party.txt", "", "overwritten"),
        (
            "snake party.txt --fit --straight --hop 60 -w 100 -h 100 --weights 1,0,0,0",
            "",
            "no room for BIRTHDAY",
        ),
        ("snake party.txt --html - --json", "", "Only one output"),
        ("snake - --pdf a.pdf", "漢字", "fonts lack"),
        ("snake-check nowhere.txt cake", "", "nowhere.txt"),
        ("snake-check grid.txt", "", "lists no words"),
        ("snake-check grid.txt ?", "", "no word"),
        ("snake-check - cake", "", "no grid"),
        ("snake-check - cake", "Puzzle\nCA\nEK", "Line 1"),
        ("snake-check - cake", "A" * 101, "100×100 at most"),
        ("snake-check - cake", '{"grid": ["A"], "words": [], "rules": {"hop": "x"}}', "--json"),
    ],
    ids=lambda value: value[:40],
)
def test_a_mistake_gets_one_line(run, line, stdin, cause):
    status, out, err = run(line, stdin)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_check_shows_each_path_under_the_rules_given(run):
    found = "CAKE: A1 B1 B2 C2\nÖL: A2 A3\nTC: D1 A1\n"
    assert run("snake-check grid.txt cake öl tc")[:2] == (0, found)
    assert run("snake-check grid.txt tc --forbid-wrap")[:2] == (1, "TC: not found\n")


@pytest.mark.parametrize(
    "grid",
    [
        "c a\ne k",
        "\ufeffC;A;\r\nE;K;\r\n;;\r\n",
        '"C","A"\n"E","K"',
        "|C|A|\n|-|-|\n|E|K|",
        "C\tA\rE\tK",
    ],
)
def test_check_reads_a_grid_as_people_save_it(run, grid):
    assert run("snake-check - cake", grid)[1] == "CAKE: A1 B1 B2 A2\n"


@pytest.mark.parametrize(("making", "checking"), [("--hop 3", "--hop 3"), ("--hop 3 --json", "")])
def test_check_traces_the_generators_own_output(run, making, checking):
    status, out, _ = run(f"snake-check - {checking}", run(f"snake party.txt {making}")[1])
    assert (status, re.findall(r"^(\w+): [A-J]\d", out, re.MULTILINE)) == (0, WORDS)


def test_check_lists_words_hidden_by_chance(run):
    out = run("snake-check - --language en --forbid-wrap", "STOP\nQQQQ")[1]
    assert out == "Hidden by chance (2):\nPOTS: D1 C1 B1 A1\nSTOP: A1 B1 C1 D1\n"


def test_what_was_assumed_and_skipped_is_said_and_stays_out_of_the_grid(run):
    status, out, error = run("snake - --seed 1", "Spelling words:\ncat x-ray 42 xray\n")
    assert (status, re.findall(r"^- (.+)", out, re.MULTILINE)) == (0, ["CAT", "XRAY"])
    assert error.splitlines() == [
        "Assumed a heading, and left it out: 'Spelling words:' (line 1)",
        "Assumed separate words between the spaces: 'cat x-ray 42 xray' (line 2)",
        "Skipped 1, no letters: '42' (line 2)",
        "Skipped 1, duplicate: 'xray' (line 2)",
    ]
    Path("both.txt").write_text(out + error, "utf-8")
    assert run("snake-check both.txt")[0] == 0
