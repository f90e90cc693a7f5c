"""A folder with a name, an alphabet and a few words is a language in which every game works."""

import subprocess
import sys
from pathlib import Path

import pytest

from bot.locales.speaker import option_name
from bot.store.files import languages_of
from wordlists.languages import LANGUAGES, open_language
from wordlists.lexicon import lexicon

# Babel knows neither code. Turkish has two kinds of i, and each Georgian letter takes three bytes.
TURKISH, GEORGIAN = "xt", "xk"
MADE = {
    TURKISH: (
        "Türkçe",
        "abcçdefgğhıijklmnoöprsştuüvyz",
        "IŞIK ılık İnsan iklim kitap kilit kapı kedi ipek isim mavi mısır metin ekici anne tilki "
        "nehir ninni limon pilav resim sinek zeytin iğne incir deniz dikiş şehir çiçek ırmak",
    ),
    GEORGIAN: (
        "ქართული",
        "აბგდევზთიკლმნოპჟრსტუფქღყშჩცძწჭხჯჰ",
        "წიგნი სახლი ძაღლი კატა ვაშლი წყალი ღვინო პური დედა მამა ბავშვი ქალაქი თევზი ცხენი "
        "მთვარე ისარი ირემი ატამი არწივი ენძელა ოთახი ყველი თაფლი ზღაპარი",
    ),
}
both = pytest.mark.parametrize("code", MADE)


@pytest.fixture(autouse=True)
def languages(telegram):
    folder = languages_of(telegram.database)
    for code, (name, alphabet, words) in MADE.items():
        (folder / code).mkdir(parents=True)
        keys = f'name = "{name}"\nalphabet = "{alphabet}"\n'
        (folder / code / "language.toml").write_text(keys, "utf-8")
        (folder / code / "words.txt").write_text(words.replace(" ", "\n"), "utf-8")
    (folder / TURKISH / "options.toml").write_text('easy = "hard kolay"\nrace = "schwer"\n')
    LANGUAGES.look(folder)
    yield
    LANGUAGES.look(None)


def run(*arguments):
    command = [sys.executable, *arguments]
    return subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)


@both
def test_no_word_is_dropped(code):
    assert len(lexicon(code).accepted) == len(MADE[code][2].split())


def test_turkish_has_two_kinds_of_i():
    turkish = LANGUAGES[TURKISH]
    assert [turkish.normalise(word) for word in ("IŞIK", "İNSAN", "I\u0307NSAN")] == [
        "ışık",
        "insan",
        "insan",
    ]
    assert turkish.upper("dikiş ılık") == "DİKİŞ ILIK"


@both
@pytest.mark.parametrize("command", ["/wordle", "/mastermind words", "/daily"])
async def test_a_guessing_game_is_won(telegram, code, command):
    ann, upper = telegram.private_chat("Ann", code), LANGUAGES[code].upper
    await ann.says(command)
    secret = ann.state.secret
    wrong = next(word for word in lexicon(code).answers(5) if word != secret)
    assert upper(wrong) in (await ann.says(upper(wrong))).text
    won = (await ann.says(secret)).text
    assert upper(secret) in won
    assert "⭐" in won


@both
async def test_snake_is_won(telegram, code):
    ann, language = telegram.private_chat("Ann", code), LANGUAGES[code]
    await ann.says("/snake")
    hidden = list(ann.state.hunt.puzzle.paths)
    assert len(hidden) > 5
    assert set(hidden) <= set(map(language.upper, lexicon(code).accepted))
    for word in hidden:
        reply = await ann.says(language.lower(word))
    assert "Every word is found" in reply.text


async def test_letters_says_when_a_language_has_too_few_words(telegram):
    reply = await telegram.private_chat("Ann", TURKISH).says("/letters")
    assert "holds a dozen others" in reply.text


@pytest.mark.parametrize(
    ("code", "word", "link"), [(TURKISH, "TİLKİ", "i"), (GEORGIAN, "წიგნი", "ი")]
)
@pytest.mark.parametrize("opponent", ["apprentice", "normal", "master"])
async def test_each_opponent_answers_in_word_chain(telegram, code, word, link, opponent):
    ann = telegram.private_chat("Ann", code)
    await ann.says(f"/chain {opponent}")
    said = (await ann.says(word)).text
    answers = (one for one in lexicon(code).accepted if one[0] == link)
    assert any(LANGUAGES[code].upper(answer) in said for answer in answers), said


@pytest.mark.parametrize("command", ["/wordle animals", "/snake food", "/chain cities"])
async def test_a_pack_that_the_language_lacks_is_refused(telegram, command):
    reply = await telegram.private_chat("Ann", TURKISH).says(command)
    assert reply.text == f"I have no “{command.split()[1]}” in Türkçe."


async def test_a_night_leaves_out_what_the_language_has_no_words_for(telegram):
    ann, _ = telegram.group("Ann", "Bob", language=TURKISH)
    plan = (await ann.says("/night rounds=12")).text
    assert "Wordle" in plan
    assert not any(name in plan for name in ("Cities", "Countries", "Quiz", "Letters", "Food"))
    assert "no meanings" in (await ann.says("/night wordle quiz")).text


async def test_a_length_that_has_no_secret_is_refused(telegram):
    reply = await telegram.private_chat("Ann", TURKISH).says("/wordle 7")
    assert "Try another length" in reply.text


async def test_dates_and_daily_posts_need_no_locale(telegram):
    ann = telegram.private_chat("Ann", TURKISH)
    await ann.says("/top last week")
    await ann.says("/subscribe wordle 9:00 Europe/Istanbul")
    before = len(ann.chat.bot_log)
    await telegram.wait(24 * 3600)
    assert len(ann.chat.bot_log) > before


def test_of_two_option_words_the_chats_wins_and_then_english():
    assert [option_name("hard", code) for code in (TURKISH, "en", "de")] == ["easy", "hard", "hard"]
    assert [option_name("schwer", code) for code in (TURKISH, "de")] == ["race", "hard"]
    assert option_name("kolay", "ru") == "easy"


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ('name = "X"', "lacks the key 'alphabet'"),
        ('name = "X"\nalphabet = "ab"\ncolour = 1', "colour"),
        ("name = X", "line 1"),
    ],
)
def test_a_fault_in_the_description_is_named(tmp_path, keys, fault):
    (tmp_path / "language.toml").write_text(keys)
    with pytest.raises(ValueError, match=f"language.toml.*{fault}"):
        open_language(tmp_path)


def test_importing_the_bot_opens_no_language():
    program = (
        "import sys; sys.addaudithook(lambda event, args: event == 'open' and print(args[0]));"
        "import bot.app, bot.cli.main"
    )
    opened = run("-c", program).splitlines()
    assert any("wordlists" in path for path in opened)
    assert [path for path in opened if "wordlists/data" in path] == []
