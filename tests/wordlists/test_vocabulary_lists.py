"""Lists as learners keep them and as their programs export them."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from wordlists.languages import LANGUAGES
from wordlists.reader.headwords import read_cell
from wordlists.wordfile import WordFileError, WordStream, read_word_file

SAMPLES = Path(__file__).parents[3] / "shared" / "lists"
KITCHEN = "Löffel → der Löffel: spoon | Gabel → die Gabel: fork"


def read(source, code=None, column=None):
    content = source if isinstance(source, bytes) else source.encode()
    stream = WordStream(content, LANGUAGES.get(code), usual=LANGUAGES["en"], column=column)
    entries = " | ".join(" → ".join(filter(None, entry[1:3])) for entry in stream)
    return "?" if stream.layout.is_doubtful else stream.language.code, entries


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("code", "cell", "expected"),
    [
        ("de", "die Gabel, -n", ("Gabel", "die Gabel, -n", "die")),
        ("de", "der Apfel -¨", ("Apfel", "der Apfel, -¨", "der")),
        ("de", "Gabel (f)", ("Gabel", "die Gabel", "die")),
        ("de", "Gabel f.", ("Gabel", "die Gabel", "die")),
        ("de", "(das) Haus", ("Haus", "das Haus", "das")),
        ("de", "das Kind (Kinder)", ("Kind", "das Kind: (Kinder)", "das")),
        ("de", "der/die Musiker/in", ("Musiker", "der Musiker, -in", "der")),
        ("de", "die Frau/Dame", ("Frau", "die Frau, Dame", "die")),
        ("de", "singen, sang, hat gesungen", ("singen", "sang, hat gesungen", "")),
        ("de", "etw. verhindern", ("verhindern", "etw.", "")),
        ("de", "Gute Nacht!", ("Gute Nacht", "", "")),
        ("fr", "l’œuf", ("œuf", "l'œuf", "l'")),
        ("fr", "s'asseoir", ("asseoir", "", "")),
        ("fr", "L'Oréal", ("L'Oréal", "", "")),
        ("fr", "de la confiture", ("confiture", "", "")),
        ("fr", "de l’eau", ("eau", "", "")),
        ("fr", "de rien", ("de rien", "", "")),
        ("fr", "arbre n.m.", ("arbre", "un arbre", "un")),
        ("fr", "Le Havre", ("Le Havre", "", "")),
        ("es", "La Paz", ("La Paz", "", "")),
        ("es", "la paz", ("paz", "la paz", "la")),
        ("es", "unos lápices", ("lápices", "", "")),
        ("es", "bonito/a", ("bonito", "-a", "")),
        ("es", "cansado(a)", ("cansado", "cansado(a)", "")),
        ("es", "agua (f)", ("agua", "f", "")),
        ("it", "zaino (m)", ("zaino", "m", "")),
        ("it", "un'isola", ("isola", "un'isola", "un'")),
        ("nl", "fiets, de", ("fiets", "de fiets", "de")),
        ("nl", "raam (het)", ("raam", "het raam", "het")),
        ("nl", "De Zorblat", ("De Zorblat", "", "")),
        ("en", "to hurry", ("hurry", "", "")),
        ("en", "(to) look after sb.", ("look after", "(to) (sb.)", "")),
        ("en", "rubbish / trash", ("rubbish", "trash", "")),
        ("en", "colo(u)r", ("color", "colour", "")),
        ("en", "pear /peə/", ("pear", "/peə/", "")),
        ("en", "a cappella", ("a cappella", "", "")),
        ("en", "die hard", ("die hard", "", "")),
        ("hu", "a kutya", ("kutya", "", "")),
    ],
)
def test_a_cell_is_read_as_a_dictionarys_entry(code, cell, expected):
    assert read_cell(cell, LANGUAGES[code]) == expected


@pytest.mark.parametrize(
    "text",
    [
        "der;Löffel;spoon\ndie;Gabel;fork",
        "der,Löffel,spoon\ndie,Gabel,fork",
        "Löffel\tm\tspoon\nGabel\tf\tfork",
        "der Löffel - spoon\ndie Gabel - fork",
        "Löffel, der = spoon\nGabel, die = fork",
        "word,note\nder Löffel,spoon\ndie Gabel,fork",
        "word,note\nLöffel,der Löffel: spoon\nGabel,die Gabel: fork",
        "Artikel;Nomen;Plural;Englisch\nder;Löffel;Löffel;spoon\ndie;Gabel;Gabeln;fork",
        "der Löffel;die Löffel;spoon\ndie Gabel;die Gabeln;fork",
        "7;der Löffel;Der Löffel ist sauber.;spoon\n8;die Gabel;Wo ist die Gabel?;fork",
        "typ;meaning;art;de;niveau\nnomen;spoon;der;Löffel;A1\nnomen;fork;die;Gabel;A1",
        "#separator:Semicolon\n#html:true\n#deck column:1\nA;<i>der</i> Löffel;spoon\n"
        "A;die&nbsp;Gabel[sound:g.mp3];<div>fork</div>",
        "der Löffel,spoon;die Gabel,fork;",
        "der Löffel\tspoon;die Gabel\tfork",
        "der Löffel - spoon|die Gabel - fork",
        "der Löffel::spoon\n\ndie Gabel::fork",
        "der Löffel~spoon##die Gabel~fork##",
        "Some prose, first.\n\n- [Words](#words)\n\n| A | B |\n|---|---|\n| der Löffel | spoon |\n"
        "\nMore, below.\n\nA | B\n--- | ---\n**die Gabel** | fork",
        workbook(
            [["A cover"]],
            [
                ["Küche"],
                [],
                ["Nr", "Wort", "Englisch"],
                [1, "der Löffel", "spoon"],
                [2, "die Gabel", "fork"],
            ],
        ),
    ],
    ids=lambda text: "workbook" if isinstance(text, bytes) else None,
)
def test_every_form_of_one_list_reads_alike(text):
    assert read(text) == read(text, "de") == ("de", KITCHEN)
    content = text if isinstance(text, bytes) else text.encode()
    assert read_word_file(content).articles == {"Löffel": "der", "Gabel": "die"}


@pytest.mark.parametrize(
    ("text", "code", "expected"),
    [
        (
            "word;translation;lesson\nfiets;bike;1\nraam;window;1",
            "nl",
            "fiets → bike | raam → window",
        ),
        (
            ",word,POS,EN_translation\n0,fiets,N,bike\n1,lopen,WW,to walk",
            "nl",
            "fiets → bike | lopen → to walk",
        ),
        ("word;ipa;x\nalloy;ˈælɔɪ;сплав\nawe;ɔː;трепет", "en", "alloy → сплав | awe → трепет"),
        ("alloy;ˈælɔɪ;сплав\nawe;ɔː;трепет", "en", "alloy → сплав | awe → трепет"),
        ("DE,ES,EN\nwöchentlich,semanalmente,weekly", "de", "wöchentlich → semanalmente"),
        (
            "krzesło;Stuhl\nkrowa;Kuh\npszczoła;Biene",
            "de",
            "Stuhl → krzesło | Kuh → krowa | Biene → pszczoła",
        ),
        (
            "Gute Nacht;Bonne nuit\nbis später;à plus tard",
            "de",
            "Gute Nacht → Bonne nuit | bis später → à plus tard",
        ),
        (
            'brave,"mutig, tapfer",The brave dog barked.\nhurry,eilen,We hurry, or else.',
            "en",
            "brave → mutig, tapfer | hurry → eilen",
        ),
        (
            "It barks at night.;dog\nIt purrs all day.;cat",
            "en",
            "dog → It barks at night. | cat → It purrs all day.",
        ),
        (
            "sing, sang, sung\nloud\ngo, went, gone",
            "en",
            "sing → sang, sung | loud | go → went, gone",
        ),
        ("singen, sang, hat gesungen - to sing", "de", "singen → sang, hat gesungen: to sing"),
        ("der Apfel, -¨, die Birne, -n", "de", "Apfel → der Apfel, -¨ | Birne → die Birne, -n"),
        (
            "der Kaffee\ndas Kind, -er\ndie Frau/Dame",
            "de",
            "Kaffee → der Kaffee | Kind → das Kind, -er | Frau → die Frau, Dame",
        ),
        ("go;went;gone;gehen\ntake;took;taken;nehmen", "en", "go → gehen | take → nehmen"),
        ("Lektion 1;Haus;house\nLektion 2;Baum;tree", "de", "Haus → house | Baum → tree"),
        ("Frage;question\nBuch;book", "de", "Frage → question | Buch → book"),
        ("pl;de;kasus\nwidzieć;sehen;Akkusativ", "de", "sehen → widzieć"),
        ("la;table;table\nl’;ami;friend", "fr", "table → la table: table | ami → l'ami: friend"),
        ("o pão\na água", "pt", "pão → o pão | água → a água"),
        ("perro, gato, vaca y caballo", "es", "perro | gato | vaca | caballo"),
        ("hot dog, pie, fish and chips", "en", "hot dog | pie | fish and chips"),
        ("Wort;Lektion\nHaus;1\nBaum;2", "de", "Haus | Baum"),
        ("the 2313\nof 1315\ncat 12", "en", "the | of | cat"),
        ("cat; room 1\ndog; room 2", "en", "cat → room 1 | dog → room 2"),
        ("cat; A1\ndog; B2", "en", "cat → A1 | dog → B2"),
        ("das;Wort;word\nder;Tag;day", "de", "Wort → das Wort: word | Tag → der Tag: day"),
        (
            "Haus;House\n\nSeite;Page\nKind;Child",
            "de",
            "Haus → House | Seite → Page | Kind → Child",
        ),
        (
            "- **tent**: a home\n- **rope**: it ties\nHave fun!",
            "en",
            "tent → a home | rope → it ties",
        ),
        (
            "lopen, liep, gelopen\nzien, zag, gezien",
            "nl",
            "lopen → liep, gelopen | zien → zag, gezien",
        ),
        ("Apfel, Äpfel\nOfen, Öfen", "de", "Apfel → Äpfel | Ofen → Öfen"),
        ("cat, hat, bat\ndog, log, fog", "en", "cat | hat | bat | dog | log | fog"),
        ("3\nanchor/SMDG\ndawn\nfrost/12,7\tpo:noun", "en", "anchor | dawn | frost"),
        (
            "perro\ngato\ncasa\nmesa\nsilla\nventana",
            "es",
            "perro | gato | casa | mesa | silla | ventana",
        ),
        ("stol\nfönster\näpple\nkärlek", "?", "stol | fönster | äpple | kärlek"),
        ("кіт\nсобака\nхліб\nвода\nдякую", "uk", "кіт | собака | хліб | вода | дякую"),
        (
            'cat;a pet\ndog;"it barks\nowl;' + "who " * 3 + "\n" + "long " * 50 + ";x",
            "en",
            "cat → a pet | dog → it barks | owl → who who who",
        ),
    ],
)
def test_the_column_of_words_and_its_language(text, code, expected):
    assert read(text) == (code, expected)


def test_a_language_or_a_column_can_be_asked_for():
    table = "Löffel;spoon\nGabel;fork\nMesser;knife"
    english = ("en", "spoon → Löffel | fork → Gabel | knife → Messer")
    assert read(table, "en") == read(table, column=2) == english
    assert read(f"Wort;Clue\n{table}", column="clue") == english
    assert read("big,large\nsmall,tiny", column=1) == ("en", "big → large | small → tiny")
    with pytest.raises(WordFileError, match="no column '3': choose 1 to 2"):
        read(table, column="3")


def test_a_workbook_that_unpacks_too_far_or_is_damaged_is_refused():
    file = io.BytesIO(workbook([["cat"]]))
    with pytest.raises(WordFileError, match="damaged workbook"):
        read(file.getvalue()[:500])
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/more.xml", " " * 20_000_001)
    with pytest.raises(WordFileError, match="unpacks to over 20 MB"):
        read(file.getvalue())


def test_a_macs_file_is_read():
    text = "Löffel;spoon\rGemüse;vegetables\rKäse;cheese"
    assert read(text.encode("mac-roman")) == read(text)


@pytest.mark.skipif(not SAMPLES.exists(), reason="The sample lists are not beside the project.")
def test_the_sample_lists():
    rows = [line.split("|") for line in (SAMPLES / "README.md").read_text("utf-8").splitlines()]
    named = {row[1].strip(" `"): row[2] for row in rows if len(row) > 3 and "`" in row[1]}
    for name, right in named.items():
        entries = read_word_file(SAMPLES / name).entries
        if "Five German" in right or "…" in right:
            assert len(entries) == 5, name
        else:
            assert list(entries) == [one.split()[0] for one in right.split(",")], name
