import io
import shutil
import subprocess
from itertools import takewhile
from random import Random

import pytest
from PIL import Image, ImageColor

from bot.chat.puzzle import Draw, PuzzleOptions, words_in
from bot.games.snake.game import Snake
from bot.games.snake.printing import is_list, options_and_list
from bot.pictures.snake.figure import COLOURS
from engines.snake.grid import Rules
from engines.snake.hunt import Choice
from engines.snake.spelling import spell_list
from engines.snake.tracing import Letters
from wordlists.lexicon import lexicon
from wordlists.themes import theme
from wordlists.words import Pack


def hidden(player):
    return list(player.state.hunt.puzzle.paths)


def bonus_words(player):
    puzzle = player.state.hunt.puzzle
    common = sorted(spell_list(lexicon("en").chain, umlauts=True))
    return [w for w in Letters.of(puzzle).hidden(common) if len(w) > 3 and w not in puzzle.paths]


def paths_shown(message):
    """How many of the words' colours the grid has."""
    with Image.open(io.BytesIO(message.photo)) as image:
        grid = image.crop((0, 140, image.width, 1060))
        seen = {colour for count, colour in grid.getcolors(1 << 20) if count > 500}
    return sum(ImageColor.getrgb(colour) in seen for colour in COLOURS)


def results(telegram):
    sql = "SELECT user_id, won, points, global_points FROM results ORDER BY points DESC"
    return [tuple(row) for row in telegram.app.db.all(sql)]


def printed(message):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not on PATH")
    text = subprocess.check_output(["pdftotext", "-", "-"], input=message.document).decode()
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


async def test_a_player_clears_a_grid_across_a_restart(telegram):
    ann = telegram.private_chat("Ann")
    board = await ann.says("/snake EASY")
    first, *others = words = hidden(ann)
    assert ann.state.hunt.puzzle.rules == Rules(wrap=False)
    assert f"{first[0]}…\xa0{len(first)}" in board.text
    assert not any(word in board.text for word in words)
    assert paths_shown(board) == 0

    board = await ann.says(first.lower())
    assert f"✅ {first} +{len(first)}" in board.text
    assert paths_shown(board) == 1
    assert "found already" in (await ann.says(first)).text
    assert "can’t trace" in (await ann.says("zyzzyva")).text
    assert "four letters" in (await ann.says("cat")).text
    assert "one word" in (await ann.says("<b>кот</b>")).text

    await telegram.restart()
    for word in others:
        end = await ann.says(word)
    points = len("".join(words))
    assert "Every word is found" in end.text
    assert results(telegram) == [(ann.id, True, points, 0)]  # The easy level is unranked.

    await ann.presses("Play again")
    assert ann.state.choice.level == "easy"
    assert not set(hidden(ann)) & set(words)


async def test_hints_cost_the_asker_and_stop_shows_the_rest(telegram):
    ann = telegram.private_chat("Ann")
    await ann.says("/snake de sado")
    first, *others = hidden(ann)
    assert ann.state.hunt.puzzle.rules.hop == 2
    board = await ann.presses("Hint")
    assert f"💡 {first[0]} {first[1]} _ _" in board.text
    assert paths_shown(board) == 1
    await ann.says(first.lower())
    end = await ann.says("/stop")
    assert end.bold[-1] == ", ".join(others)
    assert paths_shown(end) == 10
    assert results(telegram) == [(ann.id, False, len(first) + 5 - 3, 0)]


async def test_a_group_shares_a_grid_within_its_message_budget(telegram):
    ann, ben = telegram.group("Ann", "<Ben>")
    await ann.says("/snake hard")
    words, bonuses = hidden(ann), bonus_words(ann)
    assert await ben.says("zyzzyva") is None
    assert "can’t trace" in (await ben.says("/g zyzzyva")).text

    before = len(ann.chat.bot_log)
    for word in words[:-1]:
        ann.types(word.lower())
    for word in bonuses[:3]:
        ben.types(word)
    await telegram.deliver()
    sent = ann.chat.bot_log[before:]
    news = "\n".join(message.text for message in sent)
    assert len(sent) <= 4
    assert all(f"✅ {word} · Ann" in news for word in words[:-1])
    assert f"✨ {bonuses[2]} · <Ben> +2 (0 bonuses left)" in news
    assert paths_shown(sent[-1]) == 9

    assert "three bonus words" in (await ben.says(bonuses[3])).text
    await ben.says(words[-1])
    earned = [sum(len(word) + 3 for word in words[:-1]), len(words[-1]) + 3 + 6]
    assert [row[:3] for row in results(telegram)] == [
        (ann.id, 1, earned[0]),
        (ben.id, 1, earned[1]),
    ]


