"""Reads the words, and their language, that follow /teach, /forget, /word and /shared."""

import re

from bot.chat.scene import Refusal, Scene
from bot.games.chain.state import NAME
from bot.store import games
from wordlists.language import Language
from wordlists.languages import LANGUAGES

MOST_WORDS = 20


def usual_language(scene: Scene) -> Language:
    """That of the word chain being played here, or else the chat's."""
    chains = (game for game in games.live(scene.db, scene.place) if game.game == NAME)
    return LANGUAGES[next((game.seating.language for game in chains), scene.chat.language)]


def read_words(scene: Scene, text: str, command: str) -> tuple[Language, list[str]]:
    """A language's code may come first, as in `/teach de Fernweh`."""
    _, typed = scene._, re.findall(r"[^\s,;]+", text)
    if not typed:
        raise Refusal(
            _("Put a word after the command, like this: /{command} WORD", command=command)
        )
    named = len(typed) > 1 and typed[0].lower() in LANGUAGES
    language = LANGUAGES[typed.pop(0).lower()] if named else usual_language(scene)
    if len(typed) > MOST_WORDS:
        raise Refusal(
            _.plural("At most {n} word at a time.", "At most {n} words at a time.", MOST_WORDS)
        )
    if not named and not _spells_any(language, typed):
        for other in LANGUAGES.values():
            if _spells_any(other, typed):
                raise Refusal(
                    _(
                        "For another language, put its code first: /{command} {code} WORD",
                        command=command,
                        code=other.code,
                    )
                )
    return language, list(dict.fromkeys(map(language.normalise, typed)))


def _spells_any(language: Language, typed: list[str]) -> bool:
    return any(language.spells(language.normalise(word)) for word in typed)
