import pytest

from bot.cli.main import main
from bot.store.files import languages_of
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.meanings import meaning


@pytest.fixture
def words(tmp_path, monkeypatch, capsys):
    """Runs `wordnight words …` in an empty folder; gives the status, output and error output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WORDNIGHT_DATABASE", "words.db")

    def run(arguments):
        monkeypatch.setattr("sys.argv", ["wordnight", "words", *arguments.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return (stop.value.code or 0, *capsys.readouterr())

    yield run
    LANGUAGES.look(None)


def test_list_prints_one_word_a_line(words):
    assert words("list de --kind answers --length 5")[1].split("\n") == [
        *lexicon("de").answers(5),
        "",
    ]
    assert tuple(words("list en --kind chain")[1].split()) == tuple(lexicon("en").chain)
    assert set(words("list ru --kind blocked")[1].split()) == lexicon("ru").blocked
    assert "cat" in words("list English --kind accepted --length 3")[1].split()


def test_import_reports_what_it_skips(words, tmp_path):
    blocked = min(lexicon("ru").blocked)
    text = f"# мои\r\nКринжатина; ёжик\r\nкнигу\r\ncat5\r\nежик\r\n{blocked}\r\n"
    (tmp_path / "ru.txt").write_bytes(text.encode("cp1251"))
    status, out, progress = words("import ru.txt --language ru")
    assert (status, "2/2" in progress) == (0, True)
    assert out.splitlines() == [
        "Skipped 1, not a noun in its dictionary form: 'книгу' (line 3)",
        "Skipped 1, not in the language's alphabet: 'cat5' (line 4)",
        "Skipped 1, duplicate: 'ежик' (line 5)",
        f"Skipped 1, blocked: '{blocked}' (line 6)",
        "Imported 2 words in Russian; 0 already shared.",
        "  кринжатина",
        "  ежик",
    ]
    assert words("export")[1] == "ежик\nкринжатина\n"


def test_list_prints_meanings_after_a_tab(words):
    rows = dict(
        line.split("\t") for line in words("list en --kind meanings --length 3")[1].splitlines()
    )
    assert rows["cat"] == meaning("en", "cat")
    assert set(map(len, rows)) == {3}


def test_list_says_when_a_language_has_no_meanings(words, tmp_path):
    folder = languages_of(tmp_path / "words.db") / "xt"
    folder.mkdir(parents=True)
    (folder / "language.toml").write_text('name = "Tiny"\nalphabet = "abc"\n')
    (folder / "words.txt").write_text("cab\n")
    assert words("list xt --kind meanings") == (0, "", "There are no meanings in Tiny.\n")


def test_import_leaves_out_headers_and_clues_and_says_so(words, tmp_path):
    (tmp_path / "en.csv").write_text("word,clue\nyeet,throw\nrizzler,charmer\nYeet,hurl\n")
    assert words("import en.csv -l en")[1].splitlines() == [
        "Assumed a header row, and left it out: 'word, clue' (line 1)",
        "Skipped 1, duplicate: 'Yeet' (line 4)",
        "Imported 2 words in English; 0 already shared.",
        "  yeet — throw",
        "  rizzler — charmer",
    ]
    assert words("export")[1] == "rizzler\nyeet\n"
    assert not list(tmp_path.glob("import-*"))


def test_a_file_that_turns_out_not_to_be_text_imports_nothing(words, tmp_path):
    (tmp_path / "en.txt").write_bytes(b"yeet\n" * 10_000 + b"\x01" * 10_000)
    status, _, error = words("import en.txt -l en")
    assert (status, "not text" in error, words("export")[1]) == (2, True, "")


def test_an_export_can_be_imported_again(words, tmp_path):
    (tmp_path / "en.txt").write_text("yeet, rizzler")
    words("import en.txt -l en")
    words("export out.csv")
    assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines() == [
        "word,language,shared,chats",
        "rizzler,en,1,0",
        "yeet,en,1,0",
    ]
    assert words("forget YEET")[1] == "Forgot yeet (en).\n"
    assert "Imported 1 word in English; 1 already" in words("import out.csv -l en")[1]
    words("forget yeet --veto")
    assert "Skipped 1, vetoed" in words("import out.csv -l en")[1]
    assert words("export -l en")[1] == "rizzler\n"


def test_an_export_keeps_languages_apart(words, tmp_path):
    for code, word in (("en", "rizzler"), ("de", "mondkuchen")):
        (tmp_path / "in.txt").write_text(word)
        words(f"import in.txt -l {code}")
    status, out, error = words("export")
    assert (status, out, "--language" in error) == (2, "", True)
    words("export all.csv")
    assert "as this language: 'mondkuchen' (line 3)" in words("import all.csv -l en")[1]
    assert words("export -l en")[1] == "rizzler\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("list xx --kind chain", "en, ru, de, nl, hu"),
        ("list en --kind nouns", "accepted"),
        ("import absent.txt -l en", "No such file"),
        ("import en.txt -l ru", "no Russian word"),
        ("import en.txt", "--language"),
        ("forget yeet unheard", "'unheard'"),
        ("export nowhere/out.txt", "Cannot write"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(words, tmp_path, arguments, cause):
    (tmp_path / "en.txt").write_text("yeet")
    words("import en.txt -l en")
    status, out, error = words(arguments)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error
    assert words("export")[1] == "yeet\n"