async def test_a_list_or_a_file_comes_back_as_a_pdf_with_its_key(telegram):
    ann = telegram.private_chat("Ann")
    shopping = ann.types("1. ice cream\n2. Größe\n3. кошка, cake, 42")
    reply = await ann.says("/snake hard straight", reply_to=shopping)
    sheet, key = printed(reply)
    assert "4 words" in reply.text
    assert "no words: 42" in reply.text
    assert "straight line" in sheet
    assert all(word in sheet and word in key for word in ("ICECREAM", "GRÖẞE", "КОШКА", "CAKE"))

    words = [word.upper() for word in lexicon("en").answers(7)[:60]]
    reply = await ann.says(
        "/snake sado", document=("words.txt", "\r\n".join(words).encode("utf-16"))
    )
    sheet, key = printed(reply)
    assert "2 cells away" in sheet
    assert all(word in sheet and word in key for word in words)

    assert "3 words" in (await ann.says("/snake", reply_to=ann.types("cat dog fish"))).text
    talk = ann.types("Hello, shall we play something?")
    assert (await ann.says("/snake", reply_to=talk)).photo


async def test_a_list_that_cannot_be_printed_is_told_why(telegram):
    too_many = "\n".join(f"w{n}" for n in range(201))
    for n, (content, cause) in enumerate(
        [
            (b"%PDF-1.4", "plain text"),
            (b"12\n34", "no words"),
            (too_many.encode(), "200 words"),
            (b"word\n" * 30_000, "too large"),
            (b"a" * 41, "Too long: aaa"),
            ("漢字".encode(), "fonts"),
        ]
    ):
        reply = await telegram.private_chat(f"Ann {n}").says("/snake", document=("a.txt", content))
        assert cause in reply.text
    ben = telegram.private_chat("Ben")
    assert "in reply to a list" in (await ben.says("/snake straight")).text
    assert "easy|normal|hard|sado" in (await ben.says("/snake tricky")).text


async def test_a_daily_puzzle_follows_its_seed_and_avoids_earlier_words(telegram):
    async def draw(earlier):
        return await Snake().draw_puzzle(
            Draw(telegram.app.world, "hu", Random(1), words_in(*earlier))
        )

    today = await draw([])
    assert await draw([]) == today
    tomorrow = await draw([today.answer])
    assert len({*today.answer.split(", "), *tomorrow.answer.split(", ")}) == 16
    stored = Snake().load(today.data["format"], today.data["search"])
    assert ", ".join(stored.hunt.puzzle.paths) == today.answer


ZOO = "cat; a cat purrs\nice cream; cold\nhello; hi\ngrape; on a vine\nelephant; big\nzorblat"


async def test_a_pack_gives_the_words_and_its_notes_are_hints(telegram):
    ann, ben = telegram.group("Ann", "Ben")
    await ann.says(f"/pack zoo\n{ZOO}\nhippopotamus; too long to hide")
    lack = (await ann.says("/snake pack=zoo")).text
    assert "needs 8 words of 3 to 9 letters, and the pack has 6" in lack
    assert "📦 zoo" in (await ann.says("/snake easy pack=zoo")).text
    assert hidden(ann) == ["CAT", "GRAPE", "HELLO", "ZORBLAT", "ELEPHANT", "ICECREAM"]
    assert len(ann.state.choice.pack.entries) == 6
    assert "📖 a … purrs" in (await ann.says("/hint")).text
    await ann.says("/pack zoo\nnothing")

    board = await ben.says("hello")
    assert "✅ HELLO · Ben +5\n📖 hi" in board.text
    assert "📖 C…\xa03 — a … purrs" in board.text
    assert " ".join(ann.state.hunt.puzzle.rows[0]) in board.text
    for word in ("Ice cream", "cat", "zorblat"):
        assert "✅" in (await ann.says(word)).text
    end = await ann.says("/stop")
    assert "Found: ZORBLAT\n📖 CAT — a cat purrs\n📖 GRAPE — on a vine\n📖 HELLO — hi" in end.text
    assert results(telegram) == [(ann.id, False, 8 + 3 + 7 - 3, 0), (ben.id, False, 5, 0)]


