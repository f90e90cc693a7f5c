"""The words that any well-read person has met, so that the bot does not claim to learn them."""

import gzip
from functools import cache

from wordlists.lexicon import DATA, lexicon
from wordlists.packed import PackedWords, packing_order

FAMILIAR = DATA / "familiar"
BASE_FORMS = 12_000
"""How many of the commonest chain words count as familiar."""


def is_familiar(code: str, word: str) -> bool:
    """Whether it is a common word in any of its forms: "thank", "thanks" or "done"."""
    return word in _familiar(code)


@cache
def _familiar(code: str) -> PackedWords:
    lists, path = lexicon(code), FAMILIAR / f"{code}.txt.gz"

    def text() -> str:
        other_forms = gzip.decompress(path.read_bytes()).decode().split()
        words = (*lists.mapped_chain[:BASE_FORMS], *other_forms)
        return packing_order(filter(lists.language.spells, words))

    sources = [path, lists.chain_file]
    return PackedWords.cached(lists.language.alphabet, f"{code}-familiar", sources, text)
