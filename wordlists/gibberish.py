"""Tells a word that could be real from a fist on the keyboard, by its runs of three letters."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from math import log
from typing import Self

from wordlists.language import Language
from wordlists.storage import write_file

_FILE = "letter-runs.json"
_WEIGHTS = (0.03, 0.17, 0.8)
"""Of what no letter before, the one before, and the two before say about the next letter."""
_SAMPLE = 3000
_CUT = 0.014
"""The share of real words that are given up in order to refuse nonsense."""


class Spelling:
    """An interpolated letter-trigram model of a language's words."""

    def __init__(self, language: Language, chances: Mapping[str, float], least: float) -> None:
        self._language = language
        self._chances = chances
        """For runs of one to three symbols: how likely the last is after the others, weighted."""
        self._least = least
        """The lowest score of a plausible word."""

    @classmethod
    def learn(cls, language: Language, words: Sequence[str]) -> Self:
        # The cut is set on words that the counts have not seen, as a new word will be.
        step = max(2, len(words) // _SAMPLE)
        text = "".join(f"  {word}" for number, word in enumerate(words) if number % step) + " "
        chances = _chances(f"{language.alphabet} ", text)
        scores = sorted(_score(chances, word) for word in words[::step]) or [0.0]
        return cls(language, chances, round(scores[int(len(scores) * _CUT)], 6))

    @classmethod
    def read(cls, language: Language, words: Sequence[str]) -> Self:
        """A language whose lists are plain has no such file, and learns from its `words` now."""
        path = language.folder / _FILE
        if not path.exists():
            return cls.learn(language, words)
        return cls(language, **json.loads(path.read_bytes()))

    def write(self) -> None:
        model = {"least": self._least, "chances": self._chances}
        text = json.dumps(model, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
        write_file(self._language.folder / _FILE, f"{text}\n".encode())

    def plausible(self, word: str) -> bool:
        rows = self._language.keyboard
        along_a_row = len(word) >= 4 and any(word in row or word[::-1] in row for row in rows)
        drummed = len(set(word)) * 5 <= len(word) * 2 and len(set(word)) <= 3
        return _score(self._chances, word) >= self._least and not along_a_row and not drummed


def _score(chances: Mapping[str, float], word: str) -> float:
    """The mean log-probability of each letter, and of the word's ending where it does."""
    text = f"  {word} "
    runs = (text[at : at + 3] for at in range(len(word) + 1))
    each = (sum(chances.get(run[at:], 0) for at in range(3)) for run in runs)
    # A letter outside the alphabet has no chance at all.
    return sum(log(chance or 1e-9) for chance in each) / (len(word) + 1)


def _chances(symbols: str, text: str) -> dict[str, float]:
    runs = Counter(symbols)
    for (a, b, c), count in Counter(zip(text, text[1:], text[2:], strict=False)).items():
        if b + c != "  ":
            runs.update({a + b + c: count, b + c: count, c: count})
    contexts: Counter[str] = Counter()
    for run, count in runs.items():
        contexts[run[:-1]] += count
    return {
        run: float(f"{_WEIGHTS[len(run) - 1] * count / contexts[run[:-1]]:.4g}")
        for run, count in runs.items()
    }
