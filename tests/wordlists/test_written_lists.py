"""Lists as teachers, parents and spreadsheets write them."""

import csv
import io
import re
from pathlib import Path
from random import Random

import pytest

from wordlists.languages import LANGUAGES
from wordlists.reader.findings import Assumed
from wordlists.wordfile import MAX_NOTE, Reason, read_word_file, stream_word_file

PETS = {"cat": "", "dog": "", "bird": ""}
CLUES = {"cat": "a small, furry pet", "dog": "it barks", "bird": ""}
KITCHEN = {"Gabel": "fork", "Löffel": "spoon", "Messer": "knife"}


def read(text, code=None):
    file = read_word_file(text.encode(), LANGUAGES.get(code))
    return {entry: file.notes.get(entry, "") for entry in file.entries}


@pytest.mark.parametrize("code", [None, "en"])
@pytest.mark.parametrize(
    "text",
    [
        "cat dog bird",
        "cat, dog, bird",
        "cat, dog, and bird.",
        "cat; dog; bird",
        "cat | dog | bird",
        "cat • dog • bird",
        "cat/dog/bird",
        "Тема: Животные\ncat\ndog\nbird",
        "My own pets\ncat\ndog\nbird",
        "PETS\ncat\nWILD\nbird\ndog",
        "Pets\ncat\n\nWild\nbird\ndog",
        "cat, dog\nbird",
        "cat,\ndog,\nbird",
        "cat    dog    bird",
        "Spelling words:\ncat\ndog\nbird",
        "Spelling words\ncat\ndog\nbird",
        "Spelling words:\ncat dog bird",
        "Spelling words: cat dog bird",
        "Here are this week's words, everyone:\ncat\ndog\nbird",
        "Week 3:\ncat\ndog\n\nWeek 4:\nbird",
        "Week 3\ncat\ndog\nWeek 4\nbird",
        "Unit 3 - Pets\ncat\ndog\nbird",
        "Week 3: Pets\ncat\ndog\nbird",
        "Week 3: cat, dog\nWeek 4: bird, cat",
        "Урок 5\ncat\ndog\n3. hét\nbird",
        "Animals: cat, dog, bird",
        "**Animals:** cat, dog, bird",
        "Pets: cat, dog\nWild: bird, cat\nLoud: dog",
        "Pets\n\ncat\ndog\nbird",
        "Pets\n\ncat, dog, bird",
        "Pets\n====\ncat\ndog\n---\nbird",
        "=== Pets ===\ncat\ndog\n[Wild]\nbird",
        "# Pets\n\n- cat\n- dog\n\n## Wild\n\n* **bird**",
        "**Pets**\ncat\ndog\nbird",
        "Pets\n- cat\n- dog\nWild\n- bird",
        "1.\tcat\n2.\tdog\n3.\tbird",
        "1.cat\n2.dog\n3.bird",
        "1 cat\n2 dog\n3 bird",
        "1 - cat\n2 - dog\n3 - bird",
        "1. cat 2. dog 3. bird",
        "a) cat\nb) dog\nc) bird",
        "-cat\n•dog\n✅ bird",
        "- [ ] cat\n- [x] dog\n- [ ] bird",
        "1,cat\n2,dog\n3,bird",
        "Word\ncat\ndog\nbird",
        "word\ncat\ndog\nbird",
        "No.;Word\n1;cat\n2;dog\n3;bird",
        "Spelling words:,,\ncat,,\ndog,,\nbird,,",
        "| Word |\n|---|\n| cat |\n| dog |\n| bird |",
        "cat  # pet: small\ndog\nbird",
    ],
)
def test_words_without_notes(text, code):
    assert read(text, code) == PETS


