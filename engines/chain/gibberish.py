"""Tells a word that could be real from a fist on the keyboard, by its runs of three letters."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from math import log

from wordlists.cache import Bytes
from wordlists.language import Language

_WEIGHTS = (0.8, 0.17, 0.03)
"""Of what the two letters before, the one before, and none say about the next letter."""
_SAMPLE = 3000
_CUT = 0.011
"""The share of real words that are given up in order to refuse nonsense."""
_FOREIGN = "?"


class Spelling:
    """An interpolated letter-trigram model of a language's words."""

    def __init__(
        self, language: Language, words: Sequence[str], table: Bytes | None = None
    ) -> None:
        """Given the `table` that an earlier model made of these words, it learns nothing anew."""
        self._rows = " ".join(f"{row} {row[::-1]}" for row in language.keyboard)
        self._symbols = f"{language.alphabet} {_FOREIGN}"
        self.table = table or self._learned(words)
        """The log-probability of every run of three symbols, and last the least plausible score."""
        self._numbers = memoryview(self.table).cast("d")

    def plausible(self, word: str) -> bool:
        along_a_row = len(word) >= 4 and word in self._rows
        drummed = len(set(word)) * 5 <= len(word) * 2 and len(set(word)) <= 3
        likely = self._score(self._numbers, word) >= self._numbers[-1]
        return likely and not along_a_row and not drummed

    def _score(self, numbers: Sequence[float], word: str) -> float:
        """The mean log-probability of each letter, and of the word's ending where it does."""
        n = len(self._symbols)
        # A letter that is not found gets the last place, which is the foreign letter's.
        places = [self._symbols.find(symbol) % n for symbol in f"  {word} "]
        runs = zip(places, places[1:], places[2:], strict=False)
        return sum(numbers[(a * n + b) * n + c] for a, b, c in runs) / (len(word) + 1)

    def _learned(self, words: Sequence[str]) -> bytes:
        # The cut is set on words that the counts have not seen, as a new word will be.
        step = max(2, len(words) // _SAMPLE)
        text = "".join(f"  {word}" for number, word in enumerate(words) if number % step) + " "
        numbers = array("d", map(log, _chances(self._symbols, text)))
        scores = sorted(self._score(numbers, word) for word in words[::step])
        numbers.append(scores[int(len(scores) * _CUT)])
        return numbers.tobytes()


def _chances(symbols: str, text: str) -> Iterator[float]:
    """For each run of three symbols, in order: how likely its last is after the other two."""
    runs: Counter[str] = Counter()
    contexts: Counter[str] = Counter()
    for (a, b, c), count in Counter(zip(text, text[1:], text[2:], strict=False)).items():
        if b + c != "  ":
            for context in (a + b, b, ""):
                runs[context + c] += count
                contexts[context] += count
    three, two, one = _WEIGHTS
    total = contexts[""] + len(symbols.removesuffix(_FOREIGN))
    for a, b, c in product(symbols, repeat=3):
        yield (
            three * runs.get(a + b + c, 0) / contexts.get(a + b, 1)
            + two * runs.get(b + c, 0) / contexts.get(b, 1)
            + one * (runs.get(c, 0) + 1) / total
        )
