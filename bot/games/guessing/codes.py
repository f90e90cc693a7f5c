"""Mastermind's codes as people type them: in digits, in coloured circles or in words."""

import re
import unicodedata
from functools import cache

from bot.games.guessing.round import Rules
from wordlists.languages import LANGUAGES

# Black and white are the pegs', and Unicode has only seven other circles.
COLOURS = dict(zip("1234567890", "🔴🟠🟡🟢🔵🟣🟤🩷🩵🩶", strict=True))
_AS_DIGITS = str.maketrans({colour: digit for digit, colour in COLOURS.items()})
_BETWEEN = re.compile(r"[\s,.!\-\u200b-\u200f\u2060\ufe0f\ufeff\u20e3]")
_WORD = re.compile(r"[^\W\d_]+")
_DIGITS_IN_GROUPS = re.compile(r"\d\d[\s,.\-]|[\s,.\-]\d\d|^-")


def in_colours(rules: Rules, code: str) -> str:
    return "".join(COLOURS[digit] for digit in code) if rules.symbols and not rules.digits else ""


def digits_of(text: str) -> str:
    """1122 from "1 1 2 2", keycaps or coloured circles. Anything else stays as it is."""
    return _BETWEEN.sub("", unicodedata.normalize("NFKC", text)).translate(_AS_DIGITS)


def is_typed_as_code(text: str) -> bool:
    """Digits run together or all apart. Times, dates and prices, such as 12.34, are neither."""
    return not _DIGITS_IN_GROUPS.search(unicodedata.normalize("NFKC", text).strip(" .!"))


def from_names(language: str, text: str) -> str:
    """1155 from "red, red, blue and blue", in any language. "" if anything else is in it."""
    words, code = _WORD.findall(unicodedata.normalize("NFC", text).lower()), ""
    if not words or any(map(str.isdigit, text)):
        return ""
    names = _names(language)
    while words:
        # A name may have two words, as "light blue" has.
        length = 2 if " ".join(words[:2]) in names else 1
        if (digit := names.get(" ".join(words[:length]))) is None:
            return ""
        code, words = code + digit, words[length:]
    return code


@cache
def _names(first: str) -> dict[str, str]:
    """Each name's digit, and "" for a word such as "and". The `first` language wins a clash."""
    return {
        name: key if key in COLOURS else ""
        for language in (*LANGUAGES.values(), LANGUAGES[first])
        for key in language.table("colours")
        for name in language.words("colours", key)
    }
