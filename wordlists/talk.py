"""Tells what people say around a game from what they mean as a move."""

import re
import unicodedata
from functools import cache
from pathlib import Path

from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon

_FOLDER = Path(__file__).parent / "data" / "talk"
_LAUGH = re.compile(
    r"[abmpw]*u?[aeiou]?(?:h+[aeiou]+){2,}h*|[ah]*hah[ah]*|l[ol]+l|[абвп]*[ах]*(?:х+[аеиы]+){2,}[ах]*"
)
_REPEATS = re.compile(r"(.)\1+")
_SMILEY = re.compile(r"\s*[:;=][-']?[()DPp3*]+$|\s+[xX]D+$")
_AROUND_A_WORD = "\"'`“”„«»‘’‚‹›()[]{}.,!?…:;*_~ \n\t"


def is_talk(code: str, typed: str) -> bool:
    """Whether it is a greeting, thanks, assent, a laugh or an exclamation, however stretched."""
    word = LANGUAGES[code].normalise(typed)
    if word in _words(code):
        return True
    # GOD is no stretched GOOD, and HOHE no laugh: a dictionary word stands for itself.
    resembles = _squeezed(word) in _squeezed_words(code) or _LAUGH.fullmatch(word)
    return bool(resembles) and word not in lexicon(code).accepted


def undecorated(typed: str) -> str:
    """Without the quotes, brackets, dots, smileys and emoji that people put around a word.

    Text that is nothing but those stays as it is, since coloured circles can be a code.
    """
    text = typed.strip()
    text = _SMILEY.sub("", text) if len(text) < 100 else text
    text = text.strip(_AROUND_A_WORD + "".join(filter(_is_emoji, set(text))))
    return text or typed


def _is_emoji(character: str) -> bool:
    return unicodedata.category(character) in ("So", "Sk", "Cf", "Me") or character == "\ufe0f"


def _squeezed(word: str) -> str:
    return _REPEATS.sub(r"\1", word)


@cache
def _words(code: str) -> frozenset[str]:
    path = _FOLDER / f"{code}.txt"
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    words = (word for line in lines for word in line.partition("#")[0].split())
    return frozenset(map(LANGUAGES[code].normalise, words))


@cache
def _squeezed_words(code: str) -> frozenset[str]:
    return frozenset(map(_squeezed, _words(code)))
