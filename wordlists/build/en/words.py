"""English: SCOWL says what is a word, and WordNet which words are base forms.

A word beyond the spelling dictionary is accepted and nothing more: it is never an answer or one of
the bot's moves.
"""

import re
from collections import Counter
from collections.abc import Iterator, Set
from functools import cache, partial

from wordlists.build import english, sources, wiktionary
from wordlists.build.compounds import Slips, has_vowel, with_hyphens
from wordlists.build.lists import Corrections, Draft
from wordlists.build.packages import installed_file, packages
from wordlists.languages import LANGUAGES

ENGLISH = LANGUAGES["en"]
commonness = partial(sources.commonness, "en")
_ENDINGS = {"s": [""], "es": [""], "ies": ["y"], "ed": ["", "e"], "ied": ["y"], "ing": ["", "e"]}
_DEGREES = {"er": ["", "e"], "ier": ["y"], "est": ["", "e"], "iest": ["y"]}
_OBSCENE = re.compile(
    "fuck|^(bull|horse|dog|bat|ape|dip|chicken)?shit(?!ak|t[aiu][hm])|^cunt|^nigg(?!ard|l)|whore"
    "|bitch|^slut|^wank(?!el)|^faggot|^(ass|arse)hole|cocksuck|^piss(?!oir|arro|asph)"
    "|^(pig|bird|ape|jack)shit|cumshot|^(hand|blow|rim|foot)job|^jizz|^twat(?!tl)|^dick(wad|head)|^gangrap"
    "|^cock(block|teas)|buttplug|^(dumb|fat)ass|^(lib|fuck)tard|^shemale"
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


def draft(corrections: Corrections) -> Draft:
    words = english.scowl("words", 80, english.EVERY_SPELLING)
    accepted = {word for word in words if re.search("[aeiouy]", word)}
    everyday = english.scowl("words", 35)
    lemmas = {part: english.lemmas(part) for part in english.PARTS_OF_SPEECH}
    inflected = _irregular_forms()
    inflected |= {word for word in accepted if _inflects(word, _ENDINGS, everyday)}
    not_nouns = accepted - lemmas["noun"]
    inflected |= {word for word in not_nouns if _inflects(word, _DEGREES, lemmas["adj"])}
    rudeness = _rudeness()
    content_words = lemmas["noun"] | lemmas["verb"] | lemmas["adj"]
    base_forms = {
        word
        for word in content_words & english.scowl("words", 50) - inflected
        if commonness(word) >= 2 and rudeness[word] < 2
    }
    names = {name.lower() for name in english.scowl("(upper|proper-names)", 60)}
    names -= _seen_as_ordinary_words()
    secrets = {
        word
        for word in base_forms & everyday - names
        if commonness(word) >= 3 and not rudeness[word]
    }
    accepted |= {word for word in _further_words(accepted) if rudeness[word] < 2}
    offensive = corrections.offensive(sources.naughty_words(ENGLISH))
    blocked = {form for word in offensive for form in (word, _plural(word))}
    blocked |= set(filter(_OBSCENE.search, accepted.union(sources.frequencies("en"))))
    hyphenated = {word for word in _hyphenated() if rudeness[word.replace("-", "")] < 2}
    return Draft(
        accepted, base_forms, secrets, blocked, commonness, hyphenated=hyphenated, endings={"": "s"}
    )


def _irregular_forms() -> set[str]:
    rows = (row for part in english.PARTS_OF_SPEECH for row in english.wordnet(f"{part}.exc"))
    return {form for form, *bases in rows if form not in bases}


def _seen_as_ordinary_words() -> set[str]:
    """Met at least twice in WordNet's tagged corpus, as "brown" is and "harry" is not."""
    counts: Counter[str] = Counter()
    for sense, _, count in english.wordnet("cntlist.rev"):
        counts[sense.partition("%")[0]] += int(count)
    return {word for word, count in counts.items() if count >= 2}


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


def _rudeness() -> Counter[str]:
    """1 for a word that may be meant as an insult, 2 for one that most likely is."""
    ratings = re.findall(r"(?m)^  '?([a-z]+)'?: (\d)", packages.text("cuss", "index.js"))
    return Counter({word: int(rating) for word, rating in ratings})


def _plural(word: str) -> str:
    if word.endswith(("ss", "x", "z", "ch", "sh")):
        return f"{word}es"
    return re.sub("(?<=[^aeiou])y$", "ie", word).removesuffix("s") + "s"


def _further_words(known: Set[str]) -> set[str]:
    misspelt = _misspellings()
    spellings = english.scowl("words", 80, _RARER_SPELLINGS)
    witnesses = _witnesses()
    headwords = _headwords()
    names = english.scowl("(upper|proper-names)", 80)
    abbreviations = english.scowl("abbreviations", 80)
    contractions = {word.replace("'", "") for word in english.scowl("contractions", 80)}
    slips = Slips(ENGLISH, known, commonness, margin=1.5)

    def is_confirmed(word: str) -> bool:
        if word in abbreviations or word in names:
            # "Admin" and "intro" are said aloud, but "corp" and "govt" are only written.
            return len(word) > 4 and witnesses[word] >= (2 if word in headwords else 3)
        if witnesses[word] >= 2:
            return len(word) > 3 or witnesses[word] >= 3
        return len(word) > 4 and commonness(word) > 0 and (word in headwords or word not in slips)

    found = set(filter(is_confirmed, witnesses.keys() - known)) - contractions - misspelt
    found |= {word for word in spellings if witnesses[word] >= 2 or word not in misspelt}
    found |= _joined_nouns() - names - misspelt
    found = {word for word in found if not _ROMAN_NUMERAL.fullmatch(word)}
    found |= _capitalised_words() | _capitalised_nouns() - abbreviations
    found |= sources.calendar_words(ENGLISH)
    found |= {form for word in found - known for form in _inflections(word)} - names - misspelt
    return set(filter(has_vowel, found))


def _hyphenated() -> set[str]:
    headwords = _headwords() | english.lemmas()
    # A capital marks a name, unless it stands alone, as in "T-shirt".
    ordinary = (word for word in headwords if re.sub("^[A-Z]-", "", word).islower())
    found = {with_hyphens(ENGLISH, word) for word in ordinary}
    return found | sources.calendar_hyphenated(ENGLISH)


@cache
def _headwords() -> set[str]:
    return {
        word
        for word, senses in wiktionary.entries(*_DICTIONARIES).items()
        if {sense.part_of_speech for sense in senses} - _NOT_WORDS
    }


def _witnesses() -> Counter[str]:
    """How many of five sources have each word in lower case."""
    lists = (
        _headwords(),
        english.lemmas(),
        {form for form, base in sources.lemma_of("en").items() if base.islower()},
        packages.text("word-list", "words.txt").split(),
        english.scowl("words", 80, ("variant_3", *_RARER_SPELLINGS)),
    )
    return Counter(
        word
        for source in lists
        for word in {ENGLISH.normalise(entry) for entry in source if entry.islower()}
        if ENGLISH.spells(word)
    )


def _misspellings() -> set[str]:
    path = installed_file("codespell", "codespell_lib/data/dictionary.txt")
    return {line.partition("->")[0] for line in path.read_text("utf-8").splitlines()}


def _joined_nouns() -> set[str]:
    """Entries of two words that people also write as one, such as "jetlag"."""
    nouns = english.lemmas("noun") | _headwords()
    pairs = (re.split("[_-]", noun) for noun in nouns if noun.islower())
    joined = ("".join(pair) for pair in pairs if len(pair) == 2 and min(map(len, pair)) > 2)
    return {word for word in joined if commonness(word) >= 1.5}


def _capitalised_words() -> set[str]:
    """Peoples, faiths, languages and holidays, which are kinds of thing, and the countries."""
    found = set()
    for row in english.wordnet("data.noun"):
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
    adjectives = {word.lower() for word in english.lemmas("adj") if word.istitle()}
    found |= {word for word in adjectives if word.endswith(("an", "ish", "ese", "ic", "i", "ist"))}
    found = {word for word in found if len(word) > 3 and commonness(word) >= 2.3}
    nouns = (word for word in found if word.endswith(("an", "ist", "day", "er", "i")))
    return found | {f"{noun}s" for noun in nouns if commonness(f"{noun}s") >= 2}


def _capitalised_nouns() -> set[str]:
    """Common nouns that keep the capital of a brand or an inventor, such as "Jacuzzi"."""
    found = {
        word
        for word, senses in wiktionary.entries(*_DICTIONARIES).items()
        if {sense.part_of_speech for sense in senses} <= {"n", "v", "adj"}
    }
    rows = list(english.wordnet("data.noun"))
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
