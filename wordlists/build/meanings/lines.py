"""Turns a word's senses into the one line that is shipped."""

import re
from collections.abc import Iterable, Set
from functools import cache
from pathlib import Path

from wordlists.build.meanings.dictionary import Dictionary, Sense
from wordlists.decency import is_blocked
from wordlists.meanings import MAX_LENGTH

CHOSEN = Path(__file__).with_name("chosen")
_MARKUP = re.compile(r"[][{}<>|~=*#_\\^]|''|&\w+;|https?:|\(\W*\)")
_BRACKETS = re.compile(r" \([^()]*\)(?![\w-])")
_ENDS_ABBREVIATED = re.compile(r"\b(\w{1,2}|usw|etc|enz|dgl|Chr)\.$")
_SHORTEST_CLAUSE = 15
_SHORTEST_PHRASE = 60
_is_blocked = cache(is_blocked)


def chosen_senses(code: str) -> dict[str, str]:
    """Each word with a phrase of the sense to show, "-" to show none, or "" to leave the choice."""
    lines = (CHOSEN / f"{code}.txt").read_text("utf-8").splitlines()
    rows = (line.partition(" ") for line in lines if line and not line.startswith("#"))
    return {word: phrase for word, _, phrase in rows}


def first_fit_line(
    word: str,
    senses: Iterable[Sense],
    dictionary: Dictionary,
    code: str,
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
