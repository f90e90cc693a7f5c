"""Which spellings of a place's name count as the same."""

import re

from wordlists.language import Language

# Letters of foreign names that neither Unicode nor `Language.normalise` takes apart.
_FOREIGN = str.maketrans({"đ": "d", "ð": "d", "þ": "th", "ħ": "h", "ə": "a", "ǝ": "a"})
_PLAIN = str.maketrans("äáéíöóőüúűэй", "aaeiooouuuеи") | {ord("ß"): "ss"}
_UMLAUTS_WRITTEN_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_SHORT_FORMS = {"saint": "st", "sankt": "st", "sint": "st", "fort": "ft", "mount": "mt"}
_SHORTENED = re.compile("saint|sankt|sint|^fort|^mount")
_E_AFTER_VOWEL = re.compile("(?<=[aou])e+")
# Unicode counts these apostrophes as letters.
_APOSTROPHES = "ʹʺʻʼʽʾʿ"


def name_key(language: Language, typed: str) -> str:
    """The letters of a name. It is empty if the name has a digit or a letter of another script."""
    text = language.normalise(typed.replace(" ", "").replace("-", "")).translate(_FOREIGN)
    if language.spells(text):
        return text
    key = "".join(sign for sign in text if sign.isalnum() and sign not in _APOSTROPHES)
    return key if language.spells(key) else ""


def plain(key: str) -> str:
    """A key as it is typed without the language's own accents."""
    return key.translate(_PLAIN)


def sort_key(key: str) -> str:
    """What all spellings of a name have in common, and what the data files are sorted by."""
    return _E_AFTER_VOWEL.sub("", shortened(plain(key)))


def is_spelling_of(language: Language, key: str, name: str) -> bool:
    """Whether a typed key is this name, with its accents, without them, or with ü as ue."""
    spellings = (name, name.lower().translate(_UMLAUTS_WRITTEN_OUT))
    return shortened(plain(key)) in (shortened(plain(name_key(language, s))) for s in spellings)


def shortened(letters: str) -> str:
    """A key with Saint as St, Fort as Ft and Mount as Mt."""
    return _SHORTENED.sub(lambda match: _SHORT_FORMS[match[0]], letters)
