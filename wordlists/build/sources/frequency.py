"""How common words are, from wordfreq. Only the order that this gives is shipped."""

from functools import cache
from math import log10
from statistics import median

import wordfreq

from wordlists.build.notice import CC_BY_SA
from wordlists.build.recipe import Credit

CREDIT = Credit(
    "wordfreq",
    "By Robyn Speer, with data from Wikipedia, OpenSubtitles, Google Books Ngrams "
    "<https://books.google.com/ngrams>, the Leeds Internet Corpus, ParaCrawl, and the freely "
    "available SUBTLEX lists by Marc Brysbaert and colleagues",
    CC_BY_SA,
)
_OTHER_LANGUAGES = ("en", "fr", "sv", "pl", "it")


@cache
def frequencies(code: str, size: str = "best") -> dict[str, float]:
    return dict(wordfreq.get_frequency_dict(code, size))


def zipf(frequency: float) -> float:
    """The Zipf scale: 3 is once in a million words, 6 once in a thousand, and 0 never seen."""
    return log10(frequency) + 9 if frequency else 0


def commonness(code: str, word: str, size: str = "best") -> float:
    # wordfreq's keys are case-folded: größe is under grösse.
    return zipf(frequencies(code, size).get(word.casefold(), 0))


def is_international(code: str, word: str, margin: float = 0.5) -> bool:
    """Whether other languages use the word about as much, as they do names and brands."""
    abroad = median(commonness(other, word, "small") for other in _OTHER_LANGUAGES)
    return commonness(code, word) - abroad < margin


def is_english(code: str, word: str) -> bool:
    return commonness("en", word, "small") > commonness(code, word) + 0.2
