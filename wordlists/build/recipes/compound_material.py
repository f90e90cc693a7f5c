"""What German, Dutch, Hungarian and Russian build compounds of."""

import re
from collections.abc import Iterable, Set

from wordlists.build.additions import de
from wordlists.build.compound_parts import Material
from wordlists.build.packages import Packages
from wordlists.build.sources import frequency, german_headwords, hunspell, lemmas, wikdict
from wordlists.languages import LANGUAGES

_DUTCH_DICTIONARIES = ("nld-spa", "nld-rus", "nld-fin", "nld-swe", "nld-ita")
_DUTCH_PLURAL_FLAGS = frozenset({"Za", "Zb"})
_DUTCH_ERROR_FLAGS = frozenset({"Fw", "Wn"})
_RAREST = 2.0
"""On the Zipf scale. A rarer part is more often a typo than meant."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _spelt(code: str, words: Iterable[str]) -> set[str]:
    language = LANGUAGES[code]
    return set(filter(language.spells, map(language.normalise, words)))


def _in_use(code: str, words: Set[str]) -> set[str]:
    return {word for word in words if frequency.commonness(code, word) >= _RAREST}


def german(_packages: Packages, accepted: Set[str], base_forms: Set[str]) -> Material:
    glosses = german_headwords.glosses()
    nouns = {word.lower() for word in glosses if word.istitle() and de.is_ordinary(glosses[word])}
    names = {word for word in glosses if not de.is_ordinary(glosses[word])}
    others = _in_use("de", base_forms & glosses.keys())
    # Nearly any small word or inflection is also a noun in Wiktionary: "das Aber", "die Waren".
    nouns = _in_use("de", {n for n in nouns & accepted if n in base_forms or n not in glosses})
    plurals = {
        form.lower(): base.lower()
        for form, base in lemmas.by_form("de").items()
        if base.istitle() and base.lower() in nouns and form.lower() in accepted
        if frequency.commonness("de", form) >= _RAREST and not form.endswith("es")
    }
    stems = {re.sub("e?n$", "", word) for word in others} | {n.removesuffix("e") for n in nouns}
    return Material(
        nouns,
        others | stems | {f"{stem}e" for stem in stems},
        ("s", "es", "n", "en"),
        plurals,
        always_first=_words("lieblings bio öko mini mega online elektro"),
        always_last=_words("app abo memo"),
        never_first=_words("ver ent ein aus auf vor ser ger ber ges geb erl rei kar wieder wider"),
        never_last=_words(
            "chen lein schaft ion ionen ling haft bar los ung tum ismus ende enden ern ten "
            "gen ren sen ner ter sten isch innen mann manns meier meyer bauer berg burg bach dorf "
            "hausen heim stein feld hofer huber strasse strassen arg ase ass ges ist mus nah tab "
            "tun zen öre öse"
        ),
        not_compounds=_spelt("de", names) - accepted,
    )


def dutch(packages: Packages, accepted: Set[str], base_forms: Set[str]) -> Material:
    senses = wikdict.senses(packages, *_DUTCH_DICTIONARIES)
    nouns = {word for word in senses if any(s.part_of_speech == "n" for s in senses[word])}
    entries = [
        (stem.word.replace("ĳ", "ij"), set(re.findall("..", stem.flags)))
        for stem in hunspell.stems(packages.file("hunspell-nl", "usr/share/hunspell/nl.dic"))
    ]
    nouns.update(word for word, flags in entries if flags & _DUTCH_PLURAL_FLAGS)
    unwanted = (word for word, flags in entries if word.istitle() or flags & _DUTCH_ERROR_FLAGS)
    nouns = _in_use("nl", nouns & accepted)
    others = _in_use("nl", base_forms - nouns)
    forms = {form: base for form, base in lemmas.by_form("nl").items() if form in accepted}
    plurals = {
        form: base
        for form, base in forms.items()
        if base in nouns and form.endswith(("en", "s", "je")) and frequency.commonness("nl", form)
    }
    stems = {form for form, base in forms.items() if base in base_forms and len(form) < len(base)}
    return Material(
        nouns,
        others | stems,
        ("s", "en"),
        plurals,
        always_first=_words("lievelings bio eco mini mega online"),
        always_last=_words("app filmpje blokje"),
        never_first=_words("ver ont her ter der gen beg bek bes bet int ere alt aft"),
        never_last=_words(
            "heid ing lijk baar loos schap ster sters ende end eren ten den gen ken ren sen len "
            "pen ven der ter ling isme man mans berg burg dijk dam beek horst huizen hoven kamp "
            "boer veld aar ast ben bes del els ere hen ion nis oen ons tij zij zen"
        ),
        not_compounds=_spelt("nl", unwanted) - accepted,
    )


def hungarian(packages: Packages, accepted: Set[str], base_forms: Set[str]) -> Material:
    dictionary = packages.file("hunspell-hu", "usr/share/hunspell/hu_HU.dic")
    speller = hunspell.Speller(packages, dictionary)

    def read_as(pattern: str, words: Set[str]) -> set[str]:
        return {w for w in words if any(re.search(pattern, r) for r in speller.readings(w))}

    def ending_in(*endings: str) -> set[str]:
        return {word for word in accepted if word.endswith(endings) and len(word) > 4}

    # A verb gives a tool and an action: "forral" gives "forraló" and "forralás".
    verbs = read_as("po:vrb", base_forms)
    in_use = frequency.frequencies("hu").keys()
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
        always_first=adjectives
        | derived & in_use
        | _words("bio öko mini gyors okos házi rakott rántott"),
        # wordfreq has only the commonest Hungarian words.
        common=0,
        never_first=_words("meg fel leg egy asz esz cin len les pun rep tor"),
        never_last=_words(
            "ság ség kor ként ben ban nak nek val vel ból ből hoz tan tat tet hat het lan len "
            "talan telen unk ünk tok tek tök ért ára ére ják juk nál nél ott ett ék féle "
            "asz cin cos dák dám esz fás ing jak kel kos lat lik lom nős ska som sós sül szú tsz "
            "ász éra"
        ),
        not_compounds=_spelt("hu", names) - accepted,
    )


def russian(_packages: Packages, accepted: Set[str], base_forms: Set[str]) -> Material:
    """Russian joins freely only after a few borrowed or clipped first parts."""
    firsts = _words(
        "авиа авто аква аудио аэро био вело видео кибер кино крипто медиа мега микро мини мото "
        "нейро радио смарт спец спорт супер теле термо фото эко электро"
    )
    nouns = {noun for noun in base_forms if len(noun) > 3}
    return Material(
        _in_use("ru", nouns),
        frozenset(),
        always_first=firsts,
        # A listed word that splits may be another case of a noun, or a verb.
        not_compounds=accepted,
        common=_RAREST,
        nouns_come_first=False,
    )
