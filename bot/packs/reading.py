"""What a pack may be called and hold, and making one of a list, which the worker does."""

import itertools
import re
import unicodedata
from collections.abc import Collection, Container
from dataclasses import dataclass
from functools import cache, partial

from bot.chat.options import BUILT_IN
from bot.chat.word_lists import cut
from bot.locales.speaker import option_name
from wordlists.decency import is_blocked
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.reader.columns import Layout
from wordlists.reader.findings import Findings, Reason
from wordlists.reader.text import WORKBOOK
from wordlists.wordfile import Entry, WordFileError, WordStream
from wordlists.words import Pack

MOST_PACKS = 20
MOST_ENTRIES = 5000
LONGEST_NAME = 30
LONGEST_ENTRY = 40
LONGEST_NOTE = 200
MOST_BYTES = 5_000_000
"""Enough for the export of a pack that is at every limit."""

_MOST_ROWS = 4 * MOST_ENTRIES
"""Past this many rows, repeats and other skipped ones included, the rest is only counted."""
_WORD = re.compile(r"[^\W\d_]+")


class TooManyEntries(WordFileError):
    """Its one argument is how many there are."""

    def __str__(self) -> str:
        limit = f"A pack can have {MOST_ENTRIES:,} entries"
        return f"{limit}, and this one would have {self.args[0]:,}: split the list."


@dataclass(frozen=True)
class Reading:
    pack: Pack
    """It has no name yet."""
    language: str
    layout: Layout
    findings: Findings
    rude_notes: list[str]
    """The entries that lost their note to a blocked word."""
    cut_notes: list[str]


def tidy_name(typed: str) -> str:
    """Turns "Week 3!" into "week-3". It is empty if there is no letter or digit."""
    text = unicodedata.normalize("NFC", typed.lower())
    text = "".join(c for c in text if not unicodedata.combining(c))
    return "-".join(re.findall(r"\w+", text)).strip("-_")


def is_reserved(name: str) -> bool:
    return option_name(name) in BUILT_IN


def free_name(name: str, taken: Container[str]) -> str:
    """The name itself, or else the first of name-2, name-3 and so on that is free."""
    if name not in taken and not is_reserved(name):
        return name
    numbered = (f"{name[: LONGEST_NAME - 3].rstrip('-')}-{number}" for number in itertools.count(2))
    return next(other for other in numbered if other not in taken)


def read_pack(
    content: bytes, asked: str | None, usual: str, spoken: str, column: int | str | None = None
) -> Reading:
    """Unless a language is `asked` for, it is the `usual` one or plainly another.

    Notes are often in the language that is `spoken` in the chat.
    """
    lines = () if content.startswith(WORKBOOK) else content.splitlines()
    if (count := sum(bool(line.strip(b" ,;\t\0")) for line in lines)) > _MOST_ROWS:
        raise TooManyEntries(count)
    stream = WordStream(content, LANGUAGES.get(asked or ""), usual=LANGUAGES[usual], column=column)
    kept = _usable_entries(stream)
    is_rude = cache(partial(_is_rude, {stream.language.code, spoken}))
    notes = {entry.text: cut(entry.note, LONGEST_NOTE) for entry in kept}
    rude = [text for text, note in notes.items() if any(map(is_rude, _WORD.findall(note)))]
    articles = tuple((entry.text, entry.article) for entry in kept if entry.article)
    pack = Pack("", tuple((notes | dict.fromkeys(rude, "")).items()), articles)
    shortened = [entry.text for entry in kept if len(entry.note) > LONGEST_NOTE]
    return Reading(pack, stream.language.code, stream.layout, stream.findings, rude, shortened)


def merged(pack: Pack, more: Pack, language: str) -> Pack:
    """New words go to the end. One that is there already keeps its place, and takes a new note."""
    letters_of = LANGUAGES[language].letters_of
    entries = {letters_of(word): (word, note) for word, note in pack.entries}
    for word, note in more.entries:
        if note or letters_of(word) not in entries:
            entries[letters_of(word)] = (word, note)
    if len(entries) > MOST_ENTRIES:
        raise TooManyEntries(len(entries))
    return Pack(pack.name, tuple(entries.values()), pack.articles + more.articles)


def has_rude_word(text: str, languages: Collection[str]) -> bool:
    return any(_is_rude(languages, word) for word in _WORD.findall(text))


def _usable_entries(stream: WordStream) -> list[Entry]:
    language, findings = stream.language, stream.findings
    kept: dict[str, Entry] = {}
    for count, row in enumerate(stream.rows, 1):
        if count > _MOST_ROWS:
            raise TooManyEntries(count + sum(1 for _ in stream.rows))
        if not (entry := stream.entry(*row)):
            continue
        letters = language.letters_of(entry.text)
        if len(letters) > LONGEST_ENTRY or len(entry.text) > 2 * LONGEST_ENTRY:
            findings.skip(entry.line, entry.text, Reason.TOO_LONG)
        elif not language.spells(letters):
            findings.skip(entry.line, entry.text, Reason.OTHER_ALPHABET)
        elif first := kept.get(letters):
            findings.skip(entry.line, entry.text, Reason.DUPLICATE)
            kept[letters] = first._replace(note=first.note or entry.note)
        elif is_blocked(language.code, entry.text):
            findings.skip(entry.line, entry.text, Reason.BLOCKED)
        else:
            kept[letters] = entry
    if len(kept) > MOST_ENTRIES:
        raise TooManyEntries(len(kept))
    return list(kept.values())


def _is_rude(languages: Collection[str], word: str) -> bool:
    """Blocked in some language, and no decent word of these: German "dick" means thick."""
    for code in languages:
        if LANGUAGES[code].normalise(word) in lexicon(code).accepted and not is_blocked(code, word):
            return False
    return any(is_blocked(code, word) for code in LANGUAGES)
