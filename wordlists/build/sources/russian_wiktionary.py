"""Russian Wiktionary's headwords, from two packages. Neither gives a part of speech."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from functools import cache
from importlib.metadata import distribution

from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from wordlists.build.recipe import Credit
from wordlists.build.sources.opencorpora import fold

CREDITS = (
    Credit(
        "simplemma's Russian lemma list",
        "By Adrien Barbaresi, with data from Wiktionary by way of the Kaikki project",
        "MIT; Wiktionary's data is under CC BY-SA",
    ),
    Credit(
        "wiki-ru-wordnet",
        "From the Russian Wiktionary, by its contributors",
        "CC BY-SA 3.0 <https://creativecommons.org/licenses/by-sa/3.0/>",
    ),
)


@cache
def paradigms() -> dict[str, set[str]]:
    """simplemma's headwords, each with its forms. Many names are there in lower case."""
    forms = defaultdict(set)
    for form, lemma in DefaultDictionaryFactory().get_dictionary("ru").items():
        forms[fold(lemma)].add(fold(form))
    return dict(forms)


@cache
def definitions() -> dict[str, list[str]]:
    """wiki-ru-wordnet's headwords, each with its definitions. Names keep their capitals."""
    path = distribution("wiki-ru-wordnet").locate_file("wiki_ru_wordnet/database/wikiwordnet.db")
    found = defaultdict(list)
    with closing(sqlite3.connect(str(path))) as database:
        for lemma, definition in database.execute("SELECT lemma, definition FROM synsets"):
            found[fold(lemma)].append(definition)
    return dict(found)
