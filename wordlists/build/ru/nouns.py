"""Russian nouns that head no noun's paradigm in OpenCorpora: new words, and those it misfiles."""

import re
from collections.abc import Iterator, Set

from wordlists.build.ru import dictionaries
from wordlists.build.ru.dictionaries import NAMES, NOT_WORDS, definitions, paradigms, readings
from wordlists.languages import LANGUAGES

RUSSIAN = LANGUAGES["ru"]
_INSTRUMENTAL = ("ом", "ем", "ой", "ей", "ью", "ами", "ями")
_LIKE_AN_ADJECTIVE = re.compile("(ая|яя|ое|ее|ые|ие)$")
_LIKE_ANOTHER_PART_OF_SPEECH = re.compile("([аеиоуыя]ть|ся|сь|[ыио]й|[^а]ски|[^аеиоу]но|нько|ъ)$")
_FIRST_PARTS = re.compile(
    "(авиа|авто|агро|аква|анти|аудио|аэро|био|веб|вело|видео|гео|гипер|кибер|кино|кофе|крипто|медиа"
    "|мега|микро|мини|моно|мото|мульти|нано|нейро|онлайн|радио|робо|смарт|соц|спец|спорт|супер"
    "|теле|термо|тех|фото|эко|электро|энерго)(.{4,})"
)
# Shorter words that OpenCorpora tags as organisations are mostly brands and acronyms.
_SHORTEST_INSTITUTION = 7
# A headword that is this many times as common as its singular, as "качели" is, stands by itself.
_PLURAL_ONLY = 10


def beyond(nouns: Set[str]) -> set[str]:
    found = {*_filed_elsewhere(), *_wiktionary_nouns(), *_filed_under_another_word()}
    found.update(_compounds(found.union(nouns)))
    return {word for word in found - nouns if RUSSIAN.spells(word) and not _is_misspelt(word)}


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


def _wiktionary_nouns() -> Iterator[str]:
    for word in filter(RUSSIAN.spells, paradigms().keys() | definitions().keys()):
        known = readings(word)
        if not known:
            is_noun = _declines_as_a_noun(word) or _may_be_a_noun_without_forms(word)
            # Most of simplemma's three-letter nouns are clipped or English words.
            is_noun &= len(word) > 3 or word in definitions()
        elif all(tags & NOT_WORDS for tags in known):
            is_noun = _declines_as_a_noun(word) and _is_more_than_a_name(word, known)
        else:
            tests = (_is_an_adjective_used_as_a_noun, _is_a_homograph, _is_plural_only)
            is_noun = any(test(word, known) for test in tests)
        if is_noun:
            yield word


def _compounds(nouns: Set[str]) -> Iterator[str]:
    """Words in use that join a usual first part to a noun: "моноколесо", "электролобзик"."""
    for word in dictionaries.usage():
        parts = _FIRST_PARTS.fullmatch(word)
        if not parts or parts[2] not in nouns or readings(word):
            continue
        # "спорткара" is a form of "спорткар", and no compound of "кара".
        is_a_form = (
            word.endswith("а") and parts[2][:-1] in nouns and word[:-1] in dictionaries.usage()
        )
        if _is_never_oblique(parts[2]) and not is_a_form:
            yield word


def _filed_under_another_word() -> Iterator[str]:
    """simplemma has "тренажерка", with all its cases, among the forms of another word."""
    for forms in paradigms().values():
        for form in forms:
            stem = form.removesuffix("а")
            cases = (stem + ("ом" if stem == form else "ой"), stem + "ами")
            # A neuter's genitive plural, as in "агентств, агентство", has these cases too.
            if forms.issuperset(cases) and stem + "о" not in forms and not readings(form):
                yield form


def _is_never_oblique(noun: str) -> bool:
    return all(tags & {"nomn", "accs", "Fixd"} or tags & NOT_WORDS for tags in readings(noun))


