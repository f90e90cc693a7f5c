"""Words with a hyphen, found by their letters alone."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from zlib import crc32

from wordlists.cache import Part
from wordlists.sequence import WordSequence, sequence_bytes


class Hyphenated(Mapping[str, str]):
    """Gives "x-ray" for "xray". Its tables are mapped, where a dict would take megabytes."""

    def __init__(self, parts: Mapping[str, Part]) -> None:
        """`parts` are what `tables` gave."""
        self._words = WordSequence(parts["words"].view())
        self._checksums = parts["checksums"].view().cast("I")

    def __getitem__(self, letters: str) -> str:
        wanted, checksums = _checksum(letters), self._checksums
        for at in range(bisect_left(checksums, wanted), bisect_right(checksums, wanted)):
            if _letters(self._words[at]) == letters:
                return self._words[at]
        raise KeyError(letters)

    def __iter__(self) -> Iterator[str]:
        return map(_letters, self._words)

    def __len__(self) -> int:
        return len(self._words)


def tables(words: Iterable[str]) -> dict[str, bytes]:
    """One spelling of each word, in the order of checksums, which are quicker to search."""
    spellings = {_letters(word): word for word in words}
    keys = sorted(spellings, key=_checksum)
    return {
        "checksums": array("I", map(_checksum, keys)).tobytes(),
        "words": sequence_bytes([spellings[key] for key in keys]),
    }


def _checksum(letters: str) -> int:
    return crc32(letters.encode(errors="replace"))


def _letters(word: str) -> str:
    return word.replace("-", "")
