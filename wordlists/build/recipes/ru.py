"""Russian: OpenCorpora's paradigms. The chain list is the nouns in the nominative singular."""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from functools import cache

from pymorphy3 import MorphAnalyzer

from wordlists.build.corrections import Corrections
from wordlists.build.notice import CC_BY_SA, debian_terms
from wordlists.build.packages import Packages
from wordlists.build.recipe import Credit, Draft, Recipe
from wordlists.build.sources import frequency, hunspell, naughty_words
from wordlists.languages import LANGUAGES
from wordlists.lexicon import ANSWER_LENGTHS

RUSSIAN = LANGUAGES["ru"]

_NAMES = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad"})
_NOT_WORDS = _NAMES | {"Abbr", "Init", "Erro", "Dist"}
_POOR_SECRETS = frozenset({"Slng", "Arch", "Infr", "Pltm"})
_PREFIX = "(|в|вз|вы|до|за|из|на|недо|ни|о|а|об|от|пере|по|под|при|про|раз|рас|с|у)"
_OBSCENE = re.compile(
    f"пизд|^{_PREFIX}ху[йеяию]|^(|вы|до|за|на|недо|пере|по|при|про|у|долбо|.+ъ)еб([аеиулнытояк]|$)"
    "|^(|вы)бля([дт]|$)|^муд(ак|ач|ил|озв)|^пид[оа]р|^г[ао]ндон|^залуп|^шлю[хш]|^говн"
    f"|^{_PREFIX}дроч(?!ен)"
)


def draft(packages: Packages, corrections: Corrections) -> Draft:
    usage = _usage()
    accepted, nouns = _read_dictionary(usage)
    as_noun = {noun: usage[noun] * _share_as_noun(noun) for noun in nouns if noun in usage}
    # A player who types a familiar noun in another case must be told so, at any length.
    familiar = (noun for noun, used in as_noun.items() if frequency.zipf(used) >= 2.3)
    accepted.update(form for noun in familiar for form in _forms(noun))

    def commonness(word: str) -> float:
        return frequency.zipf(as_noun.get(word) or usage.get(word, 0))

    dictionary = packages.file("hunspell-ru", "usr/share/hunspell/ru_RU.dic")
    headwords = {_fold(stem.word) for stem in hunspell.stems(dictionary)}
    secrets = {
        noun
        for noun in headwords.intersection(nouns)
        if commonness(noun) >= 2.6 and not nouns[noun] & _POOR_SECRETS
        if _is_plainly_a_noun(noun, headwords)
    }
    offensive = corrections.offensive(naughty_words.listed(packages, RUSSIAN))
    offensive |= set(filter(_OBSCENE.search, accepted.union(usage))) - corrections.allow
    inflections = {form for word in offensive for form in _forms(word)}
    blocked = offensive | {form for form in inflections if _only_from(form, offensive)}
    return Draft(accepted, nouns.keys(), secrets, blocked, commonness, _inflections())


@cache
def _analyser() -> MorphAnalyzer:
    return MorphAnalyzer()


def _fold(word: str) -> str:
    return word.replace("ё", "е")


def _usage() -> dict[str, float]:
    usage: dict[str, float] = defaultdict(float)
    for word, used in frequency.frequencies("ru").items():
        usage[_fold(word)] += used
    return dict(usage)


def _read_dictionary(usage: dict[str, float]) -> tuple[set[str], dict[str, Set[str]]]:
    """The forms worth their memory, out of three million; and the nouns, with their tags."""
    dictionary = _analyser().dictionary
    tags_of = cache(lambda paradigm, form: dictionary.build_tag_info(paradigm, form).grammemes)
    accepted = set()
    nouns: dict[str, Set[str]] = {}
    for spelling, (paradigm, form) in dictionary.words.iteritems():
        word, tags = _fold(spelling), tags_of(paradigm, form)
        if tags & _NOT_WORDS:
            continue
        is_lemma = form == 0
        if is_lemma and {"NOUN", "nomn"} <= tags and tags & {"sing", "Pltm"}:
            nouns.setdefault(word, tags)
        if is_lemma or len(word) <= ANSWER_LENGTHS[-1] or word in usage:
            accepted.add(word)
    return accepted, nouns


def _inflections() -> dict[str, set[str]]:
    """All three million forms, less names and the nouns that a player may chain."""
    dictionary = _analyser().dictionary
    forms_of = cache(dictionary.build_paradigm_info)
    endings = defaultdict(set)
    for lemma, (paradigm, form) in dictionary.words.iteritems():
        if form == 0 and RUSSIAN.spells(_fold(lemma)):
            stem = dictionary.build_stem(dictionary.paradigms[paradigm], form, lemma)
            for prefix, tag, ending in forms_of(paradigm):
                if not tag.grammemes & _NOT_WORDS and not {"NOUN", "nomn", "sing"} <= tag.grammemes:
                    endings[_fold(prefix + stem)].add(_fold(ending))
    return endings


def _share_as_noun(word: str) -> float:
    """How much of a spelling's use is this noun: little for "три" or "знать"."""
    scores = (
        parse.score
        for parse in _analyser().parse(word)
        if parse.tag.POS == "NOUN" and _fold(parse.normal_form) == word
        if not parse.tag.grammemes & _NOT_WORDS
    )
    return float(max(sum(scores), 0.001))


def _is_plainly_a_noun(word: str, headwords: Set[str]) -> bool:
    parses = _analyser().parse(word)
    is_name = word.title() in headwords and any(
        parse.tag.grammemes & _NAMES and _fold(parse.normal_form) == word for parse in parses
    )
    is_adjective = any(parse.tag.POS in ("ADJF", "PRTF") for parse in parses)
    return _share_as_noun(word) >= 0.6 and not is_name and not is_adjective


def _forms(lemma: str) -> Iterator[str]:
    for parse in _analyser().parse(lemma):
        if parse.is_known and _fold(parse.normal_form) == lemma:
            forms = (form for form in parse.lexeme if not form.tag.grammemes & _NOT_WORDS)
            yield from (_fold(form.word) for form in forms)


def _only_from(form: str, lemmas: Set[str]) -> bool:
    """False for "суку", which is also a form of "сук", a bough."""
    parses = (parse for parse in _analyser().parse(form) if not parse.tag.grammemes & _NOT_WORDS)
    return all(_fold(parse.normal_form) in lemmas for parse in parses)


RECIPE = Recipe(
    draft,
    CC_BY_SA,
    (
        Credit(
            "The OpenCorpora dictionary, as compiled in pymorphy3-dicts-ru",
            "By the OpenCorpora contributors <https://opencorpora.org>",
            "CC BY-SA 3.0 <https://creativecommons.org/licenses/by-sa/3.0/>",
        ),
        Credit(
            "The Russian Hunspell dictionary",
            "By Alexander I. Lebedev",
            "BSD-style licence, given below",
            debian_terms("hunspell-ru", "Copyright: 1997-2008 Alexander", "\nFiles:"),
        ),
        frequency.CREDIT,
        naughty_words.CREDIT,
    ),
)
