"""Accents and apostrophes may be typed or left out, and every result spells its word properly."""

import unicodedata

import pytest

from bot.games.letters import game as letters
from bot.games.quiz import game as quiz
from engines.letters import Deal, Jumble
from engines.quiz import Course, Question
from tests.games.guesses import playing
from wordlists.words import Pack, WordChoice, words_of

WORDS = {"es": "árbol", "pt": "maçã", "fr": "cœur", "it": "città", "uk": "сім'я"}
each_language = pytest.mark.parametrize(("code", "word"), WORDS.items())


def typings(code, word):
    return [words_of(code).read(word), unicodedata.normalize("NFD", word.replace("'", "’"))]


@each_language
@pytest.mark.parametrize("game", ["wordle", "words"])
async def test_a_guessed_word(telegram, code, word, game):
    for number, typed in enumerate(typings(code, word)):
        player = await playing(telegram, f"{typed} {code} {game}", f"Ann{number}")
        assert f"🎉 {word.upper()} it is!" in (await player.says(typed)).text


@each_language
async def test_a_word_of_letters(telegram, monkeypatch, code, word):
    plain = words_of(code).read(word)

    async def deal(*_):
        own = Pack("mine", (("unused", ""),))
        return Jumble(WordChoice(code, own), Deal(plain, plain[::-1], (plain,)))

    monkeypatch.setattr(letters, "_deal", deal)
    [ann] = telegram.group("Ann")
    for typed in typings(code, word):
        await ann.says(f"/letters {code}")
        result = (await ann.says(typed)).text
        assert f"✅ {word.upper()} " in result
        assert f"The word was {word.upper()}." in result


@each_language
async def test_a_word_of_the_quiz(telegram, monkeypatch, code, word):
    words = words_of(code)
    question = Question(words.read(word), words.shown(words.read(word)), "A clue")
    monkeypatch.setattr(quiz, "deal", lambda *_: Course((question,)))
    monkeypatch.setattr(quiz, "askable", lambda _: [question])
    [ann] = telegram.group("Ann")
    for typed in typings(code, word):
        await ann.says(f"/quiz {code}")
        assert f"✅ {word.upper()} " in (await ann.says(typed)).text
