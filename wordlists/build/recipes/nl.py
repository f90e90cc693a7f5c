"""Dutch: OpenTaal says what is a word, and Wiktionary which words are base forms."""

import re
from collections.abc import Set
from functools import partial

import simplemma

from wordlists.build.additions import nl as additions
from wordlists.build.corrections import Corrections
from wordlists.build.notice import CC_BY_SA
from wordlists.build.packages import Packages
from wordlists.build.recipe import Credit, Draft, Recipe
from wordlists.build.recipes import compound_material
from wordlists.build.sources import calendar_and_places, frequency, hunspell, naughty_words, wikdict
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon

DUTCH = LANGUAGES["nl"]
commonness = partial(frequency.commonness, "nl")

_DICTIONARIES = ("nld-spa", "nld-rus", "nld-fin", "nld-swe", "nld-ita")
_DECLINABLE = frozenset({"Za", "Zb", "Aa", "Ab"})
"""Hunspell's flags for the plurals of nouns and the endings of adjectives."""
_LOOKS_INFLECTED = re.compile(".*(je|end|en)|ge.*[dt]")
_OBSCENE = re.compile(
    "^(ge|ver)?neuk|neuker|^kut(?!a|ch|i|ner|sch|tner|uz)|^hoeren|klootzak|^neger(in|s|tje|zoen|slav|slaaf)|^nikker|fuck"
    "|^(kanker|tering|tyfus)(hoer|lijer|zooi|wijf|mongool)"
)
_OBSCENE_PART = re.compile(
    "neuk(?!en?t)|kut(je|jes|ten)?$|(?<![sc])hoer(en|tje|tjes)?$|^slet|slet(ten|je|jes)?$|tieten|porno"
    "|^neger(?!e|ing)|neger$|^(tering|tyfus)hond|mongool$|^zigeuner|sperma(?!t)|^schijt|kanker(lijer|jood|kop|zooi)|flikker(s|tje)?$|dildo"
)
_ENDINGS = ("s", "e", "en", "je", "jes", "tje", "tjes")


def draft(packages: Packages, corrections: Corrections) -> Draft:
    spellings = packages.text("wdutch", "usr/share/dict/dutch").splitlines()
    names = {DUTCH.normalise(word) for word in spellings if word[:1].isupper()}
    accepted = {DUTCH.normalise(word) for word in spellings if word.isalpha() and word.islower()}
    accepted = {word for word in accepted if re.search("[aeiouy]", word)}

    senses = wikdict.senses(packages, *_DICTIONARIES)
    defined = {word for word in accepted if _is_defined_base_form(word, senses.get(word, []))}
    declinable = {
        word
        for word in accepted & _declinable(packages) - senses.keys()
        if not _LOOKS_INFLECTED.fullmatch(word) and _is_lemma(word)
    }
    base_forms = {
        word
        for word in defined | declinable
        if word not in names or not frequency.is_international("nl", word)
    }
    secrets = {word for word in base_forms if _is_fair_secret(word, word in defined)}
    offensive = corrections.offensive(naughty_words.listed(packages, DUTCH))
    added = additions.words(packages, spellings, accepted) - accepted
    accepted |= added
    # A borrowed word is as offensive here as it is in English.
    obscene = added & lexicon("en").blocked | set(filter(_OBSCENE_PART.search, added))
    return Draft(
        accepted,
        base_forms - calendar_and_places.words(DUTCH),
        secrets,
        _blocked(offensive, accepted) | obscene,
        commonness,
        hyphenated=additions.hyphenated(spellings),
    )


def _declinable(packages: Packages) -> set[str]:
    stems = hunspell.stems(packages.file("hunspell-nl", "usr/share/hunspell/nl.dic"))
    return {
        stem.word.replace("ĳ", "ij")
        for stem in stems
        if _DECLINABLE.intersection(re.findall("..", stem.flags))
    }


def _is_lemma(word: str) -> bool:
    return bool(simplemma.lemmatize(word, lang="nl") == word)


def _is_defined_base_form(word: str, senses: list[wikdict.Sense]) -> bool:
    parts = {sense.part_of_speech for sense in senses}
    is_infinitive = "v" in parts and word.endswith("n")
    return "n" in parts or is_infinitive or ("adj" in parts and _is_lemma(word))


def _is_fair_secret(word: str, is_defined: bool) -> bool:
    # "Water" and "hand" are commoner in English, and good Dutch for all that.
    is_loan = frequency.is_english("nl", word) and not (is_defined and commonness(word) >= 4.2)
    if is_defined:
        return commonness(word) >= 2.3 and not is_loan
    return commonness(word) >= 2.7 and not is_loan and not frequency.is_international("nl", word)


def _blocked(offensive: Set[str], accepted: Set[str]) -> Set[str]:
    in_use = accepted | frequency.frequencies("nl").keys()
    inflections = {form for word in offensive for form in _forms(word)} & in_use
    return offensive | inflections | set(filter(_OBSCENE.search, in_use))


def _forms(word: str) -> list[str]:
    """Also with the last consonant doubled or voiced: slet, sletten; wijf, wijven."""
    plurals = [f"{word}{word[-1]}en", re.sub("(ij|e)e?f$", r"\1ven", word)]
    return [*plurals, *(word + ending for ending in _ENDINGS)]


RECIPE = Recipe(
    draft,
    CC_BY_SA,
    (
        Credit(
            "The OpenTaal word list and Hunspell dictionary",
            "Copyright 1996 Nederlandstalige TeX Gebruikersgroep, 2001-2005 Simon Brouwer and "
            "others, 2006-2020 OpenTaal (Simon Brouwer, Sander van Geloven)",
            "CC BY 3.0 <https://creativecommons.org/licenses/by/3.0/>, chosen from that and the "
            "revised BSD licence",
        ),
        wikdict.CREDIT,
        frequency.CREDIT,
        naughty_words.CREDIT,
        *additions.CREDITS,
    ),
    compound_material.dutch,
)