async def test_long_notes_fit_a_caption_and_a_sheet_of_clues(telegram):
    ann = telegram.private_chat("Ann")
    words = lexicon("en").answers(7)[:10]
    note = "a very long note " * 11
    card = await ann.says("/pack long\n" + "\n".join(f"{word}; {note}😀" for word in words))
    sheet, key = printed(await ann.presses("PDF with clues"))
    assert "10. a very long note" in sheet
    assert not any(word.upper() in sheet for word in words)
    assert f"10. {words[9].upper()}" in key
    assert words[9].upper() in printed(await ann.says("/snake pack=long pdf"))[0]
    await ann.presses("Snake", card)
    end = await ann.says("/stop")
    assert len(end.bold[-1].split(", ")) == end.text.count("📖") == 8


async def test_a_theme_or_a_packs_order_chooses_the_words(telegram):
    ann = telegram.private_chat("Ann")
    assert "Animals" in (await ann.says("/snake Tiere de easy")).text
    assert {word.lower() for word in hidden(ann)} <= set(theme("de", "animals"))
    await ann.says("/stop")
    await ann.presses("Play again")
    assert ann.state.choice == Choice("de", Pack("animals"), "easy")

    words = [word.upper() for word in theme("en", "food") if len(word) == 5][:16]
    options = PuzzleOptions(Pack("mine", tuple((word, "") for word in words)), in_order=True)
    puzzle = await Snake().draw_puzzle(
        Draw(telegram.app.world, "en", Random(1), words[:8], options)
    )
    assert puzzle.answer == ", ".join(words[8:])


async def test_typed_words_make_a_sheet_whose_list_comes_before_its_key(telegram):
    ann = telegram.private_chat("Ann")
    reply = await ann.says("/snake straight\nParty words:\ncake - sweet\ncandle\n42\nCake")
    for said in ("2 words", "“Party words:” for a heading", "cake, candle", "2 entries"):
        assert said in reply.text
    words = [a + b for a in lexicon("en").answers(5)[:20] for b in lexicon("en").answers(6)[:10]]
    pages = printed(await ann.says("/snake " + ", ".join(words)))
    before_key = " ".join(takewhile(lambda page: "Answers" not in page, pages))
    assert all(word.upper() in before_key for word in words)


def test_options_and_talk_are_told_from_lists():
    for options in ("easy, de", "hard tricky", "norm #anim en", "pack=x, foo, bar", "ANIMALS"):
        assert options_and_list(options) == (options, "")
    for options, listed in [
        ("", "cake, candle"),
        ("", "hard, soft, warm"),
        ("", "food\nwater\nshelter"),
        ("", "cake candle party"),
        ("", "food, animals, water"),
        ("", "ice cream, cake"),
        ("lowercase ", "cat, dog, bird"),
        ("сложно de ", "Torte, Kerze"),
        ("easy: ", "cake, candle"),
    ]:
        assert options_and_list(options + listed) == (options, listed)
    for language, talk in [
        ("en", "one more round please"),
        ("en", "ok, good game"),
        ("en", "Wordle 3/6\n🟩🟩🟩🟩🟩"),
        ("ru", "давайте ещё разок"),
        ("de", "noch eine Runde"),
        ("nl", "ja, nog een potje"),
        ("hu", "még egy kör"),
    ]:
        assert not is_list(talk, language), talk
    for listed in ("one two three", "the, and, you, we", "cat - a pet that purrs.\ndog: it barks."):
        assert is_list(listed, "en"), listed


@pytest.mark.parametrize(("level", "ranked"), [("easy", False), ("normal", True)])
async def test_the_easy_grid_earns_no_global_points(telegram, level, ranked):
    ann = telegram.private_chat("Ann")
    await ann.says(f"/snake {level}")
    await ann.says(ann.state.hunt.missing[0])
    await ann.says("/stop")
    assert ("You are #1" in (await ann.says("/top")).text) is ranked


async def test_found_and_missed_words_are_shown_with_their_accents(telegram):
    ann = telegram.private_chat("Ann", "es")
    await ann.says("/pack casa\nárbol\nsalón\ncajón\nsofá\njardín\nbalcón\nbaúl")
    await ann.says("/snake pack=casa easy")
    found, missed, *_ = (lexicon("es").spelt(word.lower()).upper() for word in hidden(ann))
    assert f"✅ {found}" in (await ann.says(found)).text
    assert missed in (await ann.says("/stop")).text
