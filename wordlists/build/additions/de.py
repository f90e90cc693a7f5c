"""German beyond igerman98: Wiktionary's newer words, compounds in use, peoples and countries."""

import re
from collections.abc import Set
from functools import partial

from wordlists.build import spelling
from wordlists.build.packages import Packages
from wordlists.build.sources import (
    calendar_and_places,
    english,
    frequency,
    german_headwords,
    lemmas,
)
from wordlists.languages import LANGUAGES

GERMAN = LANGUAGES["de"]
commonness = partial(frequency.commonness, "de")

CREDITS = (german_headwords.CREDIT, lemmas.CREDIT, calendar_and_places.CREDIT, english.SCOWL_CREDIT)
_PLACE = (
    r"(\w*[Ss]tadt|Ort|Ortschaft|\w*[Gg]emeinde|Dorf|(Stadt|Orts|Gemeinde)teil|\w*[Bb]ezirk|\w*[Ff]luss"
    r"|Zufluss|Strom|Bach|See|\w*[Ii]nsel|Inselgruppe|Berg|\w*[Gg]ebirge|Vulkan|Bundes(land|staat)"
    r"|Kanton|Provinz|Region|Landschaft|Landkreis|Kreis|Département|Departement|Grafschaft|Weiler)"
)
_BEARER = (
    r"\w*([Hh]ersteller|[Kk]onzern|[Uu]nternehmen|[Zz]eitung|Dichter|Schriftsteller|Maler|Komponist"
    r"|Philosoph|Politiker|Physiker|König|Kaiser|Feldherr)"
)
_GLOSS_OF_A_NAME = re.compile(
    r"(Vor|Nach|Familien|Kose|Ruf|Spitz|Bei|Eigen|Orts|Personen|Straßen|Künstler)namen?s?\b"
    rf"|^(\S+ ){{0,3}}{_PLACE},? (in|im|von|des|der|an|am|auf|bei|nahe|zwischen)"
    r" (\S+ ){0,2}[A-ZÄÖÜ]"
    r"|Hauptstadt"
    r"|^(\S+ ){0,3}(Gott|Göttin|Gottheit|Sternbild|Prophet|Apostel|Partei|Unternehmen)\b"
    rf"|^(eine? |die |der )?\S*(ische|deutsche)[rs]?,? (\S+ ){{0,3}}({_PLACE}|{_BEARER})\b"
    r"|^(deutsche[r]? (Name|Bezeichnung)|Name (eine[rs]|de[rs]))|Automarke"
)
_GLOSS_OF_A_PEOPLE = re.compile(r"Einwohner|Bewohner|Staatsbürger|Staatsangehörige|Angehörige")
_GLOSS_OF_A_MISSPELLING = re.compile(r"Schreibweise|Schreibung|Falschschreib|^Abkürzung")
_ENDINGS_OF_NAMES = re.compile(
    "(dorf|hausen|heim|berg|burg|bach|feld|felde|mann|meier|meyer|bauer|stein|tal|thal|hofen|hof"
    "|kirchen|stadt|wald|brück|furt|hagen|horst|born|brunn|beck|bruck|ingen|land|weiler|rode"
    "|straße|strasse|allee|gasse)(s|es|er|ern|n)?$"
)
_GLOSS_OF_AN_OBSCENITY = re.compile(
    r"^[^:]*\b(vulgär|rassistisch|diskriminierend)\b[^:]*:|^(\S+ ){0,2}Schimpfwort"
    r"|(rassistische|diskriminierende|vulgäre|abwertende) Bezeichnung für"
)
_RAREST = 1.3
"""The Zipf value below which a word needs an entry in Wiktionary. It limits the list's size."""
_JOINTS = ("", "s", "es", "n", "en")


