"""English: SCOWL says what is a word, and WordNet which words are base forms."""

import re
from collections.abc import Set
from functools import partial

from wordlists.build import english, sources, wiktionary
from wordlists.build.compounds import has_vowel, with_hyphens
from wordlists.build.lists import Corrections, Draft
from wordlists.build.packages import packages
from wordlists.languages import LANGUAGES

ENGLISH = LANGUAGES["en"]
commonness = partial(sources.commonness, "en")

_ENDINGS = {"s": [""], "es": [""], "ies": ["y"], "ed": ["", "e"], "ied": ["y"], "ing": ["", "e"]}
_DEGREES = {"er": ["", "e"], "ier": ["y"], "est": ["", "e"], "iest": ["y"]}
_NOT_WORDS = frozenset({"pn", "prefix", "suffix", "symbol"})


def draft(corrections: Corrections) -> Draft:
    accepted = set(filter(has_vowel, english.scowl("words", 80, english.EVERY_SPELLING)))
    everyday, nouns, adjectives = english.scowl("words", 35), *map(english.lemmas, ("noun", "adj"))
    exceptions = (row for part in english.PARTS_OF_SPEECH for row in english.wordnet(f"{part}.exc"))
    inflected = {form for form, *bases in exceptions if form not in bases}
    inflected |= {word for word in accepted if _inflects(word, _ENDINGS, everyday)}
    inflected |= {word for word in accepted - nouns if _inflects(word, _DEGREES, adjectives)}
    content_words = english.lemmas("noun", "verb", "adj") & english.scowl("words", 50)
    # cuss gives 2 to a word that is most likely meant as an insult.
    insults = set(re.findall(r"(?m)^  '?([a-z]+)'?: 2", packages.text("cuss", "index.js")))

    headwords = english.lemmas().union(
        word
        for word, senses in wiktionary.entries("eng-fin", "eng-jpn").items()
        if {sense.part_of_speech for sense in senses} - _NOT_WORDS
    )
    # A word that SCOWL lacks needs two witnesses: a dictionary, and a list for word games.
    further = set(packages.text("word-list", "words.txt").split())
    further &= headwords.union(sources.lemma_of("en"))
    # A capital marks a name, unless it stands alone, as in "T-shirt".
    ordinary = (word for word in headwords if re.sub("^[A-Z]-", "", word).islower())
    hyphenated = {with_hyphens(ENGLISH, word) for word in ordinary}
    return Draft(
        accepted | further - insults | sources.calendar_words(ENGLISH),
        {word for word in content_words - inflected - insults if commonness(word) >= 2},
        commonness,
        hyphenated={word for word in hyphenated if word.replace("-", "") not in insults},
        endings={"": "s"},
    )


def _inflects(word: str, endings: dict[str, list[str]], bases: Set[str]) -> bool:
    if word.endswith(("ss", "eed")):
        return False
    for ending, replacements in endings.items():
        if word.endswith(ending):
            stem = word.removesuffix(ending)
            undoubled = re.sub(r"(.)\1$", r"\1", stem)
            candidates = [undoubled, *(stem + replacement for replacement in replacements)]
            if any(len(base) > 2 and base in bases for base in candidates):
                return True
    return False
