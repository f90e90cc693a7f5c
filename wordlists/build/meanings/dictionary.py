"""What a language's module provides, under the name `DICTIONARY`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path
from re import Pattern

from wordlists.build.packages import Packages
from wordlists.build.recipe import Credit


@dataclass(frozen=True)
class Sense:
    text: str
    """The definition without markup, at its full length."""
    labels: str = ""
    """What the source says of its use, such as "vulgar". Labels are judged but never shown."""
    heading: str = ""
    """What is shown before the definition, such as "die Gabel"."""


Senses = Mapping[str, Sequence[Sense]]
"""The senses of each normalised word, without its hyphens. The most ordinary comes first."""


@dataclass(frozen=True)
class Dictionary:
    read: Callable[[Packages], Senses]
    rude: Pattern[str]
    """Finds an obscene, sexual or insulting sense by its lower-cased text and labels."""
    useless: Pattern[str]
    """Finds a text that explains nothing alone: a name, an inflection or a cross-reference."""
    joining_words: frozenset[str]
    """Articles, prepositions and the like, on which a shortened line must not end."""
    licence: str
    credits: tuple[Credit, ...]


def installed_file(package: str, path: str) -> Path:
    """A data file of a Python package, found without running the package's code."""
    return Path(str(distribution(package).locate_file(path)))