@pytest.mark.parametrize(
    "text",
    [
        'word,clue\ncat,"a small, furry pet"\ndog,it barks\nbird,',
        "word,clue\ncat,a small, furry pet\ndog,it barks\nbird",
        'word,clue\ncat,"a small,\nfurry pet"\ndog,it barks\nbird',
        'cat,"a small, furry pet"\ndog,it barks\nbird',
        "cat, a small, furry pet\ndog, it barks\nbird",
        "cat;a small, furry pet\ndog;it barks\nbird;",
        "cat\ta small, furry pet\ndog\tit barks\nbird\t",
        "cat | a small, furry pet\ndog | it barks\nbird",
        "cat     - a small, furry pet\ndog – it barks\nbird -",
        "cat: a small, furry pet\ndog: it barks\nbird",
        "cat = a small, furry pet\ndog=it barks\nbird",
        "cat (a small, furry pet)\ndog (it barks)\nbird",
        "Week 3:\n1. **cat** — a small, furry pet\n2. dog- it barks\n3. bird",
        '1,cat,"a small, furry pet"\n2,dog,it barks\n3,bird,',
        '#,Term,Definition\n1,cat,"a small, furry pet"\n2,dog,it barks\n3,bird,',
        "Clue;Answer\na small, furry pet;cat\nit barks;dog\n;bird",
        "Animal;Hint\ncat;a small, furry pet\ndog;it barks\nbird;",
        "Word;About\ncat;a small, furry pet\ndog;it barks\nbird;",
        "Class 2b;;\n;;\nWord;Meaning;Level\ncat;a small, furry pet;1\nWeek 2;;\n"
        "Word;Meaning;Level\ndog;it barks;1\nbird;;2",
        "| Pet | Is |\n|:--|--:|\n| cat | a small, furry pet |\n| `dog` | it barks |\n| bird | |",
        "Word - Meaning\ncat - a small, furry pet\ndog - it barks\nbird",
        "term/definition\ncat: a small, furry pet\ndog: it barks\nbird",
    ],
)
def test_words_with_clues(text):
    assert read(text) == read(text, "en") == CLUES


@pytest.mark.parametrize("between", [",", ", ", ";", "; ", "\t", " | ", " - ", ": ", " = "])
@pytest.mark.parametrize(
    "header",
    [
        "",
        "word clue",
        "Wort Bedeutung",
        "слово перевод",
        "Woord Vertaling",
        "SZÓ JELENTÉS",
        "German English",
        "Deutsch Englisch",
    ],
)
def test_translations_under_any_header_or_none(header, between):
    text = "\n".join(map(between.join, [header.split(), *KITCHEN.items()]))
    assert read(text) == read(text, "de") == KITCHEN


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Gabel; fork", {"Gabel": "fork"}),
        ("Gabel; fork\nLöffel\nMesser", {"Gabel": "fork", "Löffel": "", "Messer": ""}),
        ("кот,cat\nпёс,dog", {"кот": "cat", "пёс": "dog"}),
        ("cat - Katze, dog - Hund", {"cat": "Katze", "dog": "Hund"}),
        ("cat (Katze), dog, bird", PETS | {"cat": "Katze"}),
        ("run (verb) - to move fast", {"run": "(verb) to move fast"}),
        ("apple яблоко", {"apple": "яблоко"}),
        ("pear [peə] - груша", {"pear": "[peə] груша"}),
        ("paard,horse\nvarken,pig", {"paard": "horse", "varken": "pig"}),
        ("Word,Rhyme\ncat,hat", {"cat": "hat"}),
        ("word,clue", {}),
        ("cat\tnoun\ta pet\nrun\tverb\tto jog", {"cat": "a pet", "run": "to jog"}),
        ("Wort: word\nSatz: sentence", {"Wort": "word", "Satz": "sentence"}),
        ("Cat: small, furry\nOwl: it can fly", {"Cat": "small, furry", "Owl": "it can fly"}),
        ("happy: glad, merry", {"happy": "glad, merry"}),
        ("sharp - the # sign", {"sharp": "the # sign"}),
        ("x-ray - a picture: of bones", {"x-ray": "a picture: of bones"}),
        ("cat\ncat - a pet", {"cat": "a pet"}),
        ('cat;"a pet\ndog;it barks', {"cat": "a pet", "dog": "it barks"}),
    ],
)
def test_notes(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "entries",
    [
        ["ice cream"],
        ["x-ray", "ice cream", "mother-in-law", "Ростов-на-Дону"],
        ["kick the bucket", "break a leg", "under the weather"],
        ["hot air balloon", "cat"],
        ["English", "German", "Dutch"],
        ["word", "yeet"],
        ["Monday", "because", "friend"],
        ["week", "list", "Apollo 13"],
    ],
)
def test_one_entry_a_line_stays_whole(entries):
    assert read("\n".join(entries)) == dict.fromkeys(entries, "")


