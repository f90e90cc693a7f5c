"""Base forms and first names, by which word chain tells a repeat or a friend from a move."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from importlib import import_module

from wordlists.build import sources
from wordlists.language import Language
from wordlists.lexicon import lexicon
from wordlists.storage import Table, WordSet

_LEAST_LIKENESS = 0.4
"""simplemma's table has stray pairs of words that have nothing to do with each other."""


def write_base_forms(language: Language) -> None:
    """A word of the chain list is a word of its own, as "building" is beside "build"."""
    lists, bases = lexicon(language.code), {}
    heads = lists.chain if language.chain_nouns_only else lists.accepted
    # Capitals sort first, so a German noun's form wins over a verb's that is spelt the same.
    for pair in sorted(sources.lemma_of(language.code).items()):
        form, base = map(language.normalise, pair)
        is_form = form != base and form in lists.accepted and form not in lists.chain
        if is_form and base in heads and form not in bases and _are_alike(form, base):
            bases[form] = base
    rows = ((form, _change(form, bases.get(base, base))) for form, base in bases.items())
    Table.write(language.folder, "base-forms", rows)


def _are_alike(form: str, base: str) -> bool:
    return form[0] == base[0] or SequenceMatcher(None, form, base).ratio() >= _LEAST_LIKENESS


def _change(form: str, base: str) -> str:
    """As `Lexicon.base_form` reads it. Most forms share their change, so the table stays small."""
    kept = max(size for size in range(len(base) + 1) if form.startswith(base[:size]))
    return f"{len(form) - kept:02}{base[kept:]}"


def write_first_names(language: Language) -> None:
    if names := set(filter(language.spells, map(language.normalise, _first_names(language.code)))):
        WordSet.write(language.folder, "first-names", names)


def _first_names(code: str) -> Iterator[str]:
    """Faker's, for the country that has the language's code, and for its largest others."""
    wanted = {f"{code}_{country}" for country in (code.upper(), "US", "GB", "MX", "BR", "UA")}
    for locale in wanted.intersection(import_module("faker.config").AVAILABLE_LOCALES):
        yield from import_module(f"faker.providers.person.{locale}").Provider.first_names
