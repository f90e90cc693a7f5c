"""Themes, packs, meanings and spelling tips in the guessing games."""

from random import Random

import pytest

from bot.chat.puzzle import Draw, PuzzleOptions
from bot.games.guessing.judging import from_latin_keyboard, with_accents
from bot.games.guessing.round import masked_note
from bot.games.mastermind import Mastermind
from bot.games.wordle import Wordle
from bot.store import packs
from tests.games.guesses import challenged, playing, rows
from wordlists.meanings import meaning
from wordlists.themes import theme
from wordlists.words import Pack, words_of

ENTRIES = (
    ("ice cream", "Ice-cream is <cold>"),
    ("zorblatt", "a monster"),
    ("ox", "too short"),
    ("pineapple", ""),
    ("cat", "purrs"),
)


async def give_pack(player, entries=ENTRIES, name="mine"):
    write = packs.save(player.chat.id, Pack(name, entries), language="en", maker=1, token=name)
    await player.stage.app.db.commit(write)


async def test_a_theme_is_named_in_any_language_and_reaches_every_racer(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    panel = await ann.says("/wordle Tiere race")
    secret = ann.state.secret
    assert secret in theme("en", "animals")
    assert "Animals" in panel.text
    assert "Animals" in (await bob.privately.follows(panel.button("Join").url)).text

    sealed = await bob.privately.says("/stop")
    assert "📖" not in sealed.text
    await ann.says("/stop")
    for end in (ann.last, bob.privately.last):
        assert end.bold[-1] == secret.upper()
        assert f"📖 {meaning('en', secret)}" in end.text


async def test_a_pack_gives_secrets_guesses_and_notes(telegram):
    ann, bob = telegram.group("Ann", "Bob")
    await give_pack(ann)
    await give_pack(ann, (("ox", ""),), "tiny")
    assert "3 to 9 letters" in (await ann.says("/wordle pack=tiny")).text
    assert "Choose a length from: 3, 8, 9" in (await ann.says("/wordle pack=mine 5")).text

    await give_pack(ann, ENTRIES[:1] + ENTRIES[2:], "one")
    await ann.says("/wordle pack=one 8")
    assert ann.state.secret == "icecream"
    assert "💡 ••• is <cold> · Ann −3" in (await ann.says("/hint")).text
    end = await bob.says("ice cream")
    assert end.bold[-1] == "ICE CREAM"
    assert "📖 Ice-cream is <cold>" in end.text
    assert (end.text.count("<cold>"), "💡 Ann −3" in end.text) == (1, True)

    secrets = []
    for _ in range(4):
        await ann.says("/wordle pack=mine")
        secrets.append(ann.state.secret)
        if secrets[-1] == "icecream":
            assert "ZORBLATT" in rows(await ann.says("zorblatt"))[0]
        await ann.says("/stop")
    assert sorted(secrets) == ["cat", "icecream", "pineapple", "zorblatt"]


@pytest.mark.parametrize(
    ("code", "entry", "note", "masked"),
    [
        ("de", "Gabel", "die GABEL, Mistgabeln", "die •••, Mist•••n"),
        ("ru", "елка", "Ёлка в лесу", "••• в лесу"),
        ("en", "cat", "music at a cat’s home", "music at a •••’s home"),
        ("en", "cafe", "Café.", ""),
    ],
)
def test_a_note_never_names_its_secret(code, entry, note, masked):
    words = words_of(code, Pack("mine", ((entry, note),)))
    assert masked_note(words, words.read(entry)) == masked


async def test_a_daily_follows_its_options():
    wordle, mine = Wordle(), PuzzleOptions(Pack("mine", ENTRIES), in_order=True, hard=True)
    earlier, meanings = [], []
    for _ in range(6):
        puzzle = await wordle.draw_puzzle(Draw(None, "en", Random(1), earlier, mine))
        earlier.append(puzzle.answer)
        meanings.append(wordle.meaning_of(puzzle))

    assert earlier == ["ICE CREAM", "ZORBLATT", "PINEAPPLE", "CAT", "ICE CREAM", "ZORBLATT"]
    assert meanings[1:4] == ["a monster", meaning("en", "pineapple") or "", "purrs"]
    assert wordle.state_in(puzzle).rules.hard
    assert wordle.puzzles_in("en", mine) == 4
    food = [word for word in theme("de", "food") if len(word) == 5]
    assert wordle.puzzles_in("de", PuzzleOptions(Pack("food"))) == len(food)
    assert wordle.puzzles_in("en", PuzzleOptions(length=9)) == 0
    assert wordle.puzzles_in("en", PuzzleOptions(Pack("cities"))) == 0
    assert Mastermind().puzzles_in("en", mine) == 0


def test_the_word_that_was_meant_is_found():
    assert from_latin_keyboard(words_of("ru"), "K.,jdm") == "любовь"
    assert from_latin_keyboard(words_of("ru"), "ckjdj,") == "слово"
    assert from_latin_keyboard(words_of("ru"), "hello") is None
    assert with_accents(words_of("de"), "groesse", 5) == "größe"
    assert with_accents(words_of("hu"), "gyumolcs", 8) == "gyümölcs"
    assert with_accents(words_of("hu"), "o" * 4000, 5) is None


async def test_a_guess_from_the_wrong_keyboard_gets_a_tip_and_costs_nothing(telegram):
    ann, bob = await playing(telegram, "книга ru"), await playing(telegram, "Apfel de", "Bob")
    assert (await ann.says("ckjdj")).text == "Did you mean СЛОВО?"
    assert (await bob.says("Tuer")).text.endswith("Ä Ö Ü ß\nDid you mean TÜR?")
    assert "GRÖẞE?" in (await bob.says("Groesse")).text
    assert (await bob.says("Wasser")).text == "That has 6 letters, and I need 5."
    assert ann.state.guesses == bob.state.guesses == ()


async def test_a_challenge_takes_options_in_any_language(telegram):
    ann = telegram.private_chat("Ann")
    for text, secret, heading in [
        ("schwer Apfel немецкий попытки=3", "apfel", "🇩🇪 · hard mode · 0/3"),
        ("слово сложно ru", "слово", "Wordle · Challenge by Setter · 🇷🇺 · hard mode"),
        ("Wörter crane", "crane", "Mastermind"),
        ("быки 0527", "0527", "no repeats"),
    ]:
        assert heading in (await ann.follows(await challenged(telegram, text))).text
        assert ann.state.secret == secret
