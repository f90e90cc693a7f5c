"""Dutch: OpenTaal says what is a word, and Wiktionary which words are base forms.

A word beyond the spelling dictionary is accepted and nothing more: it is never an answer or one of
the bot's moves.
"""

import re
from collections.abc import Set
from functools import cache, partial

import simplemma

from wordlists.build import english, hunspell, sources, wiktionary
from wordlists.build.compounds import Compounds, Material, Slips, has_vowel, with_hyphens
from wordlists.build.lists import Corrections, Draft
from wordlists.build.nl import DICTIONARIES
from wordlists.build.packages import packages
from wordlists.languages import LANGUAGES

_DICTIONARY = ("hunspell-nl", "usr/share/hunspell/nl.dic")
_MISSPELT = frozenset({"Fw", "Wn"})
DUTCH = LANGUAGES["nl"]
commonness = partial(sources.commonness, "nl")
_DECLINABLE = frozenset({"Za", "Zb", "Aa", "Ab"})
"""Hunspell's flags for the plurals of nouns and the endings of adjectives."""
_LOOKS_INFLECTED = re.compile(".*(je|end|en)|ge.*[dt]")
_ENDINGS_OF_NAMES = re.compile(
    "(dorp|dam|dijk|berg|burg|beek|broek|veld|horst|hout|huizen|hoven|hof|kerk|kerke|laan|straat"
    "|plein|weg|gracht|kade|meer|veen|woud|wijk|zand|land|man|mans|kamp|boer|daal|donk|poort)$"
)
_JOINTS = ("", "s", "e", "en")


def draft(corrections: Corrections) -> Draft:
    spellings = packages.text("wdutch", "usr/share/dict/dutch").splitlines()
    names = {DUTCH.normalise(word) for word in spellings if word[:1].isupper()}
    accepted = {DUTCH.normalise(word) for word in spellings if word.isalpha() and word.islower()}
    accepted = {word for word in accepted if re.search("[aeiouy]", word)}

    senses = wiktionary.entries(*DICTIONARIES)
    defined = {word for word in accepted if _is_defined_base_form(word, senses.get(word, []))}
    with_endings = {word for word, flags in _stems() if flags & _DECLINABLE}
    declinable = {
        word
        for word in accepted & with_endings - senses.keys()
        if not _LOOKS_INFLECTED.fullmatch(word) and _is_lemma(word)
    }
    base_forms = {
        word
        for word in defined | declinable
        if word not in names or not sources.is_international("nl", word)
    }
    return Draft(
        accepted | _further_words(spellings, accepted),
        base_forms - sources.calendar_words(DUTCH),
        commonness,
        hyphenated=_hyphenated(spellings),
        endings={"": "s je jes tje tjes"},
    )


@cache
def _stems() -> list[tuple[str, set[str]]]:
    """Hunspell's, each with its flags."""
    stems = hunspell.stems(packages.file(*_DICTIONARY))
    return [(stem.word.replace("ĳ", "ij"), set(re.findall("..", stem.flags))) for stem in stems]


def _is_lemma(word: str) -> bool:
    return bool(simplemma.lemmatize(word, lang="nl") == word)


def _is_defined_base_form(word: str, senses: list[wiktionary.Entry]) -> bool:
    parts = {sense.part_of_speech for sense in senses}
    is_infinitive = "v" in parts and word.endswith("n")
    return "n" in parts or is_infinitive or ("adj" in parts and _is_lemma(word))


def _further_words(spellings: list[str], known: Set[str]) -> set[str]:
    misspelt = {DUTCH.normalise(word) for word, flags in _stems() if flags & _MISSPELT}
    names = {DUTCH.normalise(word) for word in spellings if word.istitle() or word.isupper()}
    foreign_names = english.scowl("(upper|proper-names|abbreviations)", 70)
    speller = hunspell.Speller(packages.file(*_DICTIONARY))
    found = _compounds_in_use(speller, known) | _listed(known)
    found -= foreign_names | names | misspelt
    return set(filter(has_vowel, found)) | sources.calendar_words(DUTCH)


def _hyphenated(spellings: list[str]) -> set[str]:
    # A capital marks a name, unless it stands alone, as in "T-shirt".
    ordinary = (word for word in spellings if re.sub("^[A-Z]-", "", word).islower())
    return {with_hyphens(DUTCH, word) for word in ordinary if "-" in word}


def _listed(known: Set[str]) -> set[str]:
    """The lower-case words of simplemma that are in use, or are plainly compounds."""
    slips = Slips(DUTCH, known, commonness, margin=0.5)
    common = {word for word in known if len(word) > 3 and commonness(word) >= 2.5}
    compounds = Compounds(common, common, ("", "s"))
    bases = {
        DUTCH.normalise(form): DUTCH.normalise(base)
        for form, base in sources.lemma_of("nl").items()
        if form.islower() and base.islower() and form.isalpha() and len(form) > 4
    }
    return {
        word
        for word in bases.keys() - known
        if sources.commonness("en", word) <= commonness(word)
        if commonness(word) or (bases[word] == word and word in compounds)
        if word not in slips
    }


def _compounds_in_use(speller: hunspell.Speller, known: Set[str]) -> set[str]:
    """Words in use that split into two common ones, where the spelling checker agrees."""
    common = {word for word in known if commonness(word) >= (3 if len(word) < 5 else 2.5)}
    compounds = Compounds(common, common, _JOINTS)
    # The checker knows nothing of newer compounds, so two long and common parts will do as well.
    long_parts = {word for word in common if len(word) > 3 and _is_base_form(word)}
    slips = Slips(DUTCH, known, commonness, margin=0.5)
    evident = Compounds(long_parts, long_parts, ("", "s"))
    return {
        word
        for word in sources.frequencies("nl").keys() - known
        if len(word) > 6 and word in compounds and not _ENDINGS_OF_NAMES.search(word)
        if not sources.is_english("nl", word) and (speller.knows(word) or word in evident)
        if word not in slips
    }


def _is_base_form(word: str) -> bool:
    return sources.lemma_of("nl").get(word) == word and commonness(word) < 5.5


def compounds(accepted: Set[str], base_forms: Set[str]) -> Material:
    senses = wiktionary.entries(*DICTIONARIES)
    nouns = {word for word in senses if any(s.part_of_speech == "n" for s in senses[word])}
    nouns.update(word for word, flags in _stems() if flags & {"Za", "Zb"})
    unwanted = (word for word, flags in _stems() if word.istitle() or flags & _MISSPELT)
    nouns = sources.in_use("nl", nouns & accepted)
    others = sources.in_use("nl", base_forms - nouns)
    forms = {form: base for form, base in sources.lemma_of("nl").items() if form in accepted}
    plurals = {
        form: base
        for form, base in forms.items()
        if base in nouns and form.endswith(("en", "s", "je")) and sources.commonness("nl", form)
    }
    stems = {form for form, base in forms.items() if base in base_forms and len(form) < len(base)}
    return Material(
        nouns,
        others | stems,
        ("s", "en"),
        plurals,
        not_compounds=sources.spelt(DUTCH, unwanted) - accepted,
    )
