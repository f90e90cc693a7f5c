"""Turns the senses of a language's words into the one line each that is shipped."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache

from wordlists.build.packages import BUILD, BuildError
from wordlists.decency import is_blocked, is_upsetting
from wordlists.language import Language
from wordlists.lexicon import ANSWER_LENGTHS, lexicon
from wordlists.meanings import MAX_LENGTH
from wordlists.storage import Table, read_lines

_MARKUP = re.compile(r"[][{}<>|~=*#_\\^]|''|&\w+;|https?:|\(\W*\)")
_BRACKETS = re.compile(r" \([^()]*\)(?![\w-])")
_ENDS_ABBREVIATED = re.compile(r"\b(\w{1,2}|usw|etc|enz|dgl|Chr)\.$")
_SHORTEST_CLAUSE = 15
_SHORTEST_PHRASE = 60
_is_blocked = cache(is_blocked)
_RAREST = 1.5
"""On the Zipf scale. Rarer words outside the chain list are left out, to keep the data small."""


@dataclass(frozen=True)
class Sense:
    text: str
    """The definition without markup, at its full length."""
    labels: str = ""
    """What the source says of its use, such as "vulgar". Labels are judged but never shown."""
    heading: str = ""
    """What is shown before the definition, such as "die Gabel"."""


Senses = Mapping[str, Sequence[Sense]]
"""The senses of each normalised word, without its hyphens. The most ordinary comes first."""


@dataclass(frozen=True)
class Dictionary:
    """What a language's `meanings.py` provides, under the name `DICTIONARY`."""

    read: Callable[[], Senses]
    rude: re.Pattern[str]
    """Finds an obscene, sexual or insulting sense by its lower-cased text and labels."""
    useless: re.Pattern[str]
    """Finds a text that explains nothing alone: a name, an inflection or a cross-reference."""
    joining_words: frozenset[str]
    """Articles, prepositions and the like, on which a shortened line must not end."""


def build_meanings(
    language: Language, dictionary: Dictionary, commonness: Callable[[str], float]
) -> None:
    lists = lexicon(language.code)
    answers = {word for length in ANSWER_LENGTHS for word in lists.answers(length)}
    lines = _lines(language, dictionary, answers, commonness)
    Table.write(language.folder, "meanings", lines.items())
    share = len(lines.keys() & answers) / len(answers)
    print(f"{language.code}: {len(lines)} meanings, for {share:.1%} of the answers")


def _lines(
    language: Language,
    dictionary: Dictionary,
    answers: set[str],
    commonness: Callable[[str], float],
) -> dict[str, str]:
    """A line for each headword that is in the lists."""
    lists, chosen = lexicon(language.code), chosen_senses(language.code)
    senses = dictionary.read()
    playable = {*lists.chain, *dict(lists.hyphenated.items()), *answers}

    def is_in_use(word: str) -> bool:
        is_accepted = language.spells(word) and word in lists.accepted
        return is_accepted and commonness(word) >= _RAREST

    def is_coarse(word: str) -> bool:
        """Sources often define such a word without a label, so it must be an answer or chosen."""
        if word in answers or word in chosen:
            return False
        return is_upsetting(language.code, word) or bool(dictionary.rude.search(word))

    lines = {}
    for word in sorted(senses):
        phrase = chosen.get(word, "")
        if phrase == "-" or not (word in playable or is_in_use(word)):
            continue
        if is_blocked(language.code, word) or is_coarse(word):
            continue
        fitting = [sense for sense in senses[word] if phrase in f"{sense.heading}: {sense.text}"]
        if line := first_fit_line(word, fitting, dictionary, language.code):
            lines[word] = line
        elif phrase:
            raise BuildError(f"{language.code}/senses.txt: no fit sense of {word} has {phrase!r}.")
    plurals = {many: lines[one] for many, one in lists.singulars.items() if one in lines}
    return plurals | lines


def chosen_senses(code: str) -> dict[str, str]:
    """Each word with a phrase of the sense to show, "-" to show none, or "" to leave the choice."""
    rows = (line.partition(" ") for line in read_lines(BUILD / code / "senses.txt"))
    return {word: phrase for word, _, phrase in rows}


def first_fit_line(
    word: str, senses: Iterable[Sense], dictionary: Dictionary, code: str
) -> str | None:
    for sense in senses:
        text = tidy(sense.text)
        words = set(re.findall(r"[^\W\d]+", text.lower()))
        if (
            words - {word} - dictionary.joining_words
            and not re.fullmatch(r"\([^()]*\)", text)
            and not any(_is_blocked(code, each) for each in words)
            and not dictionary.rude.search(f"{sense.labels} {text}".lower())
            and not dictionary.useless.search(text)
            and not sense.text.endswith(":")
        ):
            heading = f"{sense.heading}: " if sense.heading else ""
            line = heading + shorten(text, MAX_LENGTH - len(heading), dictionary.joining_words)
            if not _MARKUP.search(line) and line.count("(") == line.count(")"):
                return line
    return None


def tidy(text: str) -> str:
    text = " ".join(re.sub("[\u0301\u0300\u00ad\u200b-\u200f\ufeff]", "", text).split())
    text = re.sub(r" ?\([\s,;:]*\)", "", text)
    text = re.sub(r"(?<=\() | (?=[,;:)]|\.(?!\.))", "", text)
    text = re.sub(r"([,;:])[,;:]+", r"\1", text).lstrip(",;:.—–- ").rstrip(",;:—–- ")
    return text if _ENDS_ABBREVIATED.search(text) else text.removesuffix(".")


def shorten(text: str, limit: int, joining_words: Set[str]) -> str:
    """Drops what is in brackets, then whole clauses, and only then ends with an ellipsis."""
    while len(text) > limit and (asides := list(_BRACKETS.finditer(text))):
        text = text[: asides[-1].start()] + text[asides[-1].end() :]
    if len(text) <= limit:
        return text.rstrip(",;: ")
    start = text[: limit + 1]
    stops = [found.start() for found in re.finditer(r";|(?<=\w{5})\.(?= [A-ZА-ЯÄÖÜ])", start)]
    if stops and stops[-1] >= _SHORTEST_CLAUSE:
        return start[: stops[-1]].rstrip(",;: ")
    clause = start[:limit].rpartition(", ")[0]
    words = clause.split() if len(clause) >= _SHORTEST_PHRASE else start[:limit].split(" ")[:-1]
    while len(words) > 1 and words[-1].strip(",:").lower() in joining_words:
        words.pop()
    return " ".join(words).rstrip(",;:—–- ") + "…"
