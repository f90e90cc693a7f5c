"""Reads the words that follow /teach, /forget, /word and /shared, and which list they are for."""

import re

from bot.chat.game_steps import state_of
from bot.chat.scene import Refusal, Scene
from bot.games.chain.offer import Offer, in_other_layout
from bot.games.chain.state import NAME, Chain
from bot.locales.option_words import option_word
from bot.store import games
from wordlists.languages import LANGUAGES
from wordlists.places import KINDS
from wordlists.words import Pack, Words, words_of

MOST_WORDS = 20


def running_chain(scene: Scene) -> Chain | None:
    chains = (game for game in games.live(scene.db, scene.place) if game.game == NAME)
    return next((state_of(game) for game in chains), None)


def usual_source(scene: Scene) -> Words:
    """That of the word chain being played here if it can be taught, or else a dictionary."""
    if not (chain := running_chain(scene)):
        return words_of(scene.chat.language)
    return words_of(chain.code) if chain.source.is_closed else chain.source


def source_of(key: str) -> Words | None:
    """From `Words.key`, for a dictionary or for places."""
    code, _, kind = key.partition("/")
    if code not in LANGUAGES or kind not in ("", *KINDS):
        return None
    return words_of(code, Pack(kind) if kind else None)


def kind_of_places(scene: Scene, typed: str) -> str | None:
    names = {option_word(scene.chat.language, kind): kind for kind in KINDS}
    return typed.lower() if typed.lower() in KINDS else names.get(typed.lower())


def read_words(
    scene: Scene, text: str, command: str, *, places: bool = True
) -> tuple[Words, list[Offer]]:
    """A language or a kind of places may come first: `/teach de Fernweh`, `/word cities Ulm`."""
    _, source = scene._, usual_source(scene)
    code, pack, named = source.language.code, source.pack if places else None, False
    first, rest = _first_word(text)
    if rest and first.lower() in LANGUAGES:
        code, pack, named, text = first.lower(), None, True, rest
        first, rest = _first_word(text)
    if rest and places and (kind := kind_of_places(scene, first)):
        pack, text = Pack(kind), rest
    source = words_of(code, pack)
    typed = re.findall(r"[^\s,;][^\n,;]*" if pack else r"[^\s,;]+", text)
    if not typed:
        raise Refusal(
            _("Put a word after the command, like this: /{command} WORD", command=command)
        )
    if len(typed) > MOST_WORDS:
        raise Refusal(
            _.plural("At most {n} word at a time.", "At most {n} words at a time.", MOST_WORDS)
        )
    if not _spells_any(source, typed):
        if meant := in_other_layout(source, text):
            raise Refusal(_("Did you mean {word}?", word=source.shown(meant)))
        for other in () if named else LANGUAGES:
            if _spells_any(words_of(other), typed):
                raise Refusal(
                    _(
                        "For another language, put its code first: /{command} {code} WORD",
                        command=command,
                        code=other,
                    )
                )
    offers = (Offer.read(source, one) for one in typed)
    return source, list({offer.word: offer for offer in offers}.values())


def _first_word(text: str) -> tuple[str, str]:
    first, *rest = re.split(r"[\s,;]+", text.strip(" \n,;"), maxsplit=1)
    return first, "".join(rest)


def _spells_any(source: Words, typed: list[str]) -> bool:
    return any(source.language.spells(source.letters(word)) for word in typed)
