"""English beyond SCOWL's main lists: other spellings, new words, peoples and holidays."""

import re
from collections import Counter
from collections.abc import Iterator, Set
from functools import cache, partial
from importlib.metadata import distribution
from pathlib import Path

from wordlists.build import spelling
from wordlists.build.packages import Packages
from wordlists.build.recipe import Credit
from wordlists.build.sources import calendar_and_places, english, frequency, lemmas, wikdict
from wordlists.languages import LANGUAGES

ENGLISH = LANGUAGES["en"]
commonness = partial(frequency.commonness, "en")

CREDITS = (
    wikdict.CREDIT,
    lemmas.CREDIT,
    calendar_and_places.CREDIT,
    Credit(
        "word-list, used to confirm words",
        "By Sindre Sorhus, from the word list of Letterpress",
        "MIT licence, given below",
        lambda packages: packages.text("word-list", "license"),
    ),
    Credit("codespell, used to leave out misspellings", "By its contributors", "GPL 2"),
)
_DICTIONARIES = ("eng-fin", "eng-jpn")
_RARER_SPELLINGS = ("variant_2", "british_variant_1", "british_variant_2", "canadian", "australian")
_NOT_WORDS = frozenset({"pn", "prefix", "suffix", "symbol"})
_ROMAN_NUMERAL = re.compile("m*(c[md]|d?c*)(x[cl]|l?x*)(i[xv]|v?i*)")
_GLOSS_OF_A_COUNTRY = re.compile(
    "a division of the United Kingdom|one of the four countries|an island comprising"
    "|a monarchy in northwestern Europe|a constitutional monarchy|North American rep"
)
# WordNet numbers its files of nouns by subject.
_PERSONS, _TIMES, _COMMUNICATION, _PLACES = "18", "28", "10", "15"
_THINGS = frozenset({"06", "13", "27"})


def words(packages: Packages, known: Set[str]) -> set[str]:
    misspelt = _misspellings()
    spellings = english.scowl(packages, "words", 80, _RARER_SPELLINGS)
    witnesses = _witnesses(packages)
    headwords = _headwords(packages)
    names = english.scowl(packages, "(upper|proper-names)", 80)
    abbreviations = english.scowl(packages, "abbreviations", 80)
    contractions = {word.replace("'", "") for word in english.scowl(packages, "contractions", 80)}
    slips = spelling.Slips(ENGLISH, known, commonness, margin=1.5)

    def is_confirmed(word: str) -> bool:
        if word in abbreviations or word in names:
            # "Admin" and "intro" are said aloud, but "corp" and "govt" are only written.
            return len(word) > 4 and witnesses[word] >= (2 if word in headwords else 3)
        if witnesses[word] >= 2:
            return len(word) > 3 or witnesses[word] >= 3
        return len(word) > 4 and commonness(word) > 0 and (word in headwords or word not in slips)

    found = set(filter(is_confirmed, witnesses.keys() - known)) - contractions - misspelt
    found |= {word for word in spellings if witnesses[word] >= 2 or word not in misspelt}
    found |= _joined_nouns(packages) - names - misspelt
    found = {word for word in found if not _ROMAN_NUMERAL.fullmatch(word)}
    found |= _capitalised_words(packages) | _capitalised_nouns(packages) - abbreviations
    found |= calendar_and_places.words(ENGLISH)
    found |= {form for word in found - known for form in _inflections(word)} - names - misspelt
    return set(filter(spelling.has_vowel, found))


def hyphenated(packages: Packages) -> set[str]:
    headwords = _headwords(packages).union(
        *(english.lemmas(packages, part) for part in english.PARTS_OF_SPEECH)
    )
    # A capital marks a name, unless it stands alone, as in "T-shirt".
    ordinary = (word for word in headwords if re.sub("^[A-Z]-", "", word).islower())
    found = {spelling.hyphenated(ENGLISH, word) for word in ordinary}
    return found | calendar_and_places.hyphenated(ENGLISH)


