"""Russian: OpenCorpora's paradigms. The chain list is the nouns in their dictionary form."""

from collections import defaultdict
from collections.abc import Mapping, Set
from functools import cache
from os.path import commonprefix

from wordlists.build import sources
from wordlists.build.compounds import Material
from wordlists.build.lists import Corrections, Draft
from wordlists.build.ru import dictionaries
from wordlists.build.ru import nouns as ru_nouns
from wordlists.build.ru.dictionaries import NOT_WORDS, analyser, fold, forms
from wordlists.languages import LANGUAGES
from wordlists.lexicon import ANSWER_LENGTHS, lexicon

RUSSIAN = LANGUAGES["ru"]
# Most added nouns are unread, and many share a spelling with a commoner word, so they rank last.
_BELOW_EVERY_OTHER = 10


def draft(corrections: Corrections) -> Draft:
    usage = dictionaries.usage()
    accepted, nouns = _read_dictionary(usage)
    as_noun = {noun: usage[noun] * _share_as_noun(noun) for noun in nouns if noun in usage}
    # A player who types a familiar noun in another case must be told so, at any length.
    familiar = (noun for noun, used in as_noun.items() if sources.zipf(used) >= 2.3)
    accepted.update(form for noun in familiar for form in forms(noun))

    added = ru_nouns.beyond(nouns.keys()) | sources.calendar_words(RUSSIAN)
    added -= nouns.keys() | corrections.add
    chainable = added.union(nouns, corrections.add) - corrections.drop - corrections.accept
    paradigms = {word: ru_nouns.wiktionary_forms(word) for word in chainable - nouns.keys()}
    paradigms |= ru_nouns.verbs_and_adjectives()
    accepted |= added
    accepted.update(form for each in paradigms.values() for form in each if form in usage)

    def commonness(word: str) -> float:
        used = sources.zipf(as_noun.get(word) or usage.get(word, 0))
        return used - _BELOW_EVERY_OTHER if word in added else used

    singulars = lexicon("ru").singulars
    return Draft(
        accepted.union(singulars),
        added.union(nouns) - singulars.keys(),
        commonness,
        _inflections(paradigms),
        ru_nouns.hyphenated(),
        {"": "а у ом е ы и ов ам ами ах", "а": "ы и е у ой ам ами ах"},
    )


def _read_dictionary(usage: dict[str, float]) -> tuple[set[str], dict[str, Set[str]]]:
    """The forms worth their memory, out of three million; and the nouns, with their tags."""
    accepted = set()
    nouns: dict[str, Set[str]] = {}
    for word, tags, is_lemma in dictionaries.every_form():
        if tags & NOT_WORDS:
            continue
        if is_lemma and {"NOUN", "nomn"} <= tags and tags & {"sing", "Pltm"}:
            nouns.setdefault(word, tags)
        if is_lemma or len(word) <= ANSWER_LENGTHS[-1] or word in usage:
            accepted.add(word)
    return accepted, nouns


def _inflections(paradigms: Mapping[str, Set[str]]) -> dict[str, set[str]]:
    """All three million forms, less names and the nouns that a player may chain."""
    dictionary = analyser().dictionary
    forms_of = cache(dictionary.build_paradigm_info)
    endings = defaultdict(set)
    for lemma, (paradigm, form) in dictionary.words.iteritems():
        if form == 0 and RUSSIAN.spells(fold(lemma)):
            stem = dictionary.build_stem(dictionary.paradigms[paradigm], form, lemma)
            for prefix, tag, ending in forms_of(paradigm):
                if not tag.grammemes & NOT_WORDS and not {"NOUN", "nomn", "sing"} <= tag.grammemes:
                    endings[fold(prefix + stem)].add(fold(ending))
    for lemma, its_forms in paradigms.items():
        stem = commonprefix([lemma, *its_forms])  # noqa: RUF071 (these are words, not paths)
        for inflected in its_forms - {lemma}:
            endings[stem].add(inflected.removeprefix(stem))
    return endings


def _share_as_noun(word: str) -> float:
    """How much of a spelling's use is this noun: little for "три" or "знать"."""
    scores = (
        parse.score
        for parse in analyser().parse(word)
        if parse.tag.POS == "NOUN" and fold(parse.normal_form) == word
        if not parse.tag.grammemes & NOT_WORDS
    )
    return float(max(sum(scores), 0.001))


def compounds(accepted: Set[str], base_forms: Set[str]) -> Material:
    """Russian joins freely only after the borrowed or clipped parts of `always_first.txt`."""
    nouns = sources.in_use("ru", (noun for noun in base_forms if len(noun) > 3))
    # A listed word that splits may be another case of a noun, or a verb.
    return Material(nouns, frozenset(), not_compounds=accepted, common=2, nouns_come_first=False)
