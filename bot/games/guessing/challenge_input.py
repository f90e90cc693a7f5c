"""Reads what the setter of a challenge sends: a secret, anywhere among a game's options."""

import re

from bot.chat.options import Options
from bot.chat.scene import Refusal, Scene
from bot.games.guessing.game import GuessingGame
from bot.games.guessing.round import Round
from bot.locales.speaker import lines
from wordlists.languages import LANGUAGES, find_language

_OPTIONS = ("hard", "unique", "bulls", "words")
_NUMBER_OPTION = re.compile(r"\b(?:tries|places|colou?rs|letters)[ =:]+\d+\b", re.IGNORECASE)


def guessing_games(scene: Scene) -> dict[str, GuessingGame]:
    listed = scene.world.routes.listed_games
    return {name: game for name, game in listed.items() if isinstance(game, GuessingGame)}


def names_a_secret(scene: Scene, text: str) -> bool:
    return not all(_is_option(scene, word) for word in _NUMBER_OPTION.sub("", text).split())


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
        raise Refusal(scene._("A challenge can’t be played as “{option}”.", option=rules.mode))
    try:
        return game, Round(rules, game.read(scene, rules, secret), setter=scene.user.id)
    except Refusal as refusal:
        if not is_word or any(map(find_language, others)):
            raise
        tip = scene._("For another language, add its code: {codes}", codes=" · ".join(LANGUAGES))
        raise Refusal(lines(refusal.reason, tip)) from None


def _split(scene: Scene, text: str) -> tuple[str, list[str]]:
    """The secret is the longest word that is no option. Among options alone, it is the last."""
    numbers, words = _NUMBER_OPTION.findall(text), _NUMBER_OPTION.sub("", text).split()
    free = [word for word in words if not _is_option(scene, word)]
    free = free or [word for word in words if word.lower() not in LANGUAGES][-1:]
    spaced_out = all(len(word.strip(",.!\ufe0f\u20e3")) == 1 for word in free)
    secret = free if spaced_out else [max(free, key=len)]
    for word in secret:
        words.remove(word)
    return "".join(secret), [word.lower() for word in words + numbers]


def _is_option(scene: Scene, word: str) -> bool:
    word = word.lower().rstrip(",.!")
    return word in _OPTIONS or word in guessing_games(scene) or bool(find_language(word))
