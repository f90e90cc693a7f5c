from itertools import islice, product

import pytest
from click.testing import CliRunner

from bot.cli.packs import command
from bot.errors import UsageError
from bot.packs.reading import MOST_ENTRIES, Excess, Limit, read_pack
from bot.pictures import pack_table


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
    assert reading.entries == (("thick", "dick"), ("wolf", ""))


def test_the_limits_are_reached_and_not_passed():
    words = ["".join(letters) for letters in islice(product("bdmvz", repeat=6), MOST_ENTRIES + 1)]
    assert len(read("\n".join(words[1:]), "en").entries) == MOST_ENTRIES
    assert read("\n".join(words), "en") == Excess(Limit.ENTRIES)
    assert read("1,2\n" * 30_000) == read("1," * 30_000) == Excess(Limit.ENTRIES)
    assert read(f"word,note\n{'a' * 40},{'b' * 200}", "en").entries == (("a" * 40, "b" * 200),)


def test_an_export_reads_back_whole():
    notes = ["=1+1", "'=1", "@a", "+1", '"a", b; c | d', "# no comment", "1. a - b", "'tis", ""]
    words = ["word", "-ing", "ice cream", "x-ray", "week", "note", "o'clock", "Mr. Bean", "cat"]
    entries = tuple(zip(words, notes, strict=True))
    assert read_pack(pack_table.draw({"entries": entries}), "en", "en", "en").entries == entries


def test_the_command_line_adds_lists_exports_and_removes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WORDNIGHT_DATABASE", str(tmp_path / "w.db"))

    def run(*arguments, text=None):
        return CliRunner().invoke(command, arguments, text, catch_exceptions=False).stdout

    added = run("add", "Küche", "-", text="Wort;Bedeutung\nGabel;fork\nLöffel;spoon\n42;x\n")
    assert "Assumed a header row" in added
    assert "Skipped 1, not a word: '42'" in added
    assert run("list") == "küche\tde\t2 entries\n"
    assert run("export", "küche") == "word,note\nGabel,fork\nLöffel,spoon\n"
    run("remove", "KÜCHE")
    for arguments, cause in [
        (("export", "küche"), "no pack"),
        (("add", "города", "-"), "built-in"),
        (("add", "x", "missing.txt"), "Cannot read"),
        (("add", "x", "-"), "no English word"),
    ]:
        with pytest.raises(UsageError, match=cause):
            run(*arguments)


def test_a_vocabulary_lists_articles_are_not_played():
    german = read_pack("die Gabel; fork\nDer Löffel; spoon\ndas Glas".encode(), None, "en", "en")
    assert (german.language, german.with_article) == ("de", "die Gabel")
    assert german.entries[::2] == (("Gabel", "die Gabel: fork"), ("Glas", "das Glas"))
    for text, words in [
        (b"to run\nan apple\nice cream", ["run", "apple", "ice cream"]),
        (b"a cappella\nchoir", ["a cappella", "choir"]),
    ]:
        assert [word for word, _note in read_pack(text, "en", "en", "en").entries] == words
