"""English: SCOWL says what is a word, and WordNet which words are base forms."""

import re
from collections import Counter
from collections.abc import Set
from functools import partial

from wordlists.build.additions import en as additions
from wordlists.build.corrections import Corrections
from wordlists.build.notice import CC_BY_SA
from wordlists.build.packages import Packages
from wordlists.build.recipe import Credit, Draft, Recipe
from wordlists.build.sources import english, frequency, naughty_words
from wordlists.languages import LANGUAGES

ENGLISH = LANGUAGES["en"]
commonness = partial(frequency.commonness, "en")

_ENDINGS = {"s": [""], "es": [""], "ies": ["y"], "ed": ["", "e"], "ied": ["y"], "ing": ["", "e"]}
_DEGREES = {"er": ["", "e"], "ier": ["y"], "est": ["", "e"], "iest": ["y"]}
_OBSCENE = re.compile(
    "fuck|^(bull|horse|dog|bat|ape|dip|chicken)?shit(?!ak|t[aiu][hm])|^cunt|^nigg(?!ard|l)|whore"
    "|bitch|^slut|^wank(?!el)|^faggot|^(ass|arse)hole|cocksuck|^piss(?!oir|arro|asph)"
    "|^(pig|bird|ape|jack)shit|cumshot|^(hand|blow|rim|foot)job|^jizz|^twat(?!tl)|^dick(wad|head)|^gangrap"
    "|^cock(block|teas)|buttplug|^(dumb|fat)ass|^(lib|fuck)tard|^shemale"
)


def draft(packages: Packages, corrections: Corrections) -> Draft:
    words = english.scowl(packages, "words", 80, english.EVERY_SPELLING)
    accepted = {word for word in words if re.search("[aeiouy]", word)}
    everyday = english.scowl(packages, "words", 35)
    lemmas = {part: english.lemmas(packages, part) for part in english.PARTS_OF_SPEECH}
    inflected = _irregular_forms(packages)
    inflected |= {word for word in accepted if _inflects(word, _ENDINGS, everyday)}
    not_nouns = accepted - lemmas["noun"]
    inflected |= {word for word in not_nouns if _inflects(word, _DEGREES, lemmas["adj"])}
    rudeness = _rudeness(packages)
    content_words = lemmas["noun"] | lemmas["verb"] | lemmas["adj"]
    base_forms = {
        word
        for word in content_words & english.scowl(packages, "words", 50) - inflected
        if commonness(word) >= 2 and rudeness[word] < 2
    }
    names = {name.lower() for name in english.scowl(packages, "(upper|proper-names)", 60)}
    names -= _seen_as_ordinary_words(packages)
    secrets = {
        word
        for word in base_forms & everyday - names
        if commonness(word) >= 3 and not rudeness[word]
    }
    accepted |= {word for word in additions.words(packages, accepted) if rudeness[word] < 2}
    offensive = corrections.offensive(naughty_words.listed(packages, ENGLISH))
    blocked = {form for word in offensive for form in (word, _plural(word))}
    blocked |= set(filter(_OBSCENE.search, accepted.union(frequency.frequencies("en"))))
    hyphenated = {
        word for word in additions.hyphenated(packages) if rudeness[word.replace("-", "")] < 2
    }
    return Draft(accepted, base_forms, secrets, blocked, commonness, hyphenated=hyphenated)


def _irregular_forms(packages: Packages) -> set[str]:
    rows = (
        row for part in english.PARTS_OF_SPEECH for row in english.wordnet(packages, f"{part}.exc")
    )
    return {form for form, *bases in rows if form not in bases}


def _seen_as_ordinary_words(packages: Packages) -> set[str]:
    """Met at least twice in WordNet's tagged corpus, as "brown" is and "harry" is not."""
    counts: Counter[str] = Counter()
    for sense, _, count in english.wordnet(packages, "cntlist.rev"):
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


def _rudeness(packages: Packages) -> Counter[str]:
    """1 for a word that may be meant as an insult, 2 for one that most likely is."""
    ratings = re.findall(r"(?m)^  '?([a-z]+)'?: (\d)", packages.text("cuss", "index.js"))
    return Counter({word: int(rating) for word, rating in ratings})


def _plural(word: str) -> str:
    if word.endswith(("ss", "x", "z", "ch", "sh")):
        return f"{word}es"
    return re.sub("(?<=[^aeiou])y$", "ie", word).removesuffix("s") + "s"


RECIPE = Recipe(
    draft,
    CC_BY_SA,
    (
        english.SCOWL_CREDIT,
        english.WORDNET_CREDIT,
        Credit(
            "cuss",
            "By Titus Wormer",
            "MIT licence, given below",
            lambda packages: packages.text("cuss", "license"),
        ),
        frequency.CREDIT,
        naughty_words.CREDIT,
        *additions.CREDITS,
    ),
)
