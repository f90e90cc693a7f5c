"""From a list as someone wrote it to a pack's entries. The bot runs this in its worker."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, partial
from itertools import islice

from bot.packs.articles import bare_word, without_articles
from wordlists.decency import is_blocked
from wordlists.findings import Findings
from wordlists.language import Language
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon
from wordlists.wordfile import Assumption, Entry, Reason, WordStream

MOST_PACKS = 20
MOST_ENTRIES = 5000
LONGEST_ENTRY = 40
LONGEST_NOTE = 200
MOST_BYTES = 5_000_000
"""Enough for the export of a pack that is at every limit."""

_MOST_READ = 2 * MOST_ENTRIES
"""Counts repeats and other skipped entries too, so that a huge list is refused early."""
_MOST_LINES = 4 * MOST_ENTRIES
_SAMPLE = 200
_WORD = re.compile(r"[^\W\d_]+")


class Limit(Enum):
    ENTRIES = auto()
    LETTERS = auto()
    NOTE = auto()


class Skip(Enum):
    BLOCKED = "blocked"
    ALPHABET = "not in the language's alphabet"
    NO_WORD = "not a word"
    REPEATED = "duplicate"


@dataclass(frozen=True)
class Excess:
    limit: Limit
    line: int = 0
    text: str = ""


@dataclass(frozen=True)
class Reading:
    language: str
    entries: tuple[tuple[str, str], ...]
    skipped: dict[Skip, list[str]]
    rude_notes: list[str]
    """The entries that lost their note to a blocked word."""
    assumed: tuple[Assumption, ...]
    with_article: str = ""
    """The first entry that lost its article, as it was written."""


class _TooManySkips(Exception):
    pass


class _FewFindings(Findings):
    """Stops the reader in a huge file that yields no entry, such as one of figures."""

    def skip(self, line: int, text: str, reason: Reason) -> None:
        if len(self.skipped) >= _MOST_READ:
            raise _TooManySkips
        super().skip(line, text, reason)


def read_pack(content: bytes, named: str | None, usual: str, spoken: str) -> Reading | Excess:
    """Raises WordFileError for what is not text.

    Unless a language is `named`, it is the `usual` one or plainly another. Notes are often in the
    one `spoken` in the chat.
    """
    if max(content.count(b"\n"), content.count(b"\r")) > _MOST_LINES:
        return Excess(Limit.ENTRIES)
    stream = WordStream(content, LANGUAGES[named] if named else None, _FewFindings())
    try:
        found = list(islice(stream, _MOST_READ + 1))
    except _TooManySkips:
        return Excess(Limit.ENTRIES)
    if len(found) > _MOST_READ:
        return Excess(Limit.ENTRIES)
    if not named:
        # Read again, since the language settles a file's code page and its column of words.
        return read_pack(content, _likeliest_language(found[:_SAMPLE], usual), usual, spoken)
    skipped: dict[Skip, list[str]] = defaultdict(list)
    for skip in stream.findings.skipped:
        if skip.reason is Reason.TOO_LONG:
            return Excess(Limit.LETTERS, skip.line, skip.text)
        if skip.reason is not Reason.HEADER:
            foreign = skip.reason is Reason.OTHER_LANGUAGE
            skipped[Skip.ALPHABET if foreign else Skip.NO_WORD].append(skip.text)
    bare = without_articles(named, found)
    kept = _usable(bare, LANGUAGES[named], skipped)
    if isinstance(kept, Excess):
        return kept
    is_rude = cache(partial(_is_rude, {named, spoken}))
    rude = {text: any(map(is_rude, _WORD.findall(note))) for _, text, note in kept}
    return Reading(
        named,
        tuple((text, "" if rude[text] else note) for _, text, note in kept),
        {reason: skipped[reason] for reason in Skip if reason in skipped},
        [text for text in rude if rude[text]],
        tuple(stream.findings.assumed),
        next((old.text for old, new in zip(found, bare, strict=True) if old != new), ""),
    )


def has_rude_word(text: str, languages: Collection[str]) -> bool:
    return any(_is_rude(languages, word) for word in _WORD.findall(text))


def _usable(
    found: Sequence[Entry], language: Language, skipped: dict[Skip, list[str]]
) -> list[Entry] | Excess:
    kept: dict[str, Entry] = {}
    for entry in found:
        letters = language.letters_of(entry.text)
        if len(letters) > LONGEST_ENTRY or len(entry.text) > 2 * LONGEST_ENTRY:
            return Excess(Limit.LETTERS, entry.line, entry.text)
        if len(entry.note) > LONGEST_NOTE:
            return Excess(Limit.NOTE, entry.line, entry.text)
        if not language.spells(letters):
            skipped[Skip.ALPHABET].append(entry.text)
        elif letters in kept:
            skipped[Skip.REPEATED].append(entry.text)
            kept[letters] = kept[letters]._replace(note=kept[letters].note or entry.note)
        elif is_blocked(language.code, entry.text):
            skipped[Skip.BLOCKED].append(entry.text)
        else:
            kept[letters] = entry
        if len(kept) > MOST_ENTRIES:
            return Excess(Limit.ENTRIES)
    return list(kept.values())


def _is_rude(languages: Collection[str], word: str) -> bool:
    """Blocked in some language, and no decent word of these: German "dick" means thick."""
    for code in languages:
        if LANGUAGES[code].normalise(word) in lexicon(code).accepted and not is_blocked(code, word):
            return False
    return any(is_blocked(code, word) for code in LANGUAGES)


def _likeliest_language(sample: Sequence[Entry], usual: str) -> str:
    """By the dictionaries if they agree on most entries, and otherwise by the alphabets."""
    known, spelt = {}, {}
    for code in dict.fromkeys([usual, *LANGUAGES]):
        words = [LANGUAGES[code].letters_of(bare_word(code, entry.text)) for entry in sample]
        known[code] = sum(word in lexicon(code).accepted for word in words)
        spelt[code] = sum(map(LANGUAGES[code].spells, words))
        if code == usual and 2 * known[code] > len(sample):
            return usual
    for counts in (known, spelt):
        best = max(counts, key=counts.__getitem__)
        if 2 * counts[best] > len(sample) and counts[best] >= 2 * counts[usual]:
            return best
    return usual
