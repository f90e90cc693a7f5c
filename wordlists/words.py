"""The one value through which games draw and judge words: a dictionary, or a pack."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from wordlists.decency import is_blocked
from wordlists.language import capitals
from wordlists.lexicon import lexicon
from wordlists.meanings import meaning
from wordlists.themes import THEMES, theme


@dataclass(frozen=True)
class Pack:
    """A choice of words, as plain data that a game keeps in its state.

    Someone's own pack carries its entries, so that changing the pack cannot alter the game.
    """

    name: str
    entries: tuple[tuple[str, str], ...] = ()
    """Each as its maker wrote it, with its note or "". A built-in pack has none."""


class Words:
    """A language's whole dictionary. Each kind of pack overrides what it does differently."""

    def __init__(self, code: str, pack: Pack | None = None) -> None:
        self.lists = lexicon(code)
        self.language = self.lists.language
        self.pack = pack
        self.key = f"{code}/{pack.name}" if pack else code
        """What a chat's used secrets and learned words are stored under."""

    def read(self, typed: str) -> str:
        """The word that a player meant, in the form that every other method takes."""
        return self.language.normalise(typed)

    def shown(self, word: str) -> str:
        return capitals(word)

    def accepts(self, word: str) -> bool:
        """Whether it is a valid guess. A blocked word may be one: ask `blocks` too."""
        return word in self.lists.accepted

    def blocks(self, word: str) -> bool:
        return is_blocked(self.language.code, word)

    def secrets(self, length: int) -> Sequence[str]:
        """What a game may hide."""
        return self.lists.answers(length)

    @property
    def chain(self) -> Sequence[str]:
        """What the bot may say in word chain, best known first."""
        return self.lists.chain

    def note(self, word: str) -> str:
        """What the pack's maker wrote beside the word."""
        return ""

    def meaning(self, word: str) -> str:
        """One line, or "" if none is known."""
        return self.note(word) or meaning(self.language.code, word) or ""


class ThemeWords(Words):
    """A theme chooses the secrets, and any dictionary word is still a guess."""

    def secrets(self, length: int) -> Sequence[str]:
        words = theme(self.language.code, self.pack.name if self.pack else "")
        return [word for word in words if len(word) == length]


class OwnWords(Words):
    """Someone's own list. Its entries are the secrets, and valid guesses beside the dictionary."""

    def read(self, typed: str) -> str:
        letters = self.language.letters_of(typed)
        return letters if letters in self._entries else super().read(typed)

    def shown(self, word: str) -> str:
        return capitals(self._entries[word][0] if word in self._entries else word)

    def accepts(self, word: str) -> bool:
        return word in self._entries or super().accepts(word)

    def secrets(self, length: int) -> Sequence[str]:
        return [word for word in self.chain if len(word) == length]

    @property
    def chain(self) -> Sequence[str]:
        return list(self._entries)

    def note(self, word: str) -> str:
        return self._entries[word][1] if word in self._entries else ""

    @cached_property
    def _entries(self) -> dict[str, tuple[str, str]]:
        """By their letters alone, in the pack's order."""
        entries = self.pack.entries if self.pack else ()
        by_letters = {self.language.letters_of(entry[0]): entry for entry in entries}
        return {word: entry for word, entry in by_letters.items() if self.language.spells(word)}


@lru_cache(maxsize=64)
def words_of(code: str, pack: Pack | None = None) -> Words:
    if not pack:
        return Words(code)
    built_in = not pack.entries and pack.name in THEMES
    return ThemeWords(code, pack) if built_in else OwnWords(code, pack)
