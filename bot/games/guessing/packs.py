"""Secrets from a theme or from someone's own pack."""

import re
from dataclasses import replace

from bot.games.guessing.round import Rules
from wordlists.words import Words

PACK_LENGTHS = range(3, 10)
USUAL_LENGTH = 5
ANY_LENGTH = 0
"""In rules whose secret is yet to be drawn: any of `PACK_LENGTHS`."""
ENOUGH_WORDS = 20
MASK = "•••"


def usual_length(words: Words) -> int:
    """Every entry of someone's own pack gets its turn. A theme needs a length with many words."""
    if words.pack and words.pack.entries:
        return ANY_LENGTH
    if not words.pack or len(words.secrets(USUAL_LENGTH)) >= ENOUGH_WORDS:
        return USUAL_LENGTH
    return max(PACK_LENGTHS, key=lambda length: len(words.secrets(length)))


def rules_with(rules: Rules, secret: str) -> Rules:
    return replace(rules, length=len(secret))


def masked_note(words: Words, secret: str) -> str:
    """The secret's note, with the secret hidden however it is spelt there; "" if none is left."""
    note = words.note(secret)
    letters = [
        (letter, at) for at, typed in enumerate(note) for letter in words.language.letters_of(typed)
    ]
    spelt = "".join(letter for letter, _at in letters)
    for found in reversed([*re.finditer(re.escape(secret), spelt)]):
        start, end = letters[found.start()][1], letters[found.end() - 1][1] + 1
        # "Music at home" does not name CAT.
        if not (" " in note[start:end] and note[start - 1 : start].isalpha()):
            note = note[:start] + MASK + note[end:]
    return note if note.strip(MASK + " .!") else ""
