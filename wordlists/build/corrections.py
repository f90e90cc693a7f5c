"""The corrections in `curated/`: model-labelled, and unchecked by native speakers."""

from collections.abc import Set
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

from wordlists.build.packages import BuildError
from wordlists.language import Language

CURATED = Path(__file__).with_name("curated")


@dataclass(frozen=True)
class Corrections:
    """Each field is the file `LANG.FIELD.txt`, which has one word a line and may be absent."""

    block: Set[str] = frozenset()
    """Slurs and obscenities. The recipe adds their inflections."""
    allow: Set[str] = frozenset()
    """Words that a source or a pattern blocks wrongly."""
    avoid: Set[str] = frozenset()
    """Words that make a poor secret or a poor move: dull, inflected, name-like or upsetting."""
    add: Set[str] = frozenset()
    """Base forms that the accepted list or the chain list would lack."""
    answer: Set[str] = frozenset()
    """Fair secrets that the recipe's filters miss."""
    accept: Set[str] = frozenset()
    """Words for the accepted list and for no other."""
    drop: Set[str] = frozenset()
    """Names, abbreviations and junk, which count as no word."""
    extra: Set[str] = frozenset()
    """Newer or spoken words for players, not for the bot. The builder adds their inflections."""
    plural: Set[str] = frozenset()
    """Where only nouns may be chained: everyday plurals, which count as their singular."""

    @classmethod
    def read(cls, language: Language, folder: Path = CURATED) -> Self:
        return cls(
            *(_words(folder / f"{language.code}.{kind.name}.txt", language) for kind in fields(cls))
        )

    def offensive(self, listed: Set[str]) -> Set[str]:
        """A public list of offensive words, put right."""
        return (listed | self.block) - self.allow


def _words(path: Path, language: Language) -> frozenset[str]:
    lines = path.read_text("utf-8-sig").splitlines() if path.exists() else []
    words = set()
    for number, line in enumerate(lines, 1):
        if word := language.normalise(line.partition("#")[0]):
            if not language.spells(word):
                raise BuildError(
                    f"{path}, line {number}: {word!r} is not one {language.english_name} word."
                )
            words.add(word)
    return frozenset(words)
