"""Hunspell dictionaries: their stems, their affixes, and the spelling checker itself."""

import ctypes
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from wordlists.build.packages import packages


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


def short_forms(dictionary: Path, longest: int) -> Iterator[str]:
    """Each stem, alone and with one suffix, up to a length. This over-generates: check each."""
    rules = dictionary.with_suffix(".aff").read_text("utf-8")
    flag = re.compile(".." if re.search("(?m)^FLAG long", rules) else ".")
    suffixes: dict[str, dict[str, list[tuple[int, str]]]] = defaultdict(lambda: defaultdict(list))
    for name, *rule in re.findall(r"(?m)^SFX +(\S+) +(\S+) +(\w+)(?:/\S+)? +(\D\S*)", rules):
        strips, adds, condition = (part.removeprefix("0") for part in rule)
        suffixes[name][condition].append((len(strips), adds))
    ending = cache(lambda condition: re.compile(f"{condition}$"))
    for word, flags, _ in stems(dictionary):
        # No suffix takes away more than a few letters.
        names = flag.findall(flags.partition(" ")[0]) if len(word) <= longest + 3 else ()
        forms = {
            word[: len(word) - strips] + adds
            for name in names
            for condition, group in suffixes[name].items()
            if ending(condition).search(word)
            for strips, adds in group
        }
        yield from (form for form in (word, *forms) if len(form) <= longest)


class Speller:
    def __init__(self, dictionary: Path) -> None:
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


@dataclass(frozen=True)
class Entry:
    word: str
    flags: bytes
    description: str = ""


@dataclass(frozen=True)
class Affix:
    strips: str
    adds: str
    condition: str
    flags: bytes
    """Name the affixes that may follow this one."""
    description: str


class Affixes:
    """Inflects the stems of a dictionary whose flags and descriptions are numbered aliases.

    Hunspell can check a word but cannot list its words. This over-generates: check each form.
    """

    def __init__(self, dictionary: Path) -> None:
        self._dictionary = dictionary
        # As bytes, because the flags are not UTF-8.
        rows = [line.split() for line in dictionary.with_suffix(".aff").read_bytes().split(b"\n")]
        # Aliases count from 1: the first row of each table only gives its size.
        self._flags = [b"", *[row[1] for row in rows if row[:1] == [b"AF"]][1:]]
        descriptions = [b" ".join(row[1:]) for row in rows if row[:1] == [b"AM"]]
        self._descriptions = ["", *(text.decode(errors="replace") for text in descriptions[1:])]
        self.suffixes = self._table(rows, b"SFX")
        self.prefixes = self._table(rows, b"PFX")

    def entries(self) -> Iterator[Entry]:
        for word, flags, description in stems(self._dictionary):
            yield Entry(word, self._flags[_alias(flags)], self._descriptions[_alias(description)])

    def suffixer(self, wanted: Callable[[Affix], bool]) -> Callable[[Entry, int], Iterator[Entry]]:
        """A function that gives an entry's forms with one wanted suffix, up to a length."""
        table = {flag: list(filter(wanted, group)) for flag, group in self.suffixes.items()}
        ending = cache(lambda condition: re.compile(f"{condition}$"))

        @cache
        def fitting(flags: bytes, room: int) -> list[tuple[re.Pattern[str], list[Affix]]]:
            by_condition = defaultdict(list)
            for suffix in (suffix for flag in set(flags) for suffix in table.get(flag, ())):
                if len(suffix.adds) - len(suffix.strips) <= room:
                    by_condition[suffix.condition].append(suffix)
            return [(ending(condition), group) for condition, group in by_condition.items()]

        def suffixed(entry: Entry, longest: int) -> Iterator[Entry]:
            word = entry.word
            for condition, group in fitting(entry.flags, longest - len(word)):
                for suffix in group if condition.search(word) else ():
                    if word.endswith(suffix.strips):
                        yield Entry(word.removesuffix(suffix.strips) + suffix.adds, suffix.flags)

        return suffixed

    def _table(self, rows: list[list[bytes]], kind: bytes) -> dict[int, list[Affix]]:
        table = defaultdict(list)
        for row in rows:
            if row[:1] == [kind] and len(row) > 4:
                strips, added, condition, description, *_ = [*map(bytes.decode, row[2:6]), ""]
                adds, _slash, flags = added.partition("/")
                affix = Affix(
                    strips.removeprefix("0"),
                    adds.removeprefix("0"),
                    condition.replace("-", r"\-"),
                    self._flags[_alias(flags)],
                    self._descriptions[_alias(description)],
                )
                table[row[1][0]].append(affix)
        return dict(table)


def _alias(field: str) -> int:
    return int(field) if field.isdigit() else 0
