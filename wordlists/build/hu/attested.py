"""Hungarian compounds, derived words and loanwords that Magyar Ispell's stems do not generate.

Hunspell lets almost any two nouns join, so a word needs two witnesses: Hunspell passes it, and a
dictionary or the web has it.
"""

import re
import struct
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass

from wordlists.build import hunspell, sources
from wordlists.build.hunspell import Speller
from wordlists.build.packages import packages
from wordlists.languages import LANGUAGES

HUNGARIAN = LANGUAGES["hu"]
# A shorter word that the web has only with a capital is usually a name.
_LONGER_THAN_NAMES = 10
_SURNAME_ENDINGS = ("i", "y")
# A shorter word that only the web has is usually a piece of one that was split across two lines.
_LONGER_THAN_FRAGMENTS = 7
_SHORTEST_BASE = 8
_ENDINGS = "t ot et öt at k ok ek ök ak ban ben ba be ra re nak nek val vel hoz hez ból ből"
_SHORT_VOWELS = {"á": "a", "é": "e"}
_SUFFIX = re.compile(".{1,2}|.{1,2}[ae]l|.{1,2}[áé]|.?zik|.dszori?|.dik")
_WORD_GRAPH, _CHARACTERS = 19, 21
_LAST_EDGE, _ENDS_WORD, _FLAG_BITS = 1, 4, 3


@dataclass(frozen=True)
class Attested:
    words: Set[str]
    hyphenated: Set[str]


def attested_words(speller: Speller, known: Set[str], names: Set[str]) -> Attested:
    """The words beyond `known`. `names` are in lower case."""
    # The later edition has more slang and loanwords, but its package leaves out the grammar.
    later_edition = packages.file("dictionary-hu", "index.dic")
    later_speller = Speller(later_edition)
    entries = {stem.word for stem in hunspell.stems(later_edition)}
    names = {entry.lower() for entry in entries if entry[0].isupper()}.union(names)
    lemmas = _lemmas()
    on_the_web = {
        word.lower()
        for word in _tesseract_words()
        if len(word) >= (_LONGER_THAN_FRAGMENTS if word.islower() else _LONGER_THAN_NAMES)
        if word.islower() or not word.lower().endswith(_SURNAME_ENDINGS)
    }
    lacks_accents = _accent_check(known | on_the_web | lemmas)
    on_the_web |= {base for word in on_the_web - known for base in _without_ending(word)}

    def is_spelt_well(word: str) -> bool:
        return speller.knows(word) or later_speller.knows(word)

    def is_doubtful(word: str) -> bool:
        return sources.is_english("hu", word) or lacks_accents(word)

    headwords = entries | lemmas
    words = {
        word
        for word in filter(HUNGARIAN.spells, entries.union((lemmas | on_the_web) - names) - known)
        if (word in headwords or not is_doubtful(word)) and is_spelt_well(word)
    }
    hyphenated = {
        word
        for word in headwords - names
        if _is_hyphenated(word, known, names) and is_spelt_well(word)
    }
    return Attested(words, hyphenated)


def _lemmas() -> set[str]:
    """simplemma files some nouns, such as "előfizetés", under the word that they come from."""
    lemma_of = sources.lemma_of("hu")
    plurals = (form for form in lemma_of if form.endswith(("kban", "kben")))
    nouns = {base for form in plurals for base in _without_ending(form[:-3]) if base in lemma_of}
    derived = (
        form
        for form in lemma_of
        if form.endswith(("ó", "ő", "ás", "és")) and len(form) >= _SHORTEST_BASE
    )
    return nouns.union(lemma_of.values(), derived)


def _without_ending(word: str) -> Iterator[str]:
    """What a long word may be a form of: "töltőkábel" for "töltőkábelt"."""
    for ending in _ENDINGS.split():
        base = word.removesuffix(ending)
        if base != word and len(base) >= _SHORTEST_BASE:
            yield base[:-1] + _SHORT_VOWELS.get(base[-1], base[-1])


def _is_hyphenated(word: str, known: Set[str], names: Set[str]) -> bool:
    """False for a name, and for a foreign word with an ending, such as "bike-kal"."""
    *first, last = parts = word.split("-")
    if not first or not all(map(HUNGARIAN.spells, parts)) or _SUFFIX.fullmatch(last):
        return False
    return all(part in known or part not in names or len(part) == 1 for part in first)


def _accent_check(words: Set[str]) -> Callable[[str], bool]:
    """Hunspell passes "tisztan", a slip for "tisztán", as a compound."""
    most_accents: dict[str, int] = defaultdict(int)
    for word in words:
        bare, accents = _without_accents(word)
        most_accents[bare] = max(most_accents[bare], accents)

    def lacks_accents(word: str) -> bool:
        bare, accents = _without_accents(word)
        return accents < most_accents[bare]

    return lacks_accents


def _without_accents(word: str) -> tuple[str, int]:
    decomposed = unicodedata.normalize("NFD", word)
    return decomposed.encode("ascii", "ignore").decode(), len(decomposed) - len(word)


def _tesseract_words() -> set[str]:
    """What the text recogniser collected from the web, with names and misspellings."""
    path = "usr/share/tesseract-ocr/5/tessdata/hun.traineddata"
    content = packages.file("tesseract-ocr-hun", path).read_bytes()
    (parts,) = struct.unpack_from("<i", content)
    starts = struct.unpack_from(f"<{parts}q", content, 4)

    size, _, table = content[starts[_CHARACTERS] :].partition(b"\n")
    characters = [row.split()[0].decode() for row in table.split(b"\n")[: int(size)]]
    _magic, alphabet, count = struct.unpack_from("<hii", content, starts[_WORD_GRAPH])
    edges = struct.unpack_from(f"<{count}Q", content, starts[_WORD_GRAPH] + 10)
    letter_bits = alphabet.bit_length()

    def below(node: int, start: str) -> Iterator[str]:
        # From its lowest bit, an edge holds a letter, the flags and the node that it leads to.
        for at in range(node, count):
            rest, letter = divmod(edges[at], 1 << letter_bits)
            word = start + characters[letter]
            if rest & _ENDS_WORD:
                yield word
            if following := rest >> _FLAG_BITS:
                yield from below(following, word)
            if rest & _LAST_EDGE:
                return

    return set(below(0, ""))
