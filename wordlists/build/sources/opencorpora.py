"""OpenCorpora's Russian dictionary, read through pymorphy3."""

from collections import defaultdict
from collections.abc import Iterator, Set
from functools import cache

from pymorphy3 import MorphAnalyzer

from wordlists.build.recipe import Credit
from wordlists.build.sources import frequency

CREDIT = Credit(
    "The OpenCorpora dictionary, as compiled in pymorphy3-dicts-ru",
    "By the OpenCorpora contributors <https://opencorpora.org>",
    "CC BY-SA 3.0 <https://creativecommons.org/licenses/by-sa/3.0/>",
)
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
    for word, used in frequency.frequencies("ru").items():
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
    return (form for form, _tags in tagged_forms(lemma))


def tagged_forms(lemma: str) -> Iterator[tuple[str, Set[str]]]:
    for parse in analyser().parse(lemma):
        if parse.is_known and fold(parse.normal_form) == lemma:
            for form in parse.lexeme:
                if not form.tag.grammemes & NOT_WORDS:
                    yield fold(form.word), form.tag.grammemes
