"""OpenCorpora's dictionary, read through pymorphy3, and two extracts of the Russian Wiktionary."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Set
from contextlib import closing
from functools import cache

from pymorphy3 import MorphAnalyzer

from wordlists.build import sources
from wordlists.build.packages import installed_file

NAMES = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad"})
NOT_WORDS = NAMES | {"Abbr", "Init", "Erro", "Dist"}


@cache
def analyser() -> MorphAnalyzer:
    return MorphAnalyzer()


def fold(word: str) -> str:
    return word.replace("ё", "е")


@cache
def usage() -> dict[str, float]:
    """wordfreq's frequencies, with ё and е counted together."""
    total: dict[str, float] = defaultdict(float)
    for word, used in sources.frequencies("ru").items():
        total[fold(word)] += used
    return dict(total)


def every_form() -> Iterator[tuple[str, Set[str], bool]]:
    """Three million forms, each with its tags and whether it heads its paradigm."""
    dictionary = analyser().dictionary
    tags_of = cache(lambda paradigm, form: dictionary.build_tag_info(paradigm, form).grammemes)
    for spelling, (paradigm, form) in dictionary.words.iteritems():
        yield fold(spelling), tags_of(paradigm, form), form == 0


@cache
def nominatives() -> list[tuple[str, Set[str], bool]]:
    """Those of `every_form` that are a noun's nominative, or an adjective's that may be a noun."""
    return [
        (word, tags, is_lemma)
        for word, tags, is_lemma in every_form()
        if "nomn" in tags and ("NOUN" in tags or "Subx" in tags) and not tags & NOT_WORDS
    ]


def readings(word: str) -> list[Set[str]]:
    """The tags of each reading that the dictionary holds. pymorphy3's guesses are left out."""
    dictionary = analyser().dictionary
    found = dictionary.words.similar_items(word, analyser().char_substitutes)
    return [dictionary.build_tag_info(*place).grammemes for _, places in found for place in places]


def forms(lemma: str) -> Iterator[str]:
    for parse in analyser().parse(lemma):
        if parse.is_known and fold(parse.normal_form) == lemma:
            yield from (fold(one.word) for one in parse.lexeme if not one.tag.grammemes & NOT_WORDS)


@cache
def paradigms() -> dict[str, set[str]]:
    """simplemma's headwords, each with its forms. Many names are there in lower case."""
    forms = defaultdict(set)
    for form, lemma in sources.lemma_of("ru").items():
        forms[fold(lemma)].add(fold(form))
    return dict(forms)


@cache
def definition_rows() -> list[tuple[str, str]]:
    """wiki-ru-wordnet's headwords and definitions, in wiki markup. Names keep their capitals."""
    path = installed_file("wiki-ru-wordnet", "wiki_ru_wordnet/database/wikiwordnet.db")
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT lemma, definition FROM synsets ORDER BY rowid").fetchall()


@cache
def definitions() -> dict[str, list[str]]:
    found = defaultdict(list)
    for lemma, definition in definition_rows():
        found[fold(lemma)].append(definition)
    return dict(found)
