"""The kinds of file in a language's folder, each with its reader and its writer.

A large list is a marisa trie, NAME.marisa, which is mapped from disk: it opens at once, takes
memory only for the pages that are read, and shares those with the workers. A plain NAME.txt
beside it, or in its place, adds to it. A file that is missing reads as empty.
"""

import heapq
import re
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import TypeGuard, overload

from marisa_trie import LABEL_ORDER, Trie

from wordlists.language import Language

LONGEST_WORD = 99


def read_lines(path: Path) -> list[str]:
    """Without empty lines, and without comments, which begin with "#"."""
    lines = map(str.strip, path.read_text("utf-8-sig").splitlines()) if path.exists() else ()
    return [line for line in lines if line and line[0] != "#"]


def read_words(language: Language, path: Path) -> list[str]:
    """One word a line, in any case. A line that the alphabet cannot spell is left out."""
    words = map(language.normalise, read_lines(path))
    return [word for word in dict.fromkeys(words) if language.spells(word)]


def read_sections(path: Path) -> Mapping[str, list[str]]:
    """The entries under each "[heading]" line. Spaces part entries, and "#" starts a comment."""
    text = re.sub("#.*", "", "\n".join(read_lines(path)))
    _, *pieces = re.split(r"(?m)^\[([a-z ]+)\]$", text)
    return {name: body.split() for name, body in zip(pieces[::2], pieces[1::2], strict=True)}


def write_file(path: Path, content: bytes) -> None:
    """Whole or not at all, and as a new file, since a running bot may have mapped the old one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)


def write_lines(path: Path, lines: Iterable[str]) -> None:
    write_file(path, "".join(f"{line}\n" for line in lines).encode())


class WordSet:
    """Words in the order of their lengths, and then of their letters' code points."""

    def __init__(self, language: Language, name: str) -> None:
        self._packed = _mapped(language.folder / f"{name}.marisa")
        self._plain = {
            word
            for word in read_words(language, language.folder / f"{name}.txt")
            if _with_length(word) not in self._packed
        }

    @staticmethod
    def write(folder: Path, name: str, words: Iterable[str]) -> None:
        write_file(folder / f"{name}.marisa", _trie(map(_with_length, words)).tobytes())

    def __contains__(self, word: object) -> bool:
        return word in self._plain or (_is_key(word) and _with_length(word) in self._packed)

    def __iter__(self) -> Iterator[str]:
        for length in range(1, LONGEST_WORD + 1):
            yield from self.of_length(length)

    def __len__(self) -> int:
        return len(self._packed) + len(self._plain)

    def of_length(self, length: int) -> Iterator[str]:
        packed = (key[2:] for key in self._packed.iterkeys(f"{length:02}"))
        return heapq.merge(packed, sorted(word for word in self._plain if len(word) == length))

    def table(self, length: int) -> str:
        """The words of one length, run together."""
        return "".join(self.of_length(length))


class Table:
    """Rows of a key, a tab and a value. A key's plain rows replace its packed ones."""

    def __init__(self, folder: Path, name: str) -> None:
        self._packed = _mapped(folder / f"{name}.marisa")
        self.plain: dict[str, list[str]] = {}
        for line in read_lines(folder / f"{name}.txt"):
            key, _, value = line.partition("\t")
            self.plain.setdefault(key, []).append(value)

    @staticmethod
    def write(folder: Path, name: str, rows: Iterable[tuple[str, str]]) -> None:
        write_file(folder / f"{name}.marisa", _trie(map("\t".join, rows)).tobytes())

    def __contains__(self, key: str) -> bool:
        return bool(self.values(key))

    def get(self, key: str, default: str = "") -> str:
        return next(iter(self.values(key)), default)

    def values(self, key: str) -> list[str]:
        """Packed ones come sorted."""
        rows = self._packed.keys(f"{key}\t") if _is_key(key) else []
        return self.plain.get(key) or [row[len(key) + 1 :] for row in rows]

    def items(self) -> Iterator[tuple[str, str]]:
        """Sorted by key."""
        packed = (row.partition("\t")[0] for row in self._packed.iterkeys())
        for key, _ in groupby(heapq.merge(packed, sorted(self.plain))):
            yield from ((key, value) for value in self.values(key))


class _NumberedWords(Sequence[str]):
    """Words by their numbers in a trie. Only those that are read become strings."""

    def __init__(self, trie: Trie, numbers: Sequence[int]) -> None:
        self._trie, self._numbers = trie, numbers

    def __iter__(self) -> Iterator[str]:
        return map(self._trie.restore_key, self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, at: int) -> str: ...
    @overload
    def __getitem__(self, at: slice) -> list[str]: ...
    def __getitem__(self, at: int | slice) -> str | list[str]:
        if isinstance(at, slice):
            return list(map(self._trie.restore_key, self._numbers[at]))
        return str(self._trie.restore_key(self._numbers[at]))


class ChainList(_NumberedWords):
    """A language's words for word chain, commonest first.

    A trie keeps no order. So `chain.order` holds each word's number in the trie, in four bytes,
    and after those each word's first letter, as its place in `Language.letters`, in one byte.
    """

    def __init__(self, language: Language, otherwise: Iterable[str]) -> None:
        """A folder with neither a packed nor a plain chain list gets the words of `otherwise`."""
        path = language.folder / "chain.marisa"
        if path.exists():
            trie, order = _mapped(path), path.with_suffix(".order").read_bytes()
        else:
            words = read_words(language, path.with_suffix(".txt")) or list(otherwise)
            trie, order = _ranked(language, words)
        super().__init__(trie, array("I", order[: 4 * len(trie)]))
        self._language, self._first_letters = language, order[4 * len(trie) :]

    @staticmethod
    def write(language: Language, words: Sequence[str]) -> None:
        trie, order = _ranked(language, words)
        write_file(language.folder / "chain.marisa", trie.tobytes())
        write_file(language.folder / "chain.order", order)

    def __contains__(self, word: object) -> bool:
        return _is_key(word) and word in self._trie

    def by_link(self) -> Mapping[str, Sequence[str]]:
        """The words that begin with each link letter, in the same order."""
        links = [self._language.links_as.get(letter, letter) for letter in self._language.letters]
        numbers = {link: array("I") for link in links}
        for number, letter in zip(self._numbers, self._first_letters, strict=True):
            numbers[links[letter]].append(number)
        return {link: _NumberedWords(self._trie, some) for link, some in numbers.items() if some}


def _ranked(language: Language, words: Sequence[str]) -> tuple[Trie, bytes]:
    trie = _trie(words)
    letters = bytes(language.letters.index(language.first_letter(word)) for word in words)
    return trie, array("I", map(trie.key_id, words)).tobytes() + letters


def _is_key(text: object) -> TypeGuard[str]:
    """A trie cannot look up half a surrogate pair, and a tab would end a table's key early."""
    return isinstance(text, str) and text.isprintable()


def _with_length(word: str) -> str:
    """The length comes first, so that the words of one length are one branch of the trie."""
    return f"{len(word):02}{word}"


def _trie(keys: Iterable[str]) -> Trie:
    # Sorted keys give the same bytes at every build, and LABEL_ORDER lists them sorted again.
    # Six nested tries make long rows a third smaller than the usual three.
    return Trie(sorted(set(keys)), order=LABEL_ORDER, num_tries=6)


def _mapped(path: Path) -> Trie:
    return Trie().mmap(str(path)) if path.exists() else _trie(())
