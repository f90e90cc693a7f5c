"""Russian nouns that head no noun's paradigm in OpenCorpora: new words, and those it misfiles."""

from collections.abc import Iterator, Set

from wordlists.build.packages import BUILD
from wordlists.build.ru import dictionaries
from wordlists.build.ru.dictionaries import NAMES, NOT_WORDS, definitions, paradigms, readings
from wordlists.languages import LANGUAGES
from wordlists.storage import read_lines

RUSSIAN = LANGUAGES["ru"]
_INSTRUMENTAL = ("ом", "ем", "ой", "ей", "ью", "ами", "ями")


def beyond(nouns: Set[str]) -> set[str]:
    """`nouns.txt` has those that no rule finds, such as "тофу", "щипцы" and "моноколесо"."""
    unknown = (word for word in filter(RUSSIAN.spells, paradigms()) if not readings(word))
    # Most of simplemma's three-letter nouns are clipped or English words.
    found = {word for word in unknown if len(word) > 3 and _declines_as_a_noun(word)}
    found.update(_filed_elsewhere(), read_lines(BUILD / "ru" / "nouns.txt"))
    return set(filter(RUSSIAN.spells, found - nouns))


def hyphenated() -> set[str]:
    """Nouns such as "кресло-качалка", in their dictionary form."""
    found = {
        word
        for word, tags, is_lemma in dictionaries.nominatives()
        if "-" in word and is_lemma and "NOUN" in tags
    }
    listed = {word for word in paradigms() if "-" in word and _declines_as_a_noun(word)}
    listed.update(
        word
        for word in definitions()
        if "-" in word and all(map(_may_be_a_noun, word.split("-"))) and not readings(word)
    )
    # Wiktionary also has entries for misspellings, such as "южно-кореец" for "южнокореец".
    found.update(
        word
        for word in listed
        if word.replace("-", "") not in paradigms() and not any(map(_is_a_name, word.split("-")))
    )
    return {word for word in found if all(map(RUSSIAN.spells, word.split("-")))}


def wiktionary_forms(word: str) -> set[str]:
    """The forms that OpenCorpora does not read as something else."""
    listed = filter(RUSSIAN.spells, paradigms().get(word, ()))
    return {form for form in listed if not readings(form)} | {word}


def verbs_and_adjectives() -> dict[str, set[str]]:
    """Those that people use and OpenCorpora lacks, such as "гуглить", with their forms."""
    return {
        word: wiktionary_forms(word)
        for word, forms in paradigms().items()
        if word in dictionaries.usage() and word.endswith(("ть", "ться", "ый"))
        if RUSSIAN.spells(word) and len(forms) > 5 and not readings(word)
    }


def _filed_elsewhere() -> Iterator[str]:
    """Variants ("ущелье"), indeclinables ("суши") and adjectives used as nouns ("дежурный")."""
    for word, tags, is_lemma in dictionaries.nominatives():
        if "NOUN" in tags:
            if "sing" in tags or "Fixd" in tags:
                yield word
        elif is_lemma and "Apro" not in tags:
            yield word


def _declines_as_a_noun(word: str) -> bool:
    forms = paradigms().get(word, set())
    # The last two stems drop a fleeting vowel, as in "тапок, тапком" and "паек, пайком".
    stems = (word, word[:-1], word[:-2] + word[-1], *(word[:-2] + c + word[-1] for c in "йь"))
    has_case = any(stem + ending in forms for stem in stems for ending in _INSTRUMENTAL)
    return has_case and not any(form.endswith(("ыми", "ими")) for form in forms)


def _may_be_a_noun(word: str) -> bool:
    return any({"NOUN", "nomn"} <= tags and not tags & NOT_WORDS for tags in readings(word))


def _is_a_name(word: str) -> bool:
    known = readings(word)
    return bool(known) and all(tags & NAMES for tags in known)