def _declines_as_a_noun(word: str) -> bool:
    forms = paradigms().get(word, set())
    # The last two stems drop a fleeting vowel, as in "тапок, тапком" and "паек, пайком".
    stems = (word, word[:-1], word[:-2] + word[-1], *(word[:-2] + c + word[-1] for c in "йь"))
    has_case = any(stem + ending in forms for stem in stems for ending in _INSTRUMENTAL)
    return has_case and not any(form.endswith(("ыми", "ими")) for form in forms)


def _may_be_a_noun_without_forms(word: str) -> bool:
    """A headword such as "тофу", which simplemma gives no forms, or whose meaning is a thing."""
    if _LIKE_ANOTHER_PART_OF_SPEECH.search(word):
        return False
    return len(paradigms().get(word, ())) == 1 or _is_defined_by_a_noun(word)


def _is_defined_by_a_noun(word: str) -> bool:
    for definition in definitions().get(word, ()):
        text = re.sub(r"\{\{[^{}]*\}\}", "", definition.split("~", 3)[-1].split("{{пример")[0])
        for each in re.findall("[а-яё]+", text)[:4]:
            tag = dictionaries.analyser().parse(each)[0].tag
            if tag.POS == "NOUN" and tag.case in ("nomn", "accs"):
                return True
            if tag.POS not in ("ADJF", "PRTF"):
                break
    return False


def _may_be_a_noun(word: str) -> bool:
    return any({"NOUN", "nomn"} <= tags and not tags & NOT_WORDS for tags in readings(word))


def _is_misspelt(word: str) -> bool:
    """Whether a far commoner word differs only in a double consonant."""
    usage = dictionaries.usage()
    consonants = [at for at, letter in enumerate(word) if letter in "бвгдзклмнпрстф"]
    doubled = [word[: at + 1] + word[at:] for at in consonants]
    single = [word[:at] + word[at + 1 :] for at in consonants if word[at + 1 :][:1] == word[at]]
    rivals = (each for each in doubled + single if usage.get(each, 0) > 50 * usage.get(word, 0))
    return len(word) > 5 and not readings(word) and any(map(_may_be_a_noun, rivals))


def _is_a_name(word: str) -> bool:
    known = readings(word)
    return bool(known) and all(tags & NAMES for tags in known)


def _is_more_than_a_name(word: str, known: list[Set[str]]) -> bool:
    """OpenCorpora files "автосервис" as an organisation, and "минивэн" as a brand."""
    is_institution = all(tags & {"Orgn", "Trad"} for tags in known)
    return is_institution and len(word) >= _SHORTEST_INSTITUTION


def _is_an_adjective_used_as_a_noun(word: str, known: list[Set[str]]) -> bool:
    """An adjective's feminine, neuter or plural has an entry of its own only as a noun."""
    is_adjective = any({"ADJF", "nomn"} <= tags and "Apro" not in tags for tags in known)
    return is_adjective and bool(_LIKE_AN_ADJECTIVE.search(word))


def _is_plural_only(word: str, known: list[Set[str]]) -> bool:
    """OpenCorpora has "щипцы" only as the plural of the rare "щипец"."""
    if word not in definitions() or not any({"NOUN", "plur", "nomn"} <= tags for tags in known):
        return False
    return _rivals_use(word) * _PLURAL_ONLY <= dictionaries.usage().get(word, 0)


def _rivals_use(word: str) -> float:
    """The use of the commonest word that this one is a form of."""
    lemmas = (dictionaries.fold(parse.normal_form) for parse in dictionaries.analyser().parse(word))
    return max(dictionaries.usage().get(lemma, 0) for lemma in lemmas)


def _is_a_homograph(word: str, known: list[Set[str]]) -> bool:
    """A well-attested headword that is also a form of some rarer word: "тапок", "лазанья"."""
    cases_in_use = (wiktionary_forms(word) - {word}) & dictionaries.usage().keys()
    if not _declines_as_a_noun(word) or (word not in definitions() and len(cases_in_use) < 3):
        return False
    if any(tags & {"INFN", "NUMR", "NPRO", "ADVB", "PREP", "PRCL", "Apro"} for tags in known):
        return False
    is_name = any(tags & {"Name", "Surn", "Geox"} for tags in known)
    return not is_name and _rivals_use(word) <= dictionaries.usage().get(word, 0)
