"""Tells a word that could be real from a fist on the keyboard, by its runs of three letters."""

from collections import Counter
from collections.abc import Sequence
from math import log

from wordlists.language import Language

_WEIGHTS = (0.8, 0.17, 0.03)
"""Of what the two letters before, the one before, and none say about the next letter."""
_SAMPLE = 3000
_CUT = 0.011
"""The share of real words that are given up in order to refuse nonsense."""


class Spelling:
    """An interpolated letter-trigram model of a language's words."""

    def __init__(self, language: Language, words: Sequence[str]) -> None:
        self._rows = " ".join(f"{row} {row[::-1]}" for row in language.keyboard)
        self._letters = len(language.alphabet) + 1
        # The cut is set on words that the counts have not seen, as a new word will be.
        step = max(2, len(words) // _SAMPLE)
        text = "".join(f"  {word}" for number, word in enumerate(words) if number % step) + " "
        self._runs: Counter[str] = Counter()
        self._contexts: Counter[str] = Counter()
        for (a, b, c), count in Counter(zip(text, text[1:], text[2:], strict=False)).items():
            if b + c != "  ":
                for context in (a + b, b, ""):
                    self._runs[context + c] += count
                    self._contexts[context] += count
        scores = sorted(map(self._score, words[::step]))
        self._least = scores[int(len(scores) * _CUT)]

    def plausible(self, word: str) -> bool:
        along_a_row = len(word) >= 4 and word in self._rows
        drummed = len(set(word)) * 5 <= len(word) * 2 and len(set(word)) <= 3
        return not along_a_row and not drummed and self._score(word) >= self._least

    def _score(self, word: str) -> float:
        """The mean log-probability of each letter, and of the word's ending where it does."""
        text = f"  {word} "
        return sum(log(self._chance(text[at : at + 3])) for at in range(len(word) + 1)) / (
            len(word) + 1
        )

    def _chance(self, run: str) -> float:
        three, two, one = _WEIGHTS
        return (
            three * self._runs[run] / (self._contexts[run[:2]] or 1)
            + two * self._runs[run[1:]] / (self._contexts[run[1]] or 1)
            + one * (self._runs[run[2]] + 1) / (self._contexts[""] + self._letters)
        )
