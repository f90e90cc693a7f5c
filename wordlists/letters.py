"""Reads the letters of a whole pack at once."""

from collections.abc import Iterator, Sequence

from wordlists.language import Language


def letters_of_each(language: Language, texts: Sequence[str]) -> Iterator[str]:
    """`letters_of` for thousands of texts, several times as fast: each character is read once."""
    alone = {one: language.letters_of(one) for one in set("".join(texts))}
    known = {one: read for one, read in alone.items() if language.spells(read) or one in " .'’-"}
    table = str.maketrans(known)
    for text in texts:
        word = text.translate(table)
        yield word if language.spells(word) else language.letters_of(text)
