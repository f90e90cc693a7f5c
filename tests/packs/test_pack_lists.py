import re
import shlex
from itertools import islice, product

import pytest
from click.testing import CliRunner

from bot.cli.packs import command
from bot.errors import UsageError
from bot.packs.reading import MOST_ENTRIES, TooManyEntries, read_pack
from bot.pictures.files import pack_table
from wordlists.wordfile import WordFileError


def read(text, language=None, chat="en"):
    return read_pack(text.encode(), language, chat, chat)


@pytest.mark.parametrize(
    ("text", "chat", "language"),
    [
        ("hand\narm\nfinger", "de", "de"),
        ("hand\narm\nfinger", "ru", "en"),
        ("zorblat\nquuxle", "en", "en"),
        ("глокая\nкуздра", "en", "ru"),
        ("kanál\nvilla\ntányér", "en", "hu"),
    ],
)
def test_the_language_is_the_chats_unless_it_is_plainly_another(text, chat, language):
    assert read(text, chat=chat).language == language


def test_a_note_is_judged_in_every_language_but_may_be_decent_in_its_own():
    reading = read("thick; dick\nwolf; сука", "en", chat="de")
    assert reading.pack.entries == (("thick", "dick"), ("wolf", ""))


def test_the_limits_are_reached_and_not_passed():
    words = ["".join(letters) for letters in islice(product("bdmvz", repeat=6), MOST_ENTRIES + 1)]
    assert len(read("\n".join(words[1:]), "en").pack.entries) == MOST_ENTRIES
    for text, count in (
        ("\n".join(words), 5001),
        ("1\n" * 30_000, 30_000),
        ("a," * 30_000, 30_000),
    ):
        with pytest.raises(TooManyEntries, match=f"{count:,}"):
            read(text, "en")


def test_one_bad_row_costs_one_row():
    rows = [f"{'a' * 40},{'b' * 200}", f"{'c' * 41},", f"cat,{'d' * 201}"]
    reading = read("\n".join(["word,note", *rows]), "en")
    assert reading.pack.entries == (("a" * 40, "b" * 200), ("cat", "d" * 199 + "…"))
    assert ([skip.line for skip in reading.findings.skipped], reading.cut_notes) == ([3], ["cat"])


def test_an_export_reads_back_whole():
    notes = ["=1+1", "'=1", "@a", "+1", '"a", b; c | d', "# no comment", "1. a - b", "'tis", ""]
    words = ["word", "-ing", "ice cream", "x-ray", "week", "note", "o'clock", "Mr. Bean", "cat"]
    entries = tuple(zip(words, notes, strict=True))
    assert read_pack(pack_table({"entries": entries}), "en", "en", "en").pack.entries == entries


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WORDNIGHT_DATABASE", str(tmp_path / "w.db"))

    def run(*arguments, text=None):
        return CliRunner().invoke(command, arguments, text, catch_exceptions=False).stdout

    return run


def test_the_command_line_adds_lists_exports_and_removes(run):
    added = run("add", "Küche", "-", text="Wort;Bedeutung\nGabel;fork\nLöffel;spoon\n42;x\n")
    assert "Assumed a header row" in added
    assert "Skipped 1, no letters: '42'" in added
    assert "2 entries in German. Play with pack=küche.\n  Gabel — fork\n  Löffel — spoon" in added
    assert run("list") == "küche\tde\t2 entries\n"
    assert run("export", "küche") == "word,note\nGabel,fork\nLöffel,spoon\n"
    assert "3 entries" in run("add", "küche", "-", "--append", text="das Glas")
    with pytest.raises(UsageError, match="database"):
        run("export", "küche", "w.db")
    run("remove", "KÜCHE")
    for arguments, cause in [
        (("export", "küche"), "no pack"),
        (("add", "города", "-"), "built-in"),
        (("add", "x", "missing.txt"), "Cannot read"),
        (("add", "x", "-"), "no English word"),
    ]:
        with pytest.raises((UsageError, WordFileError), match=cause):
            run(*arguments)


@pytest.mark.parametrize("slip", [("add", "k", "-"), ("remove", "k")])
def test_the_command_line_says_how_to_undo_a_loss(run, slip):
    run("add", "k", "-", text="die Gabel;fork\nder Löffel;spoon")
    before = run("export", "k")
    undo = re.search("To undo this: wordnight packs (.+)", run(*slip, text="cat"))[1]
    assert "cat" in run("export", "k") if "add" in slip else not run("list")
    run(*shlex.split(undo))
    assert (run("export", "k"), run("list")) == (before, "k\tde\t2 entries\n")


def test_the_command_line_asks_about_unknown_words_and_takes_corrections(run):
    with pytest.raises(UsageError, match=r"Few words .* nothing was saved.*--language"):
        run("add", "x", "-", text="koira\ntuoli\nikkuna")
    assert not run("list")
    assert "Few of the words" in run("add", "x", "-", "-l", "en", text="koira\ntuoli\nikkuna")
    assert "  fork — Gabel" in run("add", "x", "-", "--column", "2", text="Gabel;fork\nEi;egg")


def test_a_nouns_article_is_kept_and_is_not_played():
    german = read("die Gabel; fork\nDer Löffel; spoon\ndas Glas").pack
    assert german.entries[::2] == (("Gabel", "die Gabel: fork"), ("Glas", "das Glas"))
    assert german.articles == (("Gabel", "die"), ("Löffel", "der"), ("Glas", "das"))
    assert read_pack(pack_table({"entries": german.entries}), "de", "en", "en").pack == german
