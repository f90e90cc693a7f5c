"""Hunspell dictionaries: their stems, and the spelling checker itself."""

import ctypes
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from wordlists.build.packages import Packages


class Stem(NamedTuple):
    word: str
    flags: str
    description: str


def stems(dictionary: Path) -> Iterator[Stem]:
    _count, *lines = dictionary.read_text("utf-8").split("\n")
    for line in lines:
        if line[:1].isalpha():
            entry, _, description = line.partition("\t")
            word, _, flags = entry.partition("/")
            yield Stem(word, flags, description)


class Speller:
    def __init__(self, packages: Packages, dictionary: Path) -> None:
        library = packages.file(
            "libhunspell-1.7-0", "usr/lib/x86_64-linux-gnu/libhunspell-1.7.so.0"
        )
        self._library = ctypes.CDLL(str(library))
        self._library.Hunspell_create.restype = ctypes.c_void_p
        self._handle = ctypes.c_void_p(
            self._library.Hunspell_create(bytes(dictionary.with_suffix(".aff")), bytes(dictionary))
        )

    def knows(self, word: str) -> bool:
        return bool(self._library.Hunspell_spell(self._handle, word.encode()))

    def readings(self, word: str) -> list[str]:
        """Each way to parse a word, such as "st:asztal po:noun ts:NOM is:PLUR is:SUE"."""
        found = ctypes.POINTER(ctypes.c_char_p)()
        count = self._library.Hunspell_analyze(self._handle, ctypes.byref(found), word.encode())
        readings = [found[at].decode(errors="replace").strip() for at in range(count)]
        self._library.Hunspell_free_list(self._handle, ctypes.byref(found), count)
        return readings
