import gzip
import io
import unicodedata

import pytest

from wordlists.languages import LANGUAGES
from wordlists.wordfile import MAX_BYTES, Reason, WordFileError, read_word_file, stream_word_file

LISTS = {
    "russian": ("ёлка", "Кот", "яблоко"),
    "german": ("Größe", "Äpfel", "Tür"),
    "hungarian": ("szőlő", "tűz", "Árvíz"),
    "french": ("goût", "crème", "œuf"),
    "portuguese": ("limões", "maçã"),
    "polish": ("żółw", "gęś"),
    "czech": ("řeka", "čaj", "kůň"),
}
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("words", LISTS.values(), ids=LISTS)
def test_unicode_encodings(words, encoding):
    assert read_word_file("\r\n".join(words).encode(encoding)).entries == words


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("russian", "cp1251"),
        *((name, "cp1252") for name in ("german", "french", "portuguese")),
        *((name, "cp1250") for name in ("german", "hungarian", "polish", "czech")),
    ],
)
@pytest.mark.parametrize("hint", [None, *LANGUAGES.values()])
def test_windows_code_pages_with_any_hint_or_none(name, encoding, hint):
    assert read_word_file("\n".join(LISTS[name]).encode(encoding), hint).entries == LISTS[name]


@pytest.mark.parametrize(
    "text",
    [
        "ice cream\nT-shirt\ncafé\n",
        "ice cream\rT-shirt\rcafé",
        "ice cream\u2028T-shirt\x85café\x1a",
        "# food, and more\n\n  ice \xa0cream  # cold\n\nT-shirt\n\u200bcafé\n\n",
        "ice cream, T-shirt; café",
        "ice cream\tT-shirt\t\tcafé\t",
        'sep=;\n"ice cream";\n"T-shirt";\n;;\n"café";\n',
        "```csv\n\x1b[1;32mice cream\x1b[0m,T-shirt,café\n```",
        "ice cream\nT-shirt\nda\0maged\ncafé",
        "1. ice cream\n2) T-shirt\n- café",
        "ice cream\nT-shirt\nICE CREAM\ncafé\nt-shirt",
        "count,Word,note\n3,ice cream,cold\n2,T-shirt,warm\n1,café,\n",
        "My words\n\nword;count\n;times\nice cream;#N/A\nT-shirt;2\ncafé;1\n",
        "count\tword\n\tice cream\n2\tT-shirt\n1\tcafé\n",
        "word,language\nice cream,en\nT-shirt,en\ncafé,nl\n",
        unicodedata.normalize("NFD", "ice cream\nT-shirt\ncafé"),
    ],
)
def test_entries_arrive_whole_and_in_order(text):
    assert read_word_file(text.encode()).entries == ("ice cream", "T-shirt", "café")


def test_a_list_may_begin_with_the_word_word():
    assert read_word_file(b"word,game\nplay,night").entries == ("word", "game", "play", "night")


def test_a_language_column_chooses_the_rows():
    table = b"word,language,chats\nyeet,en,1\nfernweh,de,2\nsnorfle,English,1\nTotal,,4"
    assert read_word_file(table, LANGUAGES["en"]).entries == ("yeet", "snorfle")
    assert read_word_file(b"word,language,shared,chats").entries == ()


def test_what_is_skipped_is_reported_with_its_line():
    file = read_word_file(f"été\n42\nÉté\n{'a' * 300}\ncaf\ufffd".encode())
    assert file.entries == ("été",)
    assert [(skip.line, skip.reason) for skip in file.skipped] == [
        (2, Reason.NO_LETTERS),
        (3, Reason.DUPLICATE),
        (4, Reason.TOO_LONG),
        (5, Reason.UNREADABLE),
    ]
    assert file.report()[0] == "Skipped 1, no letters: '42' (line 2)"


def test_words_of_one_language():
    stream = stream_word_file("Ёж\ncat\nдва слова".encode())
    assert [word for word, _entry in stream.in_language(LANGUAGES["ru"])] == ["еж"]
    assert stream.findings.skipped == [
        (2, "cat", Reason.OTHER_ALPHABET),
        (3, "два слова", Reason.SEVERAL_WORDS),
    ]


def test_paths_and_standard_input(tmp_path, monkeypatch):
    (tmp_path / "words.txt").write_bytes(b"cat\n")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"dog\n")))
    assert read_word_file(tmp_path / "words.txt").entries == ("cat",)
    assert read_word_file("-").entries == ("dog",)
    assert read_word_file(b"").entries == ()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b"PK\x03\x04word/document.xml", "Word"),
        (b"%PDF-1.7\n", "PDF"),
        (gzip.compress(b"cat", mtime=0), "compressed"),
    ],
)
def test_binary_files_are_refused(data, cause):
    with pytest.raises(WordFileError, match=cause):
        read_word_file(data)


def test_a_huge_or_missing_file_is_refused(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(WordFileError, match="over 50 MB"):
        read_word_file(tmp_path / "huge.txt")
    with pytest.raises(WordFileError, match="No such file"):
        read_word_file(tmp_path / "absent.txt")
