"""Hungarian: forms are generated from Magyar Ispell's stems, then checked by Hunspell.

A noun has hundreds of forms, so the list takes nearly all that fit a Wordle board, and of the
longer ones the everyday endings of the stems that people use. `attested` adds compounds.
"""

import re
from collections.abc import Iterable, Iterator, Set
from functools import partial

from wordlists.build import hunspell, sources
from wordlists.build.compounds import Material
from wordlists.build.hu.attested import attested_words
from wordlists.build.hunspell import Affix, Affixes, Entry, Speller
from wordlists.build.lists import Corrections, Draft
from wordlists.build.packages import packages
from wordlists.languages import LANGUAGES
from wordlists.lexicon import ANSWER_LENGTHS

HUNGARIAN = LANGUAGES["hu"]
commonness = partial(sources.commonness, "hu")
_BOARD = ANSWER_LENGTHS[-1]
_FORBIDDEN = b"w"
_CONTRIVED = re.compile("POSSESSEE|FAMILIAR|MRS|WISH")
_CASE = "is:(NOM|ACC|DAT|INSTR|INE|ILL|ELA|SUE|SBL|DEL|ADE|ALL|ABL|CAUS/FIN)"
_EVERYDAY_ENDING = re.compile(
    f"(is:PLUR )?{_CASE}|is:POSS_(SG_.|PL_1) is:NOM|is:POSS_SG_[13] is:ACC"
    "|is:((PRES|PAST)_INDIC|SUBJ/IMPER)_(IN)?DEF_(SG_.|PL_[13])|is:ni_INFINITIVE_inf"
)
_POSSESSED_ENDING = re.compile(f"is:POSS_SG_[13] {_CASE}")
_BASE_READING = re.compile(
    r"st:\S+ po:(noun ts:NOM|adj ts:NOM|vrb [ti]s:PRES_INDIC_INDEF_SG_3)( (al|hy|ph):\S+)*"
)


def draft(corrections: Corrections) -> Draft:
    dictionary = packages.file("hunspell-hu", "usr/share/hunspell/hu_HU.dic")
    speller, affixes = Speller(dictionary), Affixes(dictionary)
    entries = list(filter(_is_ordinary, affixes.entries()))
    in_use = {word: _stems(speller, word) for word in sources.frequencies("hu")}
    in_use = {word: stems for word, stems in in_use.items() if any(map(str.islower, stems))}
    used_stems = {stem for stems in in_use.values() for stem in stems}

    candidates = {entry.word for entry in entries}.union(
        in_use,
        _short_forms(affixes, entries),
        _everyday_forms(affixes, (entry for entry in entries if _stem(entry) in used_stems)),
    )
    accepted = set(filter(speller.knows, filter(HUNGARIAN.spells, candidates)))
    names = {entry.word.lower() for entry in affixes.entries() if entry.word[0].isupper()}
    headwords = {entry.word for entry in entries if _stem(entry) == entry.word} & accepted
    base_forms = {word for word in headwords if _is_base_form(speller, word)}

    attested = attested_words(speller, accepted, names)
    accepted |= attested.words | sources.calendar_words(HUNGARIAN)

    return Draft(accepted, base_forms, commonness, hyphenated=attested.hyphenated)


def _is_ordinary(entry: Entry) -> bool:
    is_special = _FORBIDDEN in entry.flags or re.search("po:(abr|noun_prs|acr)", entry.description)
    return HUNGARIAN.spells(entry.word) and not is_special


def _stem(entry: Entry) -> str:
    """Irregular forms have entries of their own: "lovak" belongs to "ló"."""
    match = re.search(r"st:(\S+)", entry.description)
    return match[1] if match else entry.word


def _stems(speller: Speller, word: str) -> set[str]:
    return set(re.findall(r"st:(\S+)", " ".join(speller.readings(word))))


