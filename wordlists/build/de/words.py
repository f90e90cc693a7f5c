"""German: igerman98 says what is a word, and Wiktionary which words are base forms.

Words keep their capitals until the end, because only those tell a noun or a name from a verb.
"""

import re
from collections.abc import Set
from functools import cache, partial

import simplemma
from HanTa.HanoverTagger import HanoverTagger

from wordlists.build import hunspell, sources, wiktionary
from wordlists.build.compounds import Material
from wordlists.build.de import additions
from wordlists.build.lists import Corrections, Draft
from wordlists.build.packages import packages
from wordlists.languages import LANGUAGES

GERMAN = LANGUAGES["de"]
commonness = partial(sources.commonness, "de")
DICTIONARIES = ("deu-fra", "deu-rus", "deu-spa", "deu-swe", "deu-pol")
_NOT_ALONE = frozenset("odh")
"""Hunspell's flags for a stem that is forbidden, or needs an affix or a compound."""
_GLOSS_OF_A_NAME = re.compile(
    r"(Vor|Nach|Familien)name|Inselstaat|Binnenstaat|Einwohner"
    r"|^(\w+ )?(Stadt|Hauptstadt|Großstadt|Staat|Land|Bundesland|Bundesstaat|Fluss|Insel|Gemeinde"
    r"|Ortsteil|Kanton|Region|Kontinent|Gebirge)\b.* (in|im|von|des|der|an|am)\b"
)
_GLOSS_OF_AN_INSULT = re.compile(r"abwertend|Schimpfwort|vulgär|\bderb\b")
_ENDINGS = ("", "s", "n", "e", "en", "es", "er", "em", "in", "innen")


def draft(corrections: Corrections) -> Draft:
    senses = wiktionary.entries(*DICTIONARIES)
    glosses = {word: found for word in senses if (found := _ordinary_glosses(senses[word]))}
    dictionary = packages.file("hunspell-de-de", "usr/share/hunspell/de_DE.dic")
    stems = {stem.word for stem in hunspell.stems(dictionary) if _NOT_ALONE.isdisjoint(stem.flags)}
    words = set(packages.text("wngerman", "usr/share/dict/ngerman").split())
    # wngerman leaves out "Schule" because it has "schule", and it lacks many compounds.
    words |= {word for word in stems.union(senses) if word.lower() in words}
    words |= set(filter(hunspell.Speller(dictionary).knows, glosses))
    # What Wiktionary alone has, from "Iglu" to slang, is good enough for a player but not the bot.
    unlisted = set(filter(_is_in_use, glosses.keys() - words))
    words |= unlisted
    words |= {form for word in words.intersection(glosses) for form in _inflections(word)}
    words = {word for word in words if word[1:].islower() and re.search("(?i)[aeiouyäöü]", word)}
    words -= _names(words, senses.keys(), glosses.keys())

    insults = {word for word in glosses if _GLOSS_OF_AN_INSULT.search(glosses[word][0])}
    base_forms = words.intersection(glosses) - insults - unlisted
    base_forms |= set(filter(_is_common_noun, words & stems - senses.keys()))
    base_forms = set(filter(_is_plain_base_form, base_forms))
    accepted = _normalised(words)
    accepted |= additions.words(accepted, corrections.drop)
    accepted |= additions.verb_forms(accepted.union(corrections.extra) - corrections.drop)
    return Draft(
        accepted,
        _normalised(base_forms) - sources.calendar_words(GERMAN),
        commonness,
        hyphenated=additions.hyphenated(accepted - corrections.drop),
        endings={"": "s", "er": "ern erin", "en": "e t st te"},
    )


def _normalised(words: Set[str]) -> set[str]:
    return set(map(GERMAN.normalise, words))


def _ordinary_glosses(senses: list[wiktionary.Entry]) -> list[str]:
    """Those of a noun, verb or adjective, as opposed to a name or a function word."""
    glosses = [sense.gloss for sense in senses if sense.part_of_speech in ("n", "v", "adj")]
    informative = list(filter(None, glosses)) or glosses
    return [gloss for gloss in informative if not _GLOSS_OF_A_NAME.search(gloss)]


def _names(words: Set[str], headwords: Set[str], ordinary: Set[str]) -> set[str]:
    """The tagger alone takes "Pyjama" for a name, so Wiktionary has a veto."""
    names = {
        word
        for word in words - ordinary
        if word.istitle() and (word in headwords or commonness(word) >= 2.5)
        if _looks_like_a_name(word) and _lemma(word) not in ordinary
    }
    return names | {f"{name}s" for name in names} - ordinary


@cache
def tagger() -> HanoverTagger:
    return HanoverTagger("morphmodel_ger.pgz")


@cache
def _tags(word: str) -> dict[str, float]:
    """The log-likelihood of each part of speech: NN is a noun, and NE a name."""
    return dict(tagger().tag_word(word, cutoff=20))


def _lemma(word: str) -> str:
    return str(simplemma.lemmatize(word, lang="de"))


def _is_in_use(word: str) -> bool:
    return commonness(word) >= 2 and not sources.is_english("de", word)


def _inflections(word: str) -> list[str]:
    forms = (word + ending for ending in _ENDINGS)
    return [form for form in forms if commonness(form) and _lemma(form) == word]


def _looks_like_a_name(word: str) -> bool:
    return _tags(word).get("NE", -99) > _tags(word).get("NN", -99)


def _is_common_noun(word: str) -> bool:
    if not word.istitle() or commonness(word) < 3.3 or sources.is_international("de", word):
        return False
    tags = _tags(word)
    return _lemma(word) == word and max(tags, key=tags.__getitem__, default="") == "NN"


def _is_plain_base_form(word: str) -> bool:
    """Wiktionary lists participles as adjectives, and finds a noun in many a surname."""
    return not _looks_like_a_name(word) if word.istitle() else _lemma(word).lower() == word


def compounds(accepted: Set[str], base_forms: Set[str]) -> Material:
    glosses = wiktionary.german_glosses()
    nouns = {
        word.lower() for word in glosses if word.istitle() and wiktionary.is_ordinary(glosses[word])
    }
    names = {word for word in glosses if not wiktionary.is_ordinary(glosses[word])}
    others = sources.in_use("de", base_forms & glosses.keys())
    # Nearly any small word or inflection is also a noun in Wiktionary: "das Aber", "die Waren".
    nouns = sources.in_use(
        "de", {n for n in nouns & accepted if n in base_forms or n not in glosses}
    )
    plurals = {
        form.lower(): base.lower()
        for form, base in sources.lemma_of("de").items()
        if base.istitle() and base.lower() in nouns and form.lower() in accepted
        if sources.commonness("de", form) >= 2 and not form.endswith("es")
    }
    stems = {re.sub("e?n$", "", word) for word in others} | {n.removesuffix("e") for n in nouns}
    return Material(
        nouns,
        others | stems | {f"{stem}e" for stem in stems},
        ("s", "es", "n", "en"),
        plurals,
        not_compounds=sources.spelt(GERMAN, names) - accepted,
    )
