"""Chooses a table's column of words, its language and the column of notes."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, cached_property, partial
from itertools import zip_longest

from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.reader import headwords
from wordlists.reader.headwords import article_in, has_letters, is_explanation, read_cell, terms
from wordlists.reader.loose import is_heading, script
from wordlists.reader.text import MOST_COLUMNS

MOSTLY = 0.6
"""A dictionary knows a column if it has this share of its words."""
_MOST_UNKNOWN = 0.3
_LOOKED_UP = 60
"""At most this many of a column's cells are looked up in each dictionary."""
_USUAL_LEAD = 0.1
"""Another dictionary must know this much more before it is preferred to the usual one."""
_NO_TEXT = re.compile(r"^\S*\d\S*$|^\S+://|^\S*[a-z][A-Z]\S*[a-z][A-Z]|[ɐ-˿θ]|^[\[/].*[\]/]$")
"""Numbers, ids, addresses and pronunciations."""


class Role(Enum):
    """What a header says of its column."""

    WORD = auto()
    NOTE = auto()
    LANGUAGE = auto()
    OTHER = auto()
    UNKNOWN = auto()


class Kind(Enum):
    """What a column's cells are."""

    ENTRIES = auto()
    SENTENCES = auto()
    ARTICLES = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Column:
    index: int
    name: str
    cells: Sequence[str]
    """Those of the first rows, with "" for an empty one."""

    @cached_property
    def filled(self) -> list[str]:
        return [cell[:200] for cell in self.cells if cell]

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(cell)) for cell in self.filled) / max(len(self.filled), 1)

    @cached_property
    def kind(self) -> Kind:
        if _language_of(self):
            return Kind.ARTICLES
        repeats = len(self.filled) > 3 and 2 * len(set(self.filled)) <= len(self.filled)
        if repeats or self.share(_is_text) <= 0.5:
            return Kind.OTHER
        return Kind.SENTENCES if self.share(_is_sentence) > 0.5 else Kind.ENTRIES

    @cached_property
    def known(self) -> dict[Language, float]:
        """How much of it each language's dictionary has."""
        return {language: self.known_in(language) for language in LANGUAGES.values()}

    def known_in(self, language: Language) -> float:
        cells = self.filled[:: 1 + len(self.filled) // _LOOKED_UP]
        known = sum(headwords.is_known(read_cell(cell, language).word, language) for cell in cells)
        return known / max(len(cells), 1)


@dataclass(frozen=True)
class Layout:
    """How a table is read. Columns are counted from 0."""

    language: Language
    is_doubtful: bool
    """Whether so few of the words are in this language's dictionary that it may be another."""
    word: int = 0
    note: int | None = None
    article: int | None = None
    choices: tuple[tuple[int, str], ...] = ()
    """Each column that could be the words, with its name or else its first cell."""


def choose(
    rows: Sequence[Sequence[str]],
    header: Sequence[str],
    asked: Language | None,
    usual: Language | None,
    chosen: int | None,
) -> Layout:
    """`rows` are the first of the table. The person may have `chosen` the column of words."""
    columns = columns_of(rows, header) or [Column(0, "", ())]
    possible = [one for one in columns if one.kind is Kind.ENTRIES and one.filled]
    possible = [one for one in possible if role_of(one.name) is not Role.OTHER] or possible
    if chosen is None:
        words = _word_column(possible, asked) if possible else _first_with_letters(columns)
    else:
        words = columns[chosen] if chosen < len(columns) else Column(chosen, "", ())
    articles = next((one for one in columns if one.kind is Kind.ARTICLES), None)
    hinted = LANGUAGES.get(language_named(words.name)) or _language_of(articles) or usual
    language = asked or max(words.known, key=lambda one: _standing(words, one, hinted))
    article = articles.index if articles else None
    choices = tuple((one.index, one.name or one.filled[0]) for one in possible)
    note = _note_column(words, columns, language)
    return Layout(language, _is_doubtful(words, language), words.index, note, article, choices)


def columns_of(rows: Sequence[Sequence[str]], header: Sequence[str] = ()) -> list[Column]:
    named = zip_longest(header[:MOST_COLUMNS], *(row[:MOST_COLUMNS] for row in rows), fillvalue="")
    return [Column(index, name, cells) for index, (name, *cells) in enumerate(named)]


def are_unlike(rows: Sequence[Sequence[str]]) -> bool:
    """Whether columns differ in kind, length, script or language. If not, all cells are words."""
    full = [one for one in columns_of(rows) if 2 * len(one.filled) > len(rows)]
    first, *others = full or columns_of(rows)[:1]
    return any(
        other.kind is not first.kind
        or other.share(is_explanation) - first.share(is_explanation) >= 0.5
        or other.share(lambda cell: " " in cell) - first.share(lambda cell: " " in cell) > MOSTLY
        or other.share(lambda cell: script(cell) != script(first.filled[0])) > MOSTLY
        or _differ_in_language(first, other)
        for other in others[:5]
    )


def is_header(cells: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether a row names the columns, and could hardly be a row of the list."""
    names = [cell for cell in cells if cell]
    roles = [role_of(name) for name in names]
    known = [role for role in roles if role is not Role.UNKNOWN]
    if len(names) < 2 or not known or roles in ([Role.WORD] * len(names), [Role.NOTE] * 2):
        return False
    if any(name[0].isdigit() for name in names) or (
        below and names[0] in terms("articles") and below[0][0] in terms("articles")
    ):
        return False
    if below and all(role_of(cell) is Role.LANGUAGE for cell in below[0] if cell):
        return False  # It is a list of languages.
    if len(known) > 1 and {Role.WORD, Role.LANGUAGE} & set(known) and set(known) != {Role.WORD}:
        return 2 * len(known) >= len(names) or len(below) > 1
    for column in columns_of(below, cells):
        if column.name.isalpha() and column.filled and not column.share(has_letters):
            return True  # A name stands above figures.
    # One known name is enough if it has a capital, unlike the rows "book, note" and "word, game".
    titled = all(name[0].isupper() for name in names) and not any(map(is_explanation, names))
    return bool(below) and (titled or len(known) > 1) and bool({Role.WORD, Role.NOTE} & set(known))


def role_of(name: str) -> Role:
    tokens = set(re.findall(r"[^\W\d_]+", name.lower()))
    tokens = tokens - terms("linking", "particles", "articles") or tokens
    named = terms("words", "word_column", "note_column", "other_column")
    if not name or not all(token in named or language_named(token) for token in tokens):
        return Role.UNKNOWN
    if not tokens or tokens & terms("other_column"):
        return Role.OTHER
    if tokens & terms("note_column"):
        return Role.NOTE
    return Role.LANGUAGE if language_named(name) else Role.WORD


def language_named(name: str) -> str:
    """The code of the language that a header names, which the bot need not have; or ""."""
    codes = map(_language_names().get, re.findall(r"[^\W\d_]+", name.lower()))
    return next(filter(None, codes), "")


def _word_column(possible: Sequence[Column], asked: Language | None) -> Column:
    """A header's word, or the language asked for, or the first that a dictionary knows."""
    by_name = [one for one in possible if asked and language_named(one.name) == asked.code]
    by_header = [one for one in possible if role_of(one.name) is Role.WORD]
    if by_name or by_header:
        return (by_name or by_header)[0]
    possible = [
        one
        for one in possible
        if role_of(one.name) is not Role.NOTE and language_named(one.name) in ("", *LANGUAGES)
    ] or possible
    entries = [one for one in possible if one is possible[0] or one.share(_is_clue) < 0.5]
    if asked:
        best = max(entries, key=lambda one: one.known[asked])
        first = entries[0].known
        # Dictionaries hold each other's commonest words, so half a column is not enough.
        if (
            best.known[asked] >= MOSTLY
            and first[asked] < max(MOSTLY, *first.values()) - _USUAL_LEAD
        ):
            return best
        return entries[0]
    return next((one for one in entries if max(one.known.values()) >= MOSTLY), entries[0])


def _note_column(words: Column, columns: Sequence[Column], language: Language) -> int | None:
    """A header's note or language, or else the nearest text that reads as a meaning."""

    def rank(column: Column) -> tuple[bool, ...]:
        role = role_of(column.name)
        pairs = [pair for pair in zip(words.cells, column.cells, strict=False) if all(pair)]
        is_form = sum(headwords.is_form_of(*pair) for pair in pairs) > MOSTLY * len(pairs)
        is_alike = column.known_in(language) > 0.9 and column.share(is_explanation) == 0
        is_sparse = 2 * len(pairs) < len(words.filled)
        unnamed = (role is not Role.NOTE, role is not Role.LANGUAGE)
        return (not pairs, *unnamed, is_sparse, column.kind is Kind.OTHER, is_form, is_alike)

    def may_be_notes(column: Column) -> bool:
        role = role_of(column.name)
        test = _is_text if len(columns) > 2 else has_letters
        is_text = column.kind is not Kind.ARTICLES and column.share(test) > 0.5
        # In a long list the first note may come after the rows that were looked at.
        return role is Role.NOTE or (role is not Role.OTHER and (is_text or not column.filled))

    after = columns[words.index + 1 :] or [Column(words.index + 1, "", ())]
    usable = [*filter(may_be_notes, [*after, *columns[: words.index]])]
    return min(usable, key=rank).index if usable else None


def _language_of(articles: Column | None) -> Language | None:
    """The language that has most of a column as its articles, if one does."""
    if not articles:
        return None
    shares = {one: articles.share(partial(article_in, language=one)) for one in LANGUAGES.values()}
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] > MOSTLY else None


def _first_with_letters(columns: Sequence[Column]) -> Column:
    lettered = [one for one in columns if one.share(has_letters)]
    return min(lettered or columns, key=lambda one: role_of(one.name) is not Role.WORD)


def _standing(words: Column, language: Language, usual: Language | None) -> tuple[float, ...]:
    """By the dictionaries where one knows the words, and otherwise by the alphabets."""
    has_articles = words.share(lambda cell: article_in(cell.partition(" ")[0], language))
    known = words.known[language] + _USUAL_LEAD * ((language is usual) + has_articles)
    spelt = words.share(lambda cell: language.spells(language.letters_of(cell)))
    return (known if words.known[language] >= MOSTLY else 0, round(spelt), known)


def _is_doubtful(words: Column, language: Language) -> bool:
    """Related languages share many words, so foreign letters count against a list twice."""

    def is_foreign(cell: str) -> bool:
        letters = "".join(filter(str.isalpha, read_cell(cell, language).word))
        return not language.spells(language.letters_of(letters))

    words = Column(words.index, words.name, [*filter(has_letters, words.filled)])
    unknown = 1 - words.known_in(language) + words.share(is_foreign)
    # One odd word in a short list is no reason to ask.
    return unknown > _MOST_UNKNOWN and (unknown >= 1 or unknown * len(words.filled) > 1.5)


def _differ_in_language(one: Column, other: Column) -> bool:
    """Whether a dictionary has one column and not the other, and none is the best for both."""
    best = [max(column.known.values()) for column in (one, other)]
    shares = [[one.known[language], other.known[language]] for language in one.known]
    return best not in shares and any(
        max(pair) >= MOSTLY and abs(pair[0] - pair[1]) > 0.5 for pair in shares
    )


def _is_text(cell: str) -> bool:
    is_label = cell.lower().rstrip(".") in terms("labels") or is_heading(cell.rstrip(":"))
    if is_label or headwords.ENDING.fullmatch(cell):
        return False
    return has_letters(cell) and not _NO_TEXT.search(cell.partition(" [")[0])


def _is_sentence(cell: str) -> bool:
    words = len(re.split("[,;/(]", cell)[0].split())
    return words > 4 or (words > 2 and cell.endswith((".", "?", "!")))


def _is_clue(cell: str) -> bool:
    return is_explanation(cell) and (cell.count(" ") > 1 or len(cell.split()[0]) == 1)


@cache
def _language_names() -> dict[str, str]:
    names: dict[str, str] = {}
    for language in LANGUAGES.values():
        names |= {language.code: language.code, language.name.lower(): language.code}
        for code, listed in language.table("lists").get("language_names", {}).items():
            names |= dict.fromkeys([code, *listed.split()], code)
    return names
