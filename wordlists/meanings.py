"""One-line meanings of words. A line of a language's `meanings.txt` replaces a source's."""

from collections.abc import Iterator

from wordlists.lexicon import lexicon

MAX_LENGTH = 120


def meaning(code: str, word: str) -> str | None:
    """A line of plain text in the word's own language, or None if no meaning is known.

    A German noun's line begins with its article: "die Gabel: …".
    """
    lists = lexicon(code)
    return lists.meanings.get(lists.language.normalise(word).replace("-", "")) or None


def all_meanings(code: str) -> Iterator[tuple[str, str]]:
    """Every word that has a meaning, with it. A hyphenated word comes as its letters alone."""
    return ((word, line) for word, line in lexicon(code).meanings.items() if line)
