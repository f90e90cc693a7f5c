"""The words that any well-read person has met, so that the bot does not claim to learn them."""

import gzip
from functools import cache

from wordlists.lexicon import DATA, lexicon

FAMILIAR = DATA / "familiar"
BASE_FORMS = 12_000
"""How many of the commonest chain words count as familiar."""


def is_familiar(code: str, word: str) -> bool:
    """Whether it is a common word in any of its forms: "thank", "thanks" or "done"."""
    return word in _base_forms(code) or f"\n{word}\n".encode() in _other_forms(code)


@cache
def _base_forms(code: str) -> frozenset[str]:
    return frozenset(lexicon(code).chain[:BASE_FORMS])


@cache
def _other_forms(code: str) -> bytes:
    """One a line. They are searched where they lie, which takes a tenth of a set's memory."""
    return b"\n" + gzip.decompress((FAMILIAR / f"{code}.txt.gz").read_bytes())
