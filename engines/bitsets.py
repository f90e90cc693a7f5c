"""Sets of words or codes as Python integers, one bit each, so that one `&` filters them all."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import product


class LetterIndex:
    """Which members have a letter at a place, and which have it so many times."""

    def __init__(self, size: int, at: Mapping[tuple[int, str], int]) -> None:
        self.everything = (1 << size) - 1
        self._at = at
        self._at_least: dict[tuple[str, int], int] = {}
        for (_, letter), members in at.items():
            count = 1
            while members:
                before = self.at_least(letter, count)
                self._at_least[letter, count] = before | members
                members &= before
                count += 1

    @classmethod
    def of_words(cls, words: Sequence[str]) -> "LetterIndex":
        at: defaultdict[tuple[int, str], int] = defaultdict(int)
        for number, word in enumerate(words):
            for tile in enumerate(word):
                at[tile] |= 1 << number
        return cls(len(words), at)

    @classmethod
    def of_codes(cls, places: int, symbols: str) -> "LetterIndex":
        """Every code, without listing them: each place repeats one pattern of bits."""
        size = len(symbols) ** places
        at = {}
        for place, number in product(range(places), range(len(symbols))):
            run = len(symbols) ** (places - 1 - place)
            pattern = ((1 << run) - 1) << (run * number)
            at[place, symbols[number]] = _repeated(pattern, run * len(symbols), size)
        return cls(size, at)

    def at(self, place: int, letter: str) -> int:
        return self._at.get((place, letter), 0)

    def at_least(self, letter: str, count: int) -> int:
        return self._at_least.get((letter, count), 0)


def in_exactly(count: int, sets: Iterable[int], among: int) -> int:
    """Those of `among` that are in exactly `count` of the sets."""
    # digits[k] holds binary digit k of every member's tally.
    digits: list[int] = []
    for carry in sets:
        for k, digit in enumerate(digits):
            digits[k], carry = digit ^ carry, digit & carry
        if carry:
            digits.append(carry)
    if count >> len(digits):
        return 0
    for k, digit in enumerate(digits):
        among = among & digit if count >> k & 1 else among ^ (among & digit)
    return among


def _repeated(pattern: int, period: int, size: int) -> int:
    while period < size:
        pattern |= pattern << period
        period *= 2
    return pattern & ((1 << size) - 1)