def _short_forms(affixes: Affixes, entries: Iterable[Entry]) -> Iterator[str]:
    """With up to two suffixes and a prefix."""
    suffixed = affixes.suffixer(lambda suffix: not _CONTRIVED.search(suffix.description))
    prefixes = {
        flag: {prefix.adds for prefix in group if not prefix.strips}
        for flag, group in affixes.prefixes.items()
    }
    for entry in entries:
        if len(entry.word) > _BOARD + 1:
            continue
        forms = {entry, *suffixed(entry, _BOARD)}
        forms |= {again for form in forms - {entry} for again in suffixed(form, _BOARD)}
        for form in forms:
            yield form.word
            for flag in prefixes.keys() & (entry.flags + form.flags):
                room = _BOARD - len(form.word)
                yield from (start + form.word for start in prefixes[flag] if len(start) <= room)


def _everyday_forms(affixes: Affixes, entries: Iterable[Entry]) -> Iterator[str]:
    """The commonest stems also get a case on top of a possessive: "házamban", in my house."""
    everyday, possessed = (
        affixes.suffixer(partial(_is_described_by, pattern))
        for pattern in (_EVERYDAY_ENDING, _POSSESSED_ENDING)
    )
    for entry in entries:
        longest = len(entry.word) + 8
        yield from (form.word for form in everyday(entry, longest))
        if commonness(_stem(entry)) >= 4.4:
            yield from (form.word for form in possessed(entry, longest))


def _is_described_by(pattern: re.Pattern[str], suffix: Affix) -> bool:
    return bool(pattern.fullmatch(suffix.description))


def _is_base_form(speller: Speller, word: str) -> bool:
    """A noun, verb or adjective that is not more likely an inflection: "volt" is "was"."""
    readings = speller.readings(word)
    plain = [each for each in readings if _BASE_READING.fullmatch(each)]
    rivals = {
        stem
        for reading in readings
        if reading not in plain and re.search("is:|PLUR", reading)
        for stem in re.findall(r"st:(\S+)", reading)[:1]
        if stem != word
    }
    return bool(plain) and not any(
        commonness(stem) > max(commonness(word) - 0.7, 0) for stem in rivals
    )


def compounds(accepted: Set[str], base_forms: Set[str]) -> Material:
    dictionary = packages.file("hunspell-hu", "usr/share/hunspell/hu_HU.dic")
    speller = Speller(dictionary)

    def read_as(pattern: str, words: Set[str]) -> set[str]:
        return {w for w in words if any(re.search(pattern, r) for r in speller.readings(w))}

    def ending_in(*endings: str) -> set[str]:
        return {word for word in accepted if word.endswith(endings) and len(word) > 4}

    # A verb gives a tool and an action: "forral" gives "forraló" and "forralás".
    verbs = read_as("po:vrb", base_forms)
    in_use = sources.frequencies("hu").keys()
    derived = {
        word
        for word in ending_in("ó", "ő", "ás", "és")
        if word in in_use or not in_use.isdisjoint(verbs & {word[:-1], word[:-2]})
    }
    derived = read_as("_PRESPART_|_PROCESS/RESULT_", derived)
    nouns = read_as("po:noun", base_forms) | derived
    # Any noun gives an adjective, which is often a first part: "mák" gives "mákos".
    having = {
        re.sub("a$", "á", re.sub("e$", "é", noun)) + ending
        for noun in nouns & in_use
        for ending in ("s", "os", "es", "ös", "as")
    }
    adjectives = read_as("_ATTRIBUTE_|po:adj", ending_in("s") & (having | in_use))
    names = (stem.word for stem in hunspell.stems(dictionary) if stem.word.istitle())
    participles = read_as("_PASTPART_", ending_in("t") & in_use)
    return Material(
        nouns,
        (base_forms - verbs) | participles,
        always_first=adjectives | derived & in_use,
        # wordfreq has only the commonest Hungarian words.
        common=0,
        not_compounds=sources.spelt(HUNGARIAN, names) - accepted,
    )
