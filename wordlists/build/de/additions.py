"""German beyond igerman98: Wiktionary's newer words, compounds in use, peoples and countries.

Such a word is accepted and nothing more: it is never an answer or one of the bot's moves.
"""

import re
from collections import defaultdict
from collections.abc import Set
from functools import partial

from wordlists.build import english, sources, wiktionary
from wordlists.build.compounds import Compounds, Slips, has_vowel, with_hyphens
from wordlists.languages import LANGUAGES

GERMAN = LANGUAGES["de"]
commonness = partial(sources.commonness, "de")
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
_INFINITIVE = re.compile(r"([a-zäöüß]{2,}e[lr])n|([a-zäöüß]{3,})en")
_NEEDS_AN_E = re.compile("([dt]|[^aeiouäöülrmnh][mn]|ch[mn])$")
"""As in redet, atmet and rechnet."""
_JOINTS = ("", "s", "es", "n", "en")


def words(known: Set[str], dropped: Set[str]) -> set[str]:
    glosses = wiktionary.german_glosses()
    plain = {word for word in glosses if word.isalpha() and word[1:].islower()}
    # An everyday English word in German text is mostly part of a title or a name.
    english_words = english.scowl("words", 70) - english.scowl("words", 40)
    foreign_names = english.scowl("(upper|proper-names)", 70)
    foreign_names -= english.scowl("words", 40)
    headwords = {
        word
        for word in plain
        if wiktionary.is_ordinary(glosses[word]) and word.lower() not in dropped
        if word.lower() in known or (word.lower() not in foreign_names and _is_word_shaped(word))
        if word.upper() not in glosses or word.lower() in known or len(word) > 5
    }
    names = _normalised(plain - headwords) - _normalised(headwords) | foreign_names
    slips = Slips(GERMAN, known, commonness, margin=1.5)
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
        for form, base in sources.lemma_of("de").items()
        if form.casefold() not in taken and commonness(form) >= _RAREST and "ß" not in form
        if "ß" not in base and is_confirmed(base) and _is_word_shaped(form)
    }
    found |= {form for form in forms if form not in slips}
    return set(filter(GERMAN.spells, found)) | sources.calendar_words(GERMAN)


def verb_forms(known: Set[str]) -> set[str]:
    """The present and past of each known verb, which the sources lack for many spoken ones."""
    lemma_of, listed = sources.lemma_of("de"), defaultdict(set)
    for form, base in lemma_of.items():
        listed[base].add(form)
    forms = set()
    for verb in known & {*wiktionary.german_glosses(), *listed}:
        if not (match := _INFINITIVE.fullmatch(verb)):
            continue
        stem = match[1] or match[2]
        with_t = stem + ("et" if _NEEDS_AN_E.search(stem) else "t")
        with_st = stem + ("t" if stem[-1] in "sßxz" else with_t[len(stem) : -1] + "st")
        # An adjective such as "golden" looks like an infinitive, but nobody writes "goldet".
        if lemma_of.get(with_t, verb) != verb or not (with_t in lemma_of or commonness(with_t)):
            continue
        forms |= {with_t, f"{stem}e"}
        # A strong verb has listed forms with another stem, and takes none of the weak endings.
        if f"{with_t}e" in listed[verb] or all(
            form.removeprefix("ge").startswith(stem) for form in listed[verb]
        ):
            forms |= {with_st, *(with_t + ending for ending in ("e", "est", "en", "et"))}
            forms |= sources.in_use("de", [f"ge{with_t}"])
    return forms


def hyphenated(known: Set[str]) -> set[str]:
    """Those whose parts are words or single letters, which leaves out most names."""
    found = {
        with_hyphens(GERMAN, word)
        for word, glosses in wiktionary.german_glosses().items()
        if "-" in word
        and wiktionary.is_ordinary(glosses)
        and not _GLOSS_OF_AN_OBSCENITY.search(glosses[0])
    }
    return {
        word for word in found if all(len(part) < 5 or part in known for part in word.split("-"))
    }


def _normalised(found: Set[str]) -> set[str]:
    return set(map(GERMAN.normalise, found))


def _is_word_shaped(word: str) -> bool:
    """Short entries are mostly abbreviations, and some English ones are only ever quoted."""
    is_quoted = sources.commonness("en", word, "small") > commonness(word) + 1.1
    is_long_enough = len(word) > 5 or (len(word) > 3 and commonness(word) >= 2)
    return is_long_enough and has_vowel(word) and not is_quoted


def _compounds(known: Set[str], headwords: Set[str], names: Set[str]) -> set[str]:
    """Words in use that are a noun, an adjective or a verb's stem followed by a noun."""
    common = {word for word in headwords if commonness(word) >= (2.7 if len(word) < 6 else 2)}
    stems = {word.removesuffix("n").removesuffix("e") for word in common}
    nouns = {
        form.lower()
        for form, base in sources.lemma_of("de").items()
        if base.istitle() and base.lower() in common and len(form) > 3 and form.lower() in known
    }
    # wordfreq writes ß as ss, so the parts are found in that spelling and then put back.
    firsts = {word.casefold(): word for word in sorted(common | stems | nouns)}
    lasts = {word.casefold(): word for word in sorted(nouns)}
    compounds = Compounds(firsts, lasts, _JOINTS)
    slips = Slips(GERMAN, known, commonness, margin=0)
    unknown = sources.frequencies("de").keys() - {word.casefold() for word in known | names}
    return {
        compound
        for word in unknown
        if len(word) > 7 and commonness(word) >= _RAREST and not _ENDINGS_OF_NAMES.search(word)
        if not sources.is_english("de", word)
        for first, last in list(compounds.splits(word))[:1]
        if (compound := firsts[first] + word[len(first) : -len(last)] + lasts[last]) not in slips
    }
