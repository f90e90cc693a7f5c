"""Words with a hyphen, found by their letters alone."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence


class Hyphenated(Mapping[str, str]):
    """Gives "x-ray" for "xray". It searches a mapped list, where a dict would take megabytes."""

    def __init__(self, words: Sequence[str]) -> None:
        """`words` are as `in_order` gives them."""
        self._words = words

    def __getitem__(self, letters: str) -> str:
        at = bisect_left(self._words, letters, key=_letters)
        if at == len(self._words) or _letters(self._words[at]) != letters:
            raise KeyError(letters)
        return self._words[at]

    def __iter__(self) -> Iterator[str]:
        return map(_letters, self._words)

    def __len__(self) -> int:
        return len(self._words)


def in_order(words: Iterable[str]) -> list[str]:
    """Sorted by their letters, with one spelling of each."""
    return sorted({_letters(word): word for word in words}.values(), key=_letters)


def _letters(word: str) -> str:
    return word.replace("-", "")
