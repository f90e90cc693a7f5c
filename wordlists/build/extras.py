"""Gives the `extra` corrections their inflections, and the `plural` ones their singulars."""

from collections.abc import Iterator, Set
from dataclasses import replace

from wordlists.build.corrections import Corrections
from wordlists.build.packages import BuildError
from wordlists.build.recipe import Draft
from wordlists.language import Language

# Each is a word's ending, with the endings that may take its place.
_ENDINGS = {
    "en": {"": "s"},
    "de": {"": "s", "er": "ern erin", "en": "e t st te"},
    "nl": {"": "s je jes tje tjes"},
    "ru": {"": "а у ом е ы и ов ам ами ах", "а": "ы и е у ой ам ами ах"},
}
_SINGULAR_ENDINGS = {"ы": ("", "а"), "и": ("", "а", "ь", "я", "й"), "ки": ("ок",), "я": ("е",)}
# A shorter word with an ending is too often a name or an abbreviation.
_SHORTEST_INFLECTED = 5


def with_extras(language: Language, draft: Draft, corrections: Corrections) -> Draft:
    forms = {
        form
        for word in corrections.extra
        for form in _forms(language, word)
        # A form that is commoner than its word is something else that is spelt the same.
        if 0 < draft.commonness(form) <= draft.commonness(word) + 0.3
    }
    nouns = {*draft.base_forms, *corrections.add, *corrections.extra}
    singulars = {many: _singular(many, nouns, draft) for many in corrections.plural}
    if language.chain_nouns_only:
        # The master may say any noun of the chain list, so an extra one is listed here instead.
        singulars |= {word: word for word in corrections.extra}
    singulars |= draft.singulars
    return replace(draft, accepted={*draft.accepted, *forms, *singulars}, singulars=singulars)


def _forms(language: Language, word: str) -> Iterator[str]:
    for ending, others in _ENDINGS.get(language.code, {}).items():
        if word.endswith(ending) and len(word) >= _SHORTEST_INFLECTED:
            yield from (word.removesuffix(ending) + other for other in others.split())


def _singular(plural: str, nouns: Set[str], draft: Draft) -> str:
    candidates = {
        plural.removesuffix(ending) + other
        for ending, others in _SINGULAR_ENDINGS.items()
        if plural.endswith(ending)
        for other in others
    }
    if not candidates & nouns:
        raise BuildError(f"The plural {plural!r} has no listed singular: make it an extra word.")
    return max(sorted(candidates & nouns), key=draft.commonness)
