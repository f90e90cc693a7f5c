"""What a language's module in `recipes/` provides, under the name `RECIPE`."""

from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field

from wordlists.build.compound_parts import Material
from wordlists.build.corrections import Corrections
from wordlists.build.packages import Packages


@dataclass(frozen=True)
class Draft:
    """What the sources say, in normalised words, before the corrections apply."""

    accepted: Set[str]
    base_forms: Set[str]
    """The words of the chain list."""
    secrets: Set[str]
    """Base forms fit to be answers. The commonest of each length are taken."""
    blocked: Set[str]
    commonness: Callable[[str], float]
    inflections: Mapping[str, Set[str]] = field(default_factory=dict)
    """Where only nouns may be chained: each stem, with the endings that make something else."""
    hyphenated: Set[str] = frozenset()
    """Words with a hyphen, which only word chain takes."""
    singulars: Mapping[str, str] = field(default_factory=dict)
    """Where only nouns may be chained: everyday plurals, each with its singular."""


@dataclass(frozen=True)
class Credit:
    work: str
    makers: str
    licence: str
    terms: Callable[[Packages], str] | None = None
    """Finds the licence's text, if that has to travel with the data."""


@dataclass(frozen=True)
class Recipe:
    draft: Callable[[Packages, Corrections], Draft]
    licence: str
    """The licence of the finished lists."""
    credits: tuple[Credit, ...]
    compounds: Callable[[Packages, Set[str], Set[str]], Material] | None = None
    """Where words join freely: finds the parts among the accepted words and the base forms."""