@pytest.mark.parametrize(
    "text",
    [
        "cat, dog\nbird, fish\nhorse, cow",
        "cat, dog, bird\nfish, horse, cow",
        "cat\tdog\tbird\nfish\thorse\tcow",
        "cat dog bird\nfish horse cow",
        "Pets: cat, dog, bird, fish\nFarm: horse, cow",
    ],
)
def test_rows_of_words_have_no_notes(text):
    assert read(text) == read(text, "en") == PETS | {"fish": "", "horse": "", "cow": ""}


def test_the_language_chooses_among_the_columns_of_languages():
    assert read("German,English\nGabel,fork", "en") == {"fork": "Gabel"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("cat\ndog", []),
        ("Pets:\ncat dog bird", [("HEADING", 1, "Pets:"), ("SPACED_WORDS", 2, "cat dog bird")]),
        ("word,clue\ncat,pet", [("HEADER_ROW", 1, "word, clue")]),
        ("## Pets\ncat - pet\nox - bull", [("HEADING", 1, "Pets")]),
        ("cat,dog\nbird,fish", [("ALL_WORDS", 1, "cat,dog")]),
    ],
)
def test_assumptions_are_recorded(text, expected):
    assumed = tuple((Assumed[kind], line, shown) for kind, line, shown in expected)
    assert read_word_file(text.encode()).assumed == assumed


def test_an_exported_pack_reads_back_whole():
    random = Random(1)
    pieces = [*"=+-@#,;|:\"'()*", " - ", "1. ", "word", "note", "Week 3", "ёж", "# "]

    def cell(letter):
        parts = [*random.choices(pieces, k=random.randrange(4)), letter]
        random.shuffle(parts)
        return " ".join("".join(parts).split()).lstrip("'")

    for _ in range(200):
        pack = {cell(letter): cell(random.choice(["", "x"])) for letter in "abcde"}
        pack |= {"word": "note", "'s-Hertogenbosch": "'tis a town"}
        table = io.StringIO()
        rows = [
            ["'" * text.startswith(tuple("=+-@")) + text for text in row] for row in pack.items()
        ]
        csv.writer(table).writerows([["word", "note"], *rows])
        assert read(table.getvalue()) == pack
    assert read("word,note\n") == {}


def test_a_long_note_is_kept_whole_up_to_a_bound():
    assert read("cat;" + "purr " * 100)["cat"] == ("purr " * 100).strip()
    endless = read("word,note\ncat," + "purr, " * 50_000 + "\ndog,")
    assert (list(endless), len(endless["cat"])) == (["cat", "dog"], MAX_NOTE)


@pytest.mark.parametrize("between", ["\n", "\r\n", ", ", " "])
def test_no_word_is_cut_where_a_large_file_is_read_in_parts(between):
    random = Random(2)
    words = ["".join(random.choices("абвгд", k=random.randint(3, 12))) for _ in range(20_000)]
    stream = stream_word_file(between.join(words).encode())
    assert [entry.text for entry in stream] == words


def test_a_stream_counts_every_skip_and_keeps_a_few():
    stream = stream_word_file(b"cat\n" + b"42\n" * 1000, keep=5)
    assert [entry.text for entry in stream] == ["cat"]
    assert (stream.findings.counts[Reason.NO_LETTERS], len(stream.findings.skipped)) == (1000, 5)
    assert stream.findings.report()[0].startswith("Skipped 1,000, no letters: '42' (line 2)")


def test_the_manual_s_examples_are_true():
    manual = (Path(__file__).parents[2] / "docs/use-your-own-words.md").read_text("utf-8")
    examples = re.findall(r"^\| `(.+)` \| (.+) \|$", manual, re.MULTILINE)
    assert len(examples) > 20
    for written, shown in examples:
        entries = read(written.replace("⏎", "\n")).items()
        assert ", ".join(" → ".join(filter(None, entry)) for entry in entries) == shown
