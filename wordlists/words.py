"""The one value through which games draw and judge words: a dictionary, or a pack."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from typing import Any

from wordlists.compounds import is_compound
from wordlists.decency import is_blocked, is_insult, is_upsetting
from wordlists.lexicon import lexicon
from wordlists.meanings import meaning
from wordlists.places import KINDS, Gazetteer, Place, gazetteer
from wordlists.reader.headwords import typed_headword
from wordlists.themes import THEMES, homely, theme

_HYPHEN = re.compile(r"(?<=\w)[-‐–](?=\w)")


@dataclass(frozen=True)
class Pack:
    """A choice of words, as plain data that a game keeps in its state.

    A state holds a stored pack by its name and version alone. Whoever loads the state gives
    pydantic, as its `context`, a function that finds a version's entries again.
    """

    name: str
    entries: tuple[tuple[str, str], ...] = field(default=(), hash=False)
    """Each word as its maker wrote it, with its note or "". A built-in pack has none."""
    articles: tuple[tuple[str, str], ...] = field(default=(), hash=False)
    """Each noun that came with its article, and that article."""
    version: str = ""
    """The id under which exactly these entries are stored; "" if they are not."""

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: Any) -> Any:
        from pydantic_core import core_schema  # Worker processes have no other need of it.

        def dump(pack: Pack, whole: Callable[[Pack], object]) -> object:
            return {"name": pack.name, "version": pack.version} if pack.version else whole(pack)

        def load(pack: Pack, info: Any) -> Pack:
            return replace(info.context(pack.version), name=pack.name) if pack.version else pack

        fields = handler(source)
        dumping = core_schema.wrap_serializer_function_ser_schema(dump, schema=fields)
        return core_schema.with_info_after_validator_function(load, fields, serialization=dumping)


class Words:
    """A language's whole dictionary. Each kind of pack overrides what it does differently."""

    is_closed = False
    """Whether word chain takes the pack's entries and nothing else, whatever a chat's policy."""

    def __init__(self, code: str, pack: Pack | None = None) -> None:
        self.lists = lexicon(code)
        self.language = self.lists.language
        self.pack = pack
        self._name = pack.name if pack else ""
        self.key = f"{code}/{pack.name}" if pack else code
        """What a chat's used secrets and learned words are stored under."""

    def read(self, typed: str) -> str:
        """The word that a player meant, in the form that every other method takes."""
        return self.language.normalise(typed)

    def letters(self, typed: str) -> str:
        """Like `read`, for word chain, in which x-ray and xray are one word."""
        word = _HYPHEN.sub("", self.read(typed))
        # Only a listed word loses its apostrophe: aujourd'hui is one word, and c'est is two.
        bare = re.sub("['’ʼ]", "", word)
        return bare if bare != word and "'" in self.lists.hyphenated.get(bare) else word

    def shown(self, word: str) -> str:
        return self.language.upper(
            self.lists.spelt(word) if self.accepts(word) else self.lists.hyphenated.get(word, word)
        )

    def usual(self, word: str) -> str:
        """The form that all names of one thing share, such as a plural's singular."""
        return self.lists.base_form(word)

    def is_entry(self, word: str) -> bool:
        """Whether the pack itself lists it."""
        return False

    def accepts(self, word: str) -> bool:
        """Whether it is a valid guess. A blocked word may be one: ask `blocks` too."""
        return word in self.lists.accepted

    def joins(self, word: str) -> bool:
        """Whether it is a compound that the lists lack, and so one that nobody has read."""
        return is_compound(self.language.code, word) and not self.accepts(word)

    def blocks(self, word: str) -> bool:
        return is_blocked(self.language.code, word)

    def upsets(self, word: str) -> bool:
        """Whether the bot must not bring it up by itself."""
        return is_upsetting(self.language.code, word) or self.joins(word)

    def insults(self, word: str) -> bool:
        """Whether the bot must not say it even if it is taught to. A pack's entry is no insult."""
        return is_insult(self.language.code, word) and not self.is_entry(word)

    def secrets(self, length: int) -> Sequence[str]:
        """What a game may hide."""
        return self.lists.answers(length)

    @property
    def chain(self) -> Sequence[str]:
        """What the bot may say in word chain, best known first."""
        return self.lists.chain

    @property
    def homely(self) -> Sequence[str]:
        """What the bot likes best to say."""
        return homely(self.language.code)

    def note(self, word: str) -> str:
        """What the pack's maker wrote beside the word."""
        return ""

    def meaning(self, word: str) -> str:
        """One line, or "" if none is known."""
        return self.note(word) or meaning(self.language.code, word) or ""


class ThemeWords(Words):
    """A theme chooses the secrets, and any dictionary word is still a guess."""

    def secrets(self, length: int) -> Sequence[str]:
        return [word for word in theme(self.language.code, self._name) if len(word) == length]

    def meaning(self, word: str) -> str:
        return meaning(self.language.code, word, self._name) or ""


