"""Dutch beyond OpenTaal's lower-case words: peoples, holidays, loanwords and compounds in use."""

import re
from collections.abc import Iterator, Set
from functools import partial

from wordlists.build import spelling
from wordlists.build.additions import de
from wordlists.build.packages import Packages
from wordlists.build.sources import (
    calendar_and_places,
    english,
    frequency,
    german_headwords,
    hunspell,
    lemmas,
)
from wordlists.languages import LANGUAGES
from wordlists.lexicon import lexicon

DUTCH = LANGUAGES["nl"]
commonness = partial(frequency.commonness, "nl")

CREDITS = (
    lemmas.CREDIT,
    german_headwords.CREDIT,
    calendar_and_places.CREDIT,
    english.SCOWL_CREDIT,
    english.WORDNET_CREDIT,
)
_ENDINGS_OF_PEOPLES = re.compile(".*(er|aan|ees|aar|ing|iet|man|oot|ijn|aat)")
_ENDINGS_OF_NAMES = re.compile(
    "(dorp|dam|dijk|berg|burg|beek|broek|veld|horst|hout|huizen|hoven|hof|kerk|kerke|laan|straat"
    "|plein|weg|gracht|kade|meer|veen|woud|wijk|zand|land|man|mans|kamp|boer|daal|donk|poort)$"
)
_JOINTS = ("", "s", "e", "en")


def words(packages: Packages, spellings: list[str], known: Set[str]) -> set[str]:
    dictionary = packages.file("hunspell-nl", "usr/share/hunspell/nl.dic")
    stems = [
        (stem.word.replace("ĳ", "ij"), set(re.findall("..", stem.flags)))
        for stem in hunspell.stems(dictionary)
    ]
    misspelt = {DUTCH.normalise(word) for word, flags in stems if flags & {"Fw", "Wn"}}
    names = {DUTCH.normalise(word) for word in spellings if word.istitle() or word.isupper()}
    foreign_names = english.scowl(packages, "(upper|proper-names|abbreviations)", 70)
    speller = hunspell.Speller(packages, dictionary)
    found = _compounds(speller, known) | _listed(known)
    found -= foreign_names
    loanwords = _loanwords(packages, known) - names
    borrowed = loanwords | (known & english.lemmas(packages, "verb"))
    forms = {form for word in borrowed if len(word) > 3 for form in _forms(word)} - known
    # The plural of an older English word is more likely to be a quoted English verb.
    forms -= {f"{word}s" for word in borrowed - loanwords}
    slips = spelling.Slips(DUTCH, known, commonness, margin=1)
    found |= loanwords | {form for form in forms - foreign_names if form not in slips}
    found -= names | misspelt
    found |= set(map(DUTCH.normalise, _capitalised_words(stems, set(spellings))))
    return set(filter(spelling.has_vowel, found)) | calendar_and_places.words(DUTCH)


def hyphenated(spellings: list[str]) -> set[str]:
    # A capital marks a name, unless it stands alone, as in "T-shirt".
    ordinary = (word for word in spellings if re.sub("^[A-Z]-", "", word).islower())
    found = {spelling.hyphenated(DUTCH, word) for word in ordinary if "-" in word}
    return found | calendar_and_places.hyphenated(DUTCH)


def _capitalised_words(stems: list[tuple[str, set[str]]], spellings: Set[str]) -> Iterator[str]:
    """Languages, peoples and holidays. Unlike names, they take endings."""
    languages = set(calendar_and_places.names("nl"))
    for word in filter(str.istitle, spellings):
        # An adjective is mostly written with its ending, but "Willemse" is rarer than "Willems".
        inflected = re.sub("ees$", "es", word) + "e"
        is_pair = word.endswith(("s", "sch", "talig")) and inflected in spellings
        is_adjective = word in languages or commonness(inflected) >= max(
            commonness(word) - 0.2, 2.5
        )
        if is_pair and is_adjective:
            yield from (word, inflected)
    bases = lemmas.by_form("nl")
    for word, flags in stems:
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
    slips = spelling.Slips(DUTCH, known, commonness, margin=0.5)
    common = {word for word in known if len(word) > 3 and commonness(word) >= 2.5}
    compounds = spelling.Compounds(common, common, ("", "s"))
    bases = {
        DUTCH.normalise(form): DUTCH.normalise(base)
        for form, base in lemmas.by_form("nl").items()
        if form.islower() and base.islower() and form.isalpha() and len(form) > 4
    }
    return {
        word
        for word in bases.keys() - known
        if frequency.commonness("en", word) <= commonness(word)
        if commonness(word) or (bases[word] == word and word in compounds)
        if word not in slips
    }


def _loanwords(packages: Packages, known: Set[str]) -> set[str]:
    """Words that German has borrowed too, and new English ones, if Dutch uses them enough.

    An English word that is only quoted, as in a title, is much rarer in Dutch than at home.
    """
    # The English list is the one that ships, so English must be rebuilt before Dutch.
    in_english, in_german = lexicon("en").accepted, german_headwords.glosses()
    everyday = english.scowl(packages, "words", 35)
    older = english.scowl(packages, "(words|upper|proper-names)", 80)
    older |= set().union(*(english.lemmas(packages, part) for part in english.PARTS_OF_SPEECH))
    names = english.scowl(packages, "(upper|proper-names|abbreviations)", 80) - everyday
    rare = older - english.scowl(packages, "words", 50)
    english_compounds = spelling.Compounds(everyday, everyday)

    def is_borrowed(word: str) -> bool:
        lag = frequency.commonness("en", word) - commonness(word)
        if lag > 1:
            return False
        glosses = in_german.get(word.title()) or in_german.get(word)
        if glosses and de.is_ordinary(glosses):
            is_german = frequency.commonness("de", word) > commonness(word) + 0.7
            is_doubtful = word in names or (len(word) < 7 and word in everyday)
            is_english = word in in_english or (lag > -0.5 and word in english_compounds)
            return is_english and not is_german and not is_doubtful
        is_new = word not in older or (word in rare and word in english_compounds)
        return is_new and len(word) > 5 and word in in_english and word not in names

    return {
        word
        for word in frequency.frequencies("nl").keys() - known
        if len(word) > 3 and DUTCH.spells(word) and is_borrowed(word)
    }


def _compounds(speller: hunspell.Speller, known: Set[str]) -> set[str]:
    """Words in use that split into two common ones, where the spelling checker agrees."""
    common = {word for word in known if commonness(word) >= (3 if len(word) < 5 else 2.5)}
    compounds = spelling.Compounds(common, common, _JOINTS)
    # The checker knows nothing of newer compounds, so two long and common parts will do as well.
    long_parts = {word for word in common if len(word) > 3 and _is_base_form(word)}
    slips = spelling.Slips(DUTCH, known, commonness, margin=0.5)
    evident = spelling.Compounds(long_parts, long_parts, ("", "s"))
    return {
        word
        for word in frequency.frequencies("nl").keys() - known
        if len(word) > 6 and word in compounds and not _ENDINGS_OF_NAMES.search(word)
        if not frequency.is_english("nl", word) and (speller.knows(word) or word in evident)
        if word not in slips
    }


def _is_base_form(word: str) -> bool:
    return lemmas.by_form("nl").get(word) == word and commonness(word) < 5.5


def _forms(loanword: str) -> Iterator[str]:
    """Its diminutive, its verb and its plural, where people have been seen to write them."""
    stem = loanword.removesuffix("e")
    forms = (f"{loanword}je", f"{stem}en", f"{stem}{stem[-1]}en", f"{loanword}s")
    return (form for form in forms if 0 < commonness(form) <= commonness(loanword) + 0.5)
