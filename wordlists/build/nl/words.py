"""Dutch: OpenTaal says what is a word, and Wiktionary which words are base forms.

A word beyond the spelling dictionary is accepted and nothing more: it is never an answer or one of
the bot's moves.
"""

import re
from collections.abc import Iterator, Set
from functools import cache, partial

import simplemma

from wordlists.build import english, hunspell, sources, wiktionary
from wordlists.build.compounds import Compounds, Material, Slips, has_vowel, with_hyphens
from wordlists.build.lists import Corrections, Draft
from wordlists.build.nl import DICTIONARIES
from wordlists.build.packages import packages
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon

_DICTIONARY = ("hunspell-nl", "usr/share/hunspell/nl.dic")
_MISSPELT = frozenset({"Fw", "Wn"})
DUTCH = LANGUAGES["nl"]
commonness = partial(sources.commonness, "nl")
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
_ENDINGS_OF_PEOPLES = re.compile(".*(er|aan|ees|aar|ing|iet|man|oot|ijn|aat)")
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
    secrets = {word for word in base_forms if _is_fair_secret(word, word in defined)}
    offensive = corrections.offensive(sources.naughty_words(DUTCH))
    added = _further_words(spellings, accepted) - accepted
    accepted |= added
    # A borrowed word is as offensive here as it is in English.
    obscene = added & lexicon("en").blocked | set(filter(_OBSCENE_PART.search, added))
    return Draft(
        accepted,
        base_forms - sources.calendar_words(DUTCH),
        secrets,
        _blocked(offensive, accepted) | obscene,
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


def _is_fair_secret(word: str, is_defined: bool) -> bool:
    # "Water" and "hand" are commoner in English, and good Dutch for all that.
    is_loan = sources.is_english("nl", word) and not (is_defined and commonness(word) >= 4.2)
    if is_defined:
        return commonness(word) >= 2.3 and not is_loan
    return commonness(word) >= 2.7 and not is_loan and not sources.is_international("nl", word)


def _blocked(offensive: Set[str], accepted: Set[str]) -> Set[str]:
    in_use = accepted | sources.frequencies("nl").keys()
    inflections = {form for word in offensive for form in _forms(word)} & in_use
    return offensive | inflections | set(filter(_OBSCENE.search, in_use))


def _forms(word: str) -> list[str]:
    """Also with the last consonant doubled or voiced: slet, sletten; wijf, wijven."""
    plurals = [f"{word}{word[-1]}en", re.sub("(ij|e)e?f$", r"\1ven", word)]
    return [*plurals, *(word + ending for ending in _ENDINGS)]


def _further_words(spellings: list[str], known: Set[str]) -> set[str]:
    misspelt = {DUTCH.normalise(word) for word, flags in _stems() if flags & _MISSPELT}
    names = {DUTCH.normalise(word) for word in spellings if word.istitle() or word.isupper()}
    foreign_names = english.scowl("(upper|proper-names|abbreviations)", 70)
    speller = hunspell.Speller(packages.file(*_DICTIONARY))
    found = _compounds_in_use(speller, known) | _listed(known)
    found -= foreign_names
    loanwords = _loanwords(known) - names
    borrowed = loanwords | (known & english.lemmas("verb"))
    forms = {form for word in borrowed if len(word) > 3 for form in _loanword_forms(word)} - known
    # The plural of an older English word is more likely to be a quoted English verb.
    forms -= {f"{word}s" for word in borrowed - loanwords}
    slips = Slips(DUTCH, known, commonness, margin=1)
    found |= loanwords | {form for form in forms - foreign_names if form not in slips}
    found -= names | misspelt
    found |= set(map(DUTCH.normalise, _capitalised_words(set(spellings))))
    return set(filter(has_vowel, found)) | sources.calendar_words(DUTCH)


def _hyphenated(spellings: list[str]) -> set[str]:
    # A capital marks a name, unless it stands alone, as in "T-shirt".
    ordinary = (word for word in spellings if re.sub("^[A-Z]-", "", word).islower())
    found = {with_hyphens(DUTCH, word) for word in ordinary if "-" in word}
    return found | sources.calendar_hyphenated(DUTCH)


def _capitalised_words(spellings: Set[str]) -> Iterator[str]:
    """Languages, peoples and holidays. Unlike names, they take endings."""
    languages = set(sources.calendar_names("nl"))
    for word in filter(str.istitle, spellings):
        # An adjective is mostly written with its ending, but "Willemse" is rarer than "Willems".
        inflected = re.sub("ees$", "es", word) + "e"
        is_pair = word.endswith(("s", "sch", "talig")) and inflected in spellings
        is_adjective = word in languages or commonness(inflected) >= max(
            commonness(word) - 0.2, 2.5
        )
        if is_pair and is_adjective:
            yield from (word, inflected)
    bases = sources.lemma_of("nl")
    for word, flags in _stems():
        if not (word.istitle() and word.isalpha()):
            continue
        is_adjective = "Aa" in flags and word.endswith(("s", "sch"))
        is_noun = bool(flags & {"Za", "Zb", "Zf"}) and (
            "PN" not in flags or _ENDINGS_OF_PEOPLES.fullmatch(word)
        )
        # "Duitser" is marked as a name, but it stands beside "Duits" and has a plural.
        is_people = word.endswith("er") and bases.get(f"{word}s") == word
        if (is_adjective or is_noun or is_people) and commonness(word) >= 1.5:
            plural = re.sub(r"([aeo])\1([^aeiou])$", r"\1\2", word).replace("es", "ez") + "en"
            yield from {word, f"{word}e", f"{word}s", f"{word}en", plural} & spellings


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


def _loanwords(known: Set[str]) -> set[str]:
    """Words that German has borrowed too, and new English ones, if Dutch uses them enough.

    An English word that is only quoted, as in a title, is much rarer in Dutch than at home.
    """
    # The English list is the one that ships, so English must be rebuilt before Dutch.
    in_english, in_german = lexicon("en").accepted, wiktionary.german_glosses()
    everyday = english.scowl("words", 35)
    older = english.scowl("(words|upper|proper-names)", 80)
    older |= english.lemmas()
    names = english.scowl("(upper|proper-names|abbreviations)", 80) - everyday
    rare = older - english.scowl("words", 50)
    english_compounds = Compounds(everyday, everyday)

    def is_borrowed(word: str) -> bool:
        lag = sources.commonness("en", word) - commonness(word)
        if lag > 1:
            return False
        glosses = in_german.get(word.title()) or in_german.get(word)
        if glosses and wiktionary.is_ordinary(glosses):
            is_german = sources.commonness("de", word) > commonness(word) + 0.7
            is_doubtful = word in names or (len(word) < 7 and word in everyday)
            is_english = word in in_english or (lag > -0.5 and word in english_compounds)
            return is_english and not is_german and not is_doubtful
        is_new = word not in older or (word in rare and word in english_compounds)
        return is_new and len(word) > 5 and word in in_english and word not in names

    return {
        word
        for word in sources.frequencies("nl").keys() - known
        if len(word) > 3 and DUTCH.spells(word) and is_borrowed(word)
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


def _loanword_forms(loanword: str) -> Iterator[str]:
    """Its diminutive, its verb and its plural, where people have been seen to write them."""
    stem = loanword.removesuffix("e")
    forms = (f"{loanword}je", f"{stem}en", f"{stem}{stem[-1]}en", f"{loanword}s")
    return (form for form in forms if 0 < commonness(form) <= commonness(loanword) + 0.5)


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