def words(packages: Packages, known: Set[str], dropped: Set[str]) -> set[str]:
    glosses = german_headwords.glosses()
    plain = {word for word in glosses if word.isalpha() and word[1:].islower()}
    # An everyday English word in German text is mostly part of a title or a name.
    english_words = english.scowl(packages, "words", 70) - english.scowl(packages, "words", 40)
    foreign_names = english.scowl(packages, "(upper|proper-names)", 70)
    foreign_names -= english.scowl(packages, "words", 40)
    headwords = {
        word
        for word in plain
        if is_ordinary(glosses[word]) and word.lower() not in dropped
        if word.lower() in known or (word.lower() not in foreign_names and _is_word_shaped(word))
        if word.upper() not in glosses or word.lower() in known or len(word) > 5
    }
    names = _normalised(plain - headwords) - _normalised(headwords) | foreign_names
    slips = spelling.Slips(GERMAN, known, commonness, margin=1.5)
    found = {word for word in _normalised(headwords) - known if len(word) < 7 or word not in slips}
    found |= _compounds(known | found, _normalised(headwords), names)

    def is_confirmed(base: str) -> bool:
        """A base form that Wiktionary lacks may be a verb, a loanword or a long noun."""
        if base in headwords:
            return True
        if base.lower() in names or base.lower() in dropped or not _is_word_shaped(base):
            return False
        is_verb = base.islower() and base.endswith(("en", "ln", "rn"))
        is_long_noun = len(base) > 10 and not _ENDINGS_OF_NAMES.search(base)
        return is_verb or is_long_noun or (base.istitle() and base.lower() in english_words)

    # The table also has Swiss spellings and those of before 1996, which differ only in ß and ss.
    taken = {word.casefold() for word in known | found | names}
    forms = {
        form.lower()
        for form, base in lemmas.by_form("de").items()
        if form.casefold() not in taken and commonness(form) >= _RAREST and "ß" not in form
        if "ß" not in base and is_confirmed(base) and _is_word_shaped(form)
    }
    found |= {form for form in forms if form not in slips}
    return set(filter(GERMAN.spells, found)) | calendar_and_places.words(GERMAN)


def obscene(found: Set[str]) -> set[str]:
    """Those that Wiktionary defines first as an obscenity or a slur."""
    return {
        word.lower()
        for word, glosses in german_headwords.glosses().items()
        if word.lower() in found and _GLOSS_OF_AN_OBSCENITY.search(glosses[0])
    }


def hyphenated(known: Set[str]) -> set[str]:
    """Those whose parts are words or single letters, which leaves out most names."""
    found = {
        spelling.hyphenated(GERMAN, word)
        for word, glosses in german_headwords.glosses().items()
        if "-" in word and is_ordinary(glosses) and not _GLOSS_OF_AN_OBSCENITY.search(glosses[0])
    }
    return {
        word for word in found if all(len(part) < 5 or part in known for part in word.split("-"))
    } | calendar_and_places.hyphenated(GERMAN)


def _normalised(found: Set[str]) -> set[str]:
    return set(map(GERMAN.normalise, found))


def is_ordinary(glosses: list[str]) -> bool:
    """A name's later senses are its famous bearers, so the first sense decides."""
    first = glosses[0]
    if _GLOSS_OF_A_MISSPELLING.search(first):
        return False
    return bool(_GLOSS_OF_A_PEOPLE.match(first)) or not _GLOSS_OF_A_NAME.search(first)


def _is_word_shaped(word: str) -> bool:
    """Short entries are mostly abbreviations, and some English ones are only ever quoted."""
    is_quoted = frequency.commonness("en", word, "small") > commonness(word) + 1.1
    is_long_enough = len(word) > 5 or (len(word) > 3 and commonness(word) >= 2)
    return is_long_enough and spelling.has_vowel(word) and not is_quoted


def _compounds(known: Set[str], headwords: Set[str], names: Set[str]) -> set[str]:
    """Words in use that are a noun, an adjective or a verb's stem followed by a noun."""
    common = {word for word in headwords if commonness(word) >= (2.7 if len(word) < 6 else 2)}
    stems = {word.removesuffix("n").removesuffix("e") for word in common}
    nouns = {
        form.lower()
        for form, base in lemmas.by_form("de").items()
        if base.istitle() and base.lower() in common and len(form) > 3 and form.lower() in known
    }
    # wordfreq writes ß as ss, so the parts are found in that spelling and then put back.
    firsts = {word.casefold(): word for word in sorted(common | stems | nouns)}
    lasts = {word.casefold(): word for word in sorted(nouns)}
    compounds = spelling.Compounds(firsts, lasts, _JOINTS)
    slips = spelling.Slips(GERMAN, known, commonness, margin=0)
    unknown = frequency.frequencies("de").keys() - {word.casefold() for word in known | names}
    return {
        compound
        for word in unknown
        if len(word) > 7 and commonness(word) >= _RAREST and not _ENDINGS_OF_NAMES.search(word)
        if not frequency.is_english("de", word)
        for first, last in list(compounds.splits(word))[:1]
        if (compound := firsts[first] + word[len(first) : -len(last)] + lasts[last]) not in slips
    }
