"""An operator adds a language from a plain word list."""

import shutil

import pytest

from wordlists.languages import LANGUAGES

LISTS = {
    "sv": "Äpple björn fågel ÖDLOR hästar/AB räven\t12 snöre gädda älgar ros",
    "tr": "IŞIK İnsan kitap ılık balık çiçek şeker kapı",
    "el": "θάλασσα λόγος νερό ΚΟΣΜΟΣ ήλιος μήλο δρόμος",
    "ka": "წყალი სახლი ვაშლი წიგნი ღვინო",
}


@pytest.fixture
def add(telegram, wordnight, tmp_path):
    async def add(code, *options, text=None):
        words = (text or LISTS[code]).replace(" ", "\r\n")
        (tmp_path / "words.txt").write_text(words, "utf-8-sig")
        return await wordnight(
            "languages", "add", code, "words.txt", "--name", f"X{code}", *options
        )

    yield add
    LANGUAGES.look(None)


@pytest.mark.parametrize(
    ("code", "typed", "shown"),
    [("sv", "äpple", "ÄPPLE"), ("tr", "insan", "İNSAN"), ("el", "λόγος", "ΛΟΓΟΣ")],
)
async def test_a_running_bot_plays_a_language_that_was_just_added(
    telegram, add, code, typed, shown
):
    added = await add(code)
    assert (added.status, added.err) == (0, "")
    assert "lacks a catalogue" in added.out
    ann = telegram.private_chat("Ann")
    assert "0/6" in (await ann.says(f"/wordle {code} 5")).text
    assert f" {shown}" in (await ann.says(typed)).text


async def test_answers_are_the_only_secrets(wordnight, add, tmp_path):
    (tmp_path / "secrets.txt").write_text("Blåbär\nfågel\n", "utf-8")
    await add("sv", "--answers", "secrets.txt")
    assert (await wordnight("words", "list", "sv", "--kind", "answers")).out.split() == [
        "fågel",
        "blåbär",
    ]


@pytest.mark.parametrize(
    ("code", "text", "reason"),
    [
        ("he", "שלום ספר בית", "right to left"),
        ("zh", "你好 世界", "not an alphabet"),
        ("hi", "पानी किताब", "not an alphabet"),
        ("de", "haus maus", "There is a language"),
        ("../x", "haus maus", "no language code"),
        ("sv", "1 2 3", "no words"),
    ],
)
async def test_what_cannot_be_a_language_is_refused_with_the_reason(
    add, tmp_path, code, text, reason
):
    refused = await add(code, text=text)
    assert (refused.status, reason in refused.err) == (2, True), refused.err
    assert not list(tmp_path.glob("*.languages/*"))


async def test_no_picture_is_offered_that_the_fonts_cannot_draw(telegram, add):
    assert "a font" in (await add("ka")).out
    assert "fonts lack" in (await telegram.private_chat("Ann").says("/snake ka")).text


async def test_removing_a_language_in_use_says_so_and_loses_nothing(telegram, wordnight, add):
    await add("sv")
    ann = telegram.private_chat("Ann")
    await ann.says("/wordle sv")
    secret = ann.state.secret
    refused = await wordnight("languages", "remove", "sv")
    assert (refused.status, "running games: 1" in refused.err) == (2, True)

    await wordnight("languages", "remove", "sv", "--force")
    assert "sv " not in (await wordnight("languages", "list")).out
    assert "no longer have" in (await ann.says("/board")).text
    await add("sv")
    await telegram.restart()
    assert "🟩🟩🟩🟩🟩" in (await ann.says(secret)).text


async def test_a_backup_brings_a_language_back(telegram, wordnight, add, tmp_path):
    await add("sv")
    await wordnight("backup", "copy.db")
    await telegram.stop()
    shutil.rmtree(tmp_path / "wordnight.db.languages")
    assert (await wordnight("restore", "copy.db")).status == 0
    assert "sv Xsv: 10 words" in (await wordnight("languages", "list")).out


async def test_someone_whose_language_is_missing_is_told_once_with_the_choice(telegram):
    yuki = telegram.private_chat("Yuki", "ja")
    board = await yuki.says("/wordle")
    offer = yuki.chat.bot_log[0]
    assert "don’t speak your language" in offer.text
    assert "Wordle" in board.text
    await yuki.says("/help")
    assert len(yuki.chat.bot_log) == 3
    assert "Willkommen" in (await yuki.presses("Deutsch", offer)).text


async def test_a_puzzle_in_another_language_names_it_in_the_readers_own(telegram):
    ann = telegram.private_chat("Ann", "de-AT")
    assert "Russisch" in (await ann.says("/daily ru")).text


async def test_a_friends_link_opens_in_the_language_of_a_regional_reader(telegram):
    ready = await telegram.private_chat("Ann").says("/challenge crane")
    board = await telegram.private_chat("Luz", "es-419").follows(ready.button("Copy").copy_text)
    assert "Desafío de Ann" in board.text
    assert "Idioma de las palabras: inglés" in board.text


async def test_a_code_of_colours_has_no_language(telegram):
    ready = await telegram.private_chat("Ann").says("/challenge 1234")
    luz = telegram.private_chat("Luz", "es")
    assert "🇬🇧" not in (await luz.follows(ready.button("Copy").copy_text)).text
    assert "🇬🇧" not in (await luz.says("/daily mastermind en")).text


@pytest.mark.parametrize(
    ("listed", "ranked"),
    [
        ("abborre and apa aska bil björk bok", "and apa bil bok aska björk abborre"),
        ("och inte att den han", "och inte att den han"),
    ],
)
async def test_the_bot_knows_short_words_best_unless_the_list_is_ranked(
    wordnight, add, listed, ranked
):
    await add("sv", text=listed)
    assert (await wordnight("words", "list", "sv", "--kind", "chain")).out.split() == ranked.split()
