"""How a language is spelt: its alphabet, what people type for it, and its link letters."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote

# Letters that Unicode does not decompose; they apply where the alphabet lacks them.
_LIGATURES = {"æ": "ae", "œ": "oe", "ø": "o", "ß": "ss", "ł": "l", "ı": "i"}
_BETWEEN_LETTERS = re.compile(r"[\s.'’ʼ\-‐–—]")


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    name: str
    """What its speakers call it."""
    english_name: str
    flag: str
    alphabet: str
    """Lower case, in dictionary order. Each character is one Wordle tile."""
    keyboard: Sequence[str]
    vowels: str = ""
    """Word chain bans at most one of them, and takes one for another as a likely slip."""
    tries: int = 6
    """The default for Wordle."""
    respellings: Mapping[str, str] = field(default_factory=dict)
    """Characters that people type for a letter of the alphabet, or with "" for no letter."""
    look_alikes: Mapping[str, str] = field(default_factory=dict)
    """Respellings that apply only in a word that also has a letter of the alphabet."""
    digraphs: Sequence[str] = ()
    """Runs of characters that are one letter in word chain."""
    links_as: Mapping[str, str] = field(default_factory=dict)
    """Letters that link with another letter in word chain."""
    never_links: str = ""
    """Final letters that word chain skips."""
    scarce_links: str = ""
    """Letters that end far more words than they begin. The letter before one will do too."""
    chain_nouns_only: bool = False
    """Whether players may chain only the nouns of the chain list, not any accepted word."""
    latin_keys: str = ""
    """For another script: what a Latin keyboard has on the keys of `keyboard`, in their order."""
    spelt_out: Mapping[str, str] = field(default_factory=dict)
    """What people type for a letter that their keyboard lacks, such as "ue" for ü."""
    capitals: Mapping[str, str] = field(default_factory=dict)
    """Letters whose capital is not Unicode's usual one. An alphabet with ı needs none for İ."""
    drawable: bool = True
    """Whether the bundled fonts have its capitals. If not, no picture shows its words."""
    position: int = 100
    """Its place in menus. Languages with the same number go by their codes."""
    folder: Path = Path()

    def table(self, subject: str) -> Mapping[str, Any]:
        """The file SUBJECT.toml of the language's folder, or nothing if there is no such file."""
        return _table(self.folder, subject)

    def words(self, subject: str, key: str) -> tuple[str, ...]:
        """One entry of a table: a string of words with spaces between, or a list of phrases."""
        entry = self.table(subject).get(key, ())
        return tuple(entry.split() if isinstance(entry, str) else entry)

    def upper(self, word: str) -> str:
        """Capitals, with one character for each letter: größe becomes GRÖẞE."""
        return word.translate(self._to_upper).upper()

    def lower(self, text: str) -> str:
        if self._to_lower:
            text = unicodedata.normalize("NFC", text).translate(self._to_lower)
        # casefold() would make two letters of ß.
        return text.lower()

    def normalise(self, typed: str) -> str:
        """The word that a person meant. It may still be no word: see `spells`."""
        text = self.lower(typed)
        if self.spells(text):
            return text
        # A zero-width character goes first, or it would part a letter from its accent.
        text = "".join(character for character in text if unicodedata.category(character) != "Cf")
        text = "".join(map(self._fold, unicodedata.normalize("NFC", text)))
        if any(character in self.alphabet for character in text):
            text = "".join(self.look_alikes.get(character, character) for character in text)
        pieces = " ".join(text.split()).rstrip(".! ").split()
        spaced_out = all(len(piece) == 1 for piece in pieces)
        return ("" if spaced_out else " ").join(pieces)

    def letters_of(self, typed: str) -> str:
        """Like `normalise`, and without the spaces, hyphens and apostrophes inside an entry."""
        return _BETWEEN_LETTERS.sub("", self.normalise(typed))

    def letters_of_each(self, texts: Sequence[str]) -> Iterator[str]:
        """`letters_of` for a whole pack, several times as fast: each character is read once."""
        alone = {one: self.letters_of(one) for one in set("".join(texts))}
        known = {one: read for one, read in alone.items() if self.spells(read) or one in " .'’-"}
        table = str.maketrans(known)
        for text in texts:
            word = text.translate(table)
            yield word if self.spells(word) else self.letters_of(text)

    def from_latin_keyboard(self, typed: str) -> str | None:
        """The word, if it was typed without switching the keyboard: "ckjdj" is слово."""
        keys = typed.strip().lower()
        if not self.latin_keys or not keys or keys.strip(self.latin_keys):
            return None
        return keys.translate(str.maketrans(self.latin_keys, "".join(self.keyboard)))

    def spells(self, word: str) -> bool:
        """Whether a normalised word is made of this alphabet alone."""
        return bool(word) and not word.strip(self.alphabet)

    def link_letters(self, word: str) -> tuple[str, ...]:
        """A word's letters as word chain compares them: digraphs whole, variants merged."""
        return tuple(self.links_as.get(letter, letter) for letter in self._letter.findall(word))

    @cached_property
    def letters(self) -> tuple[str, ...]:
        """The alphabet, and then the digraphs."""
        return (*self.alphabet, *self.digraphs)

    def first_letter(self, word: str) -> str:
        """As word chain reads it: a digraph is one letter."""
        return self._letter.findall(word[:4])[0] if self.digraphs else word[0]

    def wiktionary(self, word: str) -> str:
        # The search route finds "Haus" for "haus" and "ёлка" for "елка"; /wiki/ would not.
        return f"https://{self.code}.wiktionary.org/w/index.php?search={quote(word)}"

    def _fold(self, character: str) -> str:
        if character in self.alphabet:
            return character
        if (respelt := self.respellings.get(character, _LIGATURES.get(character))) is not None:
            return respelt
        parts = unicodedata.normalize("NFKD", character).lower()
        return "".join(part for part in parts if unicodedata.category(part) != "Mn")

    @cached_property
    def _own_capitals(self) -> dict[str, str]:
        dotted = {"i": "İ", "ı": "I"} if "ı" in self.alphabet else {}
        return {**dotted, **self.capitals}

    @cached_property
    def _to_upper(self) -> dict[int, str]:
        return str.maketrans({"ß": "ẞ", **self._own_capitals})

    @cached_property
    def _to_lower(self) -> dict[int, str]:
        return {ord(capital): letter for letter, capital in self._own_capitals.items()}

    @cached_property
    def _letter(self) -> re.Pattern[str]:
        return re.compile("|".join([*sorted(self.digraphs, key=len, reverse=True), "."]))


@cache
def _table(folder: Path, subject: str) -> Mapping[str, Any]:
    path = folder / f"{subject}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else {}


def capitals(word: str) -> str:
    """Like `Language.upper`, for a word whose language is not known."""
    return word.replace("ß", "ẞ").upper()
