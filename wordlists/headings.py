"""Tells the header rows, titles and headings of a word list from its entries."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from wordlists import list_terms as terms
from wordlists.language import Language
from wordlists.list_terms import tokens
from wordlists.rows import has_letters

_SECTION = "|".join(sorted(terms.SECTION))
_NUMBERED_SECTION = re.compile(
    rf"(?:\w+ )?(?:{_SECTION}) ?[#№]?\d+[a-z]?(?:$|[.:,]| [-–—(])|\d+\.? ?(?:{_SECTION})(?:$|:)",
    re.IGNORECASE,
)
_MARKDOWN = re.compile(r"(#{1,6}) +(\S.*)")
_DECORATED = re.compile(r"(?:={2,}+|-{2,}+|~{2,}+)[^=~]*(?:={2,}+|-{2}|~{2,}+)|\[[^\[\],]+\]")
_COLUMN_NAMES = (
    terms.WORD_COLUMN | terms.NOTE_COLUMN | terms.OTHER_COLUMN | terms.LANGUAGE_NAMES.keys()
)
_IN_COLUMN_NAMES = frozenset({"in", "the", "new", "auf", "het", "на", "s"})


class Role(Enum):
    WORD = auto()
    NOTE = auto()
    LANGUAGE = auto()
    OTHER = auto()
    UNKNOWN = auto()


def role_of(cell: str) -> Role:
    """What a column holds, if this cell is its name."""
    names = set(tokens(cell)) - _IN_COLUMN_NAMES
    if not has_letters(cell) and not names:
        return Role.OTHER
    if not names or not names <= _COLUMN_NAMES:
        return Role.UNKNOWN
    if names & terms.NOTE_COLUMN:
        return Role.NOTE
    if names & terms.OTHER_COLUMN:
        return Role.OTHER
    return Role.LANGUAGE if _language_of(cell) else Role.WORD


def is_header(cells: Sequence[str]) -> bool:
    """Whether these names of columns could hardly be a row of a list."""
    roles = [role_of(cell) for cell in cells if cell]
    known = set(roles) - {Role.UNKNOWN}
    if 2 * roles.count(Role.UNKNOWN) > len(roles):
        return False
    if known & {Role.WORD, Role.LANGUAGE} and len(known) > 1:
        return True
    languages = {_language_of(cell) for cell in cells if role_of(cell) is Role.LANGUAGE}
    if len(languages) > 1:
        return True
    # One known name is enough if it has a capital, unlike the rows "book, note" and "word, game".
    half_known = roles in ([Role.UNKNOWN, Role.NOTE], [Role.WORD, Role.UNKNOWN])
    plain = cells[-1] in ("clue", "definition", "meaning", "translation")
    return half_known and (plain or all(cell.istitle() or cell.isupper() for cell in cells if cell))


def word_and_note(header: Sequence[str], language: Language | None) -> tuple[int, int | None]:
    """The columns to read. Of several languages' columns, the words are in the one asked for."""
    roles = [role_of(cell) for cell in header]

    def having(*wanted: Role) -> list[int]:
        return [at for role in wanted for at, found in enumerate(roles) if found is role]

    languages = having(Role.LANGUAGE)
    asked = [at for at in languages if language and _language_of(header[at]) == language.code]
    word = [*having(Role.WORD), *asked, *languages, *having(Role.UNKNOWN), 0][0]
    notes = having(Role.NOTE, Role.LANGUAGE) + [at for at in having(Role.UNKNOWN) if at > word]
    return word, next((at for at in notes if at != word), None)


def is_heading(text: str) -> bool:
    """Whether a line is a heading wherever it stands: "Animals:", "Week 3", "== Food =="."""
    text = text.strip("*_ ")
    if not has_letters(text) or len(text) > 200:
        return False
    if text.endswith(":") or _DECORATED.fullmatch(text):
        return True
    return bool(_NUMBERED_SECTION.match(text))


def markdown_heading(text: str) -> str | None:
    """One # before a small letter is only a comment."""
    match = _MARKDOWN.match(text)
    return match[2] if match and (len(match[1]) > 1 or match[2][0].isupper()) else None


def names_a_list(text: str) -> bool:
    """Whether a first line or a label reads as a title: "Spelling words", "Word list"."""
    names = tokens(text)
    if len(names) == 1:
        return names[0] in terms.WORD | terms.TITLE
    listed = bool(terms.WORD.intersection(names) and terms.SECTION.intersection(names))
    return listed or not terms.TITLE.isdisjoint(names) or names[:2] == ["word", "search"]


def _language_of(cell: str) -> str | None:
    return next(filter(None, map(terms.LANGUAGE_NAMES.get, tokens(cell))), None)
