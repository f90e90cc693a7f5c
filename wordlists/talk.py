"""Tells what people say around a game from what they mean as a move."""

import re
import unicodedata
from collections.abc import Collection
from functools import cache

from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon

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
# The start of l'arbre, d'eau or un'ape is a word of its own, which may be filler.
_ELIDED = r"(?i:[lds]|un)['’](?=\w\w)"
_PIECE = re.compile(rf"{_ELIDED}|[^\s,.…:;]+[,.…:;]?")
_SYMBOL = r"(?:\w[^\w\s]{0,2}|[^\w\s]{1,3})"
_ONE_WORD = re.compile(rf"(?!{_ELIDED})[^\s,.…:;]+|(?:{_SYMBOL}[ ,]+){{1,24}}{_SYMBOL}")
_AROUND_A_WORD = "\"'`“”„«»‘’‚‹›()[]{}.,!?¡¿…:;*_~—– \n\t"


def is_talk(code: str, typed: str) -> bool:
    """Whether it is a remark, such as a greeting, a laugh or a function word, however spelled."""
    if is_listed(code, typed) or _SMILEY.fullmatch(typed.strip()):
        return True
    word = _word(code, typed)
    # GOD is no stretched GOOD, and HOHE no laugh: a dictionary word stands for itself.
    return _resembles_talk(code, word) and word not in lexicon(code).accepted


def is_listed(code: str, typed: str) -> bool:
    """Whether it is a remark just as the language's lists have it."""
    word, listed = _word(code, typed), _words(code, "talk", "doubtful", "chatter")
    return word in listed or ("!" in typed and f"{word}!" in listed)


def is_doubtful(code: str, typed: str) -> bool:
    """Whether it is a remark that people also mean as a move: GREAT, but not "Great!"."""
    return _word(code, typed) + "!" * ("!" in typed) in _words(code, "doubtful", "chatter")


def is_passing(code: str, typed: str) -> bool:
    """Whether it says "no idea" or the like."""
    return _word(code, typed) in _words(code, "passing")


def is_laugh(code: str, typed: str) -> bool:
    """Whether it is HAHA, LOL or the like, which nobody means as a word though it may be one."""
    return bool(_LAUGH.fullmatch(_word(code, typed))) and is_talk(code, typed)


def is_one_word(text: str) -> bool:
    """A code or a word that is spelt out with spaces, such as "1 2 3 4", is one word too."""
    return len(text) < _LONGEST and bool(_ONE_WORD.fullmatch(text))


def without_filler(codes: Collection[str], typed: str) -> list[str]:
    """The text with some or all of the filler at its ends cut off, the longest first."""
    pieces = list(_PIECE.finditer(typed)) if len(typed) < _LONGEST else []
    said = [piece[0] for piece in pieces]
    starts = _filler_lengths(codes, said, "before")
    ends = [len(said) - length for length in _filler_lengths(codes, said, "after")]
    spans = [(start, end) for start in starts for end in ends if 0 < end - start < len(said)]
    spans.sort(key=lambda span: (span[0] - span[1], -span[0]))
    readings = (typed[pieces[start].start() : pieces[end - 1].end()] for start, end in spans)
    return [reading.rstrip(",.…:;") for reading in readings]


def _filler_lengths(codes: Collection[str], said: list[str], side: str) -> list[int]:
    """Each number of words on this side, "before" or "after", that are nothing but filler."""
    lengths = [0]
    for length in range(1, len(said)):
        runs = (
            said[shorter:length] if side == "before" else said[-length : len(said) - shorter]
            for shorter in lengths
        )
        if any(_is_filler(code, " ".join(run), side) for run in runs for code in codes):
            lengths.append(length)
    return lengths


def _is_filler(code: str, text: str, side: str) -> bool:
    """Emoji and laughs are filler in every language, and "ummm" is as good as "um".

    So is a remark that a comma sets off ("easy, apple"), or that is no word ("apple btw").
    """
    word = _word(code, text)
    lists, is_set_off = lexicon(code), side == "before" and text[-1] in ",.…:;!"
    if (is_set_off or word not in lists.accepted) and is_talk(code, text):
        return True
    is_stretched = _outline(word) in _outlines(code, side) and word not in lists.familiar
    is_emoji = all(map(_is_emoji, text.rstrip(",.…:;")))
    return word in _words(code, side) or is_stretched or is_emoji or is_laugh(code, text)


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
    # English talk is borrowed in every language.
    is_known = any(_outlines(each, "talk", "doubtful") & {outline, once} for each in (code, "en"))
    return is_known or bool(_LAUGH.fullmatch(word) or _DRAWN_OUT.search(word))


def _outline(word: str) -> str:
    """Without the accents that people leave out, and the letters that they repeat."""
    parts = unicodedata.normalize("NFD", word.replace("ß", "s"))
    return _REPEATED.sub("", _ACCENTS.sub("", parts))


@cache
def _words(code: str, *keys: str) -> frozenset[str]:
    language = LANGUAGES[code]
    words = (word for key in keys for word in language.words("talk", key))
    return frozenset(language.letters_of(word) + "!" * word.endswith("!") for word in words)


@cache
def _outlines(code: str, *keys: str) -> frozenset[str]:
    return frozenset(map(_outline, _words(code, *keys)))
