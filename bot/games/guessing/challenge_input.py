"""Reads what the setter of a challenge sends: a secret, anywhere among a game's options."""

import re

from bot.chat.options import Options
from bot.chat.routes import INSTALLED
from bot.chat.scene import Refusal, Scene
from bot.games.guessing.game import GuessingGame
from bot.games.guessing.round import Round
from bot.locales.option_words import option_name, option_word
from bot.locales.speaker import lines
from wordlists.languages import LANGUAGES, find_language
from wordlists.lexicon import ANSWER_LENGTHS

_OPTIONS = ("hard", "unique", "bulls", "words")
_MODES = ("race", "reverse")
_NUMBER_OPTIONS = ("tries", "places", "colours", "colors", "letters")
_WORD_AND_NUMBER = re.compile(r"\b([^\W\d]+)[ =:]+\d+\b")
_NUMBER_AND_WORD = re.compile(r"\b\d\d? +([^\W\d]+)\b")


def guessing_games(scene: Scene) -> dict[str, GuessingGame]:
    listed = INSTALLED.listed_games
    return {name: game for name, game in listed.items() if isinstance(game, GuessingGame)}


def names_a_secret(scene: Scene, text: str) -> bool:
    return bool(_possible_secrets(scene, _without_numbers(text)[1]))


def read_challenge(scene: Scene, text: str) -> tuple[GuessingGame, Round]:
    secret, others = _split(scene, text)
    games = guessing_games(scene)
    named = [word for word in others if word in games]
    is_word = secret[:1].isalpha()
    game = games[
        named[0] if named else "wordle" if is_word and "words" not in others else "mastermind"
    ]
    options = Options(scene, " ".join(word for word in others if word not in games))
    rules = game.rules_for(scene, options, secret)
    options.finish()
    if rules.mode:
        mode = option_word(scene.chat.language, rules.mode)
        raise Refusal(scene._("A challenge can’t be played as “{option}”.", option=mode))
    try:
        return game, Round(rules, game.read(scene, rules, secret), setter=scene.user.id)
    except Refusal as refusal:
        if not is_word or any(map(find_language, others)):
            raise
        tip = scene._("For another language, add its code: {codes}", codes=" · ".join(LANGUAGES))
        raise Refusal(lines(refusal.reason, tip)) from None


def _split(scene: Scene, text: str) -> tuple[str, list[str]]:
    """The secret is the longest word that is no option. Among options alone, it is the last."""
    numbers, words = _without_numbers(text)
    free = _possible_secrets(scene, words)
    free = free or [word for word in words if word.lower() not in LANGUAGES][-1:]
    free = [word for word in free if _name(word) not in _MODES] or free
    spaced_out = all(len(word.strip(",.!\ufe0f\u20e3")) == 1 for word in free)
    secret = free if spaced_out else [max(free, key=len)]
    for word in secret:
        words.remove(word)
    return "".join(secret), [*map(_name, words), *numbers]


def _without_numbers(text: str) -> tuple[list[str], list[str]]:
    """Options such as "tries=3" or "3 tries", and the other words."""
    numbers = []
    for pattern in (_WORD_AND_NUMBER, _NUMBER_AND_WORD):
        for found in pattern.finditer(text):
            if _name(found[1]) in _NUMBER_OPTIONS:
                numbers.append(found[0])
                text = text.replace(found[0], " ", 1)
    return numbers, text.split()


def _possible_secrets(scene: Scene, words: list[str]) -> list[str]:
    """СЛОВО and WORT can name an option, but without another word they are the secret."""
    free = [word for word in words if not _is_option(scene, _name(word))]
    return free or [word for word in words if _is_second_spelling(word)]


def _is_second_spelling(word: str) -> bool:
    typed = word.lower().rstrip(",.!")
    in_help = {option_word(code, _name(word)) for code in LANGUAGES}
    return _name(word) == "words" and typed not in in_help and len(typed) in ANSWER_LENGTHS


def _is_option(scene: Scene, name: str) -> bool:
    return name in _OPTIONS or name in guessing_games(scene) or bool(find_language(name))


def _name(word: str) -> str:
    return option_name(word.rstrip(",.!"))
