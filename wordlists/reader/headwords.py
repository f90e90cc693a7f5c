"""Reads a cell as a dictionary's entry: a headword, and what stands around it."""

import re
import unicodedata
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from wordlists.language import Language
from wordlists.languages import every_languages_words
from wordlists.lexicon import lexicon

BREAK = "\u2028"
"""Stands for a line break within a cell."""
BRACKETS = re.compile(r"\((?:[^()]|\([^()]{0,99}\)){0,999}+\)|\[[^\[\]]{0,99}\]|\{[^{}]{0,99}\}")
ENDING = re.compile(r'[-–¨"]{1,3}(?:\(e\))?[^\W\d]{0,3}|[À-ÿ]?[-–/¨]{1,2}[^\W\d]{0,3}')
"""A plural as dictionaries shorten it: -n, -¨e, ä-er."""

_BULLET = re.compile(
    r"""(?: [-*+–—>]\s+(?:\[[ xX]?\]\s+)?        # A dash, or a Markdown task.
      | [-–—](?=[^\W\d_]{2})
      | [•·‣\u2190-\u2bff\uf0a7\uf0b7\U0001f300-\U0001faff][\ufe0f\s]*  # Symbols and emoji.
      | \(?\d{1,7}(?:\.?\)|\.(?!\d))(?!\s*[,;|])\s*
      | \d{1,7}\ ?[-–—:]\s+
      | (?:[^\W\d_]\)|[a-z]\.)\s+
    )(?=\S)""",
    re.VERBOSE,
)
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,2}|`)([^*_`]+)\1")
_OPTIONAL_LETTERS = re.compile(r"(?<=\w)\(([a-zß-ÿа-я]{1,4})\)|\((\w+)\)(?=\w)")
_SLASHED_ENDING = re.compile(r"(?<=\w{3})/(?=[^\W\d]{1,2}$)")
"""As in bonito/a, where the "a" is neither a word nor an article."""
_REMARK = re.compile(rf"{BRACKETS.pattern}|(?<!\S)(?:/\S[^/]*/|\|[^|]+\|)(?!\S)")
_AFTER_HEADWORD = re.compile(rf"\s*[,;/{BREAK}]\s*| (?=[-¨]\S{{0,3}}$)")
_QUOTES = " \"'“”„«»‘’"


class Headword(NamedTuple):
    word: str
    note: str = ""
    article: str = ""


def read_cell(cell: str, language: Language, meaning: str = "") -> Headword:
    """The headword is played. The rest of the cell goes into the note, before its `meaning`."""
    if cell.isalpha():
        return Headword(cell, meaning)
    written = tidy(cell)
    text = _OPTIONAL_LETTERS.sub("", written)
    longer = _OPTIONAL_LETTERS.sub(r"\1\2", written)
    others = [longer if is_known(longer, language) else written] if text != written else []
    remarks = _REMARK.findall(text)
    article, text = _take_article(_REMARK.sub(" ", text).strip(), language)
    head, *forms = _AFTER_HEADWORD.split(_SLASHED_ENDING.sub(", -", text), maxsplit=1)
    words = head.split()
    while len(words) > 1 and _is_label(words[-1]):
        remarks.append(f"({words.pop()})")
    while len(words) > 1 and words[0].endswith(".") and _is_label(words[0]):
        remarks.append(f"({words.pop(0)})")
    word = " ".join(words).strip("¡¿?!… ")
    others += [part for form in forms for part in re.split(rf"\s*[,{BREAK}]\s*", form) if part]
    for parts in (others, remarks):
        if not article and (found := [part for part in parts if article_in(part, language)]):
            article = article_in(found[0], language)
            parts.remove(found[0])
    rest = ", ".join([with_article(article, word), *others] if article else others)
    if len(remarks) == 1 and not rest and not meaning:
        return Headword(word, remarks[0].removeprefix("(").removesuffix(")"))
    note = ": ".join(filter(None, [rest, " ".join([*remarks, meaning]).strip()]))
    return Headword(word, " ".join(note.split()), article)


def typed_headword(typed: str, language: Language, note_of: Callable[[str], str]) -> str:
    """The letters of the entry that a player typed as its list has it: "die Gabel, -n"; or ""."""
    word, rest, article = read_cell(typed[:200], language)
    letters = language.letters_of(word)
    # Anything more than an article must be in the entry's note, or it is talk about the word.
    more = rest.removeprefix(with_article(article, word)).strip(":,( )")
    return letters if more.lower() in note_of(letters).lower() else ""


