"""Turns a language's draft into its word lists, by rules that hold for every language."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Self

from wordlists.build.packages import BuildError
from wordlists.language import Language
from wordlists.lexicon import pack
from wordlists.storage import Table, read_lines, write_lines

# The sources' two-letter entries are mostly abbreviations, so those words come from corrections.
SOURCE_LENGTHS = range(3, 33)
SHORTLIST = {4: 700, 5: 1400, 6: 1200, 7: 1200}
# A shorter word with an ending is too often a name or an abbreviation.
_SHORTEST_INFLECTED = 5


@dataclass(frozen=True)
class Draft:
    """What the sources say, in normalised words, before the corrections apply."""

    accepted: Set[str]
    base_forms: Set[str]
    """The words of the chain list."""
    commonness: Callable[[str], float]
    inflections: Mapping[str, Set[str]] = field(default_factory=dict)
    """Where only nouns may be chained: each stem, with the endings that make something else."""
    hyphenated: Set[str] = frozenset()
    """Words with a hyphen, which only word chain takes."""
    endings: Mapping[str, str] = field(default_factory=dict)
    """For the `extra` corrections: a word's ending, with the endings that may take its place."""
    spellings: Mapping[str, str] = field(default_factory=dict)
    """Words that are written with accents or signs that the alphabet lacks, each as written."""
    secrets: Set[str] = frozenset()
    """Proposed answers for a new language. The commonest of each length are taken."""


@dataclass(frozen=True)
class Corrections:
    """Each field is the file FIELD.txt beside a recipe. It has one word a line, or is absent."""

    block: Set[str] = frozenset()
    """Slurs and obscenities. The builder adds their inflections."""
    allow: Set[str] = frozenset()
    """Innocent words that are spelt like an inflection of those."""
    avoid: Set[str] = frozenset()
    """Words that make a poor secret or a poor move: dull, inflected, name-like or upsetting."""
    add: Set[str] = frozenset()
    """Base forms that the accepted list or the chain list would lack."""
    answer: Set[str] = frozenset()
    """The secrets."""
    accept: Set[str] = frozenset()
    """Words for the accepted list and for no other."""
    drop: Set[str] = frozenset()
    """Names, abbreviations and junk, which count as no word."""
    extra: Set[str] = frozenset()
    """Newer or spoken words for players, not for the bot. The builder adds their inflections."""
    always_first: Set[str] = frozenset()
    """First parts of compounds, even if no listed compound has them."""
    always_last: Set[str] = frozenset()
    never_first: Set[str] = frozenset()
    never_last: Set[str] = frozenset()
    """Nouns that are also suffixes, or that end surnames."""

    @classmethod
    def read(cls, language: Language, folder: Path) -> Self:
        def words(path: Path) -> Iterator[str]:
            for line in read_lines(path):
                if not language.spells(word := language.normalise(line.partition("#")[0])):
                    raise BuildError(f"{path}: {word!r} is not one {language.english_name} word.")
                yield word

        return cls(*(frozenset(words(folder / f"{kind.name}.txt")) for kind in fields(cls)))


@dataclass(frozen=True)
class Lists:
    accepted: list[str]
    answers: list[str]
    chain: list[str]
    blocked: list[str]
    hyphenated: list[str] = field(default_factory=list)


def finish(
    language: Language, draft: Draft, corrections: Corrections, lemma_of: Mapping[str, str]
) -> Lists:
    def well_formed(words: Iterable[str]) -> set[str]:
        return {word for word in words if len(word) in SOURCE_LENGTHS and language.spells(word)}

    accepted = well_formed([*draft.accepted, *_extra_forms(draft, corrections)]).union(
        corrections.add, corrections.accept, corrections.extra
    )
    accepted -= corrections.drop
    rude = (
        form for form, base in lemma_of.items() if language.normalise(base) in corrections.block
    )
    rude_forms = accepted.intersection(map(language.normalise, rude)) - draft.base_forms
    blocked = (rude_forms | corrections.block) - corrections.allow
    base_forms = well_formed(draft.base_forms).union(corrections.add, corrections.answer) & accepted
    base_forms -= blocked | corrections.accept
    preferred = base_forms - corrections.avoid
    chain = _commonest_first(preferred, draft)
    if language.chain_nouns_only:
        # Players may chain only what is on this list, so an avoided noun stays, at its end.
        chain += _commonest_first(base_forms - preferred, draft)
    answers = preferred & _shortlist(well_formed(draft.secrets), draft).union(corrections.answer)
    hyphenated = sorted(
        word
        for word in draft.hyphenated
        if word and word.replace("-", "") not in corrections.drop
        if blocked.isdisjoint([word.replace("-", ""), *word.split("-")])
    )
    return Lists(by_length(accepted), by_length(answers), chain, sorted(blocked), hyphenated)


def _extra_forms(draft: Draft, corrections: Corrections) -> Iterator[str]:
    """The inflections of the `extra` corrections that people have been seen to write."""
    for word in corrections.extra:
        for ending, others in draft.endings.items():
            if word.endswith(ending) and len(word) >= _SHORTEST_INFLECTED:
                forms = (word.removesuffix(ending) + other for other in others.split())
                # A form that is commoner than its word is something else that is spelt the same.
                most = draft.commonness(word) + 0.3
                yield from (form for form in forms if 0 < draft.commonness(form) <= most)


def _shortlist(secrets: set[str], draft: Draft) -> set[str]:
    """Cut before corrections apply, so that striking out an answer lets no unread word in."""
    ranked = _commonest_first(secrets, draft)
    return {
        word
        for length, size in SHORTLIST.items()
        for word in [word for word in ranked if len(word) == length][:size]
    }


def _commonest_first(words: Iterable[str], draft: Draft) -> list[str]:
    # Rounding keeps the order the same where a platform's logarithm differs in its last digit.
    return sorted(words, key=lambda word: (-round(draft.commonness(word), 3), word))


def by_length(words: Iterable[str]) -> list[str]:
    return sorted(sorted(words), key=len)


def write_lists(language: Language, lists: Lists) -> None:
    folder = language.folder
    pack(language, lists.accepted, lists.chain)
    write_lines(folder / "answers.txt", lists.answers)
    write_lines(folder / "blocked.txt", lists.blocked)
    if by_letters := {word.replace("-", ""): word for word in lists.hyphenated}:
        Table.write(folder, "hyphenated", by_letters.items())