class OwnWords(Words):
    """Someone's own list. Its entries are the secrets, and valid guesses beside the dictionary."""

    is_closed = True
    homely = ()

    def read(self, typed: str) -> str:
        letters = self.language.letters_of(typed)
        if letters not in self._entries and not typed.isalpha():
            letters = typed_headword(typed, self.language, self.note)
        return letters if letters in self._entries else super().read(typed)

    def shown(self, word: str) -> str:
        entry = self._entries.get(word)
        return self.language.upper(entry[0]) if entry else super().shown(word)

    def usual(self, word: str) -> str:
        return word

    def is_entry(self, word: str) -> bool:
        return word in self._entries

    def accepts(self, word: str) -> bool:
        return word in self._entries or super().accepts(word)

    def upsets(self, word: str) -> bool:
        """The chat has chosen these words."""
        return self.blocks(word)

    def secrets(self, length: int) -> Sequence[str]:
        return self._by_length.get(length, ())

    @cached_property
    def chain(self) -> Sequence[str]:
        return list(self._entries)

    def note(self, word: str) -> str:
        return self._entries[word][1] if word in self._entries else ""

    @cached_property
    def _by_length(self) -> dict[int, list[str]]:
        by_length: dict[int, list[str]] = {}
        for word in self._entries:
            by_length.setdefault(len(word), []).append(word)
        return by_length

    @cached_property
    def _entries(self) -> dict[str, tuple[str, str]]:
        """By their letters alone, in the pack's order."""
        entries = self.pack.entries if self.pack else ()
        letters = self.language.letters_of_each([written for written, _ in entries])
        by_letters = dict(zip(letters, entries, strict=True))
        return {word: entry for word, entry in by_letters.items() if self.language.spells(word)}


class PlaceWords(Words):
    """Cities or countries. Any name of a known place counts, and the bot says well-known ones."""

    def read(self, typed: str) -> str:
        return self._gazetteer.key(self._gazetteer.spelt(typed) or typed) or super().read(typed)

    def shown(self, word: str) -> str:
        place = self._well_known.get(word)
        return self.language.upper(place.name if place else self._gazetteer.spelt(word) or word)

    def usual(self, word: str) -> str:
        place = self.place(word)
        return self._gazetteer.key(place.name) if place else word

    def is_entry(self, word: str) -> bool:
        return self.place(word) is not None

    def accepts(self, word: str) -> bool:
        return self.is_entry(word)

    def blocks(self, word: str) -> bool:
        """A real place is not blocked for a rude part of its name, but only for all of it."""
        if word in self._well_known or not super().blocks(word):
            return False
        return word in self.lists.blocked or not self.is_entry(word)

    def upsets(self, word: str) -> bool:
        return word not in self._well_known

    @property
    def chain(self) -> Sequence[str]:
        return list(self._well_known)

    @property
    def homely(self) -> Sequence[str]:
        """The better-known half."""
        return self.chain[: len(self._well_known) // 2]

    def meaning(self, word: str) -> str:
        return ""

    def place(self, word: str) -> Place | None:
        return self._well_known.get(word) or self._gazetteer.find(word)

    def is_well_known(self, word: str) -> bool:
        """Under any of its names."""
        return (place := self.place(word)) is not None and place.id in self._well_known_ids

    def country_of(self, place: Place) -> str:
        countries = gazetteer(self.language.code, "countries").well_known
        return next((one.name for one in countries if one.id == place.country), "")

    @cached_property
    def _well_known_ids(self) -> set[str]:
        return {place.id for place in self._gazetteer.well_known}

    @property
    def _gazetteer(self) -> Gazetteer:
        return gazetteer(self.language.code, self._name)

    @cached_property
    def _well_known(self) -> dict[str, Place]:
        """By their letters alone, best known first. Of two with one name, the better known."""
        places: dict[str, Place] = {}
        for place in self._gazetteer.well_known:
            places.setdefault(self._gazetteer.key(place.name), place)
        return places


@dataclass(frozen=True)
class WordChoice:
    """A language and perhaps a pack. A game's rules extend it with their other options."""

    language: str
    pack: Pack | None = None

    @property
    def words(self) -> Words:
        return words_of(self.language, self.pack)

    @property
    def is_own_pack(self) -> bool:
        return bool(self.pack and self.pack.entries)


def words_of(code: str, pack: Pack | None = None) -> Words:
    """The same value for the same words, so that what is worked out from it can be cached."""
    return _own_words(code, pack) if pack and pack.entries else _built_in_words(code, pack)


@lru_cache(maxsize=32)
def _own_words(code: str, pack: Pack) -> Words:
    return OwnWords(code, pack)


@cache
def _built_in_words(code: str, pack: Pack | None) -> Words:
    if not pack:
        return Words(code)
    if pack.name in KINDS:
        return PlaceWords(code, pack)
    return ThemeWords(code, pack) if pack.name in THEMES else OwnWords(code, pack)