def with_article(article: str, word: str) -> str:
    return f"{article}{word}" if article.endswith("'") else f"{article} {word}"


def article_in(text: str, language: Language) -> str:
    """The article that "die", "(f)" or "f." stands for in this language, or ""."""
    name = text.strip("(){}[] ").lower().replace(".", "").replace("’", "'")
    if name in language.words("lists", "articles"):
        return name
    return str(language.table("lists").get("genders", {}).get(name, ""))


def is_known(entry: str, language: Language) -> bool:
    """Whether the language's dictionary has every word of an entry."""
    lists = lexicon(language.code)
    words = re.split("[ -]", language.normalise(entry[:100]))
    if words[1:] and ("".join(words) in lists.accepted or "".join(words) in lists.hyphenated):
        return True
    return all(
        language.spells(word) and (word in lists.accepted or (len(word) < 3 and len(words) > 1))
        for word in words
    )


def is_explanation(text: str) -> bool:
    """Whether a text reads as a clue, and not as an entry such as "Rio de Janeiro"."""
    words = text.split()
    if len(words) > 1 and words[0].lower() in terms("particles"):
        return True
    return len(words) > 2 and not (words[0][0].isupper() and words[-1][0].isupper())


def is_grammar(text: str) -> bool:
    """Whether a text cannot be an entry of its own: "-n", "het" or "hat gesungen"."""
    first, _, rest = text.partition(" ")
    if rest:
        return first in terms("auxiliaries") and rest.islower()
    return first in terms("articles") or _is_label(first) or bool(ENDING.fullmatch(first))


def is_form_of(word: str, text: str) -> bool:
    """Whether a text holds the word or something like it, as a plural or an example does."""
    last, others = _plain_words(word)[-1:], _plain_words(text)
    return any(
        (other[0] == one[0] and SequenceMatcher(None, one, other).ratio() >= 0.6)
        or other[2:] == one  # A participle such as "gelopen".
        for one in last
        for other in others
    )


def tidy(cell: str) -> str:
    """A cell without the bullet, quotation marks and Markdown emphasis around it."""
    text = without_bullet(cell.strip(_QUOTES + BREAK))
    return _EMPHASIS.sub(r"\2", text).strip(_QUOTES)


def without_bullet(text: str) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


@cache
def terms(*keys: str) -> frozenset[str]:
    """Entries of `lists.toml` in every language, since a list need not be in the chat's."""
    return frozenset(word for key in keys for word in every_languages_words("lists", key))


def _take_article(text: str, language: Language) -> tuple[str, str]:
    """A noun's article and the rest. Particles such as "to" are dropped, and De Bilt stays."""
    found = _opening(language).match(text.replace("’", "'"))
    if not found or {text, text.lower()} & set(language.words("lists", "fixed")):
        return "", text
    first, rest = found[1], text[found.end() :]
    head = _AFTER_HEADWORD.split(rest, maxsplit=1)[0]
    if not head or head.count(" ") > 2:
        return "", text
    if article := article_in(first, language):
        return (article, rest) if first.islower() or is_known(head, language) else ("", text)
    return "", rest if is_known(head.split()[0], language) else text


@cache
def _opening(language: Language) -> re.Pattern[str]:
    """An article or a particle before a word: "die ", "der/die " or "l'"."""
    listed = [*language.words("lists", "articles"), *language.words("lists", "particles")]
    either = "|".join(map(re.escape, sorted(listed, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"({either})(?:(?:/\S+)? +|(?<=')(?=\w))", re.IGNORECASE)


def _is_label(word: str) -> bool:
    """Such as "adj." or the "f" of a feminine noun."""
    name = word.replace(".", "").lower() if word.endswith(".") else word * (len(word) == 1)
    return name in terms("labels")


def _plain_words(text: str) -> list[str]:
    """In small letters and without accents, so that Äpfel begins as Apfel does."""
    parted = unicodedata.normalize("NFD", text[:200].lower())
    return re.findall(r"\w{1,40}", "".join(c for c in parted if not unicodedata.combining(c)))