@cache
def _headwords(packages: Packages) -> set[str]:
    return {
        word
        for word, senses in wikdict.senses(packages, *_DICTIONARIES).items()
        if {sense.part_of_speech for sense in senses} - _NOT_WORDS
    }


def _witnesses(packages: Packages) -> Counter[str]:
    """How many of five sources have each word in lower case."""
    sources = (
        _headwords(packages),
        set().union(*(english.lemmas(packages, part) for part in english.PARTS_OF_SPEECH)),
        {form for form, base in lemmas.by_form("en").items() if base.islower()},
        packages.text("word-list", "words.txt").split(),
        english.scowl(packages, "words", 80, ("variant_3", *_RARER_SPELLINGS)),
    )
    return Counter(
        word
        for source in sources
        for word in {ENGLISH.normalise(entry) for entry in source if entry.islower()}
        if ENGLISH.spells(word)
    )


def _misspellings() -> set[str]:
    path = distribution("codespell").locate_file("codespell_lib/data/dictionary.txt")
    return {line.partition("->")[0] for line in Path(str(path)).read_text("utf-8").splitlines()}


def _joined_nouns(packages: Packages) -> set[str]:
    """Entries of two words that people also write as one, such as "jetlag"."""
    nouns = english.lemmas(packages, "noun") | _headwords(packages)
    pairs = (re.split("[_-]", noun) for noun in nouns if noun.islower())
    joined = ("".join(pair) for pair in pairs if len(pair) == 2 and min(map(len, pair)) > 2)
    return {word for word in joined if commonness(word) >= 1.5}


def _capitalised_words(packages: Packages) -> set[str]:
    """Peoples, faiths, languages and holidays, which are kinds of thing, and the countries."""
    found = set()
    for row in english.wordnet(packages, "data.noun"):
        pointers = row[: row.index("|")]
        gloss = " ".join(row[len(pointers) + 1 :])
        if "@i" in pointers:
            is_wanted = row[1] == _PLACES and bool(_GLOSS_OF_A_COUNTRY.match(gloss))
        else:
            is_language = row[1] == _COMMUNICATION and "language" in gloss
            is_people = row[1] == _PERSONS and re.search(
                "native|inhabitant|member of|person (of|who)|believer|adherent|follower", gloss
            )
            is_wanted = row[1] == _TIMES or is_language or bool(is_people)
        if is_wanted:
            found |= {word.lower() for word in english.synonyms(row) if word.istitle()}
    adjectives = {word.lower() for word in english.lemmas(packages, "adj") if word.istitle()}
    found |= {word for word in adjectives if word.endswith(("an", "ish", "ese", "ic", "i", "ist"))}
    found = {word for word in found if len(word) > 3 and commonness(word) >= 2.3}
    nouns = (word for word in found if word.endswith(("an", "ist", "day", "er", "i")))
    return found | {f"{noun}s" for noun in nouns if commonness(f"{noun}s") >= 2}


def _capitalised_nouns(packages: Packages) -> set[str]:
    """Common nouns that keep the capital of a brand or an inventor, such as "Jacuzzi"."""
    found = {
        word
        for word, senses in wikdict.senses(packages, *_DICTIONARIES).items()
        if {sense.part_of_speech for sense in senses} <= {"n", "v", "adj"}
    }
    rows = list(english.wordnet(packages, "data.noun"))
    found |= {
        word
        for row in rows
        if row[1] in _THINGS and re.search("trade ?(mark|name)", " ".join(row))
        for word in english.synonyms(row)
    }
    # "@i" marks one particular person or place.
    found -= {word for row in rows if "@i" in row for word in english.synonyms(row)}
    joined = (word.replace("-", "").lower() for word in found if word.istitle())
    return {word for word in joined if len(word) > 3 and commonness(word) >= 2.3}


def _inflections(word: str) -> Iterator[str]:
    """Those that people have been seen to write."""
    stem = word.removesuffix("e")
    for form in (f"{word}s", f"{stem}ed", f"{stem}ing"):
        if len(word) > 4 and commonness(form) and commonness(form) < commonness(word) + 0.5:
            yield form
