"""The recipe for any language that has a Hunspell dictionary, set up by its `words.toml`.

Hunspell says what is a word, simplemma which words are base forms, and wordfreq how common
they are. The secrets are the words of `answer.txt`. Without that file the recipe proposes some,
to be read from end to end and saved there with their accents.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from wordlists.build import hunspell, sources
from wordlists.build.compounds import with_hyphens
from wordlists.build.lists import Corrections, Draft
from wordlists.build.packages import BUILD, packages
from wordlists.language import Language
from wordlists.storage import read_lines


@dataclass(frozen=True)
class Settings:
    """The keys of `words.toml`."""

    dictionary: tuple[str, str]
    """A pinned package, and the path of the .dic file in it."""
    word_lists: Sequence[tuple[str, str]] = ()
    """Files of further words, named in the same way. `short` holds for them too."""
    short: int = 7
    """Up to this length every form counts. A longer one must be in use, or be a base form."""
    base_entry: str = ""
    """A pattern that a base form's entry in the dictionary must have, as in "word/FLAGS"."""
    rarest_base: float = 0
    """The least that a base form has on the Zipf scale. The bot never plays a rarer word."""
    rarest_secret: float = 2.7
    """The least that a proposed secret has on the Zipf scale."""
    endings: Mapping[str, str] = field(default_factory=dict)
    """As in `Draft`."""


def draft(language: Language, corrections: Corrections) -> Draft:
    code, folder = language.code, BUILD / language.code
    settings = Settings(**tomllib.loads((folder / "words.toml").read_text("utf-8")))
    used = partial(sources.commonness, code)
    names = sources.calendar_names(code)
    written = known_words(code, settings).union(
        (name.lower() for name in names),
        *(read_lines(folder / f"{kind}.txt") for kind in ("add", "answer", "accept", "extra")),
    )
    bases = _base_forms(language, settings) & written
    bases = {word for word in bases if used(word) >= settings.rarest_base}
    # Where two words differ only in accents, the base form is shown, or else the commoner one.
    ranked = sorted(written, key=lambda word: (word in bases, used(word), word))
    spellings = {language.normalise(word): word for word in ranked}
    for spelling in (*read_lines(folder / "add.txt"), *read_lines(folder / "answer.txt")):
        spellings[language.normalise(spelling)] = spelling

    def commonness(word: str) -> float:
        return used(spellings.get(word, word))

    base_forms = sources.spelt(language, bases) - sources.calendar_words(language)
    proposed = {
        word
        for word in base_forms
        if commonness(word) >= settings.rarest_secret
        if not sources.is_english(code, spellings[word])
    }
    shown = sources.spelt(language, (word for word in written if word in bases or used(word)))
    return Draft(
        spellings.keys() | _listed_words(language, settings),
        base_forms,
        commonness,
        hyphenated={with_hyphens(language, word) for word in written if "-" in word},
        endings=settings.endings,
        spellings={word: spellings[word] for word in shown if spellings[word] != word},
        secrets=set() if corrections.answer else proposed,
    )


def known_words(code: str, settings: Settings) -> set[str]:
    """The lower-case words that the spelling checker knows, and that are short or in use."""
    dictionary = packages.file(*settings.dictionary)
    candidates = {*sources.frequencies(code), *sources.lemma_of(code).values()}
    candidates.update(hunspell.short_forms(dictionary, settings.short))
    speller = hunspell.Speller(dictionary)
    # An apostrophe after the first letters of a word in Latin letters is an elision: l'eau.
    is_one_word = re.compile(r"(?![a-zç]+['’])[^\W\d_]+(['’-][^\W\d_]+)*").fullmatch
    return {one for one in candidates if one.islower() and is_one_word(one) and speller.knows(one)}


def _base_forms(language: Language, settings: Settings) -> set[str]:
    """Where players may chain nothing else, these include the many that simplemma lacks."""
    lemmas = set(sources.lemma_of(language.code).values())
    if not settings.base_entry:
        return lemmas
    entries: dict[str, str] = defaultdict(str)
    for word, flags, _ in hunspell.stems(packages.file(*settings.dictionary)):
        entries[word] += f"{word}/{flags}\n"
    is_base = re.compile(settings.base_entry, re.MULTILINE).search
    found = {word for word, entry in entries.items() if is_base(entry)}
    return found if language.chain_nouns_only else found & lemmas


def _listed_words(language: Language, settings: Settings) -> set[str]:
    texts = (packages.text(*source) for source in settings.word_lists)
    words = (word for text in texts for word in re.findall(r"[\w'-]+", text) if word.islower())
    in_use = sources.frequencies(language.code)
    return sources.spelt(language, (w for w in words if len(w) <= settings.short or w in in_use))
