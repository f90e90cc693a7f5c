"""Tells what people say around a game from what they mean as a move."""

import re
import unicodedata
from functools import cache
from pathlib import Path

from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon

_FOLDER = Path(__file__).parent / "data" / "talk"
_LONGEST = 100
"""A longer text is no one word, and the patterns below would be slow on it."""
_LAUGH = re.compile(
    r"[abmpw]*u?[aeiou]?(?:h+[aeiou]+){2,}h*|[ah]*hah[ah]*|l[ol]+l"
    r"|[абвмп]*у?[аеио]?(?:х+[аеиоы]+){2,}х*|[ахпз]*хах[ахпз]*|л[ол]+л"
)
_REPEATED = re.compile(r"(.)(?=\1)")
_ACCENTS = re.compile("[\u0300-\u036f]")
# Three of a letter inside a word may be a compound's, as in Schifffahrt, or a slip of the finger.
_DRAWN_OUT = re.compile(r"([^\W\d])\1\1(?:\1|$)")
_SAID_OVER = re.compile(r"(.{2,}?)\1+")
_SMILEY = re.compile(
    r"(?:[:;=][-']?(?:[()DPp3*/|]+|[oO])|<3+|\^[_.-]?\^|-_+-|(?<!\w)(?:[xX]D+|[oO]_[oO]|\+1))(?!\w)"
)
_AROUND_A_WORD = "\"'`“”„«»‘’‚‹›()[]{}.,!?…:;*_~—– \n\t"


def is_talk(code: str, typed: str) -> bool:
    """Whether it is a greeting, thanks, assent, a laugh or an exclamation, however spelled."""
    if is_listed(code, typed) or _SMILEY.fullmatch(typed.strip()):
        return True
    word = _word(code, typed)
    # GOD is no stretched GOOD, and HOHE no laugh: a dictionary word stands for itself.
    return _resembles_talk(code, word) and word not in lexicon(code).accepted


def is_listed(code: str, typed: str) -> bool:
    """Whether it is a word of talk just as the language's list has it."""
    word, listed = _word(code, typed), _words(code)
    return word in listed or ("!" in typed and f"{word}!" in listed)


def is_laugh(code: str, typed: str) -> bool:
    """Whether it is HAHA, LOL or the like, which nobody means as a word though it may be one."""
    return is_talk(code, typed) and bool(_LAUGH.fullmatch(_word(code, typed)))


def undecorated(typed: str) -> str:
    """Without the quotes, brackets, dots, smileys and emoji that people put around a word.

    Text that is nothing but those stays as it is, since coloured circles can be a code.
    """
    if typed.isalpha():
        return typed
    text = _SMILEY.sub(" ", typed) if len(typed) < _LONGEST else typed
    text = text.strip(_AROUND_A_WORD + "".join(filter(_is_emoji, set(text))))
    # What looks like a smiley between two words is part of the text.
    return (text if text in typed else typed.strip()) or typed


def _is_emoji(character: str) -> bool:
    return unicodedata.category(character) in ("So", "Sk", "Cf", "Me") or character == "\ufe0f"


def _word(code: str, typed: str) -> str:
    return LANGUAGES[code].letters_of(undecorated(typed)) if len(typed) < _LONGEST else ""


def _resembles_talk(code: str, word: str) -> bool:
    outline = _outline(word)
    once = repeated[1] if (repeated := _SAID_OVER.fullmatch(outline)) else outline
    is_known = not _outlines(code).isdisjoint((outline, once))
    return is_known or bool(_LAUGH.fullmatch(word) or _DRAWN_OUT.search(word))


def _outline(word: str) -> str:
    """Without the accents that people leave out, and the letters that they repeat."""
    parts = unicodedata.normalize("NFD", word.replace("ß", "s"))
    return _REPEATED.sub("", _ACCENTS.sub("", parts))


@cache
def _words(code: str) -> frozenset[str]:
    path = _FOLDER / f"{code}.txt"
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    words = (word for line in lines for word in line.partition("#")[0].split())
    return frozenset(LANGUAGES[code].normalise(word) + "!" * word.endswith("!") for word in words)


@cache
def _outlines(code: str) -> frozenset[str]:
    """English talk is borrowed in every language."""
    return frozenset(map(_outline, _words(code) | _words("en")))
