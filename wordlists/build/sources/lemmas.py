"""simplemma's table of word forms, which holds many names and some misspellings as well."""

from collections.abc import Mapping
from functools import cache

from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from wordlists.build.recipe import Credit

CREDIT = Credit(
    "simplemma, used to find base forms and to confirm words",
    "By Adrien Barbaresi, with data from Wiktionary by way of Kaikki, Michal Měchura's "
    "lemmatization lists, FreeLing, spaCy, UniMorph and Wikinflection",
    "MIT licence; its data is under the terms of those sources",
)


@cache
def by_form(code: str) -> Mapping[str, str]:
    """Each form with its base form, both in their own case."""
    table: Mapping[str, str] = DefaultDictionaryFactory().get_dictionary(code)
    return table
